"""`annotator keywords`."""

import sys
from functools import partial
from itertools import chain
from pathlib import Path

import click

import annotator
from annotator.cli.batch import Batch, Outcome, outputs
from annotator.cli.messages import say, usage_errors
from annotator.cli.options import listing_format_option, output_option, workspace_option
from annotator.cli.output import STANDARD_OUTPUT, choose_listing_format, open_output, refuse_overwriting
from annotator.export.listing import Row, write_listing
from annotator.keywords.model import MIN_CONFIDENCE, TOP, Keyword
from annotator.ontology import BUILT_IN, load_ontology
from annotator.page import read_page, to_html
from annotator.sources import STANDARD_INPUT, Source, find_files


@click.command(context_settings={"show_default": True})
@click.argument("pages", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@click.option("--top", type=click.IntRange(1), default=TOP, metavar="N", help="The most keywords for a page.")
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=MIN_CONFIDENCE,
    metavar="P",
    help="After the first five, leave out less certain keywords.",
)
@listing_format_option
@output_option
@workspace_option
@click.option(
    "--ontology",
    metavar="NAME|FILE",
    help=f"Whose queue in the workspace gets the keywords: your own OWL file, or one of: {', '.join(BUILT_IN)}.  "
    "[default: the best fit for each page]",
)
@click.option("--base-url", metavar="URL", help="The page's address, whose words are a cue.")
@click.option("--within", metavar="CSS", help="Read only the text inside the elements that this selector matches.")
def keywords(
    pages: tuple[str, ...],
    top: int,
    min_confidence: float,
    format: str | None,
    output: str,
    workspace: Path | None,
    ontology: str | None,
    base_url: str | None,
    within: str | None,
) -> None:
    """Find the keywords of pages, best first.

    PAGES are HTML or WARC files, folders of them, or - for standard input.

    \b
    Examples:
      annotator keywords article.html
      annotator keywords pages/ --top 5 -o keywords.csv
      annotator keywords pages/ --workspace ws --ontology book
    """
    if not pages and sys.stdin.isatty():
        raise click.UsageError("give a file or a folder, or pipe a page to standard input")
    if ontology and not workspace:
        raise click.UsageError("--ontology chooses a queue in a workspace: give --workspace too")
    files = partial(find_files, pages or [STANDARD_INPUT])
    with usage_errors():
        annotator.extract_keywords("", top, min_confidence=min_confidence, base_url=base_url, within=within)
        format = choose_listing_format(format, output)
        refuse_overwriting(output, chain(files(), [Source(ontology)] if ontology else []))
        chosen = load_ontology(ontology) if ontology else None

    opened = None
    if workspace:
        from annotator.review import Workspace

        opened = click.get_current_context().with_resource(Workspace(workspace))

    def keywords_of(source: Source) -> Outcome[list[Row]]:
        html, address = to_html(source.markup()), source.base_url(base_url)
        found = annotator.extract_keywords(html, top, min_confidence=min_confidence, base_url=address, within=within)
        outcome = Outcome(_rows(source.name, found, format), len(found))
        if not found:
            outcome.messages.append(f"no keywords: found no running text{f' in {within!r}' if within else ''}")
        elif opened:
            owner = chosen or annotator.annotate(html, base_url=address, within=within).ontology
            if not chosen:
                outcome.messages.append(f"chose the {owner.name} ontology")
            text = " ".join(read_page(html, address, within).tree.texts) or html
            opened.queue_keywords(owner, source.name, text, [(each.text, each.context) for each in found])
        return outcome

    batch = Batch(files, "keyword", opened, to_standard_output=output == STANDARD_OUTPUT)
    columns = ["source", "rank", "keyword", "confidence", "count", *(["context"] if format == "csv" else [])]
    with open_output(output) as stream, batch.running(keywords_of) as outcomes:
        write_listing(chain.from_iterable(outputs(outcomes)), columns, stream, format)
    say(batch.summary())
    sys.exit(1 if batch.failures else 0)


def _rows(source: str, found: list[Keyword], format: str) -> list[Row]:
    """JSON has an object for each page, and a table or CSV a row for each keyword."""
    details = [
        {"keyword": each.text, "confidence": each.confidence, "count": each.count, "context": each.context}
        for each in found
    ]
    if format in ("json", "jsonl"):
        return [{"source": source, "keywords": [each.text for each in found], "details": details}]
    return [{"source": source, "rank": rank, **each} for rank, each in enumerate(details, 1)]
