"""Counts, and numbers with a unit."""

import re
from collections.abc import Sequence

from annotator.values.amounts import Amount, amount_at, scaled_like, upper_end
from annotator.values.lexicon import NOTHING, Lexicon, lexicon
from annotator.values.model import Reading
from annotator.values.money import column_mark
from annotator.values.numerals import NUMERAL, narrow, number

_UNIT = re.compile(r"[ +]{0,2}([^\s0-9(（,;|/·)）]+(?:[23](?![0-9])|(?: [A-Za-z]+\.?)?))")


def read_counts(texts: Sequence[str]) -> list[Reading]:
    """A count's one mark before three digits always groups thousands."""
    words = lexicon()
    readings = []
    for text in texts:
        if text.isdecimal():
            readings.append(Reading(text, number(text)))
            continue
        amount = _first_amount(words, narrow(text))
        readings.append(Reading(text, amount.value() if amount else None))
    return readings


def read_quantities(texts: Sequence[str]) -> list[Reading]:
    words = lexicon()
    amounts = [_first_amount(words, narrow(text), letters_multiply=False) for text in texts]
    mark = column_mark(amounts)
    readings = []
    for text, lower in zip(texts, amounts, strict=True):
        if not lower:
            readings.append(Reading(text))
            continue
        upper = upper_end(words, narrow(text), lower)
        unit = _UNIT.match(text, (upper or lower).end)
        value = (scaled_like(lower, upper) if upper else lower).value(mark)
        readings.append(Reading(text, value, None, unit[1] if unit else None, upper.value(mark) if upper else None))
    return readings


def _first_amount(words: Lexicon, text: str, letters_multiply: bool = True) -> Amount | None:
    if not (numeral := NUMERAL.search(text)):
        return None
    start, end = numeral.span()
    edge, meaning = words.after(text, end)
    if "Magnitude" not in meaning or (not letters_multiply and text[end:edge].strip() in ("m", "M", "k", "K")):
        return Amount(start, end, numeral[0])
    if text[end:edge] in (" k", " K", " M"):
        return Amount(start, edge, numeral[0], scale=int(meaning["Magnitude"]))
    return amount_at(words, text, start, end, (start, NOTHING), (edge, meaning))
