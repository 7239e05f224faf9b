"""Archives, worker processes and resuming."""

import gzip
import os
import shutil
import signal
import subprocess
import threading
import zlib
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, islice
from pathlib import Path

import brotli
import psutil
import pytest
from batch_runs import COMMAND, name_or_die, page, parsed, record, response, run, start, wait_until, write_archive
from click.testing import CliRunner

import annotator
from annotator.batches.journal import Journal
from annotator.cli.annotate import annotate
from annotator.cli.batch import Batch, outputs
from annotator.errors import PageError
from annotator.export import FORMATS
from annotator.page import to_html
from annotator.review import Verdict, Workspace
from annotator.sources import MOST_BYTES, Source, find_sources
from annotator.wrappers import save_wrapper

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
SAMPLES = Path(__file__).resolve().parent.parent / "result_pages"
BODY = page().encode()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_archive(tmp_path / "few.warc.gz", 12)
    return tmp_path


def archived(*records, name="a.warc"):
    Path(name).write_bytes(b"".join(records))
    return list(find_sources([name]))


def invoke(*arguments):
    return CliRunner().invoke(annotate, list(map(str, arguments)))


def interrupt(monkeypatch, *arguments, after=5):
    add = Journal.add

    def add_or_stop(journal, entry):
        if len(journal) == after:
            raise KeyboardInterrupt
        add(journal, entry)

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add", add_or_stop)
        assert f"Stopped after {after} pages" in invoke(*arguments).stderr


def chunked(data):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (data[:50], data[50:], b""))


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


# Archives


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("Transfer-Encoding: Chunked", chunked(BODY)),
        ("Content-Encoding: gzip\r\nTransfer-Encoding: chunked", chunked(gzip.compress(BODY))),
        ("Content-Encoding: deflate", zlib.compress(BODY)),
        ("Content-Encoding: deflate", zlib.compress(BODY, wbits=-15)),
        ("Content-Encoding: br", brotli.compress(BODY)),
        ("Content-Encoding: gzip\r\nTransfer-Encoding: chunked", BODY),  # the crawler undid them
    ],
    ids=["chunked", "both", "zlib", "deflate", "brotli", "undone"],
)
def test_codings_are_undone(headers, body):
    [source] = archived(response(body, f"Content-Type: text/html\r\n{headers}"))
    assert source.read() == BODY


@pytest.mark.parametrize(
    ("coding", "pack"),
    [("gzip", gzip.compress), ("deflate", zlib.compress), ("br", partial(brotli.compress, quality=1))],
)
def test_a_body_that_is_too_large_or_cut_short_is_refused(coding, pack):
    headers = f"Content-Type: text/html\r\nContent-Encoding: {coding}"
    large, cut = archived(response(pack(bytes(MOST_BYTES + 1)), headers), response(pack(BODY)[:-20], headers))
    with pytest.raises(PageError, match="larger than 64 MiB"):
        large.read()
    with pytest.raises(PageError, match=f"its {coding} data is"):
        cut.read()


@pytest.mark.parametrize(
    ("charset", "text", "encoding"),
    [
        ('"KOI8-R"', "<meta charset=utf-8>да", "koi8-r"),
        ("iso-8859-1", "€5", "cp1252"),
        ("gb2312", "朱镕基", "gbk"),
        ("iso-8859-1", "é", "utf-8-sig"),
        ("nonsense", "潮汐与灯塔", "utf-8"),
    ],
)
def test_the_servers_charset_is_read_as_a_browser_reads_it(charset, text, encoding):
    [source] = archived(response(text.encode(encoding), f"content-type: TEXT/HTML; charset={charset}"))
    assert to_html(source.markup()) == text


def test_only_html_with_status_200_is_read_each_page_at_its_own_address():
    archived(
        record(b"software: x", kind="warcinfo"),
        record(b"GET / HTTP/1.1\r\n\r\n", kind="request"),
        response(BODY, status="404 Not Found"),
        response(BODY, "Content-Type: image/png"),
        response(BODY, kind="revisit"),
        record(b""),
        response(BODY, address="<https://one.example/s>", fields="WARC-Truncated: length\r\n"),
        response(bytes(range(32)) * 99, address="https://bad.example/"),
        record(BODY, "https://two.example/s", "resource", "Content-Type: text/html\r\n"),
    )
    done = invoke("a.warc", "-f", "jsonl", "--base-url", "https://other.example/")
    assert [(each["source"], each["url"]) for each in parsed(done.stdout)[::3]] == [
        ("https://one.example/s", "https://one.example/b/0-1"),
        ("https://two.example/s", "https://two.example/b/0-1"),
    ]
    assert "https://one.example/s: the crawler kept only the start" in done.stderr
    assert "Error: https://bad.example/ in a.warc: not a web page" in done.stderr


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_archive_cut_anywhere_is_reported_and_keeps_its_whole_records(pack):
    one = pack(response(b"<p>whole</p>"))
    for length in range(1, len(one)):
        *pages, last = archived(one, one, one[:length])
        assert "cut short" in last.problem or "damaged" in last.problem, length
        assert [each.read() for each in pages] in ([b"<p>whole</p>"] * 2, [b"<p>whole</p>"] * 3), length


