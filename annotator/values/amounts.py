"""A numeral with the currency and magnitude that belong to it."""

import re
from typing import NamedTuple

from annotator.values.lexicon import NOTHING, Found, Lexicon, Meaning, is_letter
from annotator.values.numerals import NUMERAL, number

_NO_CENTS = re.compile(r"[.,][-–—]{1,2}(?![0-9])|/-")
_CENTS = re.compile(r"[0-9]{2}(?![0-9]|[.,][0-9])")
_LEADING_SIGNS = frozenset("$£¥￥₹₩")


class Amount(NamedTuple):
    start: int
    end: int
    numeral: str
    currency: str = ""  # its name in the ontology
    scale: int = 1
    rest: int | float = 0  # the smaller parts of 1億2000万

    def value(self, decimal_mark: str = "") -> int | float | None:
        # In $1.250M the mark is a decimal one, and in 1,250万 it is not.
        value = number(self.numeral, "." if self.scale in (10**6, 10**9) else decimal_mark, self.scale)
        return None if value is None else value + self.rest


def amount_at(words: Lexicon, text: str, start: int, end: int, before: Found, after: Found) -> Amount:
    """The amount around the numeral text[start:end], given the words on either side of that."""
    numeral = text[start:end]
    currency, scale, myriad = "", 1, ""
    rest: int | float = 0
    if "sign" in before[1] and ("weakCurrency" not in before[1] or _is_sizeable(numeral, text[start - 1] == " ")):
        start, currency = before[0], before[1]["Currency"]
        if start > 3 and text[start - 2].isupper() and (code := _code_before(words, text, start)):
            start, currency = code
    if end == len(text):
        return Amount(start, end, numeral, currency)
    if text[end] in ".,/" and (dash := _NO_CENTS.match(text, end)):
        end = dash.end()
        after = words.after(text, end)
    if "Magnitude" in after[1] and _multiplies(words, text, end, after, bool(currency)):
        scale, myriad = int(after[1]["Magnitude"]), after[1].get("Myriad", "")
        end, rest = _smaller_parts(words, text, after[0], scale)
        after = words.after(text, end)
    edge, meaning = after
    if "Currency" in meaning and ("weakCurrency" not in meaning or text[edge - 4 : edge].isalpha()):
        if currency:
            if _restates(words, text, after, currency):
                end, currency = edge, meaning["Currency"] if text[edge - 1].isupper() else currency
        elif text[end] != " " and numeral[-3:-2] not in (".", ",") and (cents := _cents_after(words, text, after)):
            end, numeral, currency = edge + 2, f"{numeral}{'.' if ',' in numeral else ','}{cents}", meaning["Currency"]
        elif not _leads_next_amount(words, text, numeral, end, after):
            end, currency = edge, meaning["Currency"]
    elif myriad and not currency and not _counts(words, text, end, meaning):
        currency = myriad
    return Amount(start, end, numeral, currency, scale, rest)


def amount_around(words: Lexicon, text: str, numeral: re.Match[str], floor: int = 0) -> Amount:
    start, end = numeral.span()
    before = words.before(text, start, floor) if start > floor else (start, NOTHING)
    return amount_at(words, text, start, end, before, words.after(text, end))


def upper_end(words: Lexicon, text: str, lower: Amount) -> Amount | None:
    """The amount that a dash or the like joins to this one."""
    edge, meaning = words.after(text, lower.end)
    if "RangeJoin" in meaning and (numeral := NUMERAL.search(text, edge, edge + 36)):
        upper = amount_around(words, text, numeral, edge)
        if text[edge : upper.start] in ("", " "):
            return upper
    return None


def scaled_like(lower: Amount, upper: Amount) -> Amount:
    """The lower end with the magnitude that it leaves to the upper one: the 15 of 15-25K."""
    if lower.scale == 1 and upper.scale > 1 and (lower.value() or 0) <= (number(upper.numeral) or 0):
        return lower._replace(scale=upper.scale)
    return lower


