"""Ratings: a number and the scale that it is on."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from annotator.values.lexicon import Found, Lexicon, lexicon
from annotator.values.model import Reading
from annotator.values.numerals import NUMERAL, narrow, number

_SCALE = re.compile(r" ?(5|100|10)(?:[.,]00?)?(?![0-9]|[-.,/][0-9])")
_ANY_SCALE = re.compile(r" ?([0-9]{1,3})(?:[.,]00?)?(?![0-9]|[-.,/][0-9])")
_SCORE = re.compile(r" ?([0-9]{1,3}(?:[.,][0-9]{1,2})?)(?![0-9])")


class Rating(NamedTuple):
    end: int
    score: tuple[int, int]  # the bounds of the number
    maximum: int


def rating_at(words: Lexicon, text: str, start: int, end: int, after: Found, vouched: bool = False) -> Rating | None:
    """The rating that starts with the numeral text[start:end]."""
    edge, meaning = after
    numeral = text[start:end]
    if "ScaleFirst" in meaning:
        score = _SCORE.match(text, edge)
        if score and numeral in ("5", "10", "100") and (number(score[1]) or 0) <= int(numeral):
            return Rating(score.end(), score.span(1), int(numeral))
        return None
    if starred := "Stars" in meaning:
        edge, meaning = words.after(text, edge)
    if "OutOf" not in meaning or not (scale := (_ANY_SCALE if vouched else _SCALE).match(text, edge)):
        return None
    value = number(numeral, ".")
    if value is None or value > int(scale[1]):
        return None
    # "Page 1 of 5" has no fraction, no stars, and more words.
    doubtful = "weakOutOf" in meaning and numeral.isdigit() and not (vouched or starred)
    if doubtful and scale.end() - start < len(text) and "Stars" not in words.after(text, scale.end())[1]:
        return None
    return Rating(scale.end(), (start, end), int(scale[1]))


def read_ratings(texts: Sequence[str]) -> list[Reading]:
    words = lexicon()
    return [_reading(words, text) for text in texts]


def _reading(words: Lexicon, written: str) -> Reading:
    """The first number with a scale, or else the first that could be a rating."""
    text = narrow(written)
    first = None
    for numeral in NUMERAL.finditer(text):
        start, end = numeral.span()
        after = words.after(text, end)
        if after[1] and (rating := rating_at(words, text, start, end, after, vouched=True)):
            score = slice(*rating.score)
            return Reading(written[score], number(text[score], "."), maximum=rating.maximum)
        if not first and (value := number(numeral[0], ".")) is not None and value <= 100:
            first = Reading(written[start:end], value, maximum=100 if "Percent" in after[1] else None)
    return first or Reading(written)
