"""Numbers as the world writes them: 1,234.5 and 1.234,5 and 1 234,5 and 1'234.5 and 1,23,456."""

import re
from collections.abc import Iterable

# The spaces are the plain, the no-break and the two thin ones.
NUMERAL = re.compile(
    r"[0-9](?:[0-9]{0,2}+(?:[ \xa0\u202f\u2009][0-9]{3}(?![0-9])){1,4}+(?:[.,][0-9]++)?|[0-9]*+(?:[.,'’][0-9]++)*+)"
)
LONGEST_NUMERAL = 24

_GROUPED = re.compile(
    r"([0-9]{1,3}(?:([.,'’\s])[0-9]{3}(?:\2[0-9]{3})*|(?:,[0-9]{2})+,[0-9]{3}))(?:(?!\2)[.,]([0-9]+))?"
)
_DECIMAL = re.compile(r"([0-9]+)([.,])([0-9]+)")
_WIDE_DIGIT = re.compile("[０-９]")
_NARROW = str.maketrans("０１２３４５６７８９，．／－：", "0123456789,./-:")
_UNGROUPED = str.maketrans("", "", ".,'’ \xa0\u202f\u2009")


def narrow(text: str) -> str:
    """The text with ASCII in place of full-width digits and their punctuation. Its length stays."""
    return text if text.isascii() or not _WIDE_DIGIT.search(text) else text.translate(_NARROW)


def number(numeral: str, decimal_mark: str = "", scale: int = 1) -> int | float | None:
    """A numeral's value. One mark before three digits groups thousands, unless it is the `decimal_mark`."""
    if len(numeral) > LONGEST_NUMERAL:
        return None
    if numeral.isdigit():
        return int(numeral) * scale
    if decimal := _DECIMAL.fullmatch(numeral):
        whole, mark, fraction = decimal.groups()
        if len(fraction) == 3 and len(whole) <= 3 and mark != decimal_mark and whole[0] != "0":
            return int(whole + fraction) * scale
    elif grouped := _GROUPED.fullmatch(numeral):
        whole, fraction = grouped[1].translate(_UNGROUPED), grouped[3] or ""
    else:
        return None
    # Whole numbers until the last step, so that 1.1 thousand is exactly 1100.
    numerator: int = int(whole + fraction) * scale
    denominator: int = 10 ** len(fraction)
    return numerator / denominator if numerator % denominator else numerator // denominator


def decimal_mark(numerals: Iterable[str]) -> str:
    """The mark that a column's clear numerals use for decimals, or "" if they do not show or agree."""
    marks = set()
    for numeral in numerals:
        place = max(numeral.rfind("."), numeral.rfind(","))
        if place > 0:
            mark, other = (".", ",") if numeral[place] == "." else (",", ".")
            if numeral.count(mark) > 1:
                marks.add(other)
            elif len(numeral) - place != 4 or place > 3 or numeral[0] == "0":
                marks.add(mark)
    return marks.pop() if len(marks) == 1 else ""


def is_ambiguous(numeral: str) -> bool:
    """Whether its one mark could be either: 1.850."""
    return 4 < len(numeral) < 8 and numeral[-4] in ".,"
