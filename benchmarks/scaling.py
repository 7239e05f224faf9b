"""What start-up, very long pages, choosing the ontology and RDF output cost."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from multiprocessing import get_context
from statistics import median

from annotator import annotate, load_ontology
from annotator.export import write
from benchmarks.speed import SAMPLE_PAGE, cpu_time, folder_ontology, parse_time, read_pages, to_json_lines, warm_up

WORDS = "river stone night garden house winter light paper glass north shadow king".split()
AUTHORS = ("Anna Smith", "John Miller", "Paul Jones")
CARD = "<h3>{}</h3><p>{}</p><span class=price>{}</span>"
# The markup around a group of records, that of one record, and the records in a group (None for all).
LAYOUTS = {
    "list": ("<ul>{}</ul>", f"<li>{CARD}</li>", None),
    "table": ("<table><tr><th>Title<th>Author<th>Price{}</table>", "<tr><td>{}<td>{}<td>{}", None),
    "grid": ("<div class=row>{}</div>", f"<div class=card>{CARD}</div>", 4),
    "sections": ("<section><h2>More books</h2><ul>{}</ul></section>", f"<li>{CARD}</li>", 10),
    "definitions": ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd><dd>{}</dd>", None),
    "lines": ("{}", "{}<br>{}<br><b>{}</b><hr>", None),
}


def in_fresh_process(job: Callable, *arguments: object):
    """So that no measurement finds our caches filled by an earlier one."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def start_up(runs: int) -> None:
    commands = {
        "import rdflib, bs4": ["-c", "import rdflib, bs4"],
        "annotate": ["-m", "annotator", "annotate", SAMPLE_PAGE],
        "annotate --ontology book": ["-m", "annotator", "annotate", SAMPLE_PAGE, "--ontology", "book"],
    }
    times: dict[str, list[float]] = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        for _ in range(runs + 1):  # the first round compiles
            for name, command in commands.items():
                start = time.perf_counter()
                subprocess.run([sys.executable, *command], env=environment, capture_output=True, check=True)
                times[name].append(time.perf_counter() - start)
    best = {name: min(each[1:]) for name, each in times.items()}
    print(f"One sample page as a whole process (wall time, best of {runs})")
    for name, seconds in best.items():
        print(f"  {name:26} {seconds * 1000:6.0f} ms  x{seconds / best['import rdflib, bs4']:.2f}")


def long_page(layout: str, count: int) -> bytes:
    group, record, size = LAYOUTS[layout]
    chance, size = random.Random(0), size or count
    records = [
        record.format(
            f'<a href="/b/{n}">{" ".join(chance.choices(WORDS, k=3)).title()} {n}</a>',
            f"by {AUTHORS[n % 3]}",
            f"${n % 90 + 5}.{n % 100:02}",
        )
        for n in range(count)
    ]
    groups = (group.format("".join(records[start : start + size])) for start in range(0, count, size))
    return f"<title>Books</title>{''.join(groups)}".encode()


def time_long_page(layout: str, count: int) -> tuple[float, int]:
    data, book, lines = long_page(layout, count), load_ontology("book"), []
    warm_up({book})
    return cpu_time(lambda: lines.append(to_json_lines(data, book))), lines[0].count("\n")


def long_pages(runs: int) -> None:
    print(f"A page of 20,000 records against one of 2,000 (CPU time, best of {runs})")
    for layout in LAYOUTS:
        rounds = [[in_fresh_process(time_long_page, layout, count) for count in (2_000, 20_000)] for _ in range(runs)]
        (short, few), (long, many) = map(min, zip(*rounds, strict=True))
        print(f"  {layout:12} {short:5.2f} s {long:6.2f} s  x{long / short:<5.1f} found {few:,} and {many:,}")


def parses_for(folder: str, detect: bool, format: str) -> float:
    pages = read_pages(folder, lambda path: None if detect else folder_ontology(path))

    def convert(data: bytes, ontology) -> None:
        write([annotate(data, ontology)], BytesIO(), format)

    convert(SAMPLE_PAGE.read_bytes(), load_ontology("book"))  # imports the writer
    times = [(parse_time(page), cpu_time(partial(convert, page.data, page.ontology))) for page in pages]
    parse, ours = map(sum, zip(*times, strict=True))
    return ours / parse


def additions(folder: str, runs: int) -> None:
    ways = {"JSON lines": (False, "jsonl"), "choosing the ontology": (True, "jsonl"), "Turtle": (False, "turtle")}
    rounds = [[in_fresh_process(parses_for, folder, *way) for way in ways.values()] for _ in range(runs)]
    parses = list(map(median, zip(*rounds, strict=True)))
    print(f"Over {folder} (CPU time in bare lxml parses, median of {runs})")
    for name, each in zip(ways, parses, strict=True):
        print(f"  {name:22} {each:5.1f}  {each / parses[0] - 1:+.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="pages in folders named for their built-in ontologies")
    parser.add_argument("--only", choices=["start-up", "long-pages", "additions"])
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="repeat N times; start-up, 3 N times")
    options = parser.parse_args()
    if options.only in (None, "start-up"):
        start_up(3 * options.runs)
    if options.only in (None, "long-pages"):
        long_pages(options.runs)
    if options.only in (None, "additions"):
        additions(options.folder, options.runs)


if __name__ == "__main__":
    main()
