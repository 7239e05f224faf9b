"""`annotator review`, the sheet, and workspaces that are shared, killed or damaged."""

import csv
import io
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from small_pages import DATA
from test_review import PENNED, shop

from annotator import annotate
from annotator.cli import main
from annotator.review import Verdict, Workspace
from annotator.wrappers import learn_results, save_wrapper

COMMAND = [sys.executable, "-m", "annotator"]
CHINESE = shop("<p>by {author}</p><p>架位号：甲{n}</p><p>=Größe: {n} Ellen</p>")


def run(*arguments, status=0):
    done = CliRunner().invoke(main, arguments, env={"ANNOTATOR_WORKSPACE": "ws"}, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def labels():
    return [json.loads(line)["label"] for line in run("review", "list", "-f", "jsonl").stdout.splitlines()]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.html").write_text(PENNED, "utf-8")


@pytest.fixture
def queued():
    return run("annotate", "a.html", "--ontology", "book")


def test_without_a_workspace_nothing_is_written(tmp_path):
    done = CliRunner().invoke(main, ["annotate", "a.html", "--ontology", "book"], env={"ANNOTATOR_WORKSPACE": None})
    assert "2 candidate concepts seen" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.html"]


def test_a_round_of_review(queued):
    assert "2 candidates waiting for review in ws" in queued.stderr
    assert "as author" in run("review", "list").stdout
    assert (
        run("review", "accept", "Penned by", "--user", "desk").stdout
        == 'Decision 1: "Penned by" is a sub-concept of author\n'
    )
    run("review", "accept", "Shelf mark", "--new", "shelf_mark")
    run("review", "confirm", "Quoin", "--as", "publisher")
    assert labels() == []
    assert "QA-17" in run("annotate", "a.html", "--ontology", "book", "-f", "csv").stdout.splitlines()[1].split(",")
    assert "Undid decision 2" in run("review", "undo", "2").stdout
    run("annotate", "a.html", "--ontology", "book")
    assert labels() == ["Shelf mark"]
    assert "already a name of" in run("review", "accept", "Shelf mark", "--new", "writer", status=1).stderr
    run("review", "reject", "#2")
    history = json.loads(run("review", "history", "-f", "json").stdout)
    assert [(each["id"], bool(each["undone_at"])) for each in history] == [
        (4, False),
        (3, False),
        (2, True),
        (1, False),
    ]
    assert history[-1]["who"] == "desk"


def test_a_users_own_ontology_is_remembered(tmp_path, monkeypatch):
    Path("shop.ttl").write_text("<#title> a <http://www.w3.org/2002/07/owl#DatatypeProperty> .")
    run("annotate", "a.html", "--ontology", "shop.ttl")
    monkeypatch.chdir("ws")
    run("review", "accept", "Shelf mark", "--new", "shelf", "--workspace", ".")
    monkeypatch.chdir(tmp_path)
    assert '"concept":"shelf"' in run("annotate", "a.html", "--ontology", "shop.ttl", "-f", "jsonl").stdout


def sheet(answers):
    run("review", "list", "-o", "queue.csv")
    rows = list(csv.reader(io.StringIO(Path("queue.csv").read_text("utf-8-sig"))))
    for row in rows[1:]:
        row[1:4] = answers.get(row[0], ["", "", ""])
    return rows


def save(rows, encoding="utf-8-sig", delimiter=",", head=""):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([*rows, [""] * len(rows[0])])
    Path("queue.csv").write_bytes((head + text.getvalue()).encode(encoding, "replace"))


@pytest.mark.parametrize(
    "how",
    [
        ("utf-8-sig", ","),
        ("cp1252", ";"),
        ("gbk", ","),
        ("utf-16", "\t"),
        ("utf-8", ";", "sep=;\r\n"),
        ("utf-8", ",", "Open decisions,,\r\n,,\r\n"),
    ],
    ids=str,
)
def test_a_sheet_comes_back_as_a_spreadsheet_saves_it(how, queued):
    Path("b.html").write_text(CHINESE, "utf-8")
    run("annotate", "b.html", "--ontology", "book")
    answers = {"Penned by": ["Yes ", "", ""], "Shelf mark": ["NEW", "shelf", "Text"], "架位号": ["", "shelf", ""]}
    rows = sheet(answers)
    assert not any(cell.startswith("=") for row in rows for cell in row)
    save([rows[0], *reversed(rows[1:])], *how)
    assert "3 decisions recorded" in run("review", "import", "queue.csv").stderr
    assert "0 decisions recorded; 3 already in force" in run("review", "import", "queue.csv").stderr
    with Workspace("ws") as workspace:
        assert annotate(CHINESE, "book", workspace=workspace)[0]["shelf"] == "甲1"
    assert len(labels()) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (["maybe", "", ""], "row 3: the decision 'maybe'"),
        (["new", "x", "colour"], "row 3: the type"),
        (["accept", "nope", ""], "no concept 'nope'"),
    ],
)
def test_one_wrong_row_records_nothing(answer, cause, queued):
    save(sheet({"Penned by": ["yes", "", ""], "Shelf mark": answer}))
    assert cause in run("review", "import", "queue.csv", status=1).stderr
    assert len(labels()) == 2


