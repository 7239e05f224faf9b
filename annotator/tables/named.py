"""What `read_tables` gives: a page's tables, with a concept and a typed value for the facts that have them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, overload

from annotator.ontology.model import Ontology
from annotator.tables.model import Fact, Table
from annotator.values.grammars import Typed

if TYPE_CHECKING:
    import rdflib


class NamedFact(Fact, frozen=True, gc=False):
    concept: str | None = None  # the name of the concept that its last header stands for
    typed: Typed | str | None = None  # text is a date, duration or identifier in its standard form


class NamedTable(Table, frozen=True):
    facts: tuple[NamedFact, ...]

    def by_subject(self) -> dict[str | None, list[NamedFact]]:
        """A comparison has a subject for each column, and any other table has one."""
        groups: dict[str | None, list[NamedFact]] = {}
        for fact in self.facts:
            groups.setdefault(fact.subject or self.subject, []).append(fact)
        return groups

    def candidate(self, fact: NamedFact) -> str | None:
        """A specification's label that names no concept. A data table's headers, such as years, are no predicates."""
        return fact.path[-1] if self.kind == "specification" and fact.path and not fact.concept else None


@dataclass(frozen=True, slots=True)
class Tables(Sequence[NamedTable]):
    """A page's data tables and specification blocks, in page order."""

    tables: tuple[NamedTable, ...]
    ontology: Ontology | None = field(default=None, repr=False)
    source: str | None = None  # the path as it was given
    url: str | None = None  # the page's own address, if known
    reason: str | None = None  # why there are no tables
    html: str = field(default="", repr=False)  # the decoded page, which the places refer to

    @overload
    def __getitem__(self, index: int) -> NamedTable: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[NamedTable]: ...
    def __getitem__(self, index: int | slice) -> NamedTable | Sequence[NamedTable]:
        return self.tables[index]

    def __iter__(self) -> Iterator[NamedTable]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)

    @property
    def candidates(self) -> Counter[str]:
        """The labels that the ontology lacks, with the number of facts that have each."""
        labels = (table.candidate(fact) for table in self if table.kind == "specification" for fact in table.facts)
        return Counter(filter(None, labels) if self.ontology else ())

    def to_graph(self) -> "rdflib.Graph":
        """The facts as an rdflib graph: the same triples that the RDF formats hold."""
        from annotator.export.fact_triples import fact_triples  # export imports this module
        from annotator.export.graph import graph_of

        return graph_of(fact_triples(self))
