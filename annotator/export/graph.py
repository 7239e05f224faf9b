"""The graph as an rdflib graph."""

from collections.abc import Iterable

import rdflib
from pyoxigraph import Literal, NamedNode, Triple

from annotator.export.terms import PREFIXES, XSD
from annotator.export.triples import page_triples
from annotator.records import Result


def rdflib_graph(results: Iterable[Result]) -> rdflib.Graph:
    return graph_of(triple for result in results for triple in page_triples(result))


def graph_of(triples: Iterable[Triple]) -> rdflib.Graph:
    graph = rdflib.Graph()
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for triple in triples:
        graph.add((_term(triple.subject), _term(triple.predicate), _term(triple.object)))
    return graph


def _term(term: object) -> rdflib.URIRef | rdflib.Literal:
    if isinstance(term, NamedNode):
        return rdflib.URIRef(term.value)
    assert isinstance(term, Literal)
    # rdflib tells a plain literal from an xsd:string, and its parsers give the plain one.
    return rdflib.Literal(term.value, datatype=None if term.datatype.value == XSD + "string" else term.datatype.value)
