"""`annotator annotate`."""

import sys
from pathlib import Path
from typing import Literal

import click

import annotator
from annotator.cli.batch import Batch
from annotator.cli.messages import say, usage_errors
from annotator.cli.options import format_option, output_option, workspace_option
from annotator.cli.output import choose_format, open_output, refuse_overwriting
from annotator.export import FORMATS, write
from annotator.export.report import ReportFolder
from annotator.ontology import BUILT_IN, load_ontology
from annotator.page import read_page
from annotator.records import Result
from annotator.settings import Settings
from annotator.sources import STANDARD_INPUT, Source, find_sources

_DEFAULTS = Settings()


@click.command(context_settings={"show_default": True})
@click.argument("pages", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--ontology",
    metavar="NAME|FILE",
    help=f"Your own OWL file, or one of: {', '.join(BUILT_IN)}.  [default: the best fit for each page]",
)
@format_option(FORMATS)
@output_option
@workspace_option
@click.option(
    "--report",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also write an HTML report for each page into this folder.",
)
@click.option("--base-url", metavar="URL", help="The page's address, which makes its links absolute.")
@click.option("--within", metavar="CSS", help="Look only inside the elements that this selector matches.")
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
    format: str | None,
    output: str,
    workspace: Path | None,
    report: Path | None,
    base_url: str | None,
    within: str | None,
    min_confidence: float,
    distance: Literal["sequence", "tree"],
    min_height: int,
    min_size: int,
    similarity: float,
) -> None:
    """Find the records on result pages and label their values.

    PAGES are HTML files, folders of them, or - for standard input.

    \b
    Examples:
      annotator annotate results.html
      annotator annotate pages/ -o books.ttl --report reports/
      cat results.html | annotator annotate --ontology book --format jsonl
    """
    if not pages and sys.stdin.isatty():
        raise click.UsageError("give a file or a folder, or pipe a page to standard input")
    reports = ReportFolder(report) if report else None
    sources = list(find_sources(pages or [STANDARD_INPUT], lambda path: bool(reports and reports.holds(path))))
    with usage_errors():
        settings = Settings(min_height, min_size, similarity, distance, min_confidence)
        read_page("", base_url, within)  # a bad address or selector is refused once, not on every page
        format = choose_format(format, output)
        refuse_overwriting(output, [*sources, Source(ontology)] if ontology else sources)
        chosen = load_ontology(ontology) if ontology else None

    opened = None
    if workspace:
        from annotator.review import Workspace

        opened = click.get_current_context().with_resource(Workspace(workspace))

    def annotate_source(source: Source) -> Result:
        page = source.read()
        return annotator.annotate(
            page, chosen, base_url=base_url, within=within, settings=settings, source=source.name, workspace=opened
        )

    batch = Batch(annotate_source, names_ontology=chosen is None)
    results = batch.results(sources)
    if reports:
        results = reports.writing(results, spare=[output, *(source.path for source in sources)])
    with open_output(output) as stream:
        write(results, stream, format)
    if reports:
        say(f"Report: {reports.front_page}")
    say(batch.summary(opened))
    sys.exit(1 if batch.failures else 0)
