"""Options that several commands share."""

from pathlib import Path

import click

_FOLDER = click.Path(file_okay=False, path_type=Path)
_VARIABLE = "ANNOTATOR_WORKSPACE"

required_workspace_option = click.option(
    "--workspace",
    type=_FOLDER,
    envvar=_VARIABLE,
    show_envvar=True,
    required=True,
    metavar="DIR",
    help="The folder that keeps the candidates and the expert's decisions.",
)
workspace_option = click.option(
    "--workspace",
    type=_FOLDER,
    envvar=_VARIABLE,
    show_envvar=True,
    metavar="DIR",
    help="The folder that keeps the candidates and the expert's decisions. It is made on first use.",
)
