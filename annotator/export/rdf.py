"""The graph as Turtle, N-Triples and RDF/XML."""

import re
from collections.abc import Iterable
from typing import BinaryIO

from pyoxigraph import RdfFormat, Triple, serialize

from annotator.errors import AnnotatorError
from annotator.export.terms import PREFIXES
from annotator.export.triples import page_triples
from annotator.ontology.model import Ontology
from annotator.records import Result

_ENDS_IN_XML_NAME = re.compile(r"[^\W\d][\w.-]*$")
_PREFIX_LINES = re.compile(rb"(?:@prefix .*\n)*")
_TURTLE_START = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()).encode()
_XML_END = b"\n</rdf:RDF>"
_XML_START = (serialize([], None, RdfFormat.RDF_XML, prefixes=PREFIXES) or b"").removesuffix(_XML_END)


def turtle_piece(result: Result) -> bytes:
    return turtle_of(page_triples(result))


def turtle_of(triples: list[Triple]) -> bytes:
    return _PREFIX_LINES.sub(b"", _document(triples, RdfFormat.TURTLE), count=1)


def join_turtle(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    start = _TURTLE_START
    for piece in filter(None, pieces):
        stream.write(start + piece)
        start = b""


def ntriples_piece(result: Result) -> bytes:
    return ntriples_of(page_triples(result))


def ntriples_of(triples: list[Triple]) -> bytes:
    return _document(triples, RdfFormat.N_TRIPLES)


def join_ntriples(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    stream.writelines(pieces)


def rdfxml_piece(result: Result) -> bytes:
    return rdfxml_of(page_triples(result), result.ontology)


def rdfxml_of(triples: list[Triple], ontology: Ontology) -> bytes:
    _refuse_unfit_for_xml(ontology)
    return _document(triples, RdfFormat.RDF_XML).removeprefix(_XML_START).removesuffix(_XML_END)


def join_rdfxml(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    stream.write(_XML_START)
    stream.writelines(pieces)
    stream.write(_XML_END + b"\n")


def _document(triples: list[Triple], format: RdfFormat) -> bytes:
    return serialize(triples, None, format, prefixes=PREFIXES) or b""


def _refuse_unfit_for_xml(ontology: Ontology) -> None:
    """RDF/XML writes a property as an element's name. pyoxigraph would write broken XML for one that cannot be."""
    for concept in ontology.concepts:
        for iri in filter(None, (concept.shape.property, concept.shape.link)):
            if not _ENDS_IN_XML_NAME.search(iri):
                raise AnnotatorError(f"RDF/XML cannot name the property <{iri}>: choose another RDF format")
