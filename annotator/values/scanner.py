"""Finding the typed values in a text: each numeral is judged by the words on either side of it."""

import re

from annotator.values.amounts import amount_at
from annotator.values.dates import (
    FIRST_YEAR,
    LAST_YEAR,
    date_in_digits,
    date_in_words,
    span_of_years,
    word_before_date,
)
from annotator.values.durations import length_at
from annotator.values.identifiers import addresses, isbn_at
from annotator.values.lexicon import NOTHING, Found, Lexicon, is_letter, lexicon
from annotator.values.model import Kind, Span
from annotator.values.money import priced_range, with_loose_cents
from annotator.values.numerals import LONGEST_NUMERAL, NUMERAL, narrow, number
from annotator.values.ratings import rating_at

# Where a value starts and ends, and its kind. Digits that are no value have no kind.
_Finding = tuple[int, int, Kind | None]

_DIGIT = re.compile(r"[0-9０-９]")
_TIME = re.compile(
    r"[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,9})?(?:[-+][01][0-9]:?[03]0)?| ?\+[01][0-9]:?[03]0)?(?![0-9])"
)
_LINKS_DIGITS = re.compile(r"(?:\. | ?[-–—~] ?|[ /:‐])[0-9Xx]")
_MONTH_AND_DAY = re.compile(
    r"(?:0[1-9]-[0-3][0-9]|1[0-2]-(?:0[1-9]|[12][0-9]|3[01]))|0[1-9]-[0-3][0-9] ?[^\x00-\xff]{2}"
)
_MINUTES = re.compile(r" ?[0-9]{1,2} ?[分분](?: ?[0-9]{1,2}[秒초])?")
_TIME_WITH_H = re.compile(r",? (?:\S{1,2} )?[0-2]?[0-9] ?h ?[0-5][0-9](?![0-9])")
_TEX = re.compile(r"\\[A-Za-z]|[_^][{0-9\\]|\$ ?[A-Za-zα-ωΑ-Ω] ?[$=<>]|\$[0-9.]{1,9}\$(?![0-9])")
_MONTH_GAPS = frozenset((".", ". ", "-", "/", ", ", "e ", "l ", "f "))  # the last three end "de", "del" and "of"
_DATE_WORDS = frozenset(("Month", "Ordinal", "DateJoin", "YearMark", "MonthMark"))
_RATING_WORDS = frozenset(("OutOf", "Stars", "ScaleFirst"))
_AMOUNT_WORDS = frozenset(("Currency", "Magnitude", "RangeJoin"))
_MONEY, _DATE, _YEAR, _NUMBER = Kind.MONEY, Kind.DATE, Kind.YEAR, Kind.NUMBER


def scan(text: str) -> list[Span]:
    """The typed values of a whitespace-normalised text, in order. They do not overlap, and hold no label."""
    if text[2:3] == "-" and _MONTH_AND_DAY.fullmatch(text):
        return [Span(0, 5, _DATE)]
    words = lexicon()
    spans = addresses(words, text) if "." in text and ("/" in text or "www." in text) else []
    if spans:
        text = _blanked(text, spans)
    if digit := _DIGIT.search(text):
        if "$" in text and text.count("$") > 1 and _TEX.search(text):
            text = text.replace("$", "\0")  # they enclose formulas
        numerals = _scan_numerals(words, text if text.isascii() else narrow(text), digit.start())
        spans = sorted(spans + numerals) if spans else numerals
    if text[-2:] in words.relative_endings:
        spans += _relative_date(words, text, len(text), spans)
    elif (end := max(text.find(" · "), text.find(" | "))) > 1 and text[end - 2 : end] in words.relative_endings:
        spans = sorted(spans + _relative_date(words, text, end, spans))
    return spans


def _relative_date(words: Lexicon, text: str, end: int, spans: list[Span]) -> list[Span]:
    """A word like "yesterday" that closes a text, or a part of it."""
    start, meaning = words.before(text, end, max([min(span.end, end) for span in spans if span.start < end], default=0))
    is_date = "RelativeDate" in meaning and (start == 0 or "weakRelativeDate" not in meaning)
    return [Span(start, end, _DATE)] if is_date else []


