"""Statements as an OWL file that diffs well: in the order given, and one statement a line."""

import re
from collections.abc import Iterable

import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat

from annotator.errors import OntologyError
from annotator.ontology.model import Name
from annotator.ontology.syntax import Triple, Typed
from annotator.ontology.terms import ANN, COMMON, OWL, RDF, RDFS, SCHEMA, SKOS, TYPE, XSD, namespace

_PREFIXES = {"ann": ANN, "common": COMMON, "owl": OWL, "rdf": RDF, "rdfs": RDFS, "schema": SCHEMA, "skos": SKOS}
_LOCAL_NAME = re.compile(r"[A-Za-z_À-ÖØ-öø-˿Ѐ-ӿぁ-ヿ一-鿿가-힣][-0-9A-Za-z_À-ÖØ-öø-˿Ѐ-ӿぁ-ヿ一-鿿가-힣]*")
_ESCAPED_BREAK = re.compile(r"(\\\\)|\\n")
_XML_LANGUAGE = re.compile(r'(?<= xml:lang=")[\w-]+(?=">)')
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENDS_IN_XML_NAME = re.compile(r"[^\W\d][\w.-]*$")


def turtle(triples: Iterable[Triple], iri: str) -> bytes:
    """Each line is a whole statement, so a new one changes no other line."""
    prefixes = {"": namespace(iri), **_PREFIXES, "xsd": XSD}
    lines = [f"@prefix {prefix}: <{start}> ." for prefix, start in prefixes.items()]

    def written(term: object) -> str:
        if isinstance(term, NamedNode):
            for prefix, start in prefixes.items():
                if term.value.startswith(start) and _LOCAL_NAME.fullmatch(name := term.value[len(start) :]):
                    return f"{prefix}:{name}"
        elif isinstance(term, Literal):
            text = str(Literal(term.value))
            if "\n" in term.value:  # a long list keeps its lines
                text = '""' + _ESCAPED_BREAK.sub(lambda found: found[1] or "\n", text) + '""'
            if term.language:
                return f"{text}@{_cased(term.language)}"
            return text if term.datatype.value == XSD + "string" else f"{text}^^{written(term.datatype)}"
        return str(term)

    last = None
    for subject, predicate, target in _statements(triples):
        verb = "a" if predicate.value == TYPE else written(predicate)
        lines.append("\n" * (subject != last) + f"{written(subject)} {verb} {written(target)} .")
        last = subject
    return "\n".join([*lines, ""]).encode()


def rdf_xml(triples: Iterable[Triple]) -> bytes:
    statements = _statements(triples)
    for _, predicate, target in statements:
        if not _ENDS_IN_XML_NAME.search(predicate.value):
            raise OntologyError(f"RDF/XML cannot name the property {predicate}: export as Turtle")
        if _NOT_IN_XML.search(target.value):
            raise OntologyError(f"RDF/XML cannot hold the control character in {target}: export as Turtle")
    content = pyoxigraph.serialize(statements, format=RdfFormat.RDF_XML, prefixes=_PREFIXES) or b""
    text = _XML_LANGUAGE.sub(lambda found: _cased(found[0]), content.decode())
    return text.replace("\r", "&#13;").encode() + b"\n"  # a parser would read a bare one as a line feed


def n_triples(triples: Iterable[Triple]) -> bytes:
    return pyoxigraph.serialize(_statements(triples), format=RdfFormat.N_TRIPLES) or b""


def _cased(language: str) -> str:
    """Parsers lower a tag's case, which means nothing. People write zh-Hans and en-GB."""
    first, *rest = language.split("-")
    return "-".join([first, *({2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest)])


def _statements(triples: Iterable[Triple]) -> list[pyoxigraph.Triple]:
    """Once each."""
    statements: dict[pyoxigraph.Triple, None] = {}
    for subject, predicate, target in triples:
        try:
            statements[pyoxigraph.Triple(_node(subject), NamedNode(predicate), _term(target))] = None
        except ValueError as error:
            raise OntologyError(f"cannot write <{subject}> <{predicate}> {target!r}: {error}") from error
    return list(statements)


def _node(term: str) -> NamedNode | BlankNode:
    return BlankNode(term[2:]) if term.startswith("_:") else NamedNode(term)


def _term(term: str | Name | Typed) -> NamedNode | BlankNode | Literal:
    if isinstance(term, Typed):
        return Literal(term.text, datatype=NamedNode(term.datatype))
    return _node(term) if isinstance(term, str) else Literal(term.text, language=term.language or None)
