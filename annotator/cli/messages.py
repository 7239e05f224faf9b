"""What a command tells its user, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from annotator.errors import AnnotatorError
from annotator.export.text import printable


def say(message: str) -> None:
    """One line. It may quote a page or a file's name, so it is made printable."""
    click.echo(printable(message), err=True)


@contextmanager
def usage_errors() -> Iterator[None]:
    """Our errors in this block are mistakes in the command line: exit status 2."""
    try:
        yield
    except AnnotatorError as error:
        raise click.UsageError(printable(str(error))) from error
