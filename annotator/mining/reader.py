"""What mining asks of someone who knows the page's words, as it does not."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from annotator.weights import Cues


class Statements(NamedTuple):
    """What a page says about its results."""

    counts: frozenset[int]  # how many there are
    places: Sequence[int]  # the indices, in order, of the texts that state such a number
    headings: Sequence[int]  # those of short texts that speak of results with no number: "Search results"
    denial: str | None  # its own words for having found nothing
    denial_place: int


class Reader(Protocol):
    def vote(self, texts: Sequence[Sequence[str]]) -> Cues:
        """How much some records, each given as its texts, look like the records that are sought."""

    def heads_an_aside(self, text: str) -> bool:
        """Whether a heading is one such as "Recently viewed"."""

    @property
    def statements(self) -> Statements: ...
