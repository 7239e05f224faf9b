"""Main concepts, each gathered from its own term, its sub-concepts and its shared parents."""

import re
from collections import Counter

from annotator.errors import OntologyError
from annotator.ontology.graph import Graph, joined
from annotator.ontology.inference import alignments, shared_namesakes, type_from_range
from annotator.ontology.model import Concept, Instance, Name, Shape, ValueType
from annotator.ontology.outline import Outline
from annotator.ontology.terms import ANN, LABELS, OWL, RDFS, SKOS, TYPE, local_name, spoken

# Where a concept's type had to be inferred, so has its cardinality: only these come in lists.
_LISTED = {ValueType.PERSON, ValueType.ORGANIZATION, ValueType.TERM, ValueType.TEXT, ValueType.ISBN}
_AT_MOST = [OWL + name for name in ("cardinality", "maxCardinality", "qualifiedCardinality", "maxQualifiedCardinality")]


def read_concepts(graph: Graph, outline: Outline) -> tuple[Concept, ...]:
    terms = outline.main_concepts
    for name, count in Counter(map(local_name, terms)).items():
        if count > 1:
            raise OntologyError(f"{count} concepts are named {name}")
    lineages = {term: outline.shared_lineage([term]) for term in terms}
    untyped = [term for term in terms if not graph.texts(lineages[term], ANN + "valueType")]
    if untyped:
        for term, shared in shared_namesakes(graph, untyped).items():
            lineages[term] = outline.shared_lineage([term, shared])
    concepts = []
    for term in terms:
        try:
            concepts.append(_concept(graph, outline, term, lineages, inferred=term in untyped))
        except OntologyError as error:
            raise OntologyError(f"{local_name(term)}: {error}") from error
    return tuple(concepts)


def _concept(graph: Graph, outline: Outline, term: str, lineages: dict[str, list[str]], inferred: bool) -> Concept:
    lineage = lineages[term]
    own = outline.members(term)
    members = own + lineage[1:]
    instances = _instances(graph, members)
    kind = _value_type(graph, lineage) or (ValueType.TERM if instances else ValueType.TEXT)
    shape = _shape(graph, lineage, inferred)
    # A term with no label is known by its name, unless it only stands for a shared concept.
    nameless = [member for member in own if not graph.texts([member], *LABELS) and (member != term or not lineage[1:])]
    return Concept(
        name=local_name(term),
        iri=term,
        type=kind,
        shape=shape,
        many=not _is_single(graph, term) and (not inferred or kind in _LISTED),
        labels=joined([graph.entries(members, *LABELS), _spoken_names([*nameless, term] if inferred else nameless)]),
        before=graph.entries(members, ANN + "before"),
        after=graph.entries(members, ANN + "after"),
        words=graph.entries(members, ANN + "word"),
        instances=instances + tuple(Instance(name.text, (name,)) for name in graph.entries(members, ANN + "confirmed")),
        patterns=_patterns(graph, members),
        hints=_hints(graph, members, shape),
        former_of=_former_of(graph, term, lineages),
        expected=_flag(graph, lineage, "expected", default=False),
        guessed=_flag(graph, lineage, "guessed", default=True),
    )


def _spoken_names(terms: list[str]) -> tuple[Name, ...]:
    return tuple(dict.fromkeys(Name(spoken(local_name(term))) for term in terms))


def _value_type(graph: Graph, lineage: list[str]) -> ValueType | None:
    for stated in graph.texts(lineage, ANN + "valueType"):
        if stated not in list(ValueType):
            raise OntologyError(f"unknown value type {stated!r}; the types are {', '.join(ValueType)}")
        return ValueType(stated)
    return type_from_range(graph, lineage[0])


def _is_single(graph: Graph, term: str) -> bool:
    limits = graph.texts(graph.sources([term], OWL + "onProperty"), *_AT_MOST)
    return "1" in limits or OWL + "FunctionalProperty" in graph.targets([term], TYPE)


def _flag(graph: Graph, lineage: list[str], name: str, default: bool) -> bool:
    for stated in graph.texts(lineage, ANN + name):
        if stated.lower() not in ("true", "false", "1", "0"):
            raise OntologyError(f"ann:{name} must be true or false, not {stated!r}")
        return stated.lower() in ("true", "1")
    return default


def _shape(graph: Graph, lineage: list[str], inferred: bool) -> Shape:
    def stated(name: str) -> str | None:
        if texts := graph.texts(lineage, ANN + name):
            raise OntologyError(f"ann:{name} must be an IRI, not the text {texts[0]!r}")
        return next(iter(graph.targets(lineage, ANN + name)), None)

    term, link, predicate = lineage[0], stated("link"), stated("property")
    aligned = alignments(graph, term)
    if aligned and not link and (inferred or not predicate):
        predicate = aligned[0]
    return Shape(predicate or term, link, stated("nodeClass"), _flag(graph, lineage, "shared", default=False))


def _hints(graph: Graph, members: list[str], shape: Shape) -> tuple[str, ...]:
    """The stated hints, and the name that microdata would give the value."""
    hints = [hint.text for hint in graph.entries(members, ANN + "hint")]
    generic = local_name(shape.property) in ("name", "value")
    if shape.link and (generic or shape.shared):
        hints.append(local_name(shape.link))
    if not (shape.link and generic):
        hints.append(local_name(shape.property))
    return tuple(dict.fromkeys(hint.lower() for hint in hints))


def _patterns(graph: Graph, members: list[str]) -> tuple[str, ...]:
    patterns = tuple(dict.fromkeys(graph.texts(members, ANN + "pattern")))
    for pattern in patterns:
        try:
            re.compile(pattern)
        except (re.error, OverflowError) as error:
            raise OntologyError(f"bad pattern {pattern!r}: {error}") from error
    return patterns


def _instances(graph: Graph, members: list[str]) -> tuple[Instance, ...]:
    individuals = dict.fromkeys(graph.sources(members, ANN + "instanceOf", TYPE))
    listed: dict[str, tuple[Name, ...]] = {}
    for name in graph.entries(members, ANN + "instances"):
        listed[name.text] = (*listed.get(name.text, ()), name)
    return (
        *(_individual(graph, term) for term in individuals),
        *(Instance(name, labels) for name, labels in listed.items()),
    )


def _individual(graph: Graph, term: str) -> Instance:
    labels = graph.entries([term], *LABELS) or (Name(local_name(term).replace("_", " ")),)
    preferred = graph.entries([term], RDFS + "label", SKOS + "prefLabel") or labels
    name = next((label for label in preferred if label.language.partition("-")[0] == "en"), preferred[0])
    return Instance(name.text, labels, next(iter(graph.targets([term], SKOS + "exactMatch", OWL + "sameAs")), None))


def _former_of(graph: Graph, term: str, lineages: dict[str, list[str]]) -> str | None:
    """An inherited statement names a shared concept, which stands for its heir in this ontology."""
    for current in graph.targets(lineages[term], ANN + "formerValueOf"):
        for other, lineage in lineages.items():
            if other != term and current in lineage:
                return local_name(other)
    if stated := graph.targets([term], ANN + "formerValueOf") + graph.texts([term], ANN + "formerValueOf"):
        raise OntologyError(f"ann:formerValueOf must be the IRI of another main concept, not {stated[0]!r}")
    return None
