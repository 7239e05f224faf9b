"""Everything on a page that is set like a label beside its value, whatever the markup."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum

from msgspec import Struct

from annotator.tables import block_words as words
from annotator.tables.boxes import Box, joined

COLONS = ":："
LONGEST_LABEL = 70
_MARKS = COLONS + " \u200e\u200f"
_COLON = re.compile(r"：|:[\s\u200e\u200f]|(?<=[^\W\d]{3}):(?!//)|(?<=[\u3040-\ud7af]):")
_BULLETS = "-–•·*▪►✓ "
_DASHED = re.compile(r"([^\W\d][^–—]{1,30}?) [-–—] (.{1,60})")
_DIGIT = re.compile(r"\d")
_LETTER = re.compile(r"[^\W\d_]")
_CELLS = ("td", "th")
_LABEL_TAGS = (*_CELLS, "dt")


class Zone(IntEnum):
    """What the nearest telling heading or class name announces."""

    ASIDE = -1
    PLAIN = 0
    SPECIFICATIONS = 1


class Pair(Struct, eq=False, gc=False):
    label: str
    value: str
    label_box: Box
    value_box: Box
    marked: bool  # by a colon, a tag or a class name, and not by position alone
    zone: Zone
    depth: int
    inner: "Sequence[Pair | Box]" = ()  # how the value reads, if the label is really a heading

    @property
    def setting(self) -> tuple[str, str]:
        """Equal for the pairs of one block."""
        box = self.label_box
        if box.tag in _CELLS:
            return "td", ""
        return box.tag, "" if self.marked else box.style.partition(" ")[0]


def is_label(text: str) -> bool:
    bare = text.strip(_MARKS)
    short = len(bare) <= LONGEST_LABEL and bare.count(" ") < 10
    return short and bool(_LETTER.search(bare)) and not _COLON.search(bare) and bare[-1] not in "!,。"


def read_pairs(page: Box) -> list[Pair | Box]:
    """The page's pairs and the texts between them, in order."""
    return _settled(list(_read(page, Zone.PLAIN, 0, len(page.raw))))


def _settled(found: list[Pair | Box]) -> list[Pair | Box]:
    """A heading over pairs looks like a label before a long value. Those that are set like it decide which it is."""
    votes: Counter[tuple[int, object]] = Counter()
    for each in found:
        if isinstance(each, Pair):
            held = len(_held(each))
            votes[each.depth, each.setting] += 2 if not held else -2 if held > 1 else -1 if each.label_box.rank else 1
    settled: list[Pair | Box] = []
    for each in found:
        if isinstance(each, Pair) and each.inner and _is_heading(each, votes[each.depth, each.setting]):
            settled += [each.label_box, *each.inner]
        else:
            settled.append(each)
    return settled if len(settled) == len(found) else _settled(settled)


def _held(pair: Pair) -> list[Pair]:
    """The innermost pairs in its value."""
    return [leaf for each in pair.inner if isinstance(each, Pair) for leaf in _held(each) or [each]]


def _is_heading(pair: Pair, votes_for_label: int) -> bool:
    if votes_for_label > 4:
        return False
    held = _held(pair)
    outranked = pair.label_box.tag not in _LABEL_TAGS and held[0].label_box.tag in _LABEL_TAGS
    return votes_for_label <= 0 or outranked or len(held) > 3


def _named_zone(box: Box, zone: Zone, page_size: int) -> Zone:
    if not box.names or len(box.raw) > 0.7 * page_size:  # a page's wrapper is named for all that it holds
        return zone
    names = box.names.lower()
    if words.SPECIFICATION_NAME.search(names) and zone is not Zone.ASIDE:
        return Zone.SPECIFICATIONS
    return Zone.ASIDE if words.ASIDE_NAME.search(names) else zone


def _announced(box: Box) -> Zone:
    if box.rank == 1 or (box.children and not box.rank) or len(text := box.text.lower()) > 50:
        return Zone.PLAIN
    if words.SPECIFICATION_HEADING.search(text) and (box.rank or (not box.linked and text.count(" ") < 3)):
        return Zone.SPECIFICATIONS
    return Zone.ASIDE if box.rank and words.ASIDE_HEADING.search(text) else Zone.PLAIN


def _read(box: Box, outer: Zone, depth: int, page_size: int) -> Iterator[Pair | Box]:
    zone = outer = _named_zone(box, outer, page_size)
    parts = box.children
    if box.rank or not parts or not parts[0].block:
        pairs = [] if box.rank else _in_line(box, zone, depth)
        yield from pairs
        if not pairs:
            yield box
        return
    if len(parts) == 3 and parts[0].span == "rows":  # a section's name, beside its rows
        yield parts[0]
        parts = parts[1:]
    at = rank = 0
    by_turns = zone is Zone.SPECIFICATIONS and _takes_turns(parts)
    while at < len(parts):
        part = parts[at]
        end, marked = (at + 2, False) if by_turns else _value_end(parts, at)
        if end == at + 1 or part.rank:
            if announced := _announced(part):
                zone, rank = announced, part.rank or 6
            elif 0 < part.rank <= rank:
                zone = outer
        if end == at + 1:
            yield from _read(part, zone, depth + 1, page_size)
        else:
            value = joined(parts[at + 1 : end], box.trail)
            inner = list(_read(value, _announced(part) or zone, depth + 1, page_size))
            held = inner if any(isinstance(each, Pair) for each in inner) else ()
            text = "; ".join([each.text for each in parts[at + 1 : end] if each.text.strip(_MARKS)])
            yield Pair(part.text.strip(_MARKS), text.strip(_MARKS), part, value, marked, zone, depth, held)
        at = end