@pytest.mark.parametrize(
    ("content", "cause"), [(b"PK\3\4...", "save it as CSV"), (b"a,b\n1,2", "no row names"), (b"", "no row names")]
)
def test_what_is_no_sheet(content, cause):
    Path("queue.csv").write_bytes(content)
    assert cause in run("review", "import", "queue.csv", status=1).stderr


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "newer annotator"),
        ("CREATE TABLE own (x)", "another program's"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_left_alone(statement, cause):
    Path("ws").mkdir()
    file = Path("ws/workspace.sqlite")
    if statement:
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(statement)
    else:
        file.write_bytes(b"notes " * 100)
    before = file.read_bytes()
    assert cause in run("annotate", "a.html", status=1).stderr
    assert file.read_bytes() == before


def test_a_workspace_of_format_1_opens_whole():
    Path("ws").mkdir()
    with closing(sqlite3.connect("ws/workspace.sqlite")) as connection:
        connection.executescript((DATA / "workspace-1.sql").read_text("utf-8"))
    assert labels() == ["Shelf mark"]
    with Workspace("ws") as workspace:
        assert annotate(PENNED, "book", workspace=workspace)[0].items[1].method == "label"
        assert (workspace.candidate("Shelf mark").records, workspace.history()[0].who) == (6, "desk")


def many_pages(name, count):
    Path(name).mkdir()
    for number in range(count):
        Path(name, f"{number:03}.html").write_text(
            shop(f"<p>Crate: {name}{number}-{{n}}</p><p>Bin: b{{n}}</p>"), "utf-8"
        )
    return [*COMMAND, "annotate", name, "--ontology", "book", "--workspace", "ws", "-f", "jsonl"]


def test_two_runs_and_an_expert_share_a_workspace():
    runs = [subprocess.Popen(many_pages(name, 60), stdout=subprocess.DEVNULL) for name in "xy"]
    decided = 0
    with Workspace("ws") as workspace:
        while any(each.poll() is None for each in runs):
            decided += len(workspace.decide([Verdict("reject", f"word {decided}", ontology="book")]))
            time.sleep(0.05)
        assert [each.returncode for each in runs] == [0, 0]
        assert [(each.records, each.pages) for each in workspace.candidates()] == [(720, 120)] * 2
        assert len(workspace.history()) == decided


def test_a_killed_run_leaves_whole_pages_and_the_next_one_finishes():
    command = many_pages("x", 150)
    for pages in (5, 40):
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert all(process.stdout.readline() for _ in range(6 * pages))
            process.kill()
        with Workspace("ws") as workspace:
            crate, bin_ = workspace.candidates()
            assert crate.records == bin_.records == 6 * crate.pages >= 6 * pages
    subprocess.run(command, check=True, capture_output=True)
    with Workspace("ws") as workspace:
        assert [each.pages for each in workspace.candidates()] == [150, 150]


def test_a_process_killed_inside_a_batch_leaves_none_of_it(queued):
    script = """
import os
from annotator.review import Verdict, Workspace
def verdicts():
    yield Verdict("reject", "Shelf mark")
    os.kill(os.getpid(), 9)
workspace = Workspace("ws")
workspace.decide([Verdict("reject", "Penned by")])
workspace.decide(verdicts())
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode
    assert labels() == ["Shelf mark"]


def test_a_wrapper_may_name_a_concept_that_was_made_in_the_workspace(queued):
    run("review", "accept", "Shelf mark", "--new", "shelf")
    with Workspace("ws") as workspace:
        save_wrapper(learn_results([annotate(PENNED, "book", workspace=workspace)]), "site.json")
    assert '"concept":"shelf"' in run("annotate", "a.html", "--wrapper", "site.json", "-f", "jsonl").stdout
