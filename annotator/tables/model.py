"""What reading a page's tables gives, before any ontology has named it."""

from typing import Literal

from msgspec import Struct


class Fact(Struct, frozen=True, gc=False):
    """One value with all the headers that describe it, both as written."""

    path: tuple[str, ...]  # row headers, then column headers, each outermost first
    value: str
    place: str  # a CSS selector for the value's element
    subject: str | None = None  # its own, where each column of a comparison has another


class Table(Struct, frozen=True):
    """A data table, or a block of labels and values."""

    kind: Literal["table", "specification"]
    index: int | None  # among the page's <table> elements, from 0
    place: str  # a CSS selector for it
    subject: str | None  # what it is about: its caption, or the page's subject
    facts: tuple[Fact, ...]
