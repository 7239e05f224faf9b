"""The `annotator` command. Each subcommand is a module of this package."""

import atexit
import gc

import click

from annotator.cli.annotate import annotate
from annotator.cli.ask import ask
from annotator.cli.keywords import keywords
from annotator.cli.learn import learn
from annotator.cli.messages import say
from annotator.cli.ontology import ontology
from annotator.cli.query import query
from annotator.cli.review import review
from annotator.cli.tables import tables
from annotator.errors import AnnotatorError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except AnnotatorError as error:
            say(f"Error: {error}")
            ctx.exit(1)


@click.group(
    cls=_Commands,
    commands=[annotate, ask, keywords, learn, ontology, query, review, tables],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="deepweb-annotator", prog_name="annotator", message="%(prog)s %(version)s")
def main() -> None:
    """Find the records on any result page, label their values with an OWL ontology, and export them.

    \b
    Example:
      annotator annotate results.html -o results.ttl
    """
    # Ontologies are a hundred thousand objects that live to the end: going over them, then or now, frees nothing.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
