"""Many pages through one function: a page that fails costs that page alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

from annotator.cli.messages import say
from annotator.errors import AnnotatorError, WorkspaceError
from annotator.export.text import counted
from annotator.records import Result
from annotator.sources import Source

if TYPE_CHECKING:
    from annotator.review import Workspace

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
            except WorkspaceError:
                raise  # it would fail every page alike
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

    def summary(self, workspace: "Workspace | None" = None) -> str:
        failed = f", {self.failures:,} failed" if self.failures else ""
        read = f"{counted(self.records, 'record')} from {counted(self.pages, 'page')}{failed}"
        if workspace:
            return f"{read}; {counted(workspace.count(), 'candidate')} waiting for review in {workspace.folder}"
        names = [name for name, _ in self.candidates.most_common(_CANDIDATES_NAMED)]
        more = ", ..." if len(self.candidates) > len(names) else ""
        listed = f": {', '.join(names)}{more}" if names else ""
        return f"{read}; {counted(len(self.candidates), 'candidate concept')} seen{listed}"
