"""The working ontology: a base, plus what the decisions in force teach."""

from collections.abc import Iterable
from dataclasses import replace

from annotator.ontology.model import Concept, Instance, Name, Ontology, Shape, ValueType
from annotator.review.decisions import Lesson

# A record may hold several values of these.
_LISTED = frozenset({ValueType.PERSON, ValueType.ISBN})


def evolved(base: Ontology, lessons: Iterable[Lesson]) -> Ontology:
    """A lesson about a concept that the base has since lost waits, unused, until the concept is back."""
    concepts = {concept.name: concept for concept in base.concepts}
    for lesson in lessons:
        if lesson.action == "concept" and lesson.concept and lesson.concept not in concepts:
            concepts[lesson.concept] = new_concept(base, lesson.concept, lesson.value_type or ValueType.TEXT)
        if lesson.concept in concepts:
            concepts[lesson.concept] = _taught(concepts[lesson.concept], lesson)
    changed = tuple(concepts.values())
    return base if changed == base.concepts else replace(base, concepts=changed)


def new_concept(base: Ontology, name: str, value_type: ValueType) -> Concept:
    """It is never guessed, so that it cannot take unlabelled values from the concepts that were there."""
    iri = base.iri + name if base.iri.endswith(("#", "/")) else f"{base.iri.partition('#')[0]}#{name}"
    hint = name.lower()
    return Concept(name, iri, value_type, Shape(iri), many=value_type in _LISTED, hints=(hint,), guessed=False)


def _taught(concept: Concept, lesson: Lesson) -> Concept:
    return replace(
        concept,
        labels=concept.labels + tuple(map(Name, lesson.names)),
        instances=concept.instances + tuple(Instance(value, (Name(value),)) for value in lesson.values),
        patterns=concept.patterns + lesson.patterns,
    )
