"""`annotator review serve`."""

from pathlib import Path

import click

from annotator.cli.options import required_workspace_option, user_option
from annotator.errors import AnnotatorError


@click.command()
@required_workspace_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8642, show_default=True, metavar="N", help="0 takes any free port."
)
@user_option
def serve(workspace: Path, port: int, user: str | None) -> None:
    """Review the queue in a web page, which only this machine can reach. Ctrl-C stops it.

    \b
    Example:
      annotator review serve --workspace ws
    """
    import getpass
    import os
    import socket

    from annotator.review import Workspace
    from annotator.review.web.app import create_app, server_on

    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise AnnotatorError(f"cannot listen on port {port} ({cause}): give another --port, or 0 for any") from error
    with listener:
        Workspace(workspace).close()  # a folder that cannot be used is an error now, not in the browser
        server = server_on(listener, create_app(workspace, user or getpass.getuser()))
        click.echo(f"http://{server.host}:{server.port}/")
        server.serve_forever()
