"""Unknown labels that have no colon. They show by staying the same while the value beside them changes."""

import re

from annotator.ontology.spelling import spelling_key
from annotator.records import Item, Result

_WORDS, _NUMBER = r"[^\W\d]{1,20}\.?(?: [^\W\d]{2,20}\.?){0,2}", r"\d[\d.,]{0,12}"
_COUNTED = re.compile(f"(?P<first>{_NUMBER}) (?P<unit>{_WORDS})|(?P<label>{_WORDS}) (?P<last>{_NUMBER})")
_LEAD_IN = re.compile(_WORDS)
_LEAST_RECORDS = 3


def unmarked_labels(result: Result) -> dict[Item, Item]:
    """For each unlabelled item that is such a label or holds one, its value with the label as the candidate."""
    groups: dict[str, dict[Item, Item]] = {}
    for record in result:
        for item, following in zip(record.items, (*record.items[1:], None), strict=False):
            if item.concept is None and item.label is None and (value := _described(item, following)):
                groups.setdefault(spelling_key(value.candidate or ""), {})[item] = value
    unmarked: dict[Item, Item] = {}
    for group in groups.values():
        if len(group) >= max(_LEAST_RECORDS, len(result) / 4) and len({value.text for value in group.values()}) > 1:
            unmarked |= group
    return unmarked


def _described(item: Item, following: Item | None) -> Item | None:
    if found := _COUNTED.fullmatch(item.text):  # "29 editions"
        return item._replace(text=found["first"] or found["last"], candidate=found["unit"] or found["label"])
    # "Told by <a>…</a>": bare words in the element that holds the value.
    if (
        following
        and following.label is None
        and _LEAD_IN.fullmatch(item.text)
        and following.path.startswith(f"{item.path}>")
    ):
        return following._replace(candidate=item.text)
    return None
