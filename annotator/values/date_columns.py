"""A column of dates as ISO 8601, each at the precision that it states."""

import re
from collections.abc import Sequence

from annotator.values.dates import (
    Date,
    date_in_digits,
    date_in_words,
    full_year,
    is_day,
    span_of_years,
    word_before_date,
)
from annotator.values.lexicon import Lexicon, lexicon
from annotator.values.locales import month_comes_first
from annotator.values.model import Locale, Reading
from annotator.values.numerals import narrow

_DIGITS = re.compile(r"[0-9]+")
_NO_YEAR = re.compile(r"([0-9]{1,2})[-./]([0-9]{1,2})\.?(?:,? [0-9]{1,2}:[0-9:]{2,5})?")
_SHORT_YEAR_FIRST = re.compile(r"([0-9]{2})[-./]([0-9]{2})[-./]([0-9]{2})(?![0-9])")
_YEAR_FIRST_LANGUAGES = ("zh", "ja", "ko")


def read_dates(texts: Sequence[str], locale: Locale) -> list[Reading]:
    words = lexicon()
    year_first = locale.language[:2].lower() in _YEAR_FIRST_LANGUAGES
    dates = [_date(words, narrow(text), year_first) for text in texts]
    month_first = _month_first_in(dates, texts, locale)
    return [Reading(text, _iso(date, month_first) if date else None) for text, date in zip(texts, dates, strict=True)]


def _date(words: Lexicon, text: str, year_first: bool) -> Date | None:
    """The first date with a month, or else the first year."""
    if year_first and (short := _SHORT_YEAR_FIRST.match(text)) and is_day(int(short[2]), int(short[3])):
        return Date(0, short.end(), full_year(short[1]), int(short[2]), int(short[3]))
    year = None
    for digits in _DIGITS.finditer(text):
        start, end = digits.span()
        date = date_in_digits(text, start, vouched=True) or _packed(digits[0])
        if not date and end - start < len(text):
            before = words.before(text, start)
            if start and not before[1]:
                before = word_before_date(words, text, start, 0)
            date = date_in_words(words, text, start, before, vouched=True)
        if date and date.month:
            return date
        if not year and end - start == 4 and full_year(digits[0]):
            year = span_of_years(text, start) or Date(start, end, int(digits[0]))
        year = year or date
    if not year and (pair := _NO_YEAR.fullmatch(text)):
        return Date(0, len(text), 0, int(pair[1]), int(pair[2]), swappable=True)
    return year


def _packed(digits: str) -> Date | None:
    """20120801 and 201208."""
    if len(digits) not in (6, 8) or not (year := full_year(digits[:4])):
        return None
    month, day = int(digits[4:6]), int(digits[6:] or 0)
    return Date(0, len(digits), year, month, day) if is_day(month, day or 1, year) else None


def _month_first_in(dates: Sequence[Date | None], texts: Sequence[str], locale: Locale) -> bool | None:
    swappable = [(date, text) for date, text in zip(dates, texts, strict=True) if date and date.swappable]
    orders = {date.day > 12 for date, _ in swappable if (date.day > 12) != (date.month > 12)}
    if orders:
        return orders.pop() if len(orders) == 1 else None
    # No country that puts the month first writes a full date with dots.
    if all(date.year and "." in text[date.start : date.end] for date, text in swappable):
        return False
    return month_comes_first(locale)


def _iso(date: Date, month_first: bool | None) -> str | None:
    year, month, day = date.year, date.month, date.day
    if date.swappable:
        if month > 12 or (day <= 12 and month_first is False):
            month, day = day, month
        elif day <= 12 and month_first is None and month != day:
            return None
    if day or date.swappable:
        return f"{year or '-'}-{month:02}-{day:02}" if is_day(month, day, year) else None
    if month:
        return f"{year}-{month:02}"
    return f"{year}/{date.last_year}" if date.last_year else str(year)
