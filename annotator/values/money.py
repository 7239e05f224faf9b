"""Prices: where one ends in a text, and what a column of them says."""

import re
from collections.abc import Sequence

from annotator.values.amounts import Amount, amount_around, scaled_like, upper_end
from annotator.values.lexicon import Lexicon, lexicon
from annotator.values.locales import currency_code
from annotator.values.model import Locale, Reading
from annotator.values.numerals import NUMERAL, decimal_mark, is_ambiguous, narrow, number

_ONE_NUMERAL = re.compile(r"([^0-9]{0,8}+)([0-9][0-9.,]*+)(?<=[0-9])([^0-9]{0,8})")
# Cents that had an element of their own: "$35 99", "35 ,99 €", "$ 35 . 99", "35 € 99".
_LOOSE_CENTS = re.compile(
    r"([^0-9]{0,8}+)([0-9]{1,7}+(?:[ .,][0-9]{3})*+)(?: ?[.,] ?| ?(€) ?| )([0-9]{2})( ?[^0-9\s%]{0,4})"
)


def is_currency(text: str) -> bool:
    """Whether the text is only a currency's sign, code or word, or 万."""
    words = lexicon()
    text = text.strip()
    meaning = words.meaning(text)
    if not meaning and text[:1] > "ӿ" and "Magnitude" in words.meaning(text[0]):
        meaning = words.meaning(text[1:])
    return ("Currency" in meaning and len(text) > ("weakCurrency" in meaning)) or "Myriad" in meaning


def priced_range(words: Lexicon, text: str, lower: Amount) -> Amount | None:
    """The lower end of a range that has one currency for both ends, stretched over the whole range."""
    upper = upper_end(words, text, lower)
    if not upper or bool(lower.currency) == bool(upper.currency) or "Percent" in words.after(text, upper.end)[1]:
        return None
    if upper.currency and not text[upper.start].isdigit():
        return None
    lower = scaled_like(lower, upper)
    low, high = lower.value(), upper.value()
    # A spaced dash also parts a name from its price: "Model 12 - 499 €".
    widest = 4 if text[lower.end] == " " else 100
    if not low or not high or not low < high <= low * widest:
        return None
    return lower._replace(end=upper.end, currency=lower.currency or upper.currency)


def with_loose_cents(words: Lexicon, text: str) -> Amount | None:
    """The whole text as one price, if its cents stand apart."""
    if " " not in text or not (match := _LOOSE_CENTS.fullmatch(text)):
        return None
    lead, whole, middle, cents, tail = match.groups("")
    signs = [words.meaning(sign).get("Currency") for sign in (lead.strip(), middle, tail.strip(" *")) if sign]
    units = number(whole)
    if None in signs or len(signs) > 1 or not isinstance(units, int):
        return None
    mark = "," if "," in text[match.end(2) :] or "." in whole or "€" in text else "."
    return Amount(0, len(text), f"{units}{mark}{cents}", "".join(filter(None, signs)))


def read_prices(texts: Sequence[str], locale: Locale) -> list[Reading]:
    words = lexicon()
    amounts = [_price(words, narrow(text)) for text in texts]
    mark = column_mark(amounts)
    return [
        Reading(text, amount.value(mark), currency_code(amount.currency, locale) if amount.currency else None)
        if amount
        else Reading(text)
        for text, amount in zip(texts, amounts, strict=True)
    ]


def column_mark(amounts: Sequence[Amount | None]) -> str:
    """The decimal mark of a column that needs one. A mark before K or M says nothing of plain numbers."""
    numerals = [amount.numeral for amount in amounts if amount and amount.scale == 1]
    return decimal_mark(numerals) if any(map(is_ambiguous, numerals)) else ""


def _price(words: Lexicon, text: str) -> Amount | None:
    """The first amount with a currency, or else the first that is no percentage."""
    if simple := _ONE_NUMERAL.fullmatch(text):
        lead, digits, tail = simple.groups()
        if not (lead and tail) and (currency := words.meaning((lead or tail).strip()).get("Currency")):
            return Amount(0, len(text), digits, currency)
    if amount := with_loose_cents(words, text):
        return amount
    first = None
    position = 0
    while numeral := NUMERAL.search(text, position):
        amount = amount_around(words, text, numeral, position)
        amount = priced_range(words, text, amount) or amount
        if amount.currency:
            return amount
        if not first and "Percent" not in words.after(text, amount.end)[1]:
            first = amount
        position = amount.end
    return first
