"""The working ontology as an OWL file: the base's statements, and then each decision's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from annotator.errors import OntologyError
from annotator.ontology.graph import Document, as_entry
from annotator.ontology.loading import Files, assemble
from annotator.ontology.merging import merged
from annotator.ontology.model import Concept, Name, Ontology
from annotator.ontology.outline import DECLARATIONS
from annotator.ontology.syntax import Triple, Typed, read_triples
from annotator.ontology.terms import ANN, LEARNT, OWL, RDFS, SKOS, TYPE, XSD, namespace
from annotator.ontology.writing import rdf_xml, turtle
from annotator.review.decisions import Lesson
from annotator.review.evolution import evolved, new_lessons

_TRUE, _FALSE = Typed("true", XSD + "boolean"), Typed("false", XSD + "boolean")
_DATA_PROPERTY = OWL + "DatatypeProperty"
_NOT_IN_NAME = re.compile(r"\W+")


def exported(files: Files, lessons: Sequence[Lesson], format: str = "turtle") -> bytes:
    """A file that loads as the working ontology. The format is "turtle" or "rdfxml". Raises OntologyError."""
    base = assemble(files)
    working = evolved(base, lessons)
    triples = [*merged(files), *_learnt(files, working, new_lessons(base, lessons))]
    content = turtle(triples, base.iri) if format == "turtle" else rdf_xml(triples)
    document = Document(read_triples(content, base.iri), base.iri)
    _refuse_differences(working, assemble(Files(files.path, files.origin, document, {}, [])))
    return content


def _learnt(files: Files, working: Ontology, lessons: Sequence[Lesson]) -> Iterator[Triple]:
    graph, concepts = files.graph, {concept.name: concept for concept in working.concepts}
    taken = {*working.terms}
    for lesson in lessons:
        concept = concepts[lesson.concept or ""]
        named = concept.iri
        if lesson.action == "concept":
            yield from _new_concept(concept)
        elif lesson.names:
            named = _free_iri(f"{namespace(working.iri)}{concept.name}-", lesson.names[0], taken)
            # A sub-concept is of its parent's kind: a class below a class.
            kinds = [kind for kind in graph.targets([concept.iri], TYPE) if kind in DECLARATIONS]
            is_class = graph.targets([concept.iri], RDFS + "subClassOf")
            kind = kinds[0] if kinds else OWL + "Class" if is_class else _DATA_PROPERTY
            yield named, TYPE, kind
            yield named, RDFS + ("subClassOf" if kind.endswith("Class") else "subPropertyOf"), concept.iri
            yield named, LEARNT, _TRUE
        for index, name in enumerate(lesson.names):
            yield named, SKOS + "altLabel" if index else RDFS + "label", Name(as_entry(name))
        yield from ((concept.iri, ANN + "confirmed", Name(as_entry(value))) for value in lesson.values)
        yield from ((concept.iri, ANN + "pattern", Name(pattern)) for pattern in lesson.patterns)


def _new_concept(concept: Concept) -> Iterator[Triple]:
    yield concept.iri, TYPE, _DATA_PROPERTY
    if not concept.many:
        yield concept.iri, TYPE, OWL + "FunctionalProperty"
    yield concept.iri, ANN + "valueType", Name(concept.type.value)
    yield concept.iri, ANN + "guessed", _FALSE
    yield concept.iri, LEARNT, _TRUE


def _free_iri(start: str, label: str, taken: set[str]) -> str:
    wanted = start + (_NOT_IN_NAME.sub("_", label.lower())[:60].strip("_") or "name")
    iri = next(each for n in count(1) if (each := wanted if n == 1 else f"{wanted}-{n}") not in taken)
    taken.add(iri)
    return iri


def _refuse_differences(working: Ontology, written: Ontology) -> None:
    """The file is read back, so that one which would annotate otherwise is never handed out."""
    wanted, found = _meaning(working), _meaning(written)
    if differing := [part for part in wanted | found if wanted.get(part) != found.get(part)]:
        raise OntologyError(f"{working.name} cannot be written as one file: {', '.join(differing)} would change")


def _meaning(ontology: Ontology) -> dict[str, object]:
    """All that annotation uses. The order of a concept's words is of no account."""
    meaning: dict[str, object] = {
        "the record class": ontology.record_class,
        "the order of its concepts": [concept.name for concept in ontology.concepts],
        "its phrases": {phrase: {*names} for phrase, names in ontology.phrases.items()},
    }
    for each in ontology.concepts:
        instances = [replace(instance, labels=tuple(sorted(instance.labels))) for instance in each.instances]
        lists = each.labels, each.before, each.after, each.words, each.patterns, each.hints, instances
        facts = each.iri, each.type, each.shape, each.many, each.former_of, each.expected, each.guessed
        meaning[each.name] = facts, [{*members} for members in lists]
    return meaning
