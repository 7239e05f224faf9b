"""Tell a typed value, with the words that describe it, from a number within a phrase."""

import re

from annotator.annotation.lexicon import Lexicon, is_unspaced
from annotator.annotation.segments import TYPES_OF, Hit, Role, Segment, of_types
from annotator.ontology.model import ValueType
from annotator.values import Kind, Span

_LIFE_DATES = re.compile(
    r"(?<=[^\W\d]|\.|\)), ?\d{4}\??[-–](?:\d{4}\??|\.{2,4})?(?![\d-])| ?\(\d{4}[-–](?:\d{4}|\.{2,4})?\)"
)
_SERIAL = re.compile(r"[/-](?!19|20)\d{3}")  # "2004/4714" is an accession number
_BOUNDS = frozenset(",.;:|ㅣ/()[]（）【】-–—·•，。：；、~©℗+★☆⭐")
_LABEL_GAP = " :：.#([（*-–=©"


def patterned_segments(text: str, span: Span, taken: list[Segment], lexicon: Lexicon) -> list[Segment]:
    """An ordinal that opens what one of the ontology's patterns describes: "12. Aufl."."""
    if (
        span.kind is Kind.NUMBER
        and text[span.end : span.end + 1] == "."
        and all(each.end <= span.start for each in taken)
    ):
        for pattern, concept in lexicon.patterns:
            if not concept.guessed and (found := pattern.match(text[span.start : span.start + 80])):
                end = span.start + found.end() + text.startswith(".", span.start + found.end())
                return [Segment(Role.VALUE, text[span.start : end], span.start, end)]
    return []


def typed_segments(text: str, span: Span, hits: list[Hit], taken: list[Segment]) -> list[Segment]:
    """A typed value with the words that describe it, unless it is only a number within a phrase."""
    start, end, kind = span
    floor, ceiling = 0, len(text)
    for segment in taken:
        if segment.end <= start:
            floor = max(floor, segment.end)
        elif segment.start >= end:
            ceiling = min(ceiling, segment.start)
        else:
            return []
    types = TYPES_OF[kind] | {ValueType.MONEY} if kind is Kind.PERCENT else TYPES_OF[kind]
    left, right = text[floor:start].rstrip(_LABEL_GAP), text[end:ceiling].lstrip(" )+-")
    label = mark = None
    for hit_start, hit_end, meaning in hits:
        if floor <= hit_start and floor + len(left) <= hit_end <= start:
            concepts = of_types(meaning.label + meaning.before, types)
            if concepts and (label is None or hit_start < label.start):
                label = Segment(Role.LABEL, text[hit_start:hit_end], hit_start, hit_end, None, concepts)
        elif end <= hit_start <= ceiling - len(right) and hit_end <= ceiling:
            units = meaning.after + (meaning.label if kind is Kind.NUMBER else ())
            if (concepts := of_types(units, types)) and (mark is None or hit_end > mark.end):
                mark = Segment(Role.MARK, text[hit_start:hit_end], hit_start, hit_end, None, concepts)
    if (
        kind is Kind.NUMBER
        and label
        and not mark
        and right[:1].islower()
        and of_types(label.concepts, {ValueType.MONEY})
    ):
        label = None  # "Only 4 left"
    if kind in (Kind.NUMBER, Kind.YEAR, Kind.DURATION) and not (label or mark):
        before, after = text[floor:start].rstrip(" c" if kind is Kind.YEAR else " "), text[end:ceiling].lstrip(" ?")
        opens, closes = not before or before[-1] in _BOUNDS, not after or after[0] in _BOUNDS or text[end - 1] in "年년"
        closes = closes or (
            kind is Kind.NUMBER and before[-1:] in "(（" and after[1:2] in ")）" and is_unspaced(after[0])
        )
        imprint = " : " in before
        if kind is Kind.YEAR and floor < start - 3 and not imprint and _LIFE_DATES.search(text, start - 2, end + 6):
            return []
        if kind is Kind.YEAR and _SERIAL.match(text, end):
            return []
        if not (closes if kind is Kind.YEAR else opens and closes and _stands_apart(text, start, end)):
            return []
    value = Segment(Role.VALUE, text[start:end], start, end, kind)
    return [segment for segment in (label, value, mark) if segment]


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Not a link in a chain such as "978-1-5" or "12/345.6"."""
    return not (text[max(start - 2, 0) : start].strip("-/.").isalnum() and text[start - 1] in "-/.") and not (
        text[end : end + 1] in ("-", "/", ".") and text[end + 1 : end + 2].isalnum()
    )