def _is_sizeable(numeral: str, spaced: bool) -> bool:
    """Whether a sign that is also a name is believed: R 450 and R9.99, but not R5, PHP 8.1 or Euro 2020."""
    if not numeral.isdigit():
        return numeral[-2] != "."
    return spaced and len(numeral) >= 3 and not (len(numeral) == 4 and numeral.startswith(("19", "20")))


def _code_before(words: Lexicon, text: str, start: int) -> tuple[int, str] | None:
    """The code in CAD $10, unless it closes an earlier amount."""
    edge, meaning = words.before(text, start)
    if "sign" in meaning and start - edge >= 3 and not text[max(edge - 2, 0) : edge].strip()[-1:].isdigit():
        return edge, meaning["Currency"]
    return None


def _multiplies(words: Lexicon, text: str, end: int, after: Found, has_currency: bool) -> bool:
    edge, meaning = after
    if not is_letter(text[edge - 1]) or edge - end > 2:
        return True
    if "Currency" in words.after(text, edge)[1] and not text[edge : edge + 3][-1:].isdigit():
        return True
    glued = text[end] != " " and not text[edge : edge + 1].isdigit()
    return glued and (has_currency or "weakMagnitude" not in meaning)


def _smaller_parts(words: Lexicon, text: str, end: int, scale: int) -> tuple[int, int | float]:
    rest: int | float = 0
    while text[end - 1] > "ӿ":
        spaced = text[end : end + 1] == " "
        if (spaced and scale < 10**8) or not (numeral := NUMERAL.match(text, end + spaced)):
            break
        edge, meaning = words.after(text, numeral.end())
        smaller = int(meaning.get("Magnitude", 1))
        part = number(numeral[0], "", smaller)
        if not part or part >= scale or smaller >= scale or (spaced and smaller == 1):
            break
        end, scale, rest = edge if smaller > 1 else numeral.end(), smaller, rest + part
    return end, rest


def _restates(words: Lexicon, text: str, after: Found, currency: str) -> bool:
    """Whether a second currency belongs to the same amount, as in $10 USD and ¥59元."""
    edge, meaning = after
    if "sign" not in meaning:
        return True
    codes = words.individuals[currency]["value"]
    return text[edge - 1].isupper() and meaning["Currency"] in codes and not text[edge : edge + 2].strip()[:1].isdigit()


def _cents_after(words: Lexicon, text: str, after: Found) -> str:
    """The 95 of 339€95."""
    cents = _CENTS.match(text, after[0]) if text[after[0] - 1] == "€" else None
    return cents[0] if cents and text[cents.end() : cents.end() + 1] not in ("€", "%") else ""


def _leads_next_amount(words: Lexicon, text: str, numeral: str, end: int, after: Found) -> bool:
    """Whether a sign between two numerals belongs to the second."""
    edge, meaning = after
    spaced = text[edge : edge + 1] == " "
    if "sign" not in meaning or not (following := NUMERAL.match(text, edge + spaced)):
        return False
    if spaced != (text[end] == " "):
        return not spaced
    closing_edge, closing = words.after(text, following.end())
    if closing.get("Currency") == meaning["Currency"] and text[edge - 1] not in _LEADING_SIGNS:
        return False
    if closing.get("Currency") == meaning["Currency"] and closing_edge == len(text):
        return False
    has_cents, next_has_cents = numeral[-3:-2] in (".", ","), following[0][-3:-2] in (".", ",")
    return next_has_cents if has_cents != next_has_cents else text[edge - 1] in _LEADING_SIGNS


def _counts(words: Lexicon, text: str, end: int, meaning: Meaning) -> bool:
    following = text[end : end + 1]
    if following == "+" or "Counter" in meaning:
        return True
    return following.isalpha() and "PriceTail" not in meaning and "RangeJoin" not in meaning