def test_odd_archives():
    one = response(BODY)
    assert [each.read() for each in archived(gzip.compress(one * 2), name="a.warc.gz")] == [BODY] * 2
    assert "no HTML pages" in archived(response(BODY, status="500 Oops"))[0].problem
    assert "does not begin as a WARC" in archived(BODY)[0].problem
    altered = gzip.compress(one, 0).replace(b"Salt", b"Malt")
    good, bad = archived(gzip.compress(one), altered)
    assert (good.read(), "CRC" in bad.problem) == (BODY, True)
    with pytest.raises(PageError, match="a web archive"):
        archived(one, name="misnamed.gz")[0].read()


@pytest.mark.skipif(not shutil.which("wget") and os.environ.get("CI") != "true", reason="wget is not installed")
def test_an_archive_that_wget_wrote(folder):
    (folder / "shop.html").write_bytes(BODY)
    with ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        subprocess.run(["wget", "-q", "--no-proxy", "-O-", "--warc-file=crawl", f"{site}/shop.html", f"{site}/gone"])
        server.shutdown()
    done = invoke("crawl.warc.gz", "-f", "jsonl")
    assert done.exit_code == 0
    assert [each["url"] for each in parsed(done.stdout)] == [f"{site}/b/0-{row}" for row in (1, 2, 3)]


def test_a_folder_gives_its_gzipped_pages_and_archives(folder):
    (folder / "a.HTML.gz").write_bytes(gzip.compress(BODY))
    (folder / "b.tar.gz").write_bytes(gzip.compress(BODY))
    first, *others = find_sources(["."])
    assert (first.read(), len(others)) == (BODY, 12)


# Processes


@pytest.mark.parametrize("format", FORMATS)
def test_workers_and_resuming_give_the_bytes_of_a_plain_run(format, folder, monkeypatch):
    arguments = ["missing.html", "few.warc.gz", SAMPLES, "--format", format]
    plain = invoke(*arguments)
    interrupt(monkeypatch, *arguments, "-o", "out")
    assert not (folder / "out").exists()
    resumed = invoke(*arguments, "-o", "out", "--resume", "--jobs", 2)
    assert (folder / "out").read_bytes() == plain.stdout_bytes
    assert resumed.stderr.splitlines()[:2] == ["Resuming after 5 pages", plain.stderr.splitlines()[0]]
    assert resumed.stderr.splitlines()[2:] == plain.stderr.splitlines()[5:]
    assert (resumed.exit_code, sorted(os.listdir())) == (1, ["few.warc.gz", "out"])


def test_a_page_that_kills_every_worker_costs_only_itself(capsys):
    sources = [Source(str(each), content=b"poison" if each == 70 else b"") for each in range(100)]
    batch = Batch(lambda: sources, jobs=2)
    with batch.running(name_or_die) as outcomes:
        assert list(outputs(outcomes)) == [str(each) for each in range(100) if each != 70]
    assert batch.failures == 1
    assert "Error: 70: every worker that was given this page died" in capsys.readouterr().err


def test_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    with Batch(lambda: (Source(str(each), content=b"") for each in numbers), jobs=2).running(name_or_die) as outcomes:
        assert len(list(islice(outcomes, 3000))) == 3000
    assert next(numbers) < 3600


def test_runs_that_are_interrupted_and_killed_leave_no_workers_and_lose_nothing(folder):
    write_archive(folder / "long.warc.gz", 1500)
    (folder / "out.ttl").write_text("earlier")
    arguments = ["long.warc.gz", "-o", "out.ttl", "--jobs", "2"]

    process = start(*arguments, after=100)
    assert "another run is writing" in run(*arguments).stderr
    family = psutil.Process(process.pid).children()
    os.killpg(process.pid, signal.SIGINT)
    messages = process.communicate()[1]
    assert ("--resume" in messages, "Traceback" in messages, process.returncode) == (True, False, 1)

    process = start(*arguments, "--resume", after=0)
    assert "Resuming after" in process.stderr.readline()
    assert all("chose" in process.stderr.readline() for _ in range(100))
    family += psutil.Process(process.pid).children()
    process.kill()
    process.communicate()
    assert len(family) >= 4
    wait_until(lambda: all(map(is_gone, family)))
    assert (folder / "out.ttl").read_text() == "earlier"

    process = start(*arguments, "--resume", after=0)
    assert "Resuming after" in process.stderr.readline()
    assert "chose" in process.stderr.readline()
    next(each for each in psutil.Process(process.pid).children() if "spawn_main" in str(each.cmdline())).kill()
    assert "A worker died (status -9)" in process.communicate()[1]
    assert process.returncode == 0
    assert (folder / "out.ttl").read_bytes() == invoke("long.warc.gz", "-f", "turtle").stdout_bytes
    assert sorted(os.listdir()) == ["few.warc.gz", "long.warc.gz", "out.ttl"]


