"""The application: its pages, and what they share."""

import socket
from importlib.resources import files
from pathlib import Path

import jinja2
from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from annotator.errors import AnnotatorError, DecisionError
from annotator.export.report.render import PALETTE
from annotator.export.text import counted, printable
from annotator.ontology.model import Ontology
from annotator.review.web import deciding, history_page, ontology_page, queue_page, records_page
from annotator.review.web.desk import seat_at_workspace, workspace
from annotator.review.web.guard import guard

# The navigation, in order. Each blueprint has a view named `show`.
PAGES = {
    "Queue": queue_page.page,
    "Records": records_page.page,
    "History": history_page.page,
    "Ontology": ontology_page.page,
}
_LARGEST_REQUEST = 100 * 2**20


def create_app(folder: Path, who: str) -> Flask:
    app = Flask(__name__)
    app.config.update(WHO=who, MAX_CONTENT_LENGTH=_LARGEST_REQUEST)
    app.jinja_options = {"undefined": jinja2.StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(counted=counted, printable=printable, thousands="{:,}".format, colour=_colour)
    app.jinja_env.globals.update(pages=PAGES, folder=folder.resolve().name, figures=_figures)
    guard(app)
    seat_at_workspace(app, folder)
    for blueprint in (*PAGES.values(), deciding.api):
        app.register_blueprint(blueprint)
    app.add_url_rule("/theme.css", "theme", _theme)
    app.register_error_handler(AnnotatorError, _explained)
    app.register_error_handler(HTTPException, _explained)
    return app


def server_on(listener: socket.socket, app: Flask) -> BaseWSGIServer:
    class Quiet(WSGIRequestHandler):
        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            pass

    host, port = listener.getsockname()
    return make_server(host, port, app, threaded=True, request_handler=Quiet, fd=listener.fileno())


def _theme() -> Response:
    """The report's own style sheet and colours, so that the two look alike."""
    sheet = (files("annotator.export.report") / "templates" / "report.css").read_text("utf-8")
    colours = "".join(f".colour-{index} {{ --colour: {colour}; }}\n" for index, colour in enumerate(PALETTE))
    return Response(sheet + colours, mimetype="text/css")


def _colour(concept: str, ontology: Ontology) -> str:
    names = [each.name for each in ontology.concepts]
    return f"colour-{names.index(concept) % len(PALETTE)}" if concept in names else "none"


def _figures() -> dict[str, int]:
    return {"waiting": workspace().count(), "decided": workspace().count_decisions()}


def _explained(error: AnnotatorError | HTTPException) -> Response:
    """The reason, as JSON for the page's scripts and as a page for people."""
    if isinstance(error, HTTPException):
        status, reason = error.code, error.description
    else:
        status, reason = 409 if isinstance(error, DecisionError) else 500, str(error)
    if "text/html" in request.accept_mimetypes.values():
        return make_response(render_template("error.html", reason=reason), status)
    return make_response({"error": reason}, status)
