"""Tables: the three scores on the labelled pages, and CPU time from markup to facts beside pandas.read_html.

Run `python -m benchmarks.tables` from the project's root, with the `dev` extra installed. Add `speed` for that alone.
"""

import json
import sys
import zlib
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

import msgspec
import pandas

from annotator import read_tables
from annotator.memory import collector_paused
from annotator.page import parse_html, to_html
from annotator.tables.model import Table
from annotator.tables.page_tables import tables_in
from benchmarks.speed import cpu_time
from fitting.corpus import SHARED, scorer

MEASURES = {"recognition": ("tables", "f1"), "headers": ("facts", "f1"), "specs": ("facts", "site_f1")}
SIZES = ((5, 4), (30, 6), (1_000, 10), (10_000, 10))  # rows and columns


@collector_paused()  # as in read_tables
def ours(html: str) -> list[Table]:
    return tables_in(parse_html(html))


def ours_named(html: str) -> object:
    return read_tables(html)


def peer(html: str) -> object:
    return pandas.read_html(StringIO(html), flavor="lxml")


def is_set_aside(page: Path) -> bool:
    """A third of the pages, at which nobody looked while the rules were written."""
    return zlib.crc32(page.stem.encode()) % 3 == 0


def judged(task: str, page: Path) -> Any:
    gold = json.loads(page.with_suffix(".gold.json").read_text("utf-8"))
    return scorer().TASKS[task][2](gold, msgspec.to_builtins(ours(to_html(page))))


def print_scores() -> None:
    print(f"{'':22}{'studied':>14}{'set aside':>14}{'all':>14}")
    for task, (measure, figure) in MEASURES.items():
        sheets = {page: judged(task, page) for page in sorted((SHARED / "corpus/tables" / task).glob("*.html"))}
        columns = []
        for sides in ((False,), (True,), (False, True)):
            sites = {page.stem: {page.name: sheet} for page, sheet in sheets.items() if is_set_aside(page) in sides}
            columns.append(f"{scorer().figures(sites)[measure][figure]:.3f} ({len(sites)})".rjust(14))
        print(f"{task + ' ' + figure:22}", *columns, sep="")


def sales_table(rows: int, columns: int) -> str:
    """A page with one table of figures, under two levels of column headers."""
    years = "".join(f"<th>{2000 + column}</th>" for column in range(1, columns))
    head = f'<tr><th rowspan="2">Branch</th><th colspan="{columns - 1}">Sales</th></tr><tr>{years}</tr>'
    body = ""
    for row in range(rows):
        sales = "".join(f"<td>{(row + 3) * 7919 * column % 99991:,}</td>" for column in range(1, columns))
        body += f"<tr><td>Branch {row}</td>{sales}</tr>\n"
    return f"<!DOCTYPE html><title>Sales</title><table><thead>{head}</thead><tbody>{body}</tbody></table>"


def print_race(name: str, pages: list[str], rounds: int) -> None:
    readers = (ours, ours_named, peer)
    totals = [0.0] * len(readers)
    for html in pages:  # in turns, so that noise falls on all alike
        timings = [[cpu_time(partial(read, html)) for read in readers] for _ in range(rounds)]
        for index, each in enumerate(zip(*timings, strict=True)):
            totals[index] += min(each) * 1000 / len(pages)
    facts, named, other = totals
    print(f"{name:22}{facts:14.2f}{named:14.2f}{other:14.2f}{other / facts:14.1f}{other / named:14.1f}")


def print_speeds() -> None:
    print(
        f"{'ms a page':22}", *(f"{each:>14}" for each in ("facts", "typed", "pandas", "times", "typed, times")), sep=""
    )
    for rows, columns in SIZES:
        html = sales_table(rows, columns)
        if len(ours(html)[0].facts) != rows * (columns - 1):
            sys.exit(f"the table of {rows} rows was misread")
        print_race(f"{rows:,} by {columns}", [html], rounds=3 if rows > 100 else 30)
    for task in ("headers", "recognition"):
        if pages := sorted((SHARED / "corpus/tables" / task).glob("*.html")):
            print_race(f"{task} pages", list(map(to_html, pages)), rounds=2)


if __name__ == "__main__":
    print_speeds()
    if sys.argv[1:] != ["speed"]:
        print_scores()
