"""The graph as compact JSON-LD with its context inline. pyoxigraph writes only the expanded form, with none."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import BinaryIO

import msgspec
from pyoxigraph import Literal, NamedNode, Triple

from annotator.export.json import array_piece, join_array
from annotator.export.terms import PREFIXES, SCHEMA, XSD
from annotator.export.triples import TYPE, page_triples
from annotator.records import Result

_PREFIXES = {prefix: iri for prefix, iri in PREFIXES.items() if iri != SCHEMA}


def jsonld_piece(result: Result) -> bytes:
    return jsonld_of(page_triples(result))


def jsonld_of(triples: list[Triple]) -> bytes:
    return array_piece(list(_node_objects(triples)))


def join_jsonld(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    stream.write(b'{"@context": %s,\n"@graph": ' % msgspec.json.encode({"@vocab": SCHEMA, **_PREFIXES}))
    join_array(pieces, stream)
    stream.write(b"}\n")


def _node_objects(triples: list[Triple]) -> Iterator[dict[str, object]]:
    for subject, statements in groupby(triples, key=lambda triple: triple.subject):
        assert isinstance(subject, NamedNode)
        members: dict[str, list[object]] = {"@id": [subject.value]}
        for triple in statements:
            term = triple.object
            assert isinstance(term, NamedNode | Literal)
            if triple.predicate == TYPE:
                members.setdefault("@type", []).append(_compact(term.value))
            else:
                members.setdefault(_compact(triple.predicate.value), []).append(_value_object(term))
        yield {key: values if len(values) > 1 else values[0] for key, values in members.items()}


def _value_object(term: NamedNode | Literal) -> object:
    if isinstance(term, NamedNode):
        return {"@id": term.value}
    datatype = term.datatype.value
    # A bare JSON number would be read back as a double, not as a decimal.
    return term.value if datatype == XSD + "string" else {"@value": term.value, "@type": _compact(datatype)}


def _compact(iri: str) -> str:
    for prefix, namespace in PREFIXES.items():
        name = iri.removeprefix(namespace)
        if name.isalnum() and name not in _PREFIXES:
            return name if namespace == SCHEMA else f"{prefix}:{name}"
    return iri
