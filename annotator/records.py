"""What annotating a page gives: records of labelled items."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, overload

from annotator.ontology.model import Ontology

if TYPE_CHECKING:
    import rdflib

Value = str | int | float | None
Method = Literal["label", "markup", "instance", "heuristic", "wrapper"]


class Item(NamedTuple):
    """One value of a record. A tuple, because a page makes hundreds of them."""

    concept: str | None  # the main concept's name, or None for what cannot be named
    text: str  # as written, without its label
    path: str  # a CSS selector for the element that holds it
    attribute: str | None = None  # the attribute that it was read from, if not from the element's text
    label: str | None = None  # the describing text that the page gives it
    candidate: str | None = None  # that text again, if it matches no concept
    value: Value = None  # typed; None if unlabelled, or if the text states no sure value
    currency: str | None = None  # ISO 4217
    unit: str | None = None  # a quantity's unit as written, or a wage's period as an ISO 8601 duration
    maximum: int | float | None = None  # the upper end of a range, or the top of a rating's scale
    method: Method | None = None
    evidence: tuple[str, ...] = ()  # the reasons for the label, in words, strongest first
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """One result. `record["price"]` is a concept's first value, or None if this record has none."""

    items: tuple[Item, ...]
    text: str
    paths: tuple[str, ...]  # CSS selectors for its top elements
    url: str | None = None
    image: str | None = None

    def __getitem__(self, concept: str) -> Value:
        return next(iter(self.values(concept)), None)

    def __contains__(self, concept: str) -> bool:
        return any(item.concept == concept for item in self.items)

    def values(self, concept: str) -> list[Value]:
        """Every value of a concept: typed where it can be, else as written."""
        return [item.text if item.value is None else item.value for item in self.items if item.concept == concept]


@dataclass(frozen=True, slots=True)
class Result(Sequence[Record]):
    """A page's records, in page order."""

    records: tuple[Record, ...]
    ontology: Ontology = field(repr=False)
    source: str | None = None  # the path as it was given
    url: str | None = None  # the page's own address, if known
    reason: str | None = None  # why there are no records
    html: str = field(default="", repr=False)  # the decoded page, which the paths refer to
    notice: str | None = None  # why a wrapper was set aside, and the page mined afresh

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | Sequence[Record]:
        return self.records[index]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)

    @property
    def candidates(self) -> Counter[str]:
        """The describing texts that match no concept, with the number of records that show each."""
        return Counter(
            candidate
            for record in self.records
            for candidate in dict.fromkeys(item.candidate for item in record.items)
            if candidate
        )

    def to_graph(self) -> "rdflib.Graph":
        """The records as an rdflib graph. `annotator.to_graph` joins those of several pages."""
        from annotator.export import to_graph  # export imports this module

        return to_graph(self)
