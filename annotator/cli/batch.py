"""Many pages through one function: a page that fails costs that page alone."""

import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import click
from msgspec import Struct

from annotator.cli.messages import say
from annotator.errors import AnnotatorError, WorkspaceError
from annotator.export.text import counted
from annotator.sources import Place, Source, pages_in

if TYPE_CHECKING:
    from annotator.batches.progress import Bar
    from annotator.review import Workspace

T = TypeVar("T")
_CANDIDATES_NAMED = 5
_CANDIDATES_COUNTED = 50_000  # a crawl's labels have no end, and memory has


class Outcome(Struct, Generic[T], array_like=True):
    """What came of one page. It passes between processes, so it holds plain values."""

    output: T | None = None  # None if the page failed
    count: int = 0  # of records, or of whatever the command finds
    messages: list[str] = []
    candidates: dict[str, int] = {}
    queued: Any = None  # the arguments of `Workspace.queue`
    report: tuple[Any, str | None] | None = None  # its entry in the index, and its HTML
    # The batch fills these in:
    place: Place = (0, 0)
    size: int = 0


Work = Callable[[Source], Outcome[T]]


@dataclass(slots=True)
class Batch:
    """Yields each page's outcome in input order, says what the user should know of it, and keeps count."""

    files: Callable[[], Iterable[Source]]  # walks the inputs anew
    noun: str = "record"
    workspace: "Workspace | None" = None
    jobs: int = 1
    cluster: str | None = None
    to_standard_output: bool = True
    pages: int = 0
    failures: int = 0
    found: int = 0
    candidates: Counter[str] = field(default_factory=Counter)
    _last: Place = (-1, 0)
    _bytes: int = 0
    _bar: "Bar | None" = None

    def running(self, work: Work[T]) -> "closing[Generator[Outcome[T], None, None]]":
        """A block that has the outcomes, and at whose end the workers stop. For them, `work` is pickled once."""
        return closing(self._outcomes(work))

    def _outcomes(self, work: Work[T]) -> Generator[Outcome[T], None, None]:
        # On a terminal that shows the results, they are the progress.
        shows_bar = sys.stderr.isatty() and not (self.to_standard_output and sys.stdout.isatty())
        with ExitStack() as stack:
            for done, outcome in enumerate(self._attempts(partial(_attempt, work), stack)):
                if shows_bar and done == 1:
                    from annotator.batches.progress import Bar

                    self._bar = stack.enter_context(closing(Bar(self.files(), self._bytes)))
                for message in outcome.messages:
                    self._say(message)
                if self.workspace and outcome.queued:
                    self.workspace.queue(*outcome.queued)
                self.count(outcome)
                yield outcome
        if not self.pages:  # leave before an empty output can replace an earlier one
            raise click.exceptions.Exit(1)

    def count(self, outcome: Outcome[T]) -> None:
        """A page is done, in this run or in the one that it resumes."""
        self._last = outcome.place
        self._bytes += outcome.size
        self.failures += outcome.output is None
        self.pages += outcome.output is not None
        self.found += outcome.count
        for name, records in outcome.candidates.items():
            if name in self.candidates or len(self.candidates) < _CANDIDATES_COUNTED:
                self.candidates[name] += records
        if self._bar:
            self._bar.show(self._bytes, self.pages + self.failures)

    def summary(self, names_candidates: bool = False) -> str:
        failed = f", {self.failures:,} failed" if self.failures else ""
        read = f"{counted(self.found, self.noun)} from {counted(self.pages, 'page')}{failed}"
        if opened := self.workspace:
            return f"{read}; {counted(opened.count(), 'candidate')} waiting for review in {opened.folder}"
        if not names_candidates:
            return read
        names = [name for name, _ in self.candidates.most_common(_CANDIDATES_NAMED)]
        more = ", ..." if len(self.candidates) > len(names) else ""
        listed = f": {', '.join(names)}{more}" if names else ""
        least = "at least " if len(self.candidates) == _CANDIDATES_COUNTED else ""
        return f"{read}; {least}{counted(len(self.candidates), 'candidate concept')} seen{listed}"

    def _attempts(self, work: Work[T], stack: ExitStack) -> Iterator[Outcome[T]]:
        sources = pages_in(self.files(), after=self._last)
        if self.cluster is None and self.jobs == 1:
            return map(work, sources)
        from annotator.batches.spreading import spread, start_workers

        workers = stack.enter_context(closing(start_workers(work, self.jobs, self.cluster, self._say)))
        return spread(sources, workers, _failure)

    def _say(self, message: str) -> None:
        (self._bar.say if self._bar else say)(message)


def outputs(outcomes: Iterable[Outcome[T]]) -> Iterator[T]:
    return (each.output for each in outcomes if each.output is not None)


def _attempt(work: Work[T], source: Source) -> Outcome[T]:
    try:
        source = source.loaded()
        outcome = work(source)
    except WorkspaceError:
        raise  # it would fail every page alike
    except Exception as error:
        return _failure(source, str(error) if isinstance(error, AnnotatorError) else f"internal error: {error!r}")
    outcome.messages = [f"{source.name}: {each}" for each in (source.notice, *outcome.messages) if each]
    outcome.place, outcome.size = source.place, source.size
    return outcome


def _failure(source: Source, cause: str) -> Outcome[Any]:
    archive = f" in {Source(source.path).name}" if source.address else ""
    return Outcome(messages=[f"Error: {source.name}{archive}: {cause}"], place=source.place, size=source.size)
