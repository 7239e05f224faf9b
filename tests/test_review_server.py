"""Whom the review page's server answers, and what it refuses."""

import http.client
import json
import re
import socket
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from review_server import SERVE, serving

from annotator import annotate
from annotator.review import Workspace

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("ws")) as opened:
        annotate(ROOT / "result_pages/library.html", "book", workspace=opened)
        yield opened


@pytest.fixture(scope="module")
def address(workspace):
    with serving(workspace.folder) as served:
        yield served


def ask(address, path, body=None, **headers):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode()


def own_headers(address):
    token = re.search(r'name="token" content="(.+?)"', ask(address, "/")[2])[1]
    return {"X_Token": token, "Content_Type": "application/json"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "shop.example"},
        {"Host": "localhost.shop.example"},
        {"Origin": "http://shop.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_other_hosts_and_origins_are_refused(address, workspace, headers):
    body = json.dumps({"verdicts": [{"action": "reject", "candidate": "Shelf mark"}]})
    status, _, text = ask(address, "/", **headers)
    assert (status, "token" in text) == (403, False)
    assert ask(address, "/decide", body, **own_headers(address), **headers)[0] == 403
    assert workspace.count_decisions() == 0


def test_a_write_needs_the_token_and_well_formed_json(address, workspace):
    own = own_headers(address)
    verdict = {"action": "reject", "candidate": "Shelf mark"}
    body = json.dumps({"verdicts": [verdict]})
    assert ask(address, "/decide", body, **own | {"X_Token": "é"})[0] == 403
    assert ask(address, "/decide", body, **own | {"Content_Type": "text/plain"})[0] == 415
    for wrong in ("{", "[]", '{"verdicts": [{"action": "burn"}]}', b'{"\xff": 1}'):
        assert ask(address, "/decide", wrong, **own)[0] == 400
    file = str(ROOT / "docs/examples/recipe.ttl")
    assert ask(address, "/decide", json.dumps({"verdicts": [verdict | {"ontology": file}]}), **own)[0] == 404
    assert ask(address, f"/rows?{urlencode({'ontology': file})}")[0] == 404
    assert workspace.count_decisions() == 0
    assert ask(address, "/decide", body, **own)[0] == 200
    assert len(workspace.undo()) == 1


def test_reading_changes_nothing_and_no_page_may_be_framed(address, workspace):
    before = workspace._database.rows("PRAGMA data_version")
    for path in ("/", "/rows?page=99", "/?page=x", "/history?page=-1", "/ontology", "/queue.csv", "/theme.css"):
        status, headers, _ = ask(address, path)
        assert status == 200
        assert re.fullmatch("default-src 'none';.*frame-ancestors 'none'", headers["Content-Security-Policy"])
    assert {ask(address, path)[0] for path in ("/decide", "/undo", "/sheet")} == {405}
    assert workspace._database.rows("PRAGMA data_version") == before


def test_the_address_is_loopback_and_a_taken_port_is_named(address, tmp_path):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*SERVE, "--workspace", tmp_path, "--port", port], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(f"Error: cannot listen on port {port} .*in use.*--port.*\n", done.stderr)
