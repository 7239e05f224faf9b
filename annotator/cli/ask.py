"""`annotator ask`."""

import sys
from dataclasses import asdict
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
from annotator.ontology import load_ontology
from annotator.sources import STANDARD_INPUT, Source, find_files
from annotator.tables.questions import DEFAULT_ONTOLOGY


@click.command(context_settings={"show_default": True})
@click.argument("question")
@click.argument("pages", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@listing_format_option
@output_option
@workspace_option
@click.option(
    "--ontology",
    default=DEFAULT_ONTOLOGY,
    metavar="NAME|FILE",
    help="Gives headers their other names: a built-in ontology, or your own OWL file.",
)
def ask(
    question: str, pages: tuple[str, ...], format: str | None, output: str, workspace: Path | None, ontology: str
) -> None:
    """Answer a question from the tables and specification lists of pages.

    Put the QUESTION in quotes. PAGES are HTML or WARC files, folders of them, or - for standard input.

    \b
    Examples:
      annotator ask "how much is a double room for an adult" tour.html
      annotator ask "how heavy is it" cameras/ -o weights.csv
    """
    if Path(question).suffix.lower() in (".html", ".htm") and " " not in question:
        raise click.UsageError("the question comes first, and then the pages")
    if not pages and sys.stdin.isatty():
        raise click.UsageError("give a file or a folder, or pipe a page to standard input")
    files = partial(find_files, pages or [STANDARD_INPUT])
    with usage_errors():
        format = choose_listing_format(format, output)
        refuse_overwriting(output, chain(files(), [Source(ontology)]))
        chosen = load_ontology(ontology)
        annotator.ask(question, "", chosen)

    if workspace:
        from annotator.review import Workspace

        with Workspace(workspace) as opened:
            chosen = opened.ontology(chosen)

    def answers_in(source: Source) -> Outcome[list[Row]]:
        answers = annotator.ask(question, source.markup(), chosen, source=source.name)
        return Outcome([asdict(answer) for answer in answers], len(answers))

    batch = Batch(files, "answer", to_standard_output=output == STANDARD_OUTPUT)
    columns = ["value", "path", "subject", "source", *(["place"] if format == "csv" else [])]
    with open_output(output) as stream, batch.running(answers_in) as outcomes:
        write_listing(chain.from_iterable(outputs(outcomes)), columns, stream, format)
    if not batch.found:
        say("found no answer: no value has headers that fit all of the question")
    say(batch.summary())
    sys.exit(1 if batch.failures else 0)