def test_candidates_reach_the_workspace_and_its_decisions_the_workers():
    arguments = ["few.warc.gz", "--workspace", "ws", "--jobs", 2, "-f", "csv"]
    assert "1 candidate waiting" in invoke(*arguments).stderr
    with Workspace("ws") as workspace:
        assert workspace.candidate("Crate").records == 36
        workspace.decide([Verdict("concept", "Crate", "crate")], "tester")
    assert ",crate," in invoke(*arguments).stdout.splitlines()[0]


def test_a_progress_bar_is_for_a_terminal():
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, "few.warc.gz", "-o", "a.nt"], stderr=theirs, env=os.environ | {"TERM": "xterm"}
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
        while data := terminal.read(4096):
            shown += data
    assert (process.wait(), b"100%" in shown, shown.count(b"chose the book")) == (0, True, 12)
    assert "%" not in invoke("few.warc.gz", "-o", "a.nt").stderr


def test_one_page_loads_nothing_of_batches():
    done = run(SAMPLES / "bookshop.html", "-o", "a.jsonl", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "annotator.sources" in loaded
    assert not loaded & {"annotator.batches", "multiprocessing", "sqlite3", "gzip", "warcio", "distributed"}


# Resuming


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        (["--min-size", "9"], "--min-size differs"),
        (["--ontology", "book"], "--ontology differs"),
        (["--format", "json"], "--format differs"),
        (["few.warc.gz"], "number of input files differs"),
        (["-"], "standard input"),
    ],
)
def test_another_run_is_not_resumed_and_the_journal_is_kept(monkeypatch, more, reason):
    arguments = ["few.warc.gz", "-o", "out.csv", "--resume"]
    interrupt(monkeypatch, *arguments)
    refused = invoke(*arguments, *more)
    assert (refused.exit_code, reason in refused.stderr) == (2, True)
    assert "Resuming after 5 pages" in invoke(*arguments).stderr


def test_changed_inputs_are_not_resumed_but_can_be_run_afresh(folder, monkeypatch):
    shutil.copy(SAMPLES.parent / "ontologies" / "book.ttl", "mine.ttl")
    arguments = ["few.warc.gz", "-o", "out.jsonl", "--ontology", "mine.ttl"]
    interrupt(monkeypatch, *arguments)
    write_archive(folder / "few.warc.gz", 7)
    assert "an input file's name, size or time" in run(*arguments, "--resume").stderr
    assert (invoke(*arguments).exit_code, len(parsed((folder / "out.jsonl").read_text()))) == (0, 21)
    assert "needs an output file" in invoke("few.warc.gz", "--resume").stderr


def test_a_resumed_run_keeps_its_reports_and_the_decisions_that_it_began_with(folder, monkeypatch):
    invoke("few.warc.gz", "-o", "plain.jsonl", "--report", "plain")
    arguments = ["few.warc.gz", "-o", "out.jsonl", "--report", "reports", "--workspace", "ws", "--resume"]
    interrupt(monkeypatch, *arguments)
    with Workspace("ws") as workspace:
        workspace.decide([Verdict("concept", "Crate", "crate")], "tester")
    assert invoke(*arguments, "--jobs", 2).exit_code == 0
    assert (folder / "out.jsonl").read_bytes() == (folder / "plain.jsonl").read_bytes()
    plain, resumed = ({each.name: each.read_bytes() for each in Path(name).iterdir()} for name in ("plain", "reports"))
    assert (len(plain), resumed) == (13, plain)


# Wrappers


def test_a_wrapper_is_replayed_by_workers_and_a_changed_page_is_noticed(folder):
    save_wrapper(annotator.learn([page(1), page(2)], "book"), "site.json")
    done = invoke("few.warc.gz", SAMPLES / "bookshop.html", "--wrapper", "site.json", "-f", "jsonl", "--jobs", 2)
    notice, _ = done.stderr.splitlines()
    assert notice.endswith(
        f"bookshop.html: {annotator.annotate(SAMPLES / 'bookshop.html', wrapper='site.json').notice}"
    )
    assert [each["items"][0]["text"] for each in parsed(done.stdout)[:36:3]] == ["The Salt Road"] * 12
    assert "one of the inputs" in invoke("few.warc.gz", "--wrapper", "site.json", "-o", "site.json").stderr
