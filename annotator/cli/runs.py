"""A batch from its pages to its output and reports, for the commands that write every format."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, BinaryIO, Protocol, Self

import click

from annotator.cli.batch import Batch, Outcome, outputs
from annotator.cli.messages import say
from annotator.cli.output import is_replaceable, open_output
from annotator.export.files import atomic_file
from annotator.export.report import ReportFolder
from annotator.sources import Source, may_be_several

if TYPE_CHECKING:
    from annotator.review.knowledge import Knowledge

Join = Callable[[Iterable[bytes], BinaryIO], None]


class Task(Protocol):
    """All that is done for one page."""

    def __call__(self, source: Source) -> Outcome[bytes]: ...
    def fitted_to(self, stream: BinaryIO) -> Self: ...
    def knowing(self, knowledge: "Knowledge | None") -> Self: ...


def refuse_conflicts(pages: Sequence[str], output: str, jobs: int, cluster: str | None, resume: bool) -> None:
    if not pages and sys.stdin.isatty():
        raise click.UsageError("give a file or a folder, or pipe a page to standard input")
    if resume and not is_replaceable(output):
        raise click.UsageError("--resume needs an output file: give -o FILE")
    if cluster is not None and jobs > 1:
        raise click.UsageError("give --jobs or --cluster, not both: a cluster's workers are its jobs")


def run(
    batch: Batch,
    task: Task,
    join: Join,
    output: str,
    reports: ReportFolder | None,
    options: Mapping[str, object],
    resume: bool,
) -> None:
    """`options` are those that a resumed run must share with the interrupted one."""
    if reports:
        reports.start(spare=chain([output], (file.path for file in batch.files())))
    if is_replaceable(output) and (resume or may_be_several(batch.files())):
        _to_file(batch, task, join, output, reports, options, resume)
    else:
        with open_output(output) as stream, batch.running(task.fitted_to(stream)) as outcomes:
            join(outputs(_reported(outcomes, reports)), stream)
    if reports:
        reports.finish()
        say(f"Report: {reports.front_page}")


def _to_file(
    batch: Batch,
    task: Task,
    join: Join,
    output: str,
    reports: ReportFolder | None,
    options: Mapping[str, object],
    resume: bool,
) -> None:
    from annotator.batches.journal import open_journal
    from annotator.cli import resuming

    with open_journal(output) as journal:
        task = task.knowing(resuming.begin(journal, batch, options, resume))
        for _ in _reported(resuming.earlier(journal, batch), reports):
            pass
        with resuming.advising(journal, batch):
            with batch.running(task) as outcomes:
                for outcome in _reported(outcomes, reports):
                    resuming.keep(journal, outcome)
            with atomic_file(output, journal.draft) as stream:
                join(resuming.pieces(journal), stream)


def _reported(outcomes: Iterable[Outcome[bytes]], reports: ReportFolder | None) -> Iterator[Outcome[bytes]]:
    for outcome in outcomes:
        if reports and outcome.report:
            reports.add(*outcome.report)
        yield outcome
