"""The graph as Turtle, N-Triples and RDF/XML."""

import re
from collections.abc import Iterable
from typing import BinaryIO

from pyoxigraph import RdfFormat, serialize

from annotator.errors import AnnotatorError
from annotator.export.terms import PREFIXES
from annotator.export.triples import page_triples
from annotator.records import Result

_ENDS_IN_XML_NAME = re.compile(r"[^\W\d][\w.-]*$")
_PREFIX_LINES = re.compile(rb"(?:@prefix .*\n)*")
_TURTLE_START = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()).encode()
_XML_END = b"\n</rdf:RDF>"
_XML_START = (serialize([], None, RdfFormat.RDF_XML, prefixes=PREFIXES) or b"").removesuffix(_XML_END)


def turtle_piece(result: Result) -> bytes:
    return _PREFIX_LINES.sub(b"", _document(result, RdfFormat.TURTLE), count=1)


def join_turtle(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    start = _TURTLE_START
    for piece in filter(None, pieces):
        stream.write(start + piece)
        start = b""


def ntriples_piece(result: Result) -> bytes:
    return _document(result, RdfFormat.N_TRIPLES)


def join_ntriples(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    stream.writelines(pieces)


def rdfxml_piece(result: Result) -> bytes:
    return _document(_fit_for_xml(result), RdfFormat.RDF_XML).removeprefix(_XML_START).removesuffix(_XML_END)


def join_rdfxml(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    stream.write(_XML_START)
    stream.writelines(pieces)
    stream.write(_XML_END + b"\n")


def _document(result: Result, format: RdfFormat) -> bytes:
    return serialize(page_triples(result), None, format, prefixes=PREFIXES) or b""


def _fit_for_xml(result: Result) -> Result:
    """RDF/XML writes a property as an element's name. pyoxigraph would write broken XML for one that cannot be."""
    for concept in result.ontology.concepts:
        for iri in filter(None, (concept.shape.property, concept.shape.link)):
            if not _ENDS_IN_XML_NAME.search(iri):
                raise AnnotatorError(f"RDF/XML cannot name the property <{iri}>: choose another RDF format")
    return result
