"""A wrapper: where one template keeps its records and their values. These structs are the file's format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from annotator.errors import AnnotatorError
from annotator.values import Kind

VERSION = 1
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1)]
Wording = Annotated[str, Meta(min_length=1)]


class WrapperError(AnnotatorError):
    """A wrapper cannot be read, learnt or corrected."""


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Rule(_Part, frozen=True):
    """The way to a value. Its steps are taken in this order."""

    css: str = ""  # an element of the record; "&" is the record's first, and "" the whole record
    attribute: str | None = None
    unit: Literal["whole", "line", "text"] = "whole"  # how the element's text is taken
    label: Wording | None = None  # the value follows these printed words
    nth: int | None = None  # which line or text, from 0, or from -1 at the end
    split: Wording | None = None
    find: Kind | None = None
    part: int = 0  # which of those that `split` or `find` gives
    of: Count | None = None  # how many parts, or else units, there must be: so that none shifts
    pattern: str | None = None  # a regular expression, whose first group is the value
    header: str | None = None  # the label to report, where it is printed elsewhere


class Records(_Part, frozen=True):
    css: Wording  # each record's first element
    siblings: Count = 1  # the most elements in a record, which also ends where the next one opens
    leave_out: str | None = None
    text_before: bool = False  # a record starts with the bare text before its first element


class Usual(_Part, frozen=True):
    """What a concept's values were like when the wrapper was learnt."""

    records: Count
    filled: Share
    typed: Share = 0
    traits: dict[str, Share] = {}


class Learnt(_Part, frozen=True):
    """How far the replay agreed with mining, on the pages learnt from."""

    pages: int
    records: int
    agreement: Share
    left_out: tuple[str, ...] = ()


class Wrapper(_Part, frozen=True):
    version: int
    ontology: str  # a built-in name or a file
    records: Records
    concepts: dict[str, tuple[Rule, ...]]
    unlabelled: tuple[Rule, ...] = ()
    link: tuple[Rule, ...] = ()
    image: tuple[Rule, ...] = ()
    ignore: frozenset[str] = frozenset()  # the template's own texts, which are no values
    encoding: Literal["utf-8"] | None = None  # no other encoding proves itself by decoding
    frame: tuple[str, ...] = ()  # selectors that tell the template's pages from others
    headers: tuple[str, ...] = ()  # above the records, in this order
    spare: int | None = None  # the most texts that no rule took in a record, if some rule goes by position
    usual: dict[str, Usual] = {}
    learnt: Learnt | None = None

    def rules(self) -> list[Rule]:
        return [rule for rules in (*self.concepts.values(), self.unlabelled, self.link, self.image) for rule in rules]
