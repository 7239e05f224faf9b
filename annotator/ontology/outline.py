"""Which of an ontology's terms is the record, which are main concepts, and what stands above and below each."""

from collections import Counter
from collections.abc import Callable, Sequence

from annotator.errors import OntologyError
from annotator.ontology.graph import Document, Graph
from annotator.ontology.terms import (
    ANN,
    COMMON,
    EQUIVALENTS,
    LABELS,
    LEARNT,
    OWL,
    PARENTS,
    RDF,
    RDFS,
    SCHEMA,
    TYPE,
    is_public,
    local_name,
    spoken,
)

_PROPERTIES = {OWL + "DatatypeProperty", OWL + "ObjectProperty", RDF + "Property"}
_CLASSES = {OWL + "Class", RDFS + "Class"}
DECLARATIONS = _PROPERTIES | _CLASSES


def reach(start: Sequence[str], step: Callable[[list[str]], list[str]]) -> list[str]:
    """The start and all that repeated steps lead to, nearest first."""
    found = dict.fromkeys(start)
    edge = list(found)
    while edge:
        edge = [term for term in dict.fromkeys(step(edge)) if term not in found]
        found.update(dict.fromkeys(edge))
    return list(found)


class Outline:
    """The hierarchy of the terms that the domain's own documents declare."""

    def __init__(self, graph: Graph, domain: Sequence[Document], name: str) -> None:
        self._graph = graph
        declared = [pair for document in domain for pair in document.types if self._is_own(pair[0])]
        self._properties = dict.fromkeys(term for term, kind in declared if kind in _PROPERTIES)
        self._classes = dict.fromkeys(term for term, kind in declared if kind in _CLASSES)
        self._own = self._properties | self._classes
        # Plain RDFS may name a narrower term without declaring it.
        self._own |= dict.fromkeys(reach(list(self._own), lambda terms: graph.sources(terms, *PARENTS)))
        self._refuse_cycles()
        self.record_class = self._find_record_class(name)
        self.main_concepts = self._find_main_concepts()

    def family(self, term: str) -> list[str]:
        """A term and its sub-concepts."""
        return reach([term], lambda terms: self._graph.sources(terms, *PARENTS))

    def members(self, term: str) -> list[str]:
        """The terms whose wording counts for a main concept: its family, and that of its range."""
        ranges = [each for each in self._graph.targets([term], RDFS + "range") if not is_public(each)]
        tops = [top for top in [term, *(each for each in ranges if each[:2] != "_:")] if top != self.record_class]
        return [member for top in tops for member in self.family(top)]

    def shared_lineage(self, terms: Sequence[str]) -> list[str]:
        """The terms and the shared concepts that they inherit from."""
        return reach(
            terms,
            lambda edge: [t for t in self._graph.targets(edge, *PARENTS, *EQUIVALENTS) if t.startswith(COMMON)],
        )

    def _is_own(self, term: str) -> bool:
        if term.startswith(("_:", COMMON, ANN, OWL)):
            return False
        if not is_public(term):
            return True
        # Editors declare every outside term that a file mentions. Only one that the file describes is its own.
        described = self._graph.texts([term], *LABELS) or self._graph.targets([term], RDFS + "domain")
        aligned = self._graph.sources([term], *PARENTS, *EQUIVALENTS, ANN + "property")
        return bool(described) and all(other.startswith(COMMON) or self._is_learnt(other) for other in aligned)

    def _is_learnt(self, term: str) -> bool:
        """What an expert has added never changes how the rest of the file is read."""
        return bool(self._graph.texts([term], LEARNT))

    def _parents(self, terms: list[str]) -> list[str]:
        return [parent for parent in self._graph.targets(terms, *PARENTS) if parent in self._own]

    def _roots(self, terms: dict[str, None]) -> list[str]:
        return [term for term in terms if not set(self._parents([term])) - {term}]

    def _refuse_cycles(self) -> None:
        for term in self._own:
            if term in reach([parent for parent in self._parents([term]) if parent != term], self._parents):
                raise OntologyError(f"{local_name(term)} is narrower than itself: its parents form a cycle")

    def _find_record_class(self, name: str) -> str:
        graph = self._graph
        if stated := graph.targets([document.node for document in graph.documents], ANN + "recordClass"):
            return stated[0]
        domains = Counter(term for term in graph.targets(self._properties, RDFS + "domain") if term[:2] != "_:")
        if domains:
            return domains.most_common(1)[0][0]
        names = {spoken(name), spoken(local_name(graph.documents[0].iri))}
        for term in self._classes:
            if names & {spoken(local_name(term)), spoken(local_name(term)) + "s"}:
                return term
        roots = self._roots(self._classes)
        if len(roots) == 1 and (self._properties or len(self._classes) > 1):
            return roots[0]
        return SCHEMA + "Thing"

    def _find_main_concepts(self) -> list[str]:
        graph = self._graph
        links = set(graph.targets(self._own, ANN + "link"))
        properties = [term for term in self._roots(self._properties) if term not in links]
        used = {self.record_class, *graph.targets(self._own, RDFS + "domain", RDFS + "range", ANN + "nodeClass")}
        classes = [
            term
            for term in self._roots(self._classes)
            if used.isdisjoint(family := self.family(term))
            and not graph.targets(graph.sources(family, TYPE), ANN + "instanceOf")
        ]
        # Some ontologies hang their concepts under the record's class.
        chosen = {*properties, *classes}
        if all(map(self._is_learnt, chosen)):
            chosen.update(graph.sources([self.record_class], RDFS + "subClassOf"))
        if not chosen:
            raise OntologyError("no concepts: declare an owl:DatatypeProperty or an owl:Class for each kind of value")
        return sorted((term for term in self._own if term in chosen), key=self._is_learnt)
