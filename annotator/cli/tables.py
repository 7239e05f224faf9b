"""`annotator tables`."""

import os
import sys
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Self

import click

import annotator
from annotator.cli import options
from annotator.cli.batch import Batch, Outcome
from annotator.cli.messages import say, usage_errors
from annotator.cli.output import STANDARD_OUTPUT, choose_format, refuse_overwriting
from annotator.cli.runs import refuse_conflicts, run
from annotator.export.formats import FORMATS
from annotator.export.report import ReportFolder
from annotator.ontology import BUILT_IN, Ontology, load_ontology
from annotator.page import read_page
from annotator.sources import STANDARD_INPUT, Source, find_files

if TYPE_CHECKING:
    from annotator.review.knowledge import Knowledge


@dataclass(frozen=True, slots=True)
class _Task:
    """All that is done for one page, with all that it needs."""

    ontology: Ontology | None
    base_url: str | None
    within: str | None
    format: str
    reports: bool
    knowledge: "Knowledge | None"
    width: int | None = None

    def fitted_to(self, stream: BinaryIO) -> Self:
        if self.format != "table":
            return self
        from annotator.export.table import terminal_width

        return replace(self, width=terminal_width(stream))

    def knowing(self, knowledge: "Knowledge | None") -> Self:
        return replace(self, knowledge=knowledge)

    def __call__(self, source: Source) -> Outcome[bytes]:
        from annotator.export.facts import facts_piece

        found = annotator.read_tables(
            source.markup(),
            self.ontology,
            base_url=source.base_url(self.base_url),
            within=self.within,
            source=source.name,
            workspace=self.knowledge,
        )
        outcome = Outcome(facts_piece(found, self.format, self.width), len(found), [], dict(found.candidates))
        if not found:
            outcome.messages.append(f"no tables: {found.reason}")
        elif found.ontology and self.ontology is None:
            outcome.messages.append(f"chose the {found.ontology.name} ontology")
        if self.knowledge and found and found.ontology:
            from annotator.review.workspace import queue_entry
            from annotator.tables.as_records import as_result

            outcome.queued = queue_entry(as_result(found))
        if self.reports:
            from annotator.export.report.render import tables_report

            outcome.report = tables_report(found)
        return outcome


@click.command(context_settings={"show_default": True})
@click.argument("pages", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--ontology",
    metavar="NAME|FILE",
    help=f"Your own OWL file, or one of: {', '.join(BUILT_IN)}.  [default: one that clearly fits the page, else none]",
)
@options.format_option(FORMATS)
@options.output_option
@options.workspace_option
@options.batch_options
def tables(
    pages: tuple[str, ...],
    ontology: str | None,
    format: str | None,
    output: str,
    workspace: Path | None,
    report: Path | None,
    jobs: int,
    cluster: str | None,
    resume: bool,
    base_url: str | None,
    within: str | None,
) -> None:
    """Read data tables and specification lists as facts.

    PAGES are HTML or WARC files (gzipped or not), folders of them, or - for standard input.

    \b
    Examples:
      annotator tables fares.html
      annotator tables pages/ -o facts.csv --report reports/
      annotator tables cameras/ --ontology camera -o cameras.ttl --workspace ws
    """
    from annotator.export.facts import join_facts

    refuse_conflicts(pages, output, jobs, cluster, resume)
    reports = ReportFolder(report) if report else None
    files = partial(find_files, pages or [STANDARD_INPUT], lambda path: bool(reports and reports.holds(path)))
    with usage_errors():
        read_page("", base_url, within)  # a bad address or selector is refused once, not on every page
        format = choose_format(format, output)
        refuse_overwriting(output, chain(files(), [Source(ontology)] if ontology else []))
        chosen = load_ontology(ontology) if ontology else None

    opened = None
    if workspace:
        from annotator.review import Workspace

        opened = click.get_current_context().with_resource(Workspace(workspace))
    batch = Batch(files, "table", opened, jobs, cluster, to_standard_output=output == STANDARD_OUTPUT)
    task = _Task(chosen, base_url, within, format, bool(reports), opened.knowledge() if opened else None)
    terms = {
        "the command": "tables",
        "--format": format,
        "--ontology": chosen and replace(chosen, origin=""),
        "--workspace": workspace and os.path.realpath(workspace),
        "--report": report and os.path.realpath(report),
        "--base-url": base_url,
        "--within": within,
    }
    run(batch, task, partial(join_facts, format=format), output, reports, terms, resume)
    say(batch.summary(names_candidates=bool(batch.candidates)))
    sys.exit(1 if batch.failures else 0)
