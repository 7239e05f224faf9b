"""Micro-grammars for a table's values: quantities, ranges, dimensions and enumerations.

A grammar takes a whole value or none of it, apart from a closing note in brackets.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

from msgspec import Struct

from annotator.values.lexicon import lexicon
from annotator.values.locales import currency_code
from annotator.values.model import Kind, Locale
from annotator.values.money import read_prices
from annotator.values.numerals import NUMERAL, decimal_mark, is_ambiguous, narrow, number
from annotator.values.scanner import scan

Number: TypeAlias = int | float


class _Typed(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="kind", tag=str.lower):
    pass


class Quantity(_Typed, frozen=True):
    """ "2,5 kg", "$499", or a bare number."""

    value: Number
    unit: str | None = None  # as written
    currency: str | None = None  # ISO 4217


class Range(_Typed, frozen=True):
    """ "ISO 100–3200"."""

    minimum: Number
    maximum: Number
    unit: str | None = None
    currency: str | None = None


class Dimensions(_Typed, frozen=True):
    """ "2048 × 1536"."""

    sizes: tuple[Number, ...]
    unit: str | None = None


class Enumeration(_Typed, frozen=True):
    """ "JPEG, RAW". A member that no grammar takes stays text."""

    members: tuple["Quantity | Range | Dimensions | str", ...]


Typed: TypeAlias = Quantity | Range | Dimensions | Enumeration

_LONGEST = 400
_ONES = str.maketrans("23456789", "11111111")
_WHOLE, _WITH_COMMA, _WITH_POINT = (
    re.compile(rf"\0({form})(?=\0)")
    for form in ("[1-9][0-9]{0,14}", "[1-9][0-9]{0,2},[0-9]{3}", r"[1-9][0-9]{0,2}\.[0-9]{3}")
)
_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{1,2})?")
_TERM = re.compile(
    rf"(?P<lead>ISO ?|[fFƒ]/? ?|[^\d\s+±−–-]{{1,4}} ?)??(?P<sign>[+−–-]?)(?P<numeral>{NUMERAL.pattern}|\.[0-9]+)"
    r"(?:/(?P<denominator>[1-9][0-9]{0,5}))?"
    r""" ?(?P<unit>(?:[^\W\d_]|[%°"″”'′$€£¥])(?:[^\W\d_]|[/.°]){0,15}+(?:(?<=m)[23])?)?"""
)
_SCALE = re.compile(r"ISO|[fFƒ]/?")  # the units that stand before their number
_ORDINALS = frozenset({"st", "nd", "rd", "th", "er", "e", "am", "pm", "a.m.", "p.m."})
_ABOUT = re.compile(r"(?:approx(?:imately|\.)?|about|ca\.|env\.|[约約~≈]) ?", re.IGNORECASE)
_NOTE = re.compile(r" ?[(（][^()（）]*[)）]$")
_TIMES = re.compile(r" ?[x×X*✕] ?(?=[0-9])")
_JOIN = re.compile(r"[-–—~～〜－至到]|(?<= )[^\W\d]{1,3}(?= )")
_LIST_MARK = re.compile(r"[;；、•|\n](?![^()]*\))")
_COMMA = re.compile(r"(?:, |，| / |(?<=[^\W\d]),(?=[^\W\d]))(?![^()]*\))")
_LENGTH = re.compile(
    r"""[mcµμ]?m|in\.?|inch\w*|ft\.?|["″”'′]|px|p[ií]xel\w*|dots|dpi|[мс]?м|[毫厘]?米|像素""", re.IGNORECASE
)
_MYRIADS = dict.fromkeys("万萬", 10**4) | dict.fromkeys("亿億", 10**8)
_MEMBER_WORDS = 4


def parse_values(texts: Sequence[str], locale: Locale = Locale()) -> dict[str, Typed | None]:  # noqa: B008
    """The values of one table, together: those with a clear decimal mark settle "1.850"."""
    distinct = dict.fromkeys(texts)
    grammar = _Grammar(distinct, locale)
    # Whole numbers are most cells of most large tables, so they are read all at once.
    joined = "\0".join(["", *distinct, ""])
    typed: dict[str, Typed | None] = {text: Quantity(int(text)) for text in _WHOLE.findall(joined)}
    for found in (_WITH_COMMA, _WITH_POINT):
        if (texts := found.findall(joined)) and (mark := texts[0][-4]) != grammar.mark:
            typed |= {text: Quantity(int(text.replace(mark, ""))) for text in texts}
    return {text: typed.get(text) or grammar.parse(text) for text in distinct}


def parse_list(text: str, locale: Locale) -> Enumeration | None:
    """A value of a concept that takes several, so that any comma parts them."""
    return _Grammar([text], locale).enumeration(text, is_expected=True) if len(text) <= _LONGEST else None


class _Grammar:
    def __init__(self, texts: Iterable[str], locale: Locale) -> None:
        self._texts, self._locale = texts, locale

    @cached_property
    def mark(self) -> str:
        # The marks of a date or a version, as in 1.2.3, say nothing of decimals.
        forms = set("\n".join(self._texts).translate(_ONES).split("\n"))
        numerals = NUMERAL.findall("\n".join(forms))
        return decimal_mark(each for each in numerals if not each.isdigit() and number(each) is not None)

    def parse(self, text: str) -> Typed | None:
        if plain := _PLAIN.fullmatch(text):
            return Quantity(float(text) if plain[1] else int(text))
        if len(text) > _LONGEST:
            return None
        return self._quantity(text) or self._single(text) or self.enumeration(text)

    def enumeration(self, text: str, is_expected: bool = False) -> Enumeration | None:
        is_marked = _LIST_MARK.search(text) is not None
        if not is_marked and not _COMMA.search(text):
            return None
        parts = [part.strip() for part in (_LIST_MARK if is_marked else _COMMA).split(text)]
        if not all(parts) or any(_NOTE.sub("", part).count(" ") > _MEMBER_WORDS for part in parts):
            return None
        members = tuple(self._single(part) or part for part in parts)
        if is_marked or is_expected:
            return Enumeration(members)
        # Commas also stand in places and dates. One comma makes a list only of codes or of numbers.
        if len(parts) == 2 and not text.isupper() and any(isinstance(member, str) for member in members):
            return None
        return None if any(span.kind is Kind.DATE for span in scan(text)) else Enumeration(members)

    def _single(self, text: str) -> Quantity | Range | Dimensions | None:
        if not NUMERAL.search(text := narrow(text)):
            return None
        text = _NOTE.sub("", text)
        if about := _ABOUT.match(text):
            text = text[about.end() :]
        return self._dimensions(text) or self._quantity(text) or self._range(text)

    def _number(self, numeral: str) -> Number | None:
        is_code = numeral[0] == "0" and numeral[1:2].isdigit()
        numeral = "0" + numeral if numeral[0] == "." else numeral
        return None if is_code else number(numeral, self.mark if is_ambiguous(numeral) else "")

    def _quantity(self, text: str, has_unit: bool = False) -> Quantity | None:
        if not (term := _TERM.fullmatch(text)) or (value := self._number(term["numeral"])) is None:
            return None
        lead, unit = (term["lead"] or "").strip(), term["unit"]
        if unit in _ORDINALS:
            return None
        if term["denominator"]:
            if not unit and not has_unit:
                return None  # "4/5" may be a score, a date or a format
            value /= int(term["denominator"])
        value = -value if term["sign"] not in ("", "+") else value
        if _SCALE.fullmatch(lead):
            return None if unit else Quantity(value, "ISO" if lead == "ISO" else "f")
        meaning = lexicon().meaning(lead or unit or "")
        if "Currency" in meaning and "weakCurrency" not in meaning:
            if lead and unit:
                return self._price(text)
            code = currency_code(meaning["Currency"], self._locale)
            return Quantity(value, None if code else lead or unit, code)
        if unit and (scale := _MYRIADS.get(unit[0])):  # "4500万像素"
            scaled = round(value * scale, 6)
            value, unit = int(scaled) if scaled == int(scaled) else scaled, unit[1:] or None
        return None if lead or "Month" in meaning else Quantity(value, unit)

    def _price(self, text: str) -> Quantity | None:
        """One with a magnitude or a second sign: "$1.2M"."""
        [price] = read_prices([text], self._locale)
        return Quantity(price.value, price.unit, price.currency) if isinstance(price.value, int | float) else None

    def _dimensions(self, text: str) -> Dimensions | None:
        parts = _TIMES.split(text)
        sizes = [size for part in parts if (size := self._quantity(part))] if 1 < len(parts) <= 4 else []
        if len(sizes) != len(parts) or any(size.currency or size.unit not in (None, sizes[-1].unit) for size in sizes):
            return None
        if sizes[-1].unit and not _LENGTH.fullmatch(sizes[-1].unit):
            return None  # "6 x 28 g" is a pack
        return Dimensions(tuple(size.value for size in sizes), sizes[-1].unit)

    def _range(self, text: str) -> Range | None:
        for join in _JOIN.finditer(text, 1):
            if "RangeJoin" not in lexicon().meaning(join[0]):
                continue
            last = self._quantity(text[join.end() :].strip())
            first = last and self._quantity(text[: join.start()].strip(), has_unit=bool(last.unit))
            if not first or not last:
                continue
            units, currencies = {first.unit, last.unit} - {None}, {first.currency, last.currency} - {None}
            # Without a unit, a falling pair is a score or a season: "3-1", "2019-20".
            if len(units) + len(currencies) == 1 or (not units and not currencies and first.value < last.value):
                low, high = sorted((first.value, last.value))
                return Range(low, high, first.unit or last.unit, first.currency or last.currency)
        return None