def _blanked(text: str, spans: list[Span]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, _ in spans:
        pieces += text[position:start], "\0" * (end - start)
        position = end
    return "".join(pieces) + text[position:]


def _scan_numerals(words: Lexicon, text: str, position: int) -> list[Span]:
    spans = []
    floor = 0
    while position < len(text) and (numeral := NUMERAL.search(text, position)):
        start, end = numeral.span()
        start, position, kind = _judge(words, text, start, end, floor)
        if kind:
            spans.append(Span(start, position, kind))
            if kind is _DATE and position < len(text) and (time := _TIME_WITH_H.match(text, position)):
                position = time.end()
        floor = position
    return spans


def _judge(words: Lexicon, text: str, start: int, end: int, floor: int) -> _Finding:
    """The value around the numeral text[start:end]. What lies before `floor` is taken."""
    if end - start > LONGEST_NUMERAL:
        return start, end, None
    numeral = text[start:end]
    before = words.before(text, start, floor) if start > floor else (start, NOTHING)
    after = words.after(text, end) if end < len(text) else (end, NOTHING)
    linked = end < len(text) and _LINKS_DIGITS.match(text, end) is not None
    plain = numeral.isdigit()

    if (linked or end - start >= 9) and "sign" not in before[1] and (isbn := isbn_at(text, start)):
        return start, isbn[0], Kind.ISBN
    if linked and text[end] == ":" and (time := _TIME.match(text, start)):
        return _time_of_day(words, text, start, time.end(), floor)
    if not plain and " " in numeral and _is_two_numbers(text, start, numeral, before, after):
        return _judge(words, text, start, start + numeral.index(" "), floor)
    if (linked and plain) or "." in numeral:
        date = date_in_digits(text, start)
        if date and (date.day or not ("sign" in before[1] or "Currency" in after[1])):
            return start, date.end, _DATE

    amount = None
    if "sign" in before[1] or not _AMOUNT_WORDS.isdisjoint(after[1]) or text[end : end + 2] in (",-", ".-", ",–", ".–"):
        amount = amount_at(words, text, start, end, before, after)
        if amount.end < len(text):
            amount = priced_range(words, text, amount) or amount
        if amount.currency and (plain or number(numeral) is not None):
            if amount.start == 0 and len(text) - amount.end == 3 and with_loose_cents(words, text):
                return 0, len(text), _MONEY
            return amount.start, amount.end, _MONEY

    if start - floor > 2 and not before[1] and (text[start - 2 : start] in _MONTH_GAPS or text[start - 1] in ".-/"):
        before = word_before_date(words, text, start, floor)
    if (before[1] or after[1] or text[end : end + 1] == ".") and (
        finding := _by_words(words, text, start, end, before, after)
    ):
        return finding
    if not plain and (number(numeral) is None or (len(numeral) == 9 and numeral[4] == ",")):
        return _judge(words, text, start, start + numeral.index(","), floor) if "," in numeral else (start, end, None)
    if amount and amount.scale > 1:
        end, plain = amount.end, False
    return _year_or_number(words, text, start, end, plain, after)


def _is_two_numbers(text: str, start: int, numeral: str, before: Found, after: Found) -> bool:
    """Whether the space in "Model 15 128 GB" or "$10 200 sold" groups no thousands."""
    if "Currency" in after[1] or " 0" in numeral or numeral.count(" ") > 1:
        return False
    if "sign" in before[1]:
        return "Counter" in after[1]
    return start > 1 and is_letter(text[start - 2]) and "Counter" not in after[1]


def _time_of_day(words: Lexicon, text: str, start: int, end: int, floor: int) -> _Finding:
    """No value, but a word like "yesterday" before it is a date."""
    lead = text[max(floor, start - 3) : start]
    word_end = start - len(lead) + len(lead.rstrip(", "))
    word_start, meaning = words.before(text, word_end, floor)
    if "RelativeDate" in meaning:
        return word_start, word_end, _DATE
    return start, end, None


def _by_words(words: Lexicon, text: str, start: int, end: int, before: Found, after: Found) -> _Finding | None:
    edge, meaning = after
    if "Percent" in meaning:
        return start, edge, Kind.PERCENT
    if not _RATING_WORDS.isdisjoint(meaning) and (rating := rating_at(words, text, start, end, after)):
        return start, rating.end, Kind.RATING
    dated = "Month" in before[1] or not _DATE_WORDS.isdisjoint(meaning) or text[end : end + 1] in (".", "-", "/")
    if dated and (date := date_in_words(words, text, start, before)):
        return date.start, date.end, _DATE if date.month else _YEAR
    if "Clock" in meaning and (end - start <= 2 or text[end - 3] == "."):
        minutes = _MINUTES.match(text, edge)
        return start, minutes.end() if minutes else edge, None
    if text[end : end + 1] == "+":
        after = words.after(text, end + 1)
    if "TimeUnit" in after[1] and not is_letter(text[start - 1 : start]):
        length = length_at(words, text, text[start:end], after)
        edge, meaning = words.after(text, length.end)
        if "AgoLead" in before[1]:
            return before[0], length.end, _DATE
        if "Ago" in meaning:
            return start, edge, _DATE
        if length.is_running_time:
            return start, length.end, Kind.DURATION
    return None


def _year_or_number(words: Lexicon, text: str, start: int, end: int, plain: bool, after: Found) -> _Finding:
    previous = text[start - 1 : start]
    in_word = previous >= "A" and is_letter(previous)
    if plain and end - start == 4 and FIRST_YEAR <= int(text[start:end]) <= LAST_YEAR:
        # A catalogue's c2004 and p2004 are years of copyright.
        free = not in_word or (previous in "cp" and not text[start - 2 : start - 1].isalnum())
        if free and end == len(text):
            return start, end, _YEAR
        if free and not is_letter(text[end]) and text[end] != "+" and "Counter" not in after[1]:
            years = span_of_years(text, start)
            if not years:
                return start, end, _YEAR
            edge, meaning = words.after(text, years.end)
            return start, edge if "YearMark" in meaning else years.end, _YEAR
    if in_word or (previous == "-" and is_letter(text[start - 2 : start - 1])):
        return start, end, None
    return start, end, _NUMBER
