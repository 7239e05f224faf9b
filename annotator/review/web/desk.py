"""The workspace as a request sees it."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, abort, current_app

from annotator.review import Workspace

_THREADS = 2  # so that pages still load while a long sheet is written


def seat_at_workspace(app: Flask, folder: Path) -> None:
    """Answer in a few lasting threads: a workspace belongs to one thread, and keeps its working ontologies."""
    app.config.update(FOLDER=folder, SEAT=threading.local())
    threads, answer = ThreadPoolExecutor(_THREADS), app.wsgi_app

    def seated(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return threads.submit(answer, environ, start_response).result()

    app.wsgi_app = seated  # type: ignore[method-assign]


def workspace() -> Workspace:
    seat = current_app.config["SEAT"]
    if not hasattr(seat, "workspace"):
        seat.workspace = Workspace(current_app.config["FOLDER"])
    opened: Workspace = seat.workspace
    return opened


def known_ontology(iri: str | None) -> str | None:
    """The workspace would take anything else for a file's name, and a request must not choose a file."""
    if iri and iri not in workspace().ontologies():
        abort(404, "This workspace has no such ontology.")
    return iri or None
