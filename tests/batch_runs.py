"""Pages, archives and runs for the tests of batches and clusters."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time

from annotator.cli.batch import Outcome

COMMAND = [sys.executable, "-m", "annotator", "annotate"]
BOOKS = [("The Salt Road", "Ines Harlow"), ("Café Orchard", "Tom Okafor"), ("Low Tide", "Jon Bell")]


def page(number=0):
    rows = "".join(
        f'<li><h2><a href="/b/{number}-{row}">{title}</a></h2><p>Author: {author}</p><p>Price: ${row}.50</p>'
        f"<p>Crate: K{number}{row}</p></li>"
        for row, (title, author) in enumerate(BOOKS, 1)
    )
    return f"<h1>3 results</h1><ul>{rows}</ul>"


def record(block, address="https://books.example/", kind="response", fields=""):
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {address}\r\n{fields}Content-Length: {len(block)}"
    return head.encode() + b"\r\n\r\n" + block + b"\r\n\r\n"


def response(body, headers="Content-Type: text/html", status="200 OK", **others):
    return record(f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body, **others)


def write_archive(path, count):
    records = (response(page(each).encode(), address=f"https://books.example/{each}") for each in range(count))
    path.write_bytes(b"".join(map(gzip.compress, records)))


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def start(*arguments, after):
    """A run, once it has spoken of so many pages. It cannot get far ahead, because nobody reads its messages."""
    process = subprocess.Popen(
        [*COMMAND, *arguments], stderr=subprocess.PIPE, text=True, process_group=0, pipesize=4096
    )
    for _ in range(after):
        assert "chose the" in process.stderr.readline()
    return process


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def name_or_die(source):
    if source.read() == b"poison":
        os.kill(os.getpid(), signal.SIGKILL)
    return Outcome(source.name)
