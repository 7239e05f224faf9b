"""Neighbouring pairs as blocks, and how much each looks like one thing's specifications."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct

from annotator.tables import block_words as words
from annotator.tables.boxes import Box
from annotator.tables.pairs import COLONS, Pair, Zone, is_label

Spotter = Callable[[str], bool]  # whether a label names one of the ontology's concepts

_WIDEST_GAP = 250  # characters of other text inside a block
_PRICE = re.compile(r"(?:\w+ )?(?:[A-Z]{0,2}[$€£¥￥₹] ?[\d.,]+|[\d., ]+(?:[$€£₽円元]|zł|kr|lei|EUR|USD|CHF))\W*")
_COUNT = re.compile(r"\(\d[\d.,]*\)")
_NUMBER = re.compile(r"[\d\W]+")
_CLOCK_OR_YEAR = re.compile(r"\d:\d\d|\b(?:19|20)\d\d\b")
_DIGIT = re.compile(r"\d")


class Block(Struct):
    pairs: list[Pair]
    sections: list[Box | None]  # each pair's heading
    end: int = 0  # how much text the page has before its end


def blocks_of(found: Iterable[Pair | Box]) -> list[Block]:
    blocks: list[Block] = []
    latest: dict[object, Block] = {}
    offset = 0
    before: Pair | Box | None = None
    for each in found:
        if isinstance(each, Box):
            offset += len(each.text)
        elif each.zone is not Zone.ASIDE and each.value and not (each.value_box.controls or each.label_box.controls):
            block = latest.get(each.setting)
            if isinstance(before, Pair) and blocks and blocks[-1].pairs[-1] is before and _continues(before, each):
                block = blocks[-1]
            if block is None or offset - block.end > _WIDEST_GAP or _opens_anew(block, each, before):
                blocks.append(block := Block([], []))
            section = block.sections[-1] if block.sections else None
            block.sections.append(before if isinstance(before, Box) and _is_heading(before, each) else section)
            block.pairs.append(each)
            block.end = offset = offset + len(each.label) + len(each.value)
            latest[each.setting] = block
        before = each
    return blocks


def _continues(before: Pair, pair: Pair) -> bool:
    return before.depth == pair.depth and before.marked and pair.marked


def _opens_anew(block: Block, pair: Pair, before: Pair | Box | None) -> bool:
    return isinstance(before, Box) and (before.rank == 1 or pair.zone is not block.pairs[-1].zone)


def _is_heading(box: Box, pair: Pair) -> bool:
    if box.rank == 1 or not is_label(box.text):
        return False
    if box.rank or box.span:
        return True
    # A label whose value is missing also stands alone.
    lone_label = box.tag == "dt" or box.text[-1] in COLONS or pair.label_box.names.strip() in box.names != ""
    return not box.children and not box.linked and not lone_label


def weight(block: Block, spots: Spotter) -> float:
    """About the number of pairs, less for each sign of a menu, a filter, a price list or prose."""
    pairs = block.pairs

    def share(test: Callable[[Pair], object]) -> float:
        return sum(map(bool, map(test, pairs))) / len(pairs)

    announced = share(lambda pair: pair.zone is Zone.SPECIFICATIONS) > 0.5
    spotted, marked = share(lambda pair: spots(pair.label)), share(lambda pair: pair.marked)
    vouched = announced or spotted >= 0.3
    labels = Counter(
        zip([section and section.text for section in block.sections], [p.label for p in pairs], strict=True)
    )
    different = len({pair.label for pair in pairs})
    doubts = (
        different <= 0.55 * len(pairs) or len(labels) < 0.7 * len(pairs),  # records repeat their labels
        share(lambda pair: pair.label_box.linked and pair.value_box.linked) > 0.5,
        share(lambda pair: _PRICE.fullmatch(pair.value) or _COUNT.fullmatch(pair.value)) > 0.5,
        share(lambda pair: pair.label.endswith(("?", "？")) and len(pair.value) > 20) > 0.5,
        share(lambda pair: len(pair.value) > 60 and pair.value[-1] in ".!。…") > (0.7 if vouched else 0.4),
    )
    doubts_unless_vouched = (
        share(lambda pair: pair.label_box.linked) > 0.6,
        share(lambda pair: pair.value_box.linked > 0.8 * len(pair.value)) > (0.9 if marked > 0.5 else 0.5),
        share(lambda pair: _NUMBER.fullmatch(pair.value)) > 0.9,  # one measure of many things
        share(lambda pair: _CLOCK_OR_YEAR.search(pair.value)) > 0.7,
        share(lambda pair: _DIGIT.search(pair.label)) > 0.6,
        marked < 0.5 and share(lambda pair: pair.label_box.table is not None) < 0.5 and not _has_measures(pairs),
    )
    if any(doubts) or (not vouched and any(doubts_unless_vouched)) or len(pairs) < (2 if vouched else 3):
        return 0.0
    return different * (0.5 + 0.5 * marked + announced + 2 * spotted)


def _has_measures(pairs: list[Pair]) -> bool:
    """Position alone pairs many things. Specifications have short values, and some are figures."""
    figures = sum(len(pair.value) < 40 and bool(_DIGIT.search(pair.value)) for pair in pairs)
    return len(pairs) > 3 and figures >= 0.25 * len(pairs)


def is_title(heading: Box) -> bool:
    """Whether a heading only says that specifications follow."""
    return bool(words.SPECIFICATION_HEADING.search(heading.text.lower()))
