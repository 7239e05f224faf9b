"""The command, run as a process."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from rich.cells import cell_len

import annotator
from annotator.cli import main
from annotator.errors import AnnotatorError
from annotator.export import FORMATS
from annotator.export.files import atomic_file

ROOT = Path(__file__).resolve().parent.parent
BOOKSHOP = ROOT / "result_pages" / "bookshop.html"
COMMAND = [sys.executable, "-m", "annotator"]
BOOKS = [
    ("The Salt Road", "Ines Harlow"),
    ("Glass Orchard", "Tom Okafor"),
    ("潮汐与灯塔", "Mara Lind"),
    ("Low Tide", "Jon Bell"),
]
PAGE = "<h1>4 results</h1><ul id=results>{}</ul><footer><p>Our shop</p></footer>".format(
    "".join(
        f'<li><h2><a href="/b/{number}">{title}</a></h2><p>Author: {author}</p><p>Price: ${number}.50</p>'
        f"<p>Crate: K{number}</p></li>"
        for number, (title, author) in enumerate(BOOKS, 1)
    )
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and terminals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "shop.html").write_text(PAGE, "utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*arguments, input="", **environment):
    command = [*COMMAND, "annotate", *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", env=os.environ | environment)


def records(*arguments, **options):
    done = run("--format", "jsonl", "--ontology", "book", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def values(found, concept):
    return [item["value"] for record in found for item in record["items"] if item["concept"] == concept]


def test_the_table_goes_to_stdout_and_messages_to_stderr():
    done = run("shop.html")
    assert done.returncode == 0
    assert re.search(r"^1 +The Salt Road +Ines Harlow +1\.50 USD$", done.stdout, re.MULTILINE)
    assert done.stderr.splitlines() == [
        "shop.html: chose the book ontology",
        "4 records from 1 page; 1 candidate concept seen: Crate",
    ]


def test_json_lines_hold_typed_values_and_absolute_links():
    found = records("./shop.html", "--base-url", "https://books.example/search")
    assert values(found, "price") == [1.5, 2.5, 3.5, 4.5]
    assert (found[0]["source"], found[0]["url"]) == ("./shop.html", "https://books.example/b/1")


@pytest.mark.parametrize("arguments", [["-"], []])
def test_standard_input(arguments):
    assert [record["source"] for record in records(*arguments, input=PAGE)] == ["-"] * 4


def test_a_folder_gives_its_html_files_sorted_at_any_depth(folder):
    for name in ("pages/b.html", "pages/a/z.HTM", "pages/c.html", "pages/notes.txt", "pages/.git/x.html"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy("shop.html", name)
    sources = dict.fromkeys(Path(record["source"]).as_posix() for record in records("pages"))
    assert list(sources) == ["pages/a/z.HTM", "pages/b.html", "pages/c.html"]


def test_an_unreadable_file_costs_only_itself(folder):
    (folder / "empty").mkdir()
    (folder / "binary.html").write_bytes(bytes(range(32)) * 100)
    done = run("missing.html", "empty", "binary.html", "shop.html", "--format", "jsonl", "--ontology", "book")
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 4)
    missing, empty, binary, summary = done.stderr.splitlines()
    assert missing == "Error: missing.html: No such file or directory"
    assert empty == "Error: empty: no HTML files in this folder"
    assert re.fullmatch(r"Error: binary\.html: .*binary data", binary)
    assert "3 failed" in summary


def test_no_records_is_a_success_that_says_why():
    page = "<h1>Search</h1><p>No results found.</p>"
    done = run(input=page)
    assert (done.returncode, done.stdout) == (0, "")
    assert annotator.annotate(page).reason in done.stderr


def test_options_reach_the_engine():
    assert records("shop.html", "--within", "footer") == []
    assert len(records("shop.html", "--within", "#results", "--distance", "tree", "--similarity", "0.8")) == 4
    assert records("shop.html", "--min-size", "500") == records("shop.html", "--min-height", "50") == []
    assert values(records("shop.html", "--min-confidence", "1"), "title") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--ontology", "boats"], "book, product"),
        (["--ontology", "missing.ttl"], "missing.ttl"),
        (["-o", "out.xlsx"], "give --format"),
        (["--format", "yaml"], "yaml"),
        (["--similarity", "2"], "--similarity"),
        (["--min-confidence", "nan"], "between 0 and 1"),
        (["--within", "div["], "div["),
        (["--base-url", "books.example"], "books.example"),
        (["--report", "shop.html"], "is a file"),
    ],
)
def test_usage_errors_exit_2(arguments, message):
    done = run("shop.html", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr.splitlines()[-1]


def test_the_suffix_chooses_the_format_and_every_run_gives_the_same_graph(folder):
    assert run(BOOKSHOP, "-o", "books.ttl", PYTHONHASHSEED="1").stdout == ""
    assert run(BOOKSHOP, "-o", "books.txt", "--format", "turtle", PYTHONHASHSEED="2").returncode == 0
    assert (folder / "books.ttl").read_bytes() == (folder / "books.txt").read_bytes()
    graph = rdflib.Graph().parse("books.ttl")
    assert set(graph) == set(annotator.to_graph(annotator.annotate(BOOKSHOP)))
    assert (None, rdflib.RDF.type, rdflib.SDO.Book) in graph


@pytest.mark.parametrize("format", FORMATS)
def test_output_is_utf_8_whatever_the_locale(format):
    locale = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "潮汐与灯塔" in run("shop.html", "--ontology", "book", "--format", format, **locale).stdout


@posix_only
def test_an_input_is_never_overwritten(folder):
    (folder / "link.json").symlink_to("shop.html")
    shutil.copy(ROOT / "ontologies" / "book.ttl", "mine.ttl")
    for arguments in (
        ["shop.html", "-o", "link.json"],
        [".", "-o", "shop.html", "--format", "json"],
        ["shop.html", "--ontology", "mine.ttl", "-o", "./mine.ttl"],
    ):
        done = run(*arguments)
        assert (done.returncode, "one of the inputs" in done.stderr) == (2, True)
    assert (folder / "shop.html").read_text("utf-8") == PAGE


def test_an_earlier_output_outlives_a_run_that_reads_nothing(folder):
    (folder / "out.csv").write_text("earlier")
    assert run("missing.html", "-o", "out.csv").returncode == 1
    assert (folder / "out.csv").read_text() == "earlier"
    assert {path.name for path in folder.iterdir()} == {"shop.html", "out.csv"}


@posix_only
def test_a_file_is_replaced_only_when_whole_and_keeps_its_mode(folder):
    path = folder / "out.csv"
    path.write_text("earlier")
    path.chmod(0o600)
    with atomic_file(path) as stream:
        stream.write(b"later")
        stream.flush()
        assert path.read_text() == "earlier"
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("later", 0o600)
    with pytest.raises(AnnotatorError, match=r"cannot write missing/out\.csv: No such"), atomic_file("missing/out.csv"):
        pass


@pytest.mark.parametrize("format", ["table", "jsonl", "turtle"])
def test_a_broken_pipe_is_quiet(format):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "annotate", "--ontology", "book", "--format", format, *["shop.html"] * 20]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@posix_only
def test_a_terminal_gets_a_table_of_its_width():
    ours, theirs = os.openpty()
    with open(ours, "rb", buffering=0) as terminal:
        environment = os.environ | {"COLUMNS": "40", "TERM": "xterm", "NO_COLOR": ""}
        subprocess.run([*COMMAND, "annotate", "shop.html"], stdout=theirs, env=environment, check=True)
        table = terminal.read(4096).decode()
        waiting = subprocess.run([*COMMAND, "annotate"], stdin=theirs, capture_output=True, timeout=60)
    os.close(theirs)
    assert "\x1b[1m" in table
    assert max(map(cell_len, re.sub(r"\x1b\[\d+m", "", table).splitlines())) <= 40
    assert waiting.returncode == 2


def test_reports_inside_an_input_folder_are_not_read_as_pages(folder):
    for _ in range(2):
        assert len(records(".", "--report", "reports")) == 4
    assert [path.name for path in (folder / "reports").iterdir()] == ["shop.html"]
    assert "Ines Harlow" in (folder / "reports" / "shop.html").read_text("utf-8")


def test_json_lines_load_no_heavy_library():
    done = run("shop.html", "--format", "jsonl", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"rdflib", "jinja2", "rich", "owlready2", "numpy"}


def test_version():
    done = subprocess.run([*COMMAND, "--version"], capture_output=True, text=True)
    assert re.fullmatch(r"annotator \d+\.\d+\S*\n", done.stdout)


def commands(group=main, prefix="annotator"):
    for name, command in group.commands.items():
        yield f"{prefix} {name}", command
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")


@pytest.mark.parametrize(("name", "command"), list(commands()), ids=lambda each: each if isinstance(each, str) else "")
def test_every_command_has_an_example_and_every_option_is_documented(name, command):
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert name in " ".join(command.help.split()).partition("Example")[2]
    options = [flag for each in command.params for flag in each.opts if flag.startswith("--")]
    assert [flag for flag in options if flag not in manual] == []
