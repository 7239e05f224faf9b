"""What scanning and reading take and give."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """What a span of text is on its face, before anything labels it."""

    MONEY = "money"
    DATE = "date"
    YEAR = "year"
    ISBN = "isbn"
    DOI = "doi"
    RATING = "rating"
    PERCENT = "percent"
    DURATION = "duration"
    NUMBER = "number"
    URL = "url"


class Span(NamedTuple):
    """A value's place in a text, as slice bounds."""

    start: int
    end: int
    kind: Kind


class Locale(NamedTuple):
    """What a page says of where it comes from."""

    language: str = ""  # BCP 47
    host: str = ""
    currency_sign: str = ""  # one that its records show


class Reading(NamedTuple):
    """A text and its typed value. The fields are those of an item."""

    text: str
    value: str | int | float | None = None
    currency: str | None = None
    unit: str | None = None
    maximum: int | float | None = None
