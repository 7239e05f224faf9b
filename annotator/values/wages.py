"""Wages: an amount or a range, and the period that it is paid for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from annotator.values.amounts import Amount, amount_around, scaled_like, upper_end
from annotator.values.lexicon import Lexicon, is_letter, lexicon
from annotator.values.locales import currency_code
from annotator.values.model import Locale, Reading
from annotator.values.money import column_mark
from annotator.values.numerals import NUMERAL, narrow

_PAYMENTS = re.compile(r" ?[·•・x×*] ?1[0-9]")
_NOT_PAY = frozenset(("Percent", "TimeUnit", "Counter", "Month", "Clock"))


class Wage(NamedTuple):
    start: int
    end: int
    lower: Amount
    upper: Amount | None
    period: str | None
    signs: int  # how much says that it is pay: 0 for a bare number


def money_range(text: str) -> tuple[int, int] | None:
    """The bounds of a text's wage, which has a currency, a magnitude, a period or two ends."""
    wage = _best_wage(lexicon(), narrow(text))
    return (wage.start, wage.end) if wage and wage.signs else None


def read_wages(texts: Sequence[str], locale: Locale) -> list[Reading]:
    words = lexicon()
    wages = [_best_wage(words, narrow(text)) for text in texts]
    mark = column_mark([amount for wage in wages if wage for amount in (wage.lower, wage.upper)])
    readings = []
    for text, wage in zip(texts, wages, strict=True):
        if not wage:
            readings.append(Reading(text))
            continue
        currency = (wage.upper and wage.upper.currency) or wage.lower.currency
        code = currency_code(currency, locale) if currency else None
        maximum = wage.upper.value(mark) if wage.upper else None
        readings.append(Reading(text, wage.lower.value(mark), code, wage.period, maximum))
    return readings


def _best_wage(words: Lexicon, text: str) -> Wage | None:
    best = None
    position = 0
    while numeral := NUMERAL.search(text, position):
        lower = amount_around(words, text, numeral, position)
        wage = _wage_from(words, text, lower, position)
        if wage and wage.signs > 2:
            return wage
        if wage and (not best or wage.signs > best.signs):
            best = wage
        position = wage.end if wage else lower.end
    return best


def _wage_from(words: Lexicon, text: str, lower: Amount, floor: int) -> Wage | None:
    if lower.value() is None or (not lower.currency and _is_part_of_more(text, lower.start)):
        return None
    end, period = _period_after(words, text, lower.end)
    upper = upper_end(words, text, lower._replace(end=end))
    if upper and (upper.value() or 0) >= (scaled_like(lower, upper).value() or 0):
        lower = scaled_like(lower, upper)
        end, last_period = _period_after(words, text, upper.end)
        period = last_period or period
    else:
        upper = None
    last = upper or lower
    priced = bool(lower.currency or last.currency)
    if not priced and not period and not _NOT_PAY.isdisjoint(words.after(text, end)[1]):
        return None
    start = lower.start
    edge, meaning = words.before(text, start, floor)
    ranged = upper is not None
    if "UpTo" in meaning or "From" in meaning:
        start, upper = edge, upper or (lower if "UpTo" in meaning else None)
        edge, meaning = words.before(text, start, floor)
    if "Period" in meaning:
        start, period = edge, period or meaning["Period"]
    elif not period:
        period = words.before(text, len(text[: min(start, 40)].rstrip(":： ")))[1].get("Period") if start < 40 else None
    return Wage(start, end, lower, upper, period, 3 * priced + 2 * bool(period) + (last.scale > 1) + ranged)


def _is_part_of_more(text: str, start: int) -> bool:
    """Whether the numeral here continues a word, a date or a time."""
    lead = text[max(start - 2, 0) : start]
    return is_letter(lead[-1:]) or (lead[:1].isdigit() and lead[-1] in "-/:") or text[start] == "0"


def _period_after(words: Lexicon, text: str, end: int) -> tuple[int, str | None]:
    edge, meaning = words.after(text, end)
    if "WageNote" in meaning:
        edge, meaning = words.after(text, edge)
    if "Period" in meaning:
        return edge, meaning["Period"]
    if "Per" in meaning:
        edge, meaning = words.after(text, edge)
        period = meaning.get("Period") or meaning.get("TimeUnit")
        if period and period not in ("PT1M", "PT1S"):
            return _payments_end(words, text, edge)[0], period
    return _payments_end(words, text, end)


def _payments_end(words: Lexicon, text: str, end: int) -> tuple[int, str | None]:
    """The ·13薪 that follows a monthly wage."""
    if count := _PAYMENTS.match(text, end):
        edge, meaning = words.after(text, count.end())
        if "Payments" in meaning:
            return edge, meaning["Payments"]
    return end, None
