"""How much a block looks like one thing's specifications."""

import re
from collections.abc import Callable

from annotator.tables import block_words as words
from annotator.tables.blocks import Block
from annotator.tables.pairs import Pair, Zone

Spotter = Callable[[str], bool]  # whether a label names one of the ontology's concepts

_PRICE = re.compile(
    r"(?:\w+ )?(?:[A-Z]{0,2}[$€£¥￥₹] ?[\d.,]+|[\d., ]+(?:[$€£₽円元]|zł|kr|lei|Kč|Ft|руб|[б.]*р\.|EUR|USD|CHF))\W*"
)
_COUNT = re.compile(r"\(\d[\d.,]*\)")
_NUMBER = re.compile(r"[\d\W]+")
_CLOCK_OR_YEAR = re.compile(r"\d:\d\d|\b(?:19|20)\d\d\b")
_DIGIT = re.compile(r"\d")


def weight(block: Block, spots: Spotter) -> float:
    """About the number of pairs, less for each sign of a menu, a filter, a price list or prose."""
    pairs = block.pairs

    def share(test: Callable[[Pair], object]) -> float:
        return sum(map(bool, map(test, pairs))) / len(pairs)

    announced = share(lambda pair: pair.zone is Zone.SPECIFICATIONS) > 0.5
    spotted, marked = share(lambda pair: spots(pair.label)), share(lambda pair: pair.marked)
    common = sum(bool(words.COMMON_LABEL.fullmatch(pair.label.lower())) for pair in pairs)
    vouched = announced or spotted >= 0.3 or common >= max(2, 0.15 * len(pairs))
    different = len({pair.label for pair in pairs})
    doubts = (
        different <= 0.55 * len(pairs),  # records repeat their labels
        share(lambda pair: pair.label_box.linked and pair.value_box.linked) > 0.5,
        marked < 0.5 and share(lambda pair: pair.value_box.linked > 0.8 * len(pair.value)) > 0.7,
        share(_offers_choices) > 0.5,
        share(lambda pair: _PRICE.fullmatch(pair.value) or _COUNT.fullmatch(pair.value)) > 0.5,
        share(lambda pair: len(pair.value) > 60 and pair.value[-1] in ".!。…") > (0.7 if vouched else 0.4),
    )
    doubts_unless_vouched = (
        block.titled_columns,
        any(words.ASIDE_HEADING.search(section.text.lower()) for section in block.sections[:1] if section),
        share(lambda pair: pair.label_box.linked) > 0.6 and not (share(_is_set_off) > 0.5 and any(block.sections)),
        share(lambda pair: pair.value_box.linked > 0.8 * len(pair.value)) > (0.9 if marked > 0.5 else 0.5),
        share(lambda pair: _NUMBER.fullmatch(pair.value)) > 0.9,  # one measure of many things
        share(lambda pair: _CLOCK_OR_YEAR.search(pair.value)) > 0.7,
        share(lambda pair: _DIGIT.search(pair.label)) > 0.6,
        marked < 0.5 and share(_is_set_off) < 0.5 and not _has_measures(pairs),
    )
    if any(doubts) or (not vouched and any(doubts_unless_vouched)) or len(pairs) < (2 if vouched else 3):
        return 0.0
    return different * (0.5 + 0.5 * marked + announced + 2 * spotted)


def _offers_choices(pair: Pair) -> bool:
    """As a menu or a filter does: several links, and little else."""
    return len(pair.value_box.children) > 2 and pair.value_box.linked > 0.5 * len(pair.value)


def _is_set_off(pair: Pair) -> bool:
    """Whether it is a table's row whose label is styled unlike its value."""
    label, value = pair.label_box, pair.value_box
    return label.table is not None and (label.style, label.bold) != (value.style, value.bold)


def _has_measures(pairs: list[Pair]) -> bool:
    """Position alone pairs many things. Specifications have short values, and some are figures."""
    figures = sum(len(pair.value) < 40 and bool(_DIGIT.search(pair.value)) for pair in pairs)
    return len(pairs) > 3 and figures >= 0.25 * len(pairs)
