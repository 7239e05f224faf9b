"""What a list of options says: named values, or the steps of a scale."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from annotator.building.names import as_unit, tidy
from annotator.building.wording import has_word, is_word, without_first
from annotator.ontology.model import ValueType
from annotator.page.forms import Option
from annotator.values import Kind, scan

_COUNT = re.compile(r"\s*[(（\[][\d.,\s]+[)）\]]$")
_NUMBER = re.compile(r"(?<![A-Za-z\d])\d[\d.,\s]*")
_TYPE_OF_KIND = {
    Kind.MONEY: ValueType.MONEY,
    Kind.YEAR: ValueType.DATE,
    Kind.DATE: ValueType.DATE,
    Kind.DURATION: ValueType.DURATION,
    Kind.RATING: ValueType.RATING,
}


def real_choices(options: Sequence[Option]) -> list[Option]:
    """Without prompts, rules, "Other" and the counts in brackets."""
    choices = []
    coded = any(option.value for option in options)
    for index, option in enumerate(options):
        text = tidy(_COUNT.sub("", option.text))
        rest = without_first("prompt", text)
        is_prompt = not rest or (rest != text and index < 2) or (coded and not option.value)
        if not is_prompt and not is_word("no_value", text) and not (index == 0 and is_word("bound", text)):
            choices.append(Option(option.value, text))
    # A facet prints a count after each of its values, also without brackets.
    names, _, counts = zip(*(each.text.rpartition(" ") for each in choices), strict=True) if choices else ((), (), ())
    if len(set(names)) == len(names) > 1 and all(names) and all(map(str.isdecimal, counts)):
        return [Option(each.value, name) for each, name in zip(choices, names, strict=True)]
    return choices


def is_scale(texts: Sequence[str]) -> bool:
    """Numbers in a few wordings, such as "Up to 10,000 km", and not names with digits, such as "3 Series" and "A4"."""
    numbered = [text for text in texts if _NUMBER.search(text) and not _is_grade(text)]
    wordings = {"".join(filter(str.isalpha, text)) for text in numbered}
    return len(numbered) * 3 >= len(texts) * 2 > 0 and len(wordings) <= max(3, len(numbered) / 2)


def _is_grade(text: str) -> bool:
    """Such as "Class 2"."""
    return re.fullmatch(r"[^\W\d]+ \d", text) is not None and not has_word("bound", text)


def scale_type(texts: Sequence[str]) -> ValueType | None:
    """The type that every step has. Thus 1600, 1800 and 2000 among 1000 and 3000 are no years."""
    kinds = [{_TYPE_OF_KIND.get(span.kind) for span in scan(text)} for text in texts if _NUMBER.search(text)]
    return min(set.intersection(*kinds) - {None}, key=str, default=None) if kinds else None


def scale_unit(texts: Iterable[str]) -> str:
    """The word after the number in most steps."""
    units = [as_unit(next(iter(_NUMBER.split(text)[-1].lstrip("+ ").split()), "")) for text in texts]
    unit, count = Counter(units).most_common(1)[0]
    return unit if count * 2 > len(units) else ""
