"""Many pages through one function: a page that fails costs that page alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import click

from annotator.cli.messages import say
from annotator.errors import AnnotatorError
from annotator.export.text import counted
from annotator.records import Result
from annotator.sources import Source

_CANDIDATES_NAMED = 5


@dataclass(slots=True)
class Batch:
    """Yields each page's result, says what the user should know of it, and keeps count."""

    annotate: Callable[[Source], Result]
    names_ontology: bool
    pages: int = 0
    failures: int = 0
    records: int = 0
    candidates: Counter[str] = field(default_factory=Counter)

    def results(self, sources: Iterable[Source]) -> Iterator[Result]:
        for source in sources:
            try:
                result = self.annotate(source)
            except Exception as error:
                self.failures += 1
                cause = error if isinstance(error, AnnotatorError) else f"internal error: {error!r}"
                say(f"Error: {source.name}: {cause}")
                continue
            self.pages += 1
            self.records += len(result)
            self.candidates.update(result.candidates)
            if not result:
                say(f"{source.name}: no records: {result.reason}")
            elif self.names_ontology:
                say(f"{source.name}: chose the {result.ontology.name} ontology")
            yield result
        if not self.pages:  # leave before an empty output can replace an earlier one
            raise click.exceptions.Exit(1)

    def summary(self) -> str:
        failed = f", {self.failures:,} failed" if self.failures else ""
        names = [name for name, _ in self.candidates.most_common(_CANDIDATES_NAMED)]
        more = ", ..." if len(self.candidates) > len(names) else ""
        return (
            f"{counted(self.records, 'record')} from {counted(self.pages, 'page')}{failed}; "
            f"{counted(len(self.candidates), 'candidate concept')} seen{': ' if names else ''}{', '.join(names)}{more}"
        )
