"""The queries and recipes of the docs, run as they are printed."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

import annotator
from annotator.cli import main

ROOT = Path(__file__).resolve().parent.parent


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def run(*arguments):
    done = CliRunner().invoke(main, arguments)
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    shutil.copytree(ROOT / "result_pages", folder / "result_pages")
    for name in ("books.ttl", "books.csv"):
        run("annotate", str(folder / "result_pages"), "-o", str(folder / name))
    return folder


@pytest.fixture(autouse=True)
def in_folder(exported, monkeypatch):
    monkeypatch.chdir(exported)


def test_the_first_commands_count_the_books():
    outputs = [run(*shlex.split(line)[1:]) for line in blocks("queries.md", "sh")[0].splitlines()]
    assert int(outputs[-1].split()[-1]) == Path("books.ttl").read_text("utf-8").count(" a schema:Book ") > 0


@pytest.mark.parametrize(
    ("sparql", "shown"), list(zip(blocks("queries.md", "sparql"), blocks("queries.md", "text"), strict=True))
)
def test_a_query_gives_the_answer_shown(sparql, shown):
    assert run("query", "books.ttl", sparql) == shown != ""


def test_the_python_call(capsys):
    exec(blocks("queries.md", "python")[0], {})
    result = annotator.annotate(Path("result_pages/bookshop.html"))
    assert int(capsys.readouterr().out) == max(record["review_count"] or 0 for record in result)


@pytest.mark.parametrize("recipe", [each for each in blocks("recipes.md", "python") if "pandas" in each])
def test_a_pandas_recipe_gives_typed_columns(recipe):
    exec(recipe, names := {})
    books = names["books"].set_index("title")
    assert books.loc["Lord Jim", "price"] == 8.99
    assert "isbn" not in books or books.loc["Lord Jim", "isbn"] == "9781917072274"


def test_the_spider_crawls_two_pages(tmp_path):
    books = [("The Salt Road", "Ines Harlow"), ("Glass Orchard", "Tom Okafor"), ("Low Tide", "Jon Bell")]
    for page, more in ((1, "<nav><a rel=next href=2.html>Next</a></nav>"), (2, "")):
        records = "".join(
            f"<li><h3><a href=/b/{page}{n}>{title}</a></h3><p>by {author}</p><p class=price>${page}{n}.50</p></li>"
            for n, (title, author) in enumerate(books)
        )
        (tmp_path / f"{page}.html").write_text(f"<html><h1>6 results</h1><ul>{records}</ul>{more}")
    (tmp_path / "books_spider.py").write_text(blocks("recipes.md", "python")[-1])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        command = shlex.split(re.sub(r"https://\S+", f"{site}/1.html", blocks("recipes.md", "sh")[0]))
        done = subprocess.run(
            [sys.executable, "-m", *command, "-s", "TELNETCONSOLE_ENABLED=0", "-s", "HTTPPROXY_ENABLED=0"],
            cwd=tmp_path,
            capture_output=True,
            timeout=120,
        )
        server.shutdown()
    assert done.returncode == 0, done.stderr
    assert list(map(json.loads, (tmp_path / "books.jsonl").read_text().splitlines())) == [
        {"title": title, "authors": [author], "price": page * 10 + n + 0.5, "url": f"{site}/b/{page}{n}"}
        for page in (1, 2)
        for n, (title, author) in enumerate(books)
    ]
