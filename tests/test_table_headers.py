import re
import tomllib
import tracemalloc
from pathlib import Path

import pytest

from annotator.errors import PageError
from annotator.page import parse_html
from annotator.tables.grid import read_grid
from annotator.tables.headers import facts_of
from annotator.tables.page_tables import tables_in

DATA = Path(__file__).parent / "data"
CASES = tomllib.loads((DATA / "table_headers.toml").read_text("utf-8"))
TOUR = [
    "Tour Code = DP9LAX01AB",
    "Valid = 1999.04.01-2000.03.31",
    "Adult / PRICE / Single Room / Economic Class = 35,450",
    "Adult / PRICE / Single Room / Extension = 2,510",
    "Adult / PRICE / Double Room / Economic Class = 32,500",
    "Adult / PRICE / Double Room / Extension = 1,430",
    "Adult / PRICE / Extra Bed / Economic Class = 30,550",
    "Adult / PRICE / Extra Bed / Extension = 720",
    "Child / PRICE / Occupation / Economic Class = 25,800",
    "Child / PRICE / Occupation / Extension = 1,430",
    "Child / PRICE / Extra Bed / Economic Class = 23,850",
    "Child / PRICE / Extra Bed / Extension = 720",
    "Child / PRICE / No Occupation / Economic Class = 22,900",
    "Child / PRICE / No Occupation / Extension = 360",
]


def grid_of(rows):
    return read_grid(parse_html(f"<table>{rows}</table>").css_first("table"))


def written(facts):
    return [f"{' / '.join(fact.path)} = {fact.value}" for fact in facts]


def texts(grid):
    return [[cell and cell.text for cell in row] for row in grid.rows]


def test_the_tour_table_gives_its_fourteen_pairs():
    [table] = tables_in(parse_html((DATA / "tour.html").read_text("utf-8")))
    assert written(table.facts) == TOUR


@pytest.mark.parametrize("name", CASES)
def test_paths(name):
    assert written(facts_of(grid_of(CASES[name]["rows"]), "table")) == CASES[name]["facts"]


@pytest.mark.parametrize(
    "name", [name for name, case in CASES.items() if "<th" in case["rows"] and "needs_th" not in case]
)
def test_paths_are_the_same_without_th(name):
    rows = re.sub(r"<th\b", "<td", CASES[name]["rows"])
    assert written(facts_of(grid_of(rows), "table")) == CASES[name]["facts"]


def test_each_place_selects_its_value():
    document = parse_html(
        "<table><caption>Stock</caption><!-- a --><tfoot><tr><th>All<td>9</tfoot>"
        "<tr><td><th>Count</tr><script></script><tr><th>Pears</th><!-- b --><script></script><td>4</table>"
    )
    facts = facts_of(read_grid(document.css_first("table")), "body>table")
    assert [document.css_first(fact.place).text() for fact in facts] == [fact.value for fact in facts] == ["4", "9"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("one<br>two", "one two"),
        ("<b>S</b>ingle\n&nbsp;room", "Single room"),
        ("价<br>格", "价格"),
        ("S M L", "S M L"),
        ("1<br>2<br>3", "1 2 3"),
        ("<span style='display: none'>0042</span>42<script>x()</script>", "42"),
        ("<!-- nothing -->", ""),
    ],
)
def test_a_cells_text_is_what_a_reader_sees(markup, text):
    assert texts(grid_of(f"<tr><td>{markup}")) == [[text]]


@pytest.mark.parametrize(
    ("span", "width"), [("2", 2), (" 2px", 2), ("0", 1), ("-2", 1), ("", 1), ("9" * 5000, 1000)], ids=range(6)
)
def test_a_colspan_is_read_as_a_browser_reads_it(span, width):
    assert grid_of(f"<tr><td colspan='{span}'>a<tr>{'<td>' * 1200}").cells[0].width == width


@pytest.mark.parametrize("span", ["0", "4000000000"])
def test_a_rowspan_ends_with_its_group_of_rows(span):
    grid = grid_of(f"<tr><td rowspan={span}>a<td>b<tr><td>c<tbody><tr><td>d")
    assert texts(grid) == [["a", "b"], ["a", "c"], ["d", None]]


@pytest.mark.parametrize("rows", [3, 200, 3000])
def test_huge_spans_take_little_memory(rows):
    markup = "".join(f"<tr><td colspan=999999999 rowspan=999999999>Row {row}<td>{row}.5" for row in range(rows))
    tracemalloc.start()
    try:
        facts = facts_of(grid_of(markup), "table")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30_000_000
    assert facts[-1].value == f"{rows - 1}.5"


def test_a_table_that_is_nearly_all_gaps_is_refused_with_the_reason():
    with pytest.raises(PageError, match="nearly all gaps"):
        grid_of("<tr>" + "<td>a" * 3000 + "<tr><td>b" * 3000)


@pytest.mark.parametrize("rows", ["", "<tr>", "<tr><td><td>", "<caption>Nothing</caption>"])
def test_an_empty_table_has_no_facts(rows):
    assert facts_of(grid_of(rows), "table") == []
