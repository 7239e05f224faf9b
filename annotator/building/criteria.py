"""What a search form asks about records: not sorting, paging, operators or the general keyword box."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from annotator.building.choices import is_scale, real_choices, scale_type, scale_unit
from annotator.building.known import is_known
from annotator.building.names import as_unit, bare_name, markup_name, tidy, unit_in
from annotator.building.wording import has_stem, has_word, is_word, without_first
from annotator.ontology.model import ValueType
from annotator.ontology.spelling import spelling_key
from annotator.ontology.terms import spoken
from annotator.page.forms import Field, Option
from annotator.values import is_currency

_BOXES = ("radio", "checkbox")
_TYPED = ("text", "search")
_DATES = ("date", "month", "week", "datetime-local")
_LISTING = re.compile(r"[,/、，]| (?:or|oder|ou|o|of) ")


@dataclass(frozen=True, slots=True)
class Criterion:
    """One thing that a form lets a reader say about the records."""

    label: str
    markup_name: str = ""
    shown: bool = True  # False: the page shows no label, and this one is from the markup
    choices: tuple[Option, ...] = ()  # named values
    steps: tuple[str, ...] = ()  # the options of a scale
    type: ValueType | None = None  # where the field itself gives it away
    unit: str = ""

    @property
    def key(self) -> str:
        return spelling_key(self.label)


def criteria_of(fields: Sequence[Field]) -> tuple[Criterion, ...]:
    """The two ends of a range, like any two fields with one name, are one criterion."""
    questions = list(_boxes_as_lists(fields))
    typed = sum(field.type in _TYPED for field in questions)
    found: dict[str, Criterion] = {}
    previous = None
    for before, field in zip([*questions[:1], *questions], questions, strict=False):
        previous = previous if before.caption.legend == field.caption.legend else None
        if _is_setting(field):
            criteria = []
        elif names := _field_names(field, typed):
            criteria = [Criterion(name) for name in names if not _is_general(name)]
        else:
            criteria = list(_criterion(field, previous, alone=typed == 1))
        previous = criteria[0] if len(criteria) == 1 else None
        for each in criteria:
            first = found.setdefault(each.key, each)
            found[each.key] = replace(first, type=first.type or each.type, unit=first.unit or each.unit)
    return tuple(found.values())


def _boxes_as_lists(fields: Sequence[Field]) -> Iterator[Field]:
    """Boxes of one name, or under one heading, are a list of options. A lone box is a switch, and names no concept."""
    runs: list[list[Field]] = []
    for field in fields:
        last = runs[-1][-1] if runs else None
        if last and last.type == field.type and field.type in _BOXES and _goes_on(runs[-1], field):
            runs[-1].append(field)
        else:
            runs.append([field])
    for first, *others in runs:
        if first.type not in _BOXES:
            yield first
        elif others:
            options = tuple(Option(box.value, box.label) for box in (first, *others))
            name = first.name if first.name == others[0].name else ""
            caption = replace(first.caption, label=first.caption.heading, heading=first.caption.legend)
            yield Field(name, "select", "", caption, options=options)


def _goes_on(run: Sequence[Field], box: Field) -> bool:
    if box.name == run[-1].name or box.type == "radio" or (len(run) > 1 and run[0].name == run[1].name):
        return box.name == run[-1].name
    return box.caption.legend == run[-1].caption.legend and box.caption.heading in ("", box.caption.legend)


def _is_setting(field: Field) -> bool:
    label, texts = tidy(field.label), [tidy(option.text) for option in field.options]
    # A known label overrules the markup, and its own words: "Minimum order" sorts nothing.
    words = [label] if not is_known(label) or is_word("setting", label) else []
    words += [] if is_known(bare_name(label)) else [spoken(field.name)]
    if any(has_word(kind, each) for kind in ("sorting", "setting") for each in words):
        return True
    if sum(has_word("setting_option", text) or has_word("sorting", text) for text in texts) * 4 >= len(texts) > 0:
        return True
    return len(texts) > 1 and all(is_word("operator", text) for text in texts if text)


def _field_names(field: Field, typed: int) -> list[str]:
    """The names in a "search in" list, or in a box that is captioned "Title, author or ISBN"."""
    if field.type in _TYPED:
        listed = [bare_name(part) for part in _LISTING.split(field.label or field.caption.placeholder)]
        known = [name for name in listed if is_known(name)]
        return known if len(known) > 1 else []
    texts = [option.text for option in field.options]
    names = [bare_name(text, ranged=False) for text in texts if not _is_general(text)]
    known = [name for name in names if is_known(name)]
    has_general = any(is_word("keyword", tidy(text)) and not has_stem("searching", text) for text in texts)
    if not typed or not (has_general or (len(known) > 1 and len(known) * 5 >= len(names) * 2)):
        return []
    # Without an option for all fields, a list may also hold a shop's departments.
    is_pure = (has_general and len(names) < 9) or len(known) * 2 > len(names)
    return [name for name in (names if is_pure else known) if name and not has_word("sorting", name)]


def _is_general(label: str) -> bool:
    """Whether it stands for all fields. "Title words" does not."""
    name = bare_name(label)
    return has_word("keyword", label) and (is_word("keyword", name) or not is_known(name))


def _criterion(field: Field, previous: Criterion | None, alone: bool) -> Iterator[Criterion]:
    options = real_choices(field.options)
    texts = [option.text for option in options]
    scaled, in_markup = is_scale(texts), markup_name(field.name or field.id)
    label = _label(field, previous, in_markup, ranged=scaled or not texts)
    if field.type in _TYPED and (_is_general(label) or not is_known(label)):
        is_named_so = is_word("keyword_name", field.name) or (not label and has_stem("searching", field.name))
        is_bare = alone and (field.type == "search" or not (label or in_markup))
        if is_named_so or is_bare or _is_general(label) or _is_general(without_first("lead", field.label)):
            return
    label = "" if _is_general(label) else label
    if not (label or in_markup) or (texts and all(is_word("yes_no", text) for text in texts)):
        return
    caption = field.caption
    unit = unit_in(caption.label) or unit_in(caption.heading) or unit_in(caption.placeholder) or as_unit(caption.after)
    unit = "" if texts and not scaled else (scaled and scale_unit(texts)) or unit
    yield Criterion(
        label or in_markup.capitalize(),
        in_markup,
        shown=bool(label),
        choices=() if scaled else tuple(option for option in options if any(map(str.isalpha, option.text))),
        steps=tuple(texts) if scaled else (),
        type=_type(field, texts if scaled else [], unit),
        unit=unit,
    )


def _label(field: Field, previous: Criterion | None, in_markup: str, ranged: bool) -> str:
    """The field's own words first. The end of a range may have none, and takes its heading or its partner's."""
    caption = field.caption
    first = field.options[0] if field.options else Option("none", "")
    prompt = first.text if not first.value or without_first("prompt", tidy(first.text)) != tidy(first.text) else ""
    # A list that is drawn by a script has its chosen option printed beside it.
    own = "" if caption.label != prompt and caption.label in [each.text for each in field.options] else caption.label
    partner = previous if previous and previous.shown and previous.markup_name == in_markup else None
    name = bare_name(own, ranged)
    if partner and name and name.lower() == partner.unit.lower():  # the second field of "[ ] km to [ ] km"
        return partner.label
    is_end = ranged and any(map(_is_end, [own] if own else [prompt, caption.placeholder]))
    captions = [own, caption.placeholder, prompt, caption.title]
    captions += [caption.heading] if is_end and caption.heading != caption.legend else []
    captions += [partner.label] if partner and ranged and (is_end or in_markup) else []
    captions += [caption.legend] if is_end else []
    return next(filter(None, [bare_name(each, ranged) for each in captions]), "")


def _is_end(caption: str) -> bool:
    """Such as "from", "max.", "€" or a dash."""
    return bool(caption) and not bare_name(caption) and (len(caption) < 4 or has_word("bound", caption))


def _type(field: Field, steps: Sequence[str], unit: str) -> ValueType | None:
    words = [unit, *field.label.split(), *field.caption.placeholder.split()]
    if field.type in _DATES:
        return ValueType.DATE
    if any(is_currency(word) for word in words if word and (word.isupper() or not word.isalpha() or word == unit)):
        return ValueType.MONEY
    if stepped := scale_type(steps):
        return stepped
    is_range = has_word("bound", field.label) and bare_name(field.label) != bare_name(field.label, ranged=False)
    if (
        (is_range and not field.options)
        or steps
        or field.type in ("number", "range")
        or (unit and _is_end(field.label))
    ):
        return ValueType.QUANTITY if unit or not steps or not all(len(step) <= 3 for step in steps) else ValueType.COUNT
    return None
