"""`annotator annotate`."""

import os
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal, Self

import click

import annotator
from annotator.cli.batch import Batch, Outcome
from annotator.cli.messages import say, usage_errors
from annotator.cli.options import batch_options, format_option, output_option, workspace_option
from annotator.cli.output import STANDARD_OUTPUT, choose_format, refuse_overwriting
from annotator.cli.runs import refuse_conflicts, run
from annotator.export.formats import FORMATS, encoder, join
from annotator.export.report import ReportFolder
from annotator.ontology import BUILT_IN, Ontology, load_ontology
from annotator.page import read_page
from annotator.records import Result
from annotator.settings import Settings
from annotator.sources import STANDARD_INPUT, Source, find_files

if TYPE_CHECKING:
    from annotator.review.knowledge import Knowledge
    from annotator.wrappers import Wrapper

_DEFAULTS = Settings()


@dataclass(frozen=True, slots=True)
class _Task:
    """All that is done for one page, with all that it needs: a worker sees none of the user's files."""

    ontology: Ontology | None
    wrapper: "Wrapper | None"
    base_url: str | None
    within: str | None
    settings: Settings
    format: str
    encode: Callable[[Result], bytes]
    reports: bool
    knowledge: "Knowledge | None"

    def fitted_to(self, stream: BinaryIO) -> Self:
        return replace(self, encode=encoder(self.format, stream))

    def knowing(self, knowledge: "Knowledge | None") -> Self:
        return replace(self, knowledge=knowledge)

    def __call__(self, source: Source) -> Outcome[bytes]:
        result = annotator.annotate(
            source.markup(),
            self.ontology,
            base_url=source.base_url(self.base_url),
            within=self.within,
            settings=self.settings,
            source=source.name,
            workspace=self.knowledge,
            wrapper=self.wrapper,
        )
        messages = [result.notice] if result.notice else []
        if not result:
            messages.append(f"no records: {result.reason}")
        elif self.ontology is None:
            messages.append(f"chose the {result.ontology.name} ontology")
        outcome = Outcome(self.encode(result), len(result), messages, dict(result.candidates))
        if self.knowledge and result:
            from annotator.review.workspace import queue_entry

            outcome.queued = queue_entry(result)
        if self.reports:
            from annotator.export.report.render import index_entry, report_html

            outcome.report = tuple(index_entry(result, "")), report_html(result)
        return outcome


@click.command(context_settings={"show_default": True})
@click.argument("pages", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--ontology",
    metavar="NAME|FILE",
    help=f"Your own OWL file, or one of: {', '.join(BUILT_IN)}.  [default: the best fit for each page]",
)
@click.option("--wrapper", metavar="FILE", help="Replay a site's wrapper, as `annotator learn` writes it.")
@format_option(FORMATS)
@output_option
@workspace_option
@batch_options
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=_DEFAULTS.min_confidence,
    metavar="P",
    help="Leave less certain values unlabelled.",
)
@click.option(
    "--distance",
    type=click.Choice(["sequence", "tree"]),
    default=_DEFAULTS.distance,
    help="Compare subtrees as tag sequences, or by the slower exact tree distance.",
)
@click.option(
    "--min-height",
    type=click.IntRange(0),
    default=_DEFAULTS.min_height,
    metavar="H",
    help="A record's least height, in levels of tags.",
)
@click.option(
    "--min-size",
    type=click.IntRange(0),
    default=_DEFAULTS.min_size,
    metavar="L",
    help="A record's least size, in tags and texts.",
)
@click.option(
    "--similarity",
    type=click.FloatRange(0, 1),
    default=_DEFAULTS.similarity,
    metavar="S",
    help="How alike the records at the core of a list are.",
)
def annotate(
    pages: tuple[str, ...],
    ontology: str | None,
    wrapper: str | None,
    format: str | None,
    output: str,
    workspace: Path | None,
    report: Path | None,
    jobs: int,
    cluster: str | None,
    resume: bool,
    base_url: str | None,
    within: str | None,
    min_confidence: float,
    distance: Literal["sequence", "tree"],
    min_height: int,
    min_size: int,
    similarity: float,
) -> None:
    """Find the records on result pages and label their values.

    PAGES are HTML or WARC files (gzipped or not), folders of them, or - for standard input.

    \b
    Examples:
      annotator annotate results.html
      annotator annotate pages/ -o books.ttl --report reports/
      annotator annotate crawl.warc.gz -o records.jsonl --jobs 8 --resume
      cat results.html | annotator annotate --ontology book --format jsonl
    """
    refuse_conflicts(pages, output, jobs, cluster, resume)
    reports = ReportFolder(report) if report else None
    files = partial(find_files, pages or [STANDARD_INPUT], lambda path: bool(reports and reports.holds(path)))
    with usage_errors():
        settings = Settings(min_height, min_size, similarity, distance, min_confidence)
        read_page("", base_url, within)  # a bad address or selector is refused once, not on every page
        format = choose_format(format, output)
        template = None
        if wrapper:
            from annotator.wrappers import load_wrapper

            template = load_wrapper(wrapper)
            ontology = ontology or template.ontology
        refuse_overwriting(output, chain(files(), map(Source, filter(None, (ontology, wrapper)))))
        chosen = load_ontology(ontology) if ontology else None

    opened = None
    if workspace:
        from annotator.review import Workspace

        opened = click.get_current_context().with_resource(Workspace(workspace))
    batch = Batch(files, "record", opened, jobs, cluster, to_standard_output=output == STANDARD_OUTPUT)
    known = opened.knowledge() if opened else None
    if template:
        with usage_errors():  # a wrapper that does not suit the working ontology is refused once too
            annotator.annotate("", chosen, wrapper=template, workspace=known)
    task = _Task(chosen, template, base_url, within, settings, format, encoder(format), bool(reports), known)
    options = {
        "--format": format,
        "--wrapper": template,
        "--ontology": chosen and replace(chosen, origin=""),
        "--workspace": workspace and os.path.realpath(workspace),
        "--report": report and os.path.realpath(report),
        "--base-url": base_url,
        "--within": within,
        **{f"--{name.replace('_', '-')}": value for name, value in asdict(settings).items()},
    }
    run(batch, task, partial(join, format=format), output, reports, options, resume)
    say(batch.summary(names_candidates=True))
    sys.exit(1 if batch.failures else 0)
