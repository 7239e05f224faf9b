"""The graph as Turtle, N-Triples and RDF/XML."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pyoxigraph import RdfFormat, Triple, serialize

from annotator.errors import AnnotatorError
from annotator.export.terms import PREFIXES
from annotator.export.triples import page_triples
from annotator.records import Result

_ENDS_IN_XML_NAME = re.compile(r"[^\W\d][\w.-]*$")


def write_turtle(results: Iterable[Result], stream: BinaryIO) -> None:
    serialize(_triples(results), stream, RdfFormat.TURTLE, prefixes=PREFIXES)


def write_ntriples(results: Iterable[Result], stream: BinaryIO) -> None:
    serialize(_triples(results), stream, RdfFormat.N_TRIPLES)


def write_rdfxml(results: Iterable[Result], stream: BinaryIO) -> None:
    serialize(_triples(map(_fit_for_xml, results)), stream, RdfFormat.RDF_XML, prefixes=PREFIXES)
    stream.write(b"\n")


def _triples(results: Iterable[Result]) -> Iterator[Triple]:
    for result in results:
        yield from page_triples(result)


def _fit_for_xml(result: Result) -> Result:
    """RDF/XML writes a property as an element's name. pyoxigraph would write broken XML for one that cannot be."""
    for concept in result.ontology.concepts:
        for iri in filter(None, (concept.shape.property, concept.shape.link)):
            if not _ENDS_IN_XML_NAME.search(iri):
                raise AnnotatorError(f"RDF/XML cannot name the property <{iri}>: choose another RDF format")
    return result
