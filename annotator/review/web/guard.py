"""Keeps other sites out. Any page in the expert's browser can send requests to loopback."""

import re
import secrets

from flask import Flask, Response, abort, request

# Any port, since a tunnel may change it. A name that merely resolves to loopback is another site's.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask) -> None:
    # It also stops a tab that outlived its server from deciding on another workspace's candidates.
    token = app.config["TOKEN"] = secrets.token_urlsafe()

    @app.before_request
    def admit() -> Response | None:
        if not _is_own():
            reason = "This page answers only at its own address. Type that into the browser's address bar.\n"
            return Response(reason, 403, mimetype="text/plain")
        sent = request.headers.get("X-Token", "")
        if request.method not in ("GET", "HEAD") and not secrets.compare_digest(sent.encode(), token.encode()):
            abort(403, "This page is from an earlier start of the server: reload it.")
        return None

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _is_own() -> bool:
    host = request.headers.get("Host", "")
    return (
        bool(_LOOPBACK.fullmatch(host))
        and request.headers.get("Origin") in (None, f"http://{host}")
        and request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
    )
