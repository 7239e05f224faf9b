"""From groups of labels to main concepts, and the labels that are left for an expert."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from annotator.building.grouping import Label, group_labels, labels_of, sites_of
from annotator.building.instances import instances_of, without_shared
from annotator.building.known import Sense, shared_keys
from annotator.building.surveys import Survey
from annotator.ontology.model import Instance, Name, ValueType
from annotator.ontology.spelling import spelling_key

_TITLE = Sense("title", ValueType.TITLE, "title", guessed=True)
_NAMED = (
    ValueType.TERM,
    ValueType.TEXT,
    ValueType.PERSON,
    ValueType.ORGANIZATION,
    ValueType.PLACE,
    ValueType.PUBLICATION,
)
_MEASURED = (ValueType.COUNT, ValueType.QUANTITY)


@dataclass(frozen=True, slots=True)
class DraftConcept:
    names: tuple[tuple[Name, ...], ...]  # its own label in each language that has it, then each sub-concept's
    type: ValueType
    parent: str | None = None  # the shared concept that it inherits from
    guessed: bool = False
    sites: int = 0
    units: tuple[Name, ...] = ()
    hints: tuple[str, ...] = ()
    instances: tuple[Instance, ...] = ()


@dataclass(frozen=True, slots=True)
class Draft:
    concepts: tuple[DraftConcept, ...]
    doubtful: tuple[Label, ...]
    surveys: tuple[Survey, ...]


def draft_ontology(surveys: Sequence[Survey]) -> Draft:
    """A label is sure if two sites ask for it, or a shipped ontology knows it. A lone site is taken at its word."""
    # A form counts once, however many pages carry it.
    in_order = sorted(surveys, key=lambda survey: (survey.site, survey.source))
    distinct = tuple({survey.criteria: survey for survey in reversed(in_order) if survey.criteria}.values())[::-1]
    is_lone = len({survey.site for survey in distinct}) == 1
    groups = [sorted(group, key=_prominence) for group in group_labels(labels_of(distinct))]
    groups.sort(key=lambda group: (_sense(group) != _TITLE, -len(sites_of(group)), _prominence(group[0])))
    sure: list[list[Label]] = []
    doubtful: list[Label] = []
    for group in groups:
        shown, listed = any(map(_is_shown, group)), any(label.values for label in group)
        is_known = _sense(group) and (shown or _sense(group) not in map(_sense, sure))
        if is_known or ((shown or listed) and len(sites_of(group)) > 1) or (shown and is_lone):
            sure.append(group)
        else:
            doubtful += filter(_is_shown, group)
    if not sure or _sense(sure[0]) != _TITLE:
        sure.insert(0, [])
    return Draft(_concepts(sure, doubtful), tuple(doubtful), distinct)


def _concepts(groups: Sequence[Sequence[Label]], doubtful: Sequence[Label]) -> tuple[DraftConcept, ...]:
    """A shared concept is inherited from only where none of its names would then belong to two concepts."""
    used = {label.key for group in (*groups, doubtful) for label in group}
    concepts = []
    for index, group in enumerate(groups):
        sense = _TITLE if index == 0 else _sense(group)
        if index and sense == _TITLE:
            sense = None  # a record has one title
        parent = sense.parent if sense else None
        if parent and (used - {label.key for label in group}) & shared_keys(parent):
            parent = None
        used |= shared_keys(parent) if parent else set()
        # Any other concept that was guessed would take every value of its type.
        guessed = sense is not None and sense.guessed and sense not in map(_sense, groups[:index])
        concepts.append(replace(_concept(group, sense, parent), guessed=guessed))
    lists = without_shared([concept.instances for concept in concepts])
    return tuple(replace(concept, instances=kept) for concept, kept in zip(concepts, lists, strict=True))


def _concept(group: Sequence[Label], sense: Sense | None, parent: str | None) -> DraftConcept:
    uses = [use for label in group for use in label.uses]
    instances = instances_of(uses)
    stated = Counter(criterion.type for _, criterion in uses if criterion.type)
    if sense and not (sense.type is ValueType.TEXT and (stated or instances)):
        kind = sense.type
    elif stated:
        kind = max(sorted(stated), key=lambda each: (each not in _MEASURED, stated[each]))
    else:
        kind = ValueType.TERM if instances else ValueType.TEXT
    units = {Name(each.unit, survey.language) for survey, each in uses if each.unit and kind in _MEASURED}
    return DraftConcept(
        names=tuple(_names(label) for index, label in enumerate(group) if not index or _is_shown(label)),
        type=kind,
        parent=parent,
        sites=len(sites_of(group)),
        units=tuple(sorted(units)),
        hints=tuple(sorted({each.markup_name.replace(" ", "") for _, each in uses} - {""})),
        instances=instances if kind in _NAMED else (),
    )


def _names(label: Label) -> tuple[Name, ...]:
    """Each spelling that differs by more than case, the commonest first."""
    uses = [use for use in label.uses if use[1].shown]
    counts = Counter([Name(each.label, survey.language) for survey, each in uses] or [Name(label.uses[0][1].label)])
    names: dict[tuple[str, str], Name] = {}
    for name in sorted(counts, key=lambda name: (name.language != "en", name.text.isupper(), -counts[name], name)):
        names.setdefault((name.text.lower(), name.language), name)
    tagged = {text for text, language in names if language}
    return tuple(name for (text, language), name in names.items() if language or text not in tagged)


def _prominence(label: Label) -> tuple[bool, bool, int, bool, str]:
    """The main label is shown, in English, on most sites, and the shipped concept's own name."""
    is_english = any(survey.language == "en" for survey, _ in label.uses)
    is_namesake = label.sense is not None and spelling_key(label.sense.name) == label.key
    return not _is_shown(label), not is_english, -len(sites_of([label])), not is_namesake, label.key


def _is_shown(label: Label) -> bool:
    return any(criterion.shown for _, criterion in label.uses)


def _sense(group: Sequence[Label]) -> Sense | None:
    return next((label.sense for label in group if label.sense), None)
