"""A real scheduler and its workers, on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from batch_runs import name_or_die, page, run, start, wait_until, write_archive
from distributed import Client

from annotator.cli.batch import Batch, outputs
from annotator.review import Verdict, Workspace
from annotator.sources import Source

TESTS = Path(__file__).resolve().parent
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def cluster_in(folder, *worker_options):
    """Its processes work in a folder of their own, where the client's relative paths lead nowhere."""
    folder.mkdir()
    environment = os.environ | {"PYTHONPATH": str(TESTS), "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    processes = []

    def launch(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", "scheduler.json"]
        processes.append(subprocess.Popen(command, cwd=folder, env=environment, process_group=0))

    try:
        launch("scheduler", "--port", "0")
        for _ in range(2):
            launch("worker", "--nthreads", "1", "--local-directory", ".", *worker_options)
        file = folder / "scheduler.json"
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, *processes
    finally:
        for process in processes:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "5s")  # how long a lost scheduler is waited for
    return tmp_path


def test_a_cluster_gives_the_same_bytes_though_a_worker_and_then_the_scheduler_are_killed(folder):
    write_archive(folder / "long.warc.gz", 900)
    (folder / "shop.html").write_text(page(), "utf-8")
    shutil.copy(TESTS.parent / "ontologies" / "book.ttl", "mine.ttl")
    assert run("long.warc.gz", "-o", "plain.ttl").returncode == 0
    with cluster_in(folder / "elsewhere", "--no-nanny") as (address, scheduler, worker, _):
        process = start("long.warc.gz", "-o", "out.ttl", "--workspace", "ws", "--cluster", address, after=100)
        worker.kill()
        assert "2,700 records from 900 pages; 1 candidate waiting" in process.communicate(timeout=120)[1]
        assert (folder / "out.ttl").read_bytes() == (folder / "plain.ttl").read_bytes()

        with Workspace("ws") as workspace:
            assert workspace.candidate("Crate").records == 2700
            workspace.decide([Verdict("concept", "Crate", "crate")], "tester")
        arguments = ["shop.html", "--ontology", "mine.ttl", "--workspace", "ws", "-f", "csv"]
        done = run(*arguments, "--cluster", address)
        assert (",crate," in done.stdout, ",mine," in done.stdout, done.stdout) == (True, True, run(*arguments).stdout)

        process = start("long.warc.gz", "-o", "second.ttl", "--cluster", address, after=20)
        scheduler.kill()
        assert f"Error: lost the scheduler at {address}" in process.communicate(timeout=120)[1]
    assert "Resuming after" in run("long.warc.gz", "-o", "second.ttl", "--resume").stderr
    assert (folder / "second.ttl").read_bytes() == (folder / "plain.ttl").read_bytes()


def test_a_page_that_kills_every_worker_costs_only_itself(folder, capsys):
    sources = [Source(str(each), content=b"poison" if each == 30 else b"") for each in range(40)]
    with cluster_in(folder / "elsewhere") as (address, *_):
        batch = Batch(lambda: sources, cluster=address)
        with batch.running(name_or_die) as outcomes:
            assert list(outputs(outcomes)) == [str(each) for each in range(40) if each != 30]
    assert "Error: 30: every worker that was given this page died" in capsys.readouterr().err


def test_a_missing_extra_is_named(folder):
    (folder / "distributed.py").write_text("raise ImportError")
    done = run("--cluster", "tcp://127.0.0.1:1", input=page())
    assert (done.returncode, "pip install 'deepweb-annotator[cluster]'" in done.stderr) == (1, True)
