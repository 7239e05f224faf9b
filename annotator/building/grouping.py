"""Which labels mean the same."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from annotator.building.criteria import Criterion
from annotator.building.known import Sense, senses_of
from annotator.building.surveys import Survey
from annotator.ontology.model import ValueType
from annotator.ontology.spelling import spelling_key

Use = tuple[Survey, Criterion]
_NUMERIC = {ValueType.COUNT, ValueType.QUANTITY}


@dataclass(frozen=True, slots=True, eq=False)
class Label:
    """One spelling, and all that the forms show under it."""

    key: str
    uses: tuple[Use, ...]
    sense: Sense | None
    forms: frozenset[int]
    markup_names: frozenset[str]
    values: frozenset[str]  # the spellings of its options, and their codes where those are words
    types: frozenset[ValueType]


def labels_of(surveys: Sequence[Survey]) -> list[Label]:
    uses: dict[str, dict[int, Use]] = {}
    for index, survey in enumerate(surveys):
        for criterion in survey.criteria:
            uses.setdefault(criterion.key, {})[index] = survey, criterion
    senses = senses_of({key: {survey.language for survey, _ in found.values()} for key, found in uses.items()})
    labels = []
    for key, found in sorted(uses.items()):
        criteria = [criterion for _, criterion in found.values()]
        texts = [
            text for each in criteria for choice in each.choices for text in (choice.text, word_code(choice.value))
        ]
        types = {each.type for each in criteria if each.type}
        sense = senses.get(key)
        # A list of "Features" is no description, and a "Date" that costs money no date.
        is_listed = sum(bool(each.choices) for each in criteria) * 2 > len(criteria)
        if sense and ((is_listed and sense.type in (ValueType.TITLE, ValueType.PROSE)) or _belies(types, sense)):
            sense = None
        names = frozenset(spelling_key(each.markup_name) for each in criteria) - {""}
        values = frozenset(map(spelling_key, texts)) - {""}
        labels.append(Label(key, tuple(found.values()), sense, frozenset(found), names, values, frozenset(types)))
    return labels


def word_code(value: str) -> str:
    """An option's value where it is a word, which a site in another language may share. A number is any site's own."""
    return value if re.fullmatch(r"[A-Za-z][A-Za-z _-]{2,}", value) else ""


def _belies(types: set[ValueType], sense: Sense) -> bool:
    firm = types - _NUMERIC
    return bool(firm) and sense.type not in firm and not (sense.type is ValueType.MONEY_RANGE and "money" in firm)


def group_labels(labels: Sequence[Label]) -> list[list[Label]]:
    """The likeliest pairs are joined first. A label that fits two rival labels equally well joins neither."""
    links = {pair: weight for pair in combinations(labels, 2) if (weight := _likeness(*pair)) and not _rivals(*pair)}
    partners: dict[tuple[Label, float], list[Label]] = {}
    for (one, other), weight in links.items():
        partners.setdefault((one, weight), []).append(other)
        partners.setdefault((other, weight), []).append(one)
    groups = {label: [label] for label in labels}
    for (one, other), weight in sorted(links.items(), key=lambda link: -link[1]):
        if groups[one] is groups[other] or any(_rivals(a, b) for a in groups[one] for b in groups[other]):
            continue
        if not any(_has_equal_rival(b, partners[a, weight]) for a, b in ((one, other), (other, one))):
            joined = groups[one] + groups[other]
            groups.update(dict.fromkeys(joined, joined))
    return list({id(group): group for group in groups.values()}.values())


def _has_equal_rival(partner: Label, equals: Sequence[Label]) -> bool:
    """More forms break a tie: "Writer" joins a common "Author", though one form has "Author" beside "Creator"."""
    return any(
        other is not partner and len(other.forms) >= len(partner.forms) and _rivals(other, partner) for other in equals
    )


def _likeness(one: Label, other: Label) -> float:
    shared = len(one.values & other.values)
    overlap = shared / min(len(one.values), len(other.values)) if shared > 1 else 0
    is_named_alike = one.markup_names & {*other.markup_names, other.key} or one.key in other.markup_names
    return (
        3 * (_loosely(one.key) == _loosely(other.key))
        + 2 * bool(one.sense and other.sense and one.sense.name == other.sense.name)
        + (1 + overlap) * (overlap >= 0.4)
        + 1 * bool(is_named_alike and not _lists_differ(one, other))
    )


def _rivals(one: Label, other: Label) -> bool:
    """Two fields of one form, two shipped concepts, or values of different kinds."""
    if one.forms & other.forms or (one.sense and other.sense and one.sense.name != other.sense.name):
        return True
    if one.sense and other.sense:
        return False
    firm = [label.types - _NUMERIC for label in (one, other)]
    if all(firm) and firm[0].isdisjoint(firm[1]):
        return True
    return any(a.types and not a.values and b.values and not b.types for a, b in ((one, other), (other, one)))


def _lists_differ(one: Label, other: Label) -> bool:
    languages = [{survey.language for survey, _ in label.uses} for label in (one, other)]
    return bool(one.values and other.values and one.values.isdisjoint(other.values) and languages[0] & languages[1])


def _loosely(key: str) -> str:
    """The same for "Colour" and "Color", "Modell" and "Model", "Catégorie" and "Categorie"."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key))
    return re.sub(r"([a-z])\1", r"\1", plain).replace("our", "or")


def sites_of(labels: Sequence[Label]) -> set[str]:
    return {survey.site for label in labels for survey, _ in label.uses}
