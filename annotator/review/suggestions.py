"""A likely decision for a candidate: from what the heuristics took its values for, its wording, and its values."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from rapidfuzz import fuzz, process

from annotator.annotation.lexicon import fold, lexicon_of
from annotator.annotation.segments import TYPES_OF, WORDY_TYPES, is_prose
from annotator.ontology.model import Concept, Ontology, ValueType
from annotator.ontology.spelling import spelling_key
from annotator.review.decisions import Action, Verdict
from annotator.review.queue import Candidate
from annotator.values import Kind, scan

_TYPE_OF_KIND = {
    Kind.MONEY: ValueType.MONEY, Kind.DATE: ValueType.DATE, Kind.YEAR: ValueType.DATE, Kind.ISBN: ValueType.ISBN,
    Kind.DOI: ValueType.DOI, Kind.RATING: ValueType.RATING, Kind.DURATION: ValueType.DURATION,
    Kind.NUMBER: ValueType.COUNT,
}  # fmt: skip
_WORD = re.compile(r"[^\W_]+")


class Suggestion(Struct, frozen=True):
    action: Action
    reason: str
    concept: str | None = None  # a slot's new concept has no name until the expert gives one
    value_type: ValueType | None = None

    def verdict(self, candidate: Candidate) -> Verdict:
        return Verdict(self.action, candidate.id, self.concept, self.value_type)

    def __str__(self) -> str:
        if self.action == "concept":
            return " ".join(filter(None, ("new", self.concept, f"({self.value_type})")))
        return "reject" if self.action == "reject" else f"as {self.concept}"


class Adviser:
    """Suggests decisions for one working ontology."""

    def __init__(self, ontology: Ontology) -> None:
        self._lexicon = lexicon_of(ontology)
        self._concepts = {concept.name: concept for concept in ontology.concepts}
        self._names: dict[str, dict[str, tuple[str, Concept]]] = {}  # by first letter, so that few are compared
        for concept in ontology.concepts:
            for text in (concept.name, *(name.text for name in concept.labels)):
                key = spelling_key(text)
                self._names.setdefault(key[:1], {}).setdefault(key, (text, concept))

    def suggest(self, candidate: Candidate) -> Suggestion:
        evidence = candidate.evidence
        value_type = type_of_values(evidence.values)
        guess, count = next(iter(evidence.guesses.items()), ("", 0))
        if guess in self._concepts and count * 2 > candidate.records:
            reason = f"its values were taken for {guess} in {count} of {candidate.records} records"
            return Suggestion("subconcept", reason, guess)
        if candidate.kind != "slot" and (named := self._by_wording(candidate, value_type)):
            return named
        if known := self._by_instances(evidence.values):
            return known
        if candidate.kind == "keyword" and candidate.pages < 2:
            return Suggestion("reject", "it is a keyword of one page only")
        if candidate.kind == "label" and len(evidence.values) == 1 and candidate.records > 9:
            return Suggestion("reject", "its value is always the same")
        if value_type is ValueType.TEXT and sum(map(self._lexicon.is_place, evidence.values[:6])) * 2 > len(
            evidence.values[:6]
        ):
            value_type = ValueType.PLACE
        name = None if candidate.kind == "slot" else concept_name(candidate.label)
        return Suggestion("concept", f"no concept fits, and its values read as {value_type}", name, value_type)

    def _by_wording(self, candidate: Candidate, value_type: ValueType) -> Suggestion | None:
        names = self._names.get(candidate.key[:1], {})
        if close := process.extractOne(candidate.key, names.keys(), scorer=fuzz.ratio, score_cutoff=85):
            name, concept = names[close[0]]
            if _may_hold(concept, value_type):
                return Suggestion("subconcept", f'it is spelt like "{name}"', concept.name)
        # The last word of a compound is its head: "Club price" is a price, and "Price code" is not.
        for start, end, meaning in sorted(self._lexicon.find(fold(candidate.label)), key=lambda hit: hit[0]):
            if end == len(candidate.label):
                for concept in meaning.label:
                    if _may_hold(concept, value_type) and concept.type is not ValueType.TITLE:
                        return Suggestion("subconcept", f'it ends in "{candidate.label[start:]}"', concept.name)
        return None

    def _by_instances(self, values: Sequence[str]) -> Suggestion | None:
        sample = [value for value in values[:8] if len(value) > 12 or not any(map(str.isdigit, value))] or [""]
        counts = Counter([concept.name for value in sample for concept in self._worded_as(value)])
        for name, count in counts.most_common(1):
            if count * 2 >= len(sample):
                return Suggestion("subconcept", f"its values are worded like those of {name}", name)
        return None

    def _worded_as(self, value: str) -> list[Concept]:
        hits = [meaning for start, end, meaning in self._lexicon.find(fold(value)) if (end - start) * 3 > len(value)]
        return list(dict.fromkeys(concept for meaning in hits for concept in meaning.instance + meaning.word))


def _may_hold(concept: Concept, value_type: ValueType) -> bool:
    if value_type in WORDY_TYPES:
        return concept.type in WORDY_TYPES
    return concept.type in TYPES_OF[Kind.NUMBER] if value_type is ValueType.COUNT else concept.type is value_type


def type_of_values(values: Sequence[str]) -> ValueType:
    """The type that nearly all of them have, or else plain text."""
    sample = values[:5]
    for value_type, count in Counter(map(_type_of, sample)).most_common(1):
        if count >= 0.8 * len(sample):
            return value_type
    return ValueType.TEXT


def _type_of(value: str) -> ValueType:
    if is_prose(value):
        return ValueType.PROSE
    for start, end, kind in scan(value):
        # A number with a leading zero, a point or many digits is a code, and must stay as it is written.
        is_code = kind is Kind.NUMBER and (
            (len(value) > 4 and value.isdigit()) or "." in value or (value[0] == "0" and len(value) > 1)
        )
        if end - start == len(value) and not is_code:
            return _TYPE_OF_KIND.get(kind, ValueType.TEXT)
    return ValueType.TEXT


def concept_name(label: str) -> str:
    return "_".join(_WORD.findall(label.lower().replace("(s)", ""))).lstrip("0123456789_")[:60]
