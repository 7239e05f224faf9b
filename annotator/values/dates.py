"""Where a date starts and ends in a text, and its parts."""

import re
from typing import NamedTuple

from annotator.values.lexicon import Found, Lexicon, Meaning

FIRST_YEAR, LAST_YEAR = 1450, 2039

_IN_DIGITS = re.compile(r"([0-9]{1,4})(\. |[-./])([0-9]{1,4})(?:\2([0-9]{1,4}))?+(?![0-9]|[./][0-9])")
_YEARS = re.compile(r"([0-9]{4})(?: ?[-–—~－～] ?(?=[0-9]{4})|[-–/])([0-9]{4}|[0-9]{2})(?![0-9]|[-./,][0-9])")
_DIGITS = re.compile(r" ?([0-9]{1,4})(?![0-9])")
_NEXT_PART = re.compile(r"\.?(,? ?['’]?|[-/])([0-9]{4}|[0-9]{1,2})(?![0-9]|:[0-9]|\.[0-9])")
_LAST_DAY = re.compile(r" ?[-–] ?[0-9]{1,2}(?=,? [0-9]{4})")
_RUNS_ON = re.compile(r"[.,:][0-9]|%")
_DAYS_IN_MONTH = (0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class Date(NamedTuple):
    """A part that is not stated is 0."""

    start: int
    end: int
    year: int
    month: int = 0
    day: int = 0
    swappable: bool = False  # written in digits with the year last, so the month and day may be the other way round
    last_year: int = 0


def is_day(month: int, day: int, year: int = 0) -> bool:
    if month == 2 and day == 29:
        return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return 1 <= month <= 12 and 1 <= day <= _DAYS_IN_MONTH[month]


def full_year(digits: str) -> int:
    """The year that two or four digits stand for, or 0. The century is fixed, so that today does not matter."""
    year = int(digits)
    if len(digits) == 2:
        return year + (2000 if year <= LAST_YEAR % 100 else 1900)
    return year if FIRST_YEAR <= year <= LAST_YEAR else 0


def date_in_digits(text: str, start: int, vouched: bool = False) -> Date | None:
    """2018-10-01, 2012-8, 04-2004, 27.06.2003, 7/26/00. A label's word admits shapes that could be versions."""
    if not (match := _IN_DIGITS.match(text, start)):
        return None
    first, mark, second, third = match.groups("")
    end = match.end()
    if len(first) == 4:
        year, month, day = full_year(first), int(second), int(third or 0)
        if third:
            valid = len(third) <= 2 and is_day(month, day, year)
        else:
            valid = 1 <= month <= 12 and (vouched or year >= 1800)  # 1460-7 is a range of pages
            valid = valid and (mark != ". " or (end >= len(text) - 1 and (vouched or len(second) == 2)))
        return Date(start, end, year, month, day) if year and valid and len(second) <= 2 else None
    if len(first) > 2:
        return None
    if not third:
        if text[start - 1 : start] == mark:
            return None  # the day and year of Apr-01-2001
        valid = len(second) == 4 and 1 <= int(first) <= 12 and (vouched or len(first) == 2 or mark == "/")
        return Date(start, end, year, int(first)) if valid and mark != ". " and (year := full_year(second)) else None
    if len(second) > 2 or not (year := full_year(third)):
        return None
    if len(third) == 2 and not vouched:
        is_version = mark == ". " or (mark == "." and len(first + second) < 4)
        if is_version or (text[start - 1 : start] == mark and text[start - 2 : start - 1].isdigit()):
            return None
    month, day = int(first), int(second)
    if is_day(month, day, year) or is_day(day, month, year):
        return Date(start, end, year, month, day, swappable=True)
    return None


def span_of_years(text: str, start: int) -> Date | None:
    """1998-2003, 1998-99, 2019/2020."""
    if not (match := _YEARS.match(text, start)):
        return None
    first = full_year(match[1])
    last = full_year(match[2] if len(match[2]) == 4 else match[1][:2] + match[2])
    return Date(start, match.end(), first, last_year=last) if 0 < first < last <= first + 150 else None


def date_in_words(words: Lexicon, text: str, start: int, before: Found, vouched: bool = False) -> Date | None:
    """The date with a month's name or mark whose first digits are here."""
    if not (match := _DIGITS.match(text, start)):
        return None
    digits, end = match[1], match.end()
    after = words.after(text, end)
    if "YearMark" in after[1] or "MonthMark" in after[1]:
        return _marked(words, text, start, digits, before, after)
    date = None
    if len(digits) <= 2:
        date = _day_first(words, text, start, end, after, vouched)
    elif "Month" in after[1] or text[end : end + 1] in ("-", ".", ","):
        date = _year_first(words, text, start, end, vouched)
    if not date and "Month" in before[1]:
        date = _month_first(words, text, start, end, before, after, vouched)
    if date and date.year and date.end < len(text):
        edge, meaning = words.after(text, date.end)
        if "YearTail" in meaning:
            return date._replace(end=edge)
    return date


def word_before_date(words: Lexicon, text: str, start: int, floor: int) -> Found:
    """The month's name across the punctuation of "Sep. 1", "Jul-27", "May, 2001" and "mayo de 2019"."""
    lead = text[max(floor, start - 5) : start]
    word, space, last = lead.rstrip().rpartition(" ")
    if space and word and "DateJoin" in words.meaning(last):
        return words.before(text, start - len(lead) + len(word), floor)
    return words.before(text, start - len(lead) + len(lead.removesuffix(" ")[:-1]), floor)


def _marked(words: Lexicon, text: str, start: int, digits: str, before: Found, after: Found) -> Date | None:
    """2020年9月1日, 12月24日, 平成13年5月."""
    end, meaning = after
    year = month = day = 0
    if "MonthMark" in meaning:
        month = int(digits)
    else:
        if "Era" in before[1] and len(digits) <= 3:
            start, year = before[0], int(before[1]["Era"]) + int(digits)
        elif len(digits) == 4 or len(digits) == 2:
            year = full_year(digits)
        month, end = _marked_part(words, text, end, "MonthMark")
        if not year or (not month and len(digits) < 4 and "Era" not in before[1]):
            return None
    if month:
        day, end = _marked_part(words, text, end, "DayMark")
    if month > 12 or (day and not is_day(month, day, year)) or not (year or day):
        return None
    return Date(start, end, year, month, day)


def _marked_part(words: Lexicon, text: str, position: int, mark: str) -> tuple[int, int]:
    if match := _DIGITS.match(text, position):
        edge, meaning = words.after(text, match.end())
        if mark in meaning:
            return int(match[1]), edge
    return 0, position


def _day_first(words: Lexicon, text: str, start: int, end: int, after: Found, vouched: bool) -> Date | None:
    """2 December, 2025; 1st Jan 2020; 3. März 2020; 5 de mayo de 2019; 09-Feb-04."""
    day = int(text[start:end])
    edge, meaning = after
    ordinal = "Ordinal" in meaning
    if ordinal:
        edge, meaning = words.after(text, edge)
    elif text[end : end + 1] in (".", "-", "/"):
        edge, meaning = words.after(text, end + 1)
    if "DateJoin" in meaning:
        edge, meaning = words.after(text, edge)
    if "Month" not in meaning:
        return None
    month = int(meaning["Month"])
    year, end = _year_after(words, text, edge, short=True)
    if "weakMonth" in meaning and not vouched and (ordinal or not year or end - edge < 5):
        return None
    return Date(start, end, year, month, day) if is_day(month, day, year) else None


def _month_first(
    words: Lexicon, text: str, start: int, end: int, before: Found, after: Found, vouched: bool
) -> Date | None:
    """Sep 1, 2016; Jul-27-2000; February 2001; Feb 25."""
    month, digits = int(before[1]["Month"]), text[start:end]
    if len(digits) == 4:
        year = full_year(digits)
        return Date(before[0], end, year, month) if year and _is_sure(before[1], vouched) else None
    if "Ordinal" in after[1]:
        end = after[0]
    elif last_day := _LAST_DAY.match(text, end):
        end = last_day.end()
    year, end = _year_after(words, text, end, short=text[end : end + 1] in ("-", "/") and text[end] == text[start - 1])
    if not year and (not _is_sure(before[1], vouched) or _RUNS_ON.match(text, end)):
        return None
    return Date(before[0], end, year, month, int(digits)) if is_day(month, int(digits), year) else None


def _year_first(words: Lexicon, text: str, start: int, end: int, vouched: bool) -> Date | None:
    """2019 Mar 5, 2019-Mar-05, 2020. március 3."""
    year = full_year(text[start:end])
    edge, meaning = words.after(text, end + (text[end] != " "))
    if not year or "Month" not in meaning or not _is_sure(meaning, vouched):
        return None
    month = int(meaning["Month"])
    part = _NEXT_PART.match(text, edge)
    if part and len(part[2]) == 4 and full_year(part[2]):
        return None
    if part and is_day(month, int(part[2]), year):
        another_year = _year_after(words, text, part.end(), short=False)[0]
        return None if another_year else Date(start, part.end(), year, month, int(part[2]))
    return Date(start, edge, year, month) if text[end] in " -" else None


def _year_after(words: Lexicon, text: str, position: int, short: bool) -> tuple[int, int]:
    part = _NEXT_PART.match(text, position)
    if not part and position < len(text):
        edge, meaning = words.after(text, position + (text[position] == "."))
        part = _NEXT_PART.match(text, edge) if "DateJoin" in meaning else None
    if not part or not (year := full_year(part[2])):
        return 0, position
    # In "3 Feb 12 comments" the 12 belongs to the word after it.
    counts = part[2][0] != "0" and part[1].endswith(" ") and text[part.end() + 1 : part.end() + 2].isalpha()
    return (year, part.end()) if len(part[2]) == 4 or (short and not counts) else (0, position)


def _is_sure(month: Meaning, vouched: bool) -> bool:
    return vouched or "weakMonth" not in month
