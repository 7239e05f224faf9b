"""`annotator ontology build`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from annotator.cli.messages import say, usage_errors
from annotator.cli.options import output_option, workspace_option
from annotator.cli.output import STANDARD_OUTPUT, open_output, refuse_overwriting
from annotator.errors import AnnotatorError
from annotator.export.text import counted, printable
from annotator.ontology import load_ontology
from annotator.page import read_page, to_html
from annotator.sources import STANDARD_INPUT, Source, find_sources

if TYPE_CHECKING:
    from annotator.building import Survey


@click.command()
@click.argument("pages", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@output_option
@click.option("--name", metavar="NAME", help="What a record is, such as car.  [default: the name of -o, else record]")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@workspace_option
def build(pages: tuple[str, ...], output: str, name: str | None, force: bool, workspace: Path | None) -> None:
    """Start a new domain's ontology, in Turtle, from the search forms of several sites.

    PAGES are HTML files, folders of them, or - for standard input. Doubtful labels are queued in the workspace or,
    without one, named on standard error.

    \b
    Example:
      annotator ontology build forms/ -o car.ttl --workspace ws
      annotator annotate results.html --ontology car.ttl --workspace ws
    """
    from annotator.building import draft_ontology, form_sightings, to_turtle
    from annotator.review import Workspace

    context = click.get_current_context()
    if not pages and sys.stdin.isatty():
        raise click.UsageError("give files or a folder, or pipe a page to standard input")
    sources = list(find_sources(pages or [STANDARD_INPUT]))
    is_file = output != STANDARD_OUTPUT and (os.path.isfile(output) or not os.path.exists(output))
    with usage_errors():
        refuse_overwriting(output, sources)
        if is_file and os.path.exists(output) and not force:
            raise AnnotatorError(f"{output} exists: give --force to replace it, with any edits that it holds")
        if name is not None and not any(map(str.isalpha, name)):
            raise AnnotatorError("--name needs a word, such as car")
        if workspace and not is_file and context.get_parameter_source("workspace") is ParameterSource.COMMANDLINE:
            raise AnnotatorError("a queue belongs to an ontology's file: give -o FILE with --workspace")
    opened = context.with_resource(Workspace(workspace)) if workspace and is_file else None

    surveys, failures = _survey(sources)
    if failures == len(sources):
        sys.exit(1)
    draft = draft_ontology(surveys)
    if not draft.surveys:
        raise AnnotatorError("no search form has a field that describes records: save the sites' advanced search pages")
    with open_output(output) as stream:
        stream.write(to_turtle(draft, printable(name or (Path(output).stem if is_file else "record"))).encode())

    failed = f", {failures:,} failed" if failures else ""
    forms = f"{counted(len(draft.surveys), 'search form')} on {counted(len(sources) - failures, 'page')}{failed}"
    built = f"{counted(len(draft.concepts), 'concept')} from {forms}"
    if opened:
        ontology = load_ontology(Path(output))
        for form, sightings in form_sightings(draft):
            opened.queue(ontology, form, sightings)
        say(f"{built}; {counted(opened.count(ontology), 'candidate')} waiting for review in {opened.folder}")
    else:
        names = ", ".join(label.uses[0][1].label for label in draft.doubtful)
        say(f"{built}; {counted(len(draft.doubtful), 'doubtful label')}{f' left out: {names}' if names else ''}")
    sys.exit(1 if failures else 0)


def _survey(sources: Iterable[Source]) -> tuple[list["Survey"], int]:
    """The pages' search forms, and the number of pages that failed."""
    from annotator.building import survey_page

    surveys, failures = [], 0
    for source in sources:
        try:
            found = survey_page(read_page(to_html(source.read())), source.name)
        except Exception as error:
            failures += 1
            say(f"Error: {source.name}: {error if isinstance(error, AnnotatorError) else f'internal error: {error!r}'}")
            continue
        if not any(survey.criteria for survey in found):
            say(f"{source.name}: {'no field of its search form describes records' if found else 'no search form'}")
        surveys += found
    return surveys, failures
