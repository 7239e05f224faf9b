"""Options that several commands share."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from annotator.cli.output import STANDARD_OUTPUT
from annotator.export.formats import LISTING_FORMATS

_Command = TypeVar("_Command", bound=Callable[..., None])

_workspace_option = partial(
    click.option,
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="ANNOTATOR_WORKSPACE",
    show_envvar=True,
    metavar="DIR",
    help="The folder that keeps the candidates and the expert's decisions. It is made on first use.",
)
workspace_option, required_workspace_option = _workspace_option(), _workspace_option(required=True)
user_option = click.option(
    "--user", envvar="ANNOTATOR_USER", show_envvar=True, metavar="NAME", help="Who decides.  [default: your login name]"
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False, writable=True),
    default=STANDARD_OUTPUT,
    show_default=False,
    help="Write to this file, not to standard output.",
)


def format_option(formats: Iterable[str]) -> Callable[[_Command], _Command]:
    return click.option(
        "-f",
        "--format",
        type=click.Choice(list(formats), case_sensitive=False),
        metavar="FORMAT",
        help=f"One of: {', '.join(formats)}.  [default: by the suffix of -o, else table]",
    )


def listing_format_option(command: _Command) -> _Command:
    return format_option(LISTING_FORMATS)(command)


_BATCH_OPTIONS = (
    click.option(
        "--report",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Also write an HTML report for each page into this folder.",
    ),
    click.option(
        "-j", "--jobs", type=click.IntRange(1), default=1, metavar="N", help="Read pages in this many processes."
    ),
    click.option("--cluster", metavar="ADDRESS", help="Read pages on the workers of this dask scheduler."),
    click.option(
        "--resume", is_flag=True, help="Go on with an interrupted run that had the same inputs, options and -o."
    ),
    click.option("--base-url", metavar="URL", help="The page's address, which makes its links absolute."),
    click.option("--within", metavar="CSS", help="Look only inside the elements that this selector matches."),
)


def batch_options(command: _Command) -> _Command:
    for option in reversed(_BATCH_OPTIONS):
        command = option(command)
    return command