def _is_marked(box: Box) -> bool:
    if box.tag in ("dt", "th", "label") or box.raw.rstrip().endswith(tuple(COLONS)):
        return True
    names = box.names.lower()
    return bool(names and words.LABEL_NAME.search(names) and not words.VALUE_NAME.search(names))


def _value_end(parts: Sequence[Box], at: int) -> tuple[int, bool]:
    """Where the value of the label at this position ends, and whether the label is marked as one."""
    label, end = parts[at], at + 1
    if end == len(parts) or label.rank == 1 or len(label.raw) > 600 or not is_label(label.text):
        return end, False
    value, in_row = parts[end], label.tag in _CELLS
    if label.tag == "dt":
        while end < len(parts) and parts[end].tag == "dd":
            end += 1
        return end, True
    if len(parts) == 3 and value.text in COLONS:
        return 3, True
    if label.tag in ("tr", "caption", "thead") or (label.rank and value.tag == "table"):
        return end, False
    if label.children and label.children[0].block and not in_row:
        return end, False
    if len(parts) > 2 and not in_row and _COLON.search(value.text[:40]) and _COLON.search(parts[-1].text[:40]):
        return end, False  # a heading over lines that have labels of their own
    alike = label.style == value.style
    alternating = len(parts) > 3 and not alike and _alternates(parts, at)
    if _is_marked(label) and not (value.tag == "th" or value.raw.rstrip().endswith(tuple(COLONS))):
        fits = not in_row or len(parts) == 2 or (len(parts) in (4, 6, 8) and all(map(_is_marked, parts[::2])))
        return end + (fits and not (alike and label.tag == "li")), True
    if len(parts) == 2:
        return end + (value.tag != "th" and (in_row or not alike or (label.tag != "li" and not label.children))), False
    if in_row:
        return end + (len(parts) % 2 == 0 and at % 2 == 0 and alternating), False
    return end + (alternating and not label.children), False


def _takes_turns(parts: Sequence[Box]) -> bool:
    """Whether lines that all look alike are words and figures by turns."""
    if len(parts) < 6 or len(parts) % 2 or any(part.children or part.style != parts[0].style for part in parts):
        return False
    labels, values = ([bool(_DIGIT.search(part.raw)) for part in parts[first::2]] for first in (0, 1))
    return sum(values) - 3 * sum(labels) >= 0.4 * len(values) and all(is_label(part.text) for part in parts[::2])


def _alternates(parts: Sequence[Box], at: int) -> bool:
    def looks(start: int) -> list[tuple[str, bool]]:
        return [(part.style, part.bold) for part in parts[max(start, 0) : start + 2]]

    return looks(at) in (looks(at + 2), looks(at - 2))


def _in_line(line: Box, zone: Zone, depth: int) -> list[Pair]:
    """The pairs of one line: "<b>Weight</b> 2 kg", "Weight: 2 kg", or several of them."""
    parts = line.children
    if len(parts) > 1 and all(part.children for part in parts):
        each_its_own = [_in_line(part, zone, depth) for part in parts]
        if all(each_its_own):
            return [pair for pairs in each_its_own for pair in pairs]
    starts = [
        at
        for at, part in enumerate(parts[:-1])
        if (_is_marked(part) or parts[at + 1].raw.lstrip(" \n\t\xa0")[:1] in COLONS) and is_label(part.text)
        if at == 0 or (part.style == parts[0].style and part.tag != "#text")
    ]
    marked = starts[:1] == [0]
    if not marked:
        if pair := _at_colon(line, zone, depth):
            return [pair]
        if zone is Zone.SPECIFICATIONS and line.tag == "li" and (dashed := _DASHED.fullmatch(line.text)):
            return [Pair(dashed[1], dashed[2], Box("#text", dashed[1], line.trail), line, False, zone, depth)]
        starts = _unmarked_labels(line, zone)
    pairs = []
    for start, end in zip(starts, [*starts[1:], len(parts)], strict=False):
        rest = joined(parts[start + 1 : end], line.trail)
        rest.controls |= line.controls
        if value := rest.text.strip(_MARKS + "|"):
            pairs.append(Pair(parts[start].text.strip(_MARKS), value, parts[start], rest, marked, zone, depth))
    return pairs


def _unmarked_labels(line: Box, zone: Zone) -> list[int]:
    parts = line.children
    if not parts or not is_label(parts[0].text):
        return []
    if parts[0].tag == "#text":
        return [0] if len(parts) == 2 and line.tag == "li" and zone is Zone.SPECIFICATIONS else []
    turns = range(0, len(parts), 2)
    even = len(parts) > 3 and len(parts) % 2 == 0 and parts[0].style != parts[1].style and parts[1].tag != "#text"
    if even and all(_alternates(parts, at) and is_label(parts[at].text) for at in turns):
        return list(turns)
    return [0] if parts[0].bold or len(parts) == 2 else []


def _at_colon(line: Box, zone: Zone, depth: int) -> Pair | None:
    text = line.text
    if not (colon := _COLON.search(text, 0, LONGEST_LABEL)) or not is_label(label := text[: colon.start()].strip()):
        return None
    first = line.children[0] if line.children else None
    if first and first.tag != "#text" and len(first.text) < len(label):  # the colon is inside the value
        return None
    value = text[colon.end() :].strip(_MARKS)
    return (
        Pair(label.strip(_MARKS + _BULLETS), value, Box("#text", label, line.trail), line, True, zone, depth)
        if value
        else None
    )
