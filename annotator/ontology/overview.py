"""Ontologies, their concepts and a concept's wording as plain rows."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from rapidfuzz import process

from annotator.errors import OntologyError
from annotator.ontology.model import Concept, Name, Ontology
from annotator.ontology.spelling import spelling_key
from annotator.ontology.terms import SCHEMA, is_public, local_name

Row = dict[str, object]
ONTOLOGY_COLUMNS = ("ontology", "record_class", "concepts", "first_concepts")
CONCEPT_COLUMNS = ("concept", "type", "cardinality", "term", "sub_concepts", "instances", "patterns")
ENTRY_COLUMNS = ("kind", "language", "text")
_LINE = 80  # characters of a table's line of entries


@dataclass(frozen=True, slots=True)
class Learnt:
    """What comes from decisions."""

    concepts: Collection[str] = ()
    texts: Collection[tuple[str, str, str]] = ()  # the concept, the kind of entry and its text


def ontology_row(ontology: Ontology) -> Row:
    names = [concept.name for concept in ontology.concepts]
    record_class = _short(ontology.record_class)
    return {
        "ontology": ontology.name,
        "record_class": record_class,
        "concepts": len(names),
        "first_concepts": names[:6],
    }


def concept_row(concept: Concept, learnt: Learnt) -> Row:
    entries = list(entry_rows(concept, learnt))
    kinds = [entry["kind"] for entry in entries]
    count = sum(bool(entry["learnt"]) for entry in entries)
    shape = concept.shape
    return {
        "concept": concept.name,
        "type": concept.type.value,
        "cardinality": "many" if concept.many else "one",
        "term": "/".join(_short(term) for term in (shape.link, shape.property) if term),
        "sub_concepts": kinds.count("sub-concept"),
        "instances": len(concept.instances),
        "patterns": kinds.count("pattern"),
        "learnt": "new concept" if concept.name in learnt.concepts else f"+{count}" if count else None,
        "iri": concept.iri,
    }


def entry_rows(concept: Concept, learnt: Learnt) -> Iterator[Row]:
    """All that a concept is known by: kind by kind, and within each by language, with what is learnt at the end."""
    instances = [name for instance in concept.instances for name in instance.labels]
    values = {name: instance.name for instance in reversed(concept.instances) for name in instance.labels}
    kinds: dict[str, Iterable[Name]] = {
        "sub-concept": concept.labels,
        "before": concept.before,
        "after": concept.after,
        "word": concept.words,
        "instance": instances,
        "pattern": map(Name, concept.patterns),
        "hint": map(Name, concept.hints),
    }
    for kind, names in kinds.items():
        marked = {name: not name.language and (concept.name, kind, name.text) in learnt.texts for name in names}
        for name in sorted(marked, key=lambda name: (marked[name], name.language != "en", name.language)):
            row: Row = {"kind": kind, "language": name.language, "text": name.text, "learnt": marked[name]}
            yield row | {"value": values[name]} if kind == "instance" else row


def entry_lines(entries: Iterable[Row]) -> Iterator[Row]:
    """For a table: as many entries as fit share a line."""
    from rich.cells import cell_len

    for (kind, language, is_learnt), group in groupby(entries, lambda e: (e["kind"], e["language"], e["learnt"])):
        lines: list[list[str]] = []
        for text in (str(entry["text"]) for entry in group):
            if not lines or kind == "pattern" or cell_len(" | ".join([*lines[-1], text])) > _LINE:
                lines.append([])
            lines[-1].append(text)
        for line in lines:
            yield {"kind": kind, "language": language, "text": line, "learnt": "learnt" if is_learnt else None}


def find_concept(ontology: Ontology, name: str) -> Concept:
    """By its name in any spelling."""
    concepts = {concept.name: concept for concept in ontology.concepts}
    if found := concepts.get(name) or {spelling_key(each): concepts[each] for each in concepts}.get(spelling_key(name)):
        return found
    close = process.extractOne(name.lower(), list(concepts), score_cutoff=75)
    hint = f"did you mean {close[0]}?" if close else f"its concepts are {', '.join(concepts)}"
    raise OntologyError(f"the {ontology.name} ontology has no concept {name!r}: {hint}")


def _short(iri: str) -> str:
    if iri.startswith(SCHEMA):
        return "schema:" + iri.removeprefix(SCHEMA)
    return iri if is_public(iri) else ":" + local_name(iri)
