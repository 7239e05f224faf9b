"""Lengths of time: running times, and the "3 days" of "3 days ago"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from annotator.values.lexicon import Found, Lexicon, lexicon
from annotator.values.model import Reading
from annotator.values.numerals import NUMERAL, narrow, number

_SECONDS = {"PT1S": 1, "PT1M": 60, "PT1H": 3600, "P1D": 86400, "P1W": 604800}
_NEXT_PART = re.compile(r",? ?([0-9]{1,2})(?![0-9]|[.,:/][0-9])")
_CLOCK = re.compile(r"(?<![0-9])([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9]))?(?![0-9])")
_ISO = re.compile(r"PT(?=[0-9])(?:[0-9]+H)?(?:[0-9]+M)?(?:[0-9]+S)?")


class Length(NamedTuple):
    end: int
    seconds: float  # 0 for months and years, which have no fixed length
    is_running_time: bool


def length_at(words: Lexicon, text: str, numeral: str, after: Found) -> Length:
    """The length of time that starts with this numeral and the unit after it."""
    end, meaning = after
    count = number(numeral) or 0
    unit = _SECONDS.get(meaning["TimeUnit"], 0)
    seconds = count * unit
    # 分 is also a score's unit, and m is metres.
    sure = "weakTimeUnit" not in meaning or (text[end - 1] == "分" and numeral.isdigit() and count > 10)
    running = 0 < unit <= 3600
    while unit > 1 and (part := _NEXT_PART.match(text, end)):
        edge, meaning = words.after(text, part.end())
        smaller = _SECONDS.get(meaning.get("TimeUnit", ""), unit)
        if smaller >= unit:
            bare_minutes = unit == 3600 and len(part[1]) == 2 and (part.start(1) == end or part.end() == len(text))
            if not bare_minutes or int(part[1]) > 59:
                break
            edge, smaller = part.end(), 60
        end, unit, seconds, sure = edge, smaller, seconds + int(part[1]) * smaller, True
    return Length(end, seconds, running and sure)


def read_durations(texts: Sequence[str]) -> list[Reading]:
    words = lexicon()
    return [Reading(text, _duration(words, narrow(text))) for text in texts]


def _duration(words: Lexicon, text: str) -> str | None:
    if _ISO.fullmatch(text):
        return text
    if clock := _CLOCK.search(text):
        first, second = int(clock[1]), int(clock[2])
        if clock[3]:
            return _iso(first * 3600 + second * 60 + int(clock[3]))
        return _iso(first * 60 + second)
    for numeral in NUMERAL.finditer(text):
        after = words.after(text, numeral.end())
        if "TimeUnit" in after[1]:
            return _iso(length_at(words, text, numeral[0], after).seconds)
    minutes = text.rstrip("'′’")
    return _iso(int(minutes) * 60) if minutes.isdecimal() and len(minutes) <= 3 else None


def _iso(seconds: float) -> str | None:
    """One form for one length, so that 142 min and 2h 22m are equal."""
    minutes, second = divmod(round(seconds), 60)
    hour, minute = divmod(minutes, 60)
    parts = (f"{hour}H" if hour else "") + (f"{minute}M" if minute else "") + (f"{second}S" if second else "")
    return f"PT{parts}" if parts else None
