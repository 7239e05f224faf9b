"""The working ontology: a base, plus what the decisions in force teach."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import msgspec

from annotator.annotation.lexicon import fold
from annotator.ontology.findings import Finding
from annotator.ontology.model import Concept, Instance, Name, Ontology, Shape, ValueType
from annotator.ontology.overview import Learnt
from annotator.ontology.terms import namespace
from annotator.review.decisions import Decision, Lesson

# A record may hold several values of these.
_LISTED = frozenset({ValueType.PERSON, ValueType.ISBN})


def evolved(base: Ontology, lessons: Iterable[Lesson]) -> Ontology:
    """A lesson about a concept that the base has since lost waits, unused, until the concept is back."""
    news = new_lessons(base, list(lessons))
    if not news:
        return base
    concepts = {concept.name: concept for concept in base.concepts}
    taught: dict[str, list[Lesson]] = {}
    for lesson in news:
        name = lesson.concept or ""
        taught.setdefault(name, []).append(lesson)
        if lesson.action == "concept":
            concepts[name] = new_concept(base, name, lesson.value_type or ValueType.TEXT)
    return replace(base, concepts=tuple(_taught(each, taught.get(name, [])) for name, each in concepts.items()))


def new_lessons(base: Ontology, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lessons, cut down to what they add. A base that was exported with them learns nothing twice."""
    concepts = {concept.name: concept for concept in base.concepts}
    present = {*concepts}
    names = _concept_names(base, lessons)
    known: dict[str, tuple[set[str], set[str], set[str]]] = {}
    news = []
    for lesson in lessons:
        name = lesson.concept or ""
        if name not in names:
            continue
        if name not in known:
            known[name] = _known(concepts[name]) if name in concepts else (set(), set(), set())
        labels, values, patterns = known[name]
        is_first = lesson.action == "concept" and name not in present
        if is_first:
            present.add(name)
        # A concept made of a slot has no label from a page, so it is known by its name.
        wording = lesson.names or ((name.replace("_", " ").strip() or name,) if is_first else ())
        new = msgspec.structs.replace(
            lesson,
            action="concept" if is_first else "subconcept",
            names=_unknown(wording, labels),
            values=_unknown(lesson.values, values),
            patterns=_unknown(lesson.patterns, patterns, key=str),
        )
        if is_first or new.names or new.values or new.patterns:
            news.append(new)
    return news


def check_decisions(base: Ontology, decisions: Sequence[Decision]) -> Iterator[Finding]:
    """Those that no longer hold as they were made, because the base has changed since."""
    names = _concept_names(base, [decision.lesson for decision in decisions])
    types = {concept.name: concept.type for concept in base.concepts}
    for decision in decisions:
        lesson, name = decision.lesson, decision.lesson.concept
        about = f"decision {decision.id} ({lesson})"
        if name and name not in names:
            message = f"{about} is not applied: {base.name} has lost {name}. Restore the concept, or undo the decision"
            yield Finding("error", "lost-concept", message)
        elif name and lesson.value_type and types.get(name, lesson.value_type) != lesson.value_type:
            message = f"{about} is overruled: {base.name} now has its own {name}, of type {types[name]}"
            yield Finding("warning", "changed-concept", message)


def learnt_by(lessons: Iterable[Lesson]) -> Learnt:
    concepts, texts = set(), set()
    for lesson in lessons:
        name = lesson.concept or ""
        if lesson.action == "concept":
            concepts.add(name)
        kinds = {"sub-concept": lesson.names, "instance": lesson.values, "pattern": lesson.patterns}
        texts |= {(name, kind, text) for kind, taught in kinds.items() for text in taught}
    return Learnt(concepts, texts)


def _concept_names(base: Ontology, lessons: Iterable[Lesson]) -> set[str]:
    """Those of the working ontology."""
    made = {lesson.concept for lesson in lessons if lesson.action == "concept" and lesson.concept}
    return made | {concept.name for concept in base.concepts}


def new_concept(base: Ontology, name: str, value_type: ValueType) -> Concept:
    """It is never guessed, so that it cannot take unlabelled values from the concepts that were there."""
    iri = namespace(base.iri) + name
    while iri in base.terms:  # a sub-concept, a class or an individual has it
        iri = f"{iri.removesuffix(name)}learnt/{name}"
    hint = name.lower()
    return Concept(name, iri, value_type, Shape(iri), many=value_type in _LISTED, hints=(hint,), guessed=False)


def _known(concept: Concept) -> tuple[set[str], set[str], set[str]]:
    values = {fold(name.text) for instance in concept.instances for name in instance.labels}
    return {fold(name.text) for name in concept.labels}, values, set(concept.patterns)


def _unknown(texts: Iterable[str], known: set[str], key: Callable[[str], str] = fold) -> tuple[str, ...]:
    """Those of the texts that are not known yet. From now on they are."""
    found = []
    for text in texts:
        if key(text) not in known:
            known.add(key(text))
            found.append(text)
    return tuple(found)


def _taught(concept: Concept, lessons: Sequence[Lesson]) -> Concept:
    if not lessons:
        return concept
    values = [value for lesson in lessons for value in lesson.values]
    return replace(
        concept,
        labels=concept.labels + tuple(Name(name) for lesson in lessons for name in lesson.names),
        instances=concept.instances + tuple(Instance(value, (Name(value),)) for value in values),
        patterns=concept.patterns + tuple(pattern for lesson in lessons for pattern in lesson.patterns),
    )
