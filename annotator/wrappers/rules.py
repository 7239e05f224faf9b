"""Follow a rule to its texts."""

import re
from collections.abc import Iterable
from functools import lru_cache

from annotator.annotation.lexicon import Lexicon
from annotator.annotation.runs import clean
from annotator.annotation.segments import WORDY_TYPES
from annotator.annotation.wording import value_texts
from annotator.ontology.model import Concept
from annotator.values import scan
from annotator.wrappers.model import Rule
from annotator.wrappers.sheet import Cell, Sheet

Found = tuple[int, str, str, int, int]  # a record, a text, its path, and the slice of the sheet that it used
COLONS = (":", "：")
_EDGES = " ,;|/·•:：，"


def follow(rule: Rule, sheet: Sheet, cells: Iterable[Cell], many: bool) -> list[Found]:
    """What a rule finds in some elements: for each record all of it, or else the first."""
    found: list[Found] = []
    attribute, texts, holders, done = rule.attribute, sheet.texts, sheet.holders, -1
    picks = rule.label is not None or rule.unit != "whole"
    cuts = rule.split or rule.find or rule.pattern
    for record, first, last, path, node in cells:
        if record == done:
            continue
        if attribute:
            text, last = " ".join((node.attrs.get(attribute) or "").split()), first
            if rule.label:
                printed = _label_pattern(rule.label).search(text)
                text = text[printed.end() :] if printed else ""
        elif picks:
            text, first, last = _after_label(rule, sheet, first, last) if rule.label else _nth(rule, sheet, first, last)
            path = holders[last - 1] if text and (rule.unit == "text" or last - first == 1) else path
        elif last - first == 1:
            text, path = texts[first].lstrip(), holders[first]
        else:
            text = sheet.text(first, last)
        if text and (text := cut(rule, clean(text)) if cuts else clean(text)):
            if cuts and last - first > 1 and not rule.label:  # the element's other texts are still free
                for index in range(first, last):
                    if text in texts[index]:
                        first, last, path = index, index + 1, holders[index]
                        break
            found.append((record, text, path, first, last))
            done = -1 if many else record
    return found


def cut(rule: Rule, text: str) -> str:
    if rule.split or rule.find:
        if rule.split:
            parts = text.split(rule.split)
        else:
            parts = [text[span.start : span.end] for span in scan(text) if span.kind is rule.find]
        if not -len(parts) <= rule.part < len(parts) or rule.of not in (None, len(parts)):
            return ""
        text = parts[rule.part].strip(_EDGES)
    if rule.pattern:
        match = re.search(rule.pattern, text)
        return (match[1] or "").strip() if match else ""
    return text


def worded(text: str, concept: Concept | None, lexicon: Lexicon) -> list[str]:
    return value_texts(text, concept, lexicon) if concept and concept.type in WORDY_TYPES else [text]


def _nth(rule: Rule, sheet: Sheet, first: int, last: int) -> tuple[str, int, int]:
    units, nth = sheet.units(first, last, rule.unit), rule.nth or 0
    if not -len(units) <= nth < len(units) or not (rule.split or rule.find or rule.of in (None, len(units))):
        return "", first, first
    return sheet.text(*units[nth]).strip(_EDGES), *units[nth]


def _after_label(rule: Rule, sheet: Sheet, first: int, last: int) -> tuple[str, int, int]:
    """The rest of the label's unit, or else the next unit, unless that is another label."""
    label, texts = rule.label or "", sheet.texts
    for index in range(first, last):
        if label in texts[index] and (printed := _label_pattern(label).search(texts[index])):
            text, end = texts[index][printed.end() :], index + 1
            while end < last and (not text.strip(_EDGES) or _goes_on(rule, sheet, end)):
                if texts[end].endswith(COLONS) and len(texts[end]) > 2:
                    break
                text += texts[end]
                end += 1
            return text.strip(_EDGES), index, end
    return "", first, first


def _goes_on(rule: Rule, sheet: Sheet, index: int) -> bool:
    return rule.unit == "whole" or (rule.unit == "line" and index not in sheet.breaks)


@lru_cache(maxsize=256)
def _label_pattern(label: str) -> re.Pattern[str]:
    """A label opens a text, or has a colon."""
    words = re.escape(label)
    return re.compile(rf"(?:^\W*{words}(?![a-z])|(?<![A-Za-z]){words}(?=\s*[:：]))\s*[:：]?\s*")
