"""RDF terms from a page's values: safe IRIs, stable names and typed literals."""

import hashlib
import re
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

from annotator.export.text import plain_number, printable
from annotator.ontology.model import ValueType

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
XSD = "http://www.w3.org/2001/XMLSchema#"
PROV = "http://www.w3.org/ns/prov#"
SCHEMA = "https://schema.org/"
OWN = "urn:deepweb-annotator:graph#"
PREFIXES = {"schema": SCHEMA, "prov": PROV, "rdfs": RDFS, "xsd": XSD, "annotator": OWN}

_DECIMAL, _INTEGER, _DURATION = (NamedNode(XSD + name) for name in ("decimal", "integer", "duration"))
_DATE_TYPES = (
    (re.compile(r"[0-9]{4}"), NamedNode(XSD + "gYear")),
    (re.compile(r"[0-9]{4}-[0-9]{2}"), NamedNode(XSD + "gYearMonth")),
    (re.compile(r"[0-9]{4}(-[0-9]{2}){2}"), NamedNode(XSD + "date")),
    (re.compile(r"[0-9]{4}(-[0-9]{2}){2}T[0-9:]{8}(Z|[+-][0-9:]{5})?"), NamedNode(XSD + "dateTime")),
)
_CLOCK_DURATION = re.compile(r"PT(?=\d)(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9})S)?")
_ALWAYS_DECIMAL = {ValueType.MONEY, ValueType.MONEY_RANGE, ValueType.RATING}
_WEB_ADDRESS = re.compile(r"(https?://[^/?#]+)([^#]*)(?:#(.*))?", re.IGNORECASE | re.DOTALL)
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


def minted(kind: str, *content: str) -> NamedNode:
    """An IRI that depends on this content alone."""
    digest = hashlib.blake2b("\0".join(content).encode(errors="replace"), digest_size=12).hexdigest()
    return NamedNode(f"urn:deepweb-annotator:{kind}:{digest}")


def web_iri(address: str | None) -> NamedNode | None:
    """An absolute http(s) address, percent-encoded as a browser would send it; None for any other."""
    found = _WEB_ADDRESS.fullmatch(address or "")
    if not found:
        return None
    origin, path, fragment = found.groups()
    try:
        return NamedNode(origin + _escaped(path) + (f"#{_escaped(fragment)}" if fragment else ""))
    except ValueError:  # no escaping mends a bad host
        return None


def link_term(address: str | None) -> NamedNode | Literal | None:
    """A web address as an IRI, and a relative one as text. Scripts, inline data and local files are left out."""
    return web_iri(address) or (text_literal(address) if address and not _SCHEME.match(address) else None)


def _escaped(part: str) -> str:
    return quote(_STRAY_PERCENT.sub("%25", part), safe="%/?:@!$&'()*+,;=", errors="replace")


def text_literal(text: str) -> Literal:
    return Literal(printable(text))


def typed_literal(value: str | int | float, kind: ValueType) -> Literal:
    """Each in its canonical form, which parsers and stores leave as it is."""
    if not isinstance(value, str):
        whole = isinstance(value, int) and kind not in _ALWAYS_DECIMAL
        return Literal(plain_number(value), datatype=_INTEGER if whole else _DECIMAL)
    if kind is ValueType.DATE:
        for pattern, datatype in _DATE_TYPES:
            if pattern.fullmatch(value):
                return Literal(value, datatype=datatype)
    if kind is ValueType.DURATION and (found := _CLOCK_DURATION.fullmatch(value)):
        hours, minutes, seconds = (int(part or 0) for part in found.groups())
        if total := hours * 3600 + minutes * 60 + seconds:
            return Literal(_duration(total), datatype=_DURATION)
    return text_literal(value)


def _duration(seconds: int) -> str:
    days = f"{seconds // 86400}D" if seconds >= 86400 else ""
    parts = ((seconds // 3600 % 24, "H"), (seconds // 60 % 60, "M"), (seconds % 60, "S"))
    clock = "".join(f"{amount}{unit}" for amount, unit in parts if amount)
    return f"P{days}T{clock}".removesuffix("T")
