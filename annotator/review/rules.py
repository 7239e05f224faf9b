"""From a verdict to a lesson, unless it would make the ontology ambiguous."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from rapidfuzz import process

from annotator.errors import DecisionError
from annotator.ontology.model import Ontology, ValueType
from annotator.ontology.spelling import spelling_key
from annotator.review.decisions import Lesson, Verdict
from annotator.review.queue import Candidate
from annotator.review.suggestions import concept_name, type_of_values

_NAME = re.compile(r"[^\W\d]\w{0,59}")
RESERVED_NAMES = frozenset(
    {"source", "ontology", "url", "image", "text", "paths", "items", "unlabelled"}
)  # output's own


class Rules:
    """Judges the verdicts of one batch on one ontology, each in the light of those before it."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology.name
        self._concepts = [concept.name for concept in ontology.concepts]
        self._names: dict[str, list[str]] = {}
        self._values: dict[str, list[str]] = {}
        for concept in ontology.concepts:
            _claim(self._names, [concept.name, *(name.text for name in concept.labels)], concept.name)
            _claim(self._values, [name.text for each in concept.instances for name in each.labels], concept.name)

    def lesson(self, verdict: Verdict, candidate: Candidate | None) -> Lesson:
        """`candidate` is None for a label that no page has shown, and for bare instances."""
        label = candidate.label if candidate else " ".join(str(verdict.candidate or "").split()).rstrip(":： ")
        if verdict.action == "reject":
            return Lesson("reject", label)
        seen = candidate.evidence.values if candidate else []
        is_slot = candidate is not None and candidate.kind == "slot"
        # A slot has no name to learn, so its values are learnt.
        worded = [value for value in seen if any(map(str.isalpha, value))]
        values = _texts(verdict.values or (worded if is_slot else [label] if verdict.action == "instances" else []))
        spellings = candidate.evidence.spellings if candidate else {}
        names = () if is_slot or verdict.action == "instances" else _texts([label, *spellings])
        if verdict.action == "concept":
            if is_slot and not verdict.concept:
                raise DecisionError(f'"{label}" has no label to name a new concept after: give it a name')
            concept, value_type = (
                self._new_name(verdict.concept or concept_name(label)),
                verdict.value_type or type_of_values(seen),
            )
            if value_type is ValueType.TITLE:
                raise DecisionError(
                    "a record has one title: accept this as a sub-concept of it, or choose the type text"
                )
        else:
            concept, value_type = self._existing_name(verdict.concept), None
        _refuse_shared(self._names, (*names, concept) if value_type else names, concept, "a name")
        _refuse_shared(self._values, values, concept, "an instance")
        _claim(self._names, (*names, concept), concept)
        _claim(self._values, values, concept)
        self._concepts += [concept] if value_type else []
        patterns = _patterns(values) if is_slot and not verdict.values else ()
        return Lesson(verdict.action, label or " | ".join(values[:3]), concept, value_type, names, values, patterns)

    def _existing_name(self, name: str | None) -> str:
        if not name:
            raise DecisionError("name the concept that it belongs to")
        if name in self._concepts:
            return name
        if len(owners := self._names.get(spelling_key(name), [])) == 1:
            return owners[0]
        close = process.extractOne(name.lower(), self._concepts, score_cutoff=75)
        hint = f"did you mean {close[0]}?" if close else f"its concepts are {', '.join(self._concepts)}"
        raise DecisionError(f"the {self._ontology} ontology has no concept {name!r}: {hint}")

    def _new_name(self, name: str) -> str:
        if not _NAME.fullmatch(name):
            raise DecisionError(
                f"{name!r} cannot name a concept: use letters, digits and _, as in {concept_name(name) or 'shelf_mark'}"
            )
        if name.lower() in RESERVED_NAMES:
            raise DecisionError(f"every record has a field called {name}: choose another name")
        if taken := [each for each in self._concepts if spelling_key(each) == spelling_key(name)]:
            raise DecisionError(f"the {self._ontology} ontology already has the concept {taken[0]}: accept it as that")
        return name


def _texts(texts: Iterable[str]) -> tuple[str, ...]:
    cleaned = tuple(dict.fromkeys(" ".join(text.split()) for text in texts))
    for text in cleaned:
        if not any(map(str.isalpha, text)):
            raise DecisionError(f"{text!r} has no letters, so it would match too much")
    return cleaned


def _claim(owners: dict[str, list[str]], texts: Iterable[str], concept: str) -> None:
    for key in set(map(spelling_key, texts)):
        if concept not in owners.setdefault(key, []):
            owners[key].append(concept)


def _refuse_shared(owners: dict[str, list[str]], texts: Iterable[str], concept: str, what: str) -> None:
    for text in texts:
        if (others := owners.get(spelling_key(text))) and concept not in others:
            raise DecisionError(f'"{text}" is already {what} of {others[0]}, and cannot also belong to {concept}')


def _patterns(values: Sequence[str]) -> tuple[str, ...]:
    """Codes such as "QA-1042" are all different, so their form is learnt too."""
    forms = {"".join(form for form, _ in groupby(map(_form, value))) for value in values}
    is_code = len(values) > 2 and len(forms) <= 2 and all(r"\d+" in form and "[A-Z]+" in form for form in forms)
    return tuple(f"^{form}$" for form in sorted(forms)) if is_code else ()


def _form(character: str) -> str:
    if character.isascii() and character.isalpha():
        return "[A-Z]+" if character.isupper() else "[a-z]+"
    return r"\d+" if character.isdecimal() else re.escape(character)
