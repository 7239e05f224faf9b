"""Rate and memory of whole batch runs, on a generated archive of small pages.

python benchmarks/batch.py --pages 4000 --jobs 1 2 --rounds 3
python benchmarks/batch.py --pages 100000 --jobs 2
python benchmarks/batch.py --formats result_pages/
"""

import argparse
import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

import annotator
from annotator.export.formats import FORMATS, encoder
from annotator.sources import find_sources

WORDS = "Salt Road Glass Orchard Tide Winter Harbour Lantern River Garden Silent Paper Iron Meadow North Ember".split()
GIVEN, FAMILY = "Ines Tom Mara Jon Anna Peter Lucy Omar".split(), "Harlow Okafor Lind Bell Novak Reyes Shaw".split()


def page(number: int, records: int) -> bytes:
    chance = random.Random(number)
    rows = "".join(
        f'<li><h2><a href="/b/{number}-{row}">The {" ".join(chance.sample(WORDS, 3))}</a></h2>'
        f"<p>Author: {chance.choice(GIVEN)} {chance.choice(FAMILY)}</p>"
        f"<p>Price: ${chance.uniform(3, 90):.2f}</p></li>"
        for row in range(records)
    )
    return f"<!doctype html><title>Search</title><h1>{records} results</h1><ul>{rows}</ul>".encode()


def write_archive(path: Path, bodies) -> None:
    with path.open("wb") as file:
        for number, body in enumerate(bodies):
            block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + body
            head = (
                f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://books.example/search?page={number}\r\n"
                f"Content-Length: {len(block)}\r\n\r\n"
            )
            file.write(gzip.compress(head.encode() + block + b"\r\n\r\n", 6))


def measure(archive: Path, pages: int, arguments: list[str]) -> float:
    """One run as a process, whose family's memory and CPU time are sampled four times a second."""
    output = archive.with_name("records")
    command = [sys.executable, "-m", "annotator", "annotate", str(archive), "-o", str(output), *arguments]
    load, start = os.getloadavg()[0], time.perf_counter()
    run = psutil.Popen(command, stderr=subprocess.DEVNULL)
    memory, cpu, together = Counter(), Counter(), 0
    while run.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [run, *run.children(recursive=True)]
            now = Counter({each.pid: each.memory_info().rss / 2**20 for each in family})
            cpu |= Counter({each.pid: sum(each.cpu_times()[:2]) for each in family})
            memory, together = memory | now, max(together, now.total())
        with suppress(psutil.TimeoutExpired):
            run.wait(0.25)
    seconds = time.perf_counter() - start
    if run.returncode:
        sys.exit(f"failed: {' '.join(command)}")
    print(
        f"{' '.join(arguments)}: {seconds:.1f} s, {pages / seconds:.0f} pages/s, load before {load:.2f}; "
        f"CPU ms a page: parent {cpu[run.pid] / pages * 1000:.2f}, all {cpu.total() / pages * 1000:.2f}; "
        f"peak MiB: parent {memory[run.pid]:.0f}, all {together:.0f}; output {output.stat().st_size / 2**20:.0f} MiB",
        flush=True,
    )
    return seconds


def compare_formats(folder: str, ontology: str | None, rounds: int) -> None:
    """CPU time from bytes to each format, against JSON lines."""
    pages = [source.read() for source in find_sources([folder])]
    best: dict[tuple[str, int], float] = {}

    def timed(key, function, *arguments):
        start = time.process_time()
        answer = function(*arguments)
        best[key] = min(best.get(key, 1e9), time.process_time() - start)
        return answer

    for _ in range(rounds):
        for number, data in enumerate(pages):
            result = timed(("annotate", number), annotator.annotate, data, ontology)
            for name in FORMATS:
                timed((name, number), encoder(name), result)
    total = {name: sum(best[name, number] for number in range(len(pages))) for name in ("annotate", *FORMATS)}
    for name in FORMATS:
        whole = total["annotate"] + total[name]
        print(f"{name:9} {whole / len(pages) * 1000:6.2f} ms a page {whole / (total['annotate'] + total['jsonl']):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pages", type=int, default=4000)
    parser.add_argument("--records", type=int, default=4, help="on each generated page")
    parser.add_argument("--folder", help="fill the archive with these pages, over and over")
    parser.add_argument("--jobs", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--format", default="jsonl")
    parser.add_argument("--ontology", default="book", help='"" for the best fit')
    parser.add_argument("--formats", metavar="FOLDER", help="compare the output formats on these pages instead")
    options = parser.parse_args()
    if options.formats:
        compare_formats(options.formats, options.ontology or None, max(options.rounds, 3))
        return
    real = [source.read() for source in find_sources([options.folder])] if options.folder else []
    numbers = range(options.pages)
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "pages.warc.gz")
        write_archive(archive, (real[each % len(real)] if real else page(each, options.records) for each in numbers))
        shared = ["--format", options.format, *(["--ontology", options.ontology] if options.ontology else [])]
        times = [
            [measure(archive, options.pages, [*shared, "--jobs", str(jobs)]) for jobs in options.jobs]
            for _ in range(options.rounds)
        ]
    best = [min(each) for each in zip(*times, strict=True)]
    for jobs, seconds in zip(options.jobs[1:], best[1:], strict=True):
        print(f"--jobs {jobs} is {best[0] / seconds:.2f} times as fast as --jobs {options.jobs[0]}")


if __name__ == "__main__":
    main()
