import pytest

from annotator.page import parse_html
from annotator.tables import page_tables
from annotator.tables.grid import read_grid
from annotator.tables.model import Fact, Table
from annotator.tables.page_tables import tables_in
from annotator.tables.recognition import is_data_table
from annotator.tables.samples import sample_rows
from annotator.tables.similarity import are_similar

PROSE = "The harbour road was closed for most of the winter, and the ferry ran only on calm days. " * 4
MARKS = {"#": "<th>{}</th>", "@": '<td><a href="/x">{}</a></td>', "*": "<td><b>{}</b></td>"}
PICTURE, FIELD = '<img src="a.png">', '<input name="a">'


def table(*rows, attributes=""):
    """Cells are parted by |. One that starts with # is a <th>, with @ a link, with * bold."""

    def cell(text):
        return MARKS[text[0]].format(text[1:]) if text[:1] in MARKS else f"<td>{text}</td>"

    return (
        f"<table {attributes}>" + "".join(f"<tr>{''.join(map(cell, row.split('|')))}</tr>" for row in rows) + "</table>"
    )


def month():
    days = ["", "", *map(str, range(1, 32)), "", ""]
    return table("#M|#T|#W|#T|#F|#S|#S", *("|".join(days[start : start + 7]) for start in range(0, 35, 7)))


FARES = table("#Route|#Single|#Return", "North pier|4.50|8.00", "Old town|3.20|6.00", "Airport|9.00|16.50")
DATA = {
    "headed": FARES,
    "bare figures": table("Oslo|12|14", "Bergen|9|11"),
    "words alone": table("Tree|Leaf|Fruit", "Oak|lobed|acorn", "Beech|oval|mast", "Ash|pinnate|key"),
    "one row of values": table("Open|High|Low", "10.4|11.2|9.8"),
    "labels with colons": table("Colour:|Green", "Material:|Wool"),
    "bare pairs": table("Colour|Green", "Material|Wool"),
    "one titled pair": table("#Power", "Battery|Alkaline"),
    "one headed pair": table("#Weight|2 kg"),
    "one column of figures": table("#Rainfall", "12", "30", "8"),
    "links under headers": table(
        "#Country|#Capital", "@Peru|@Lima", "@Chad|@N'Djamena", "@Laos|@Vientiane", "@Fiji|@Suva"
    ),
    "linked names with flags": table(
        *(f"@{PICTURE}{name}|{n}|{n * 3}" for n, name in enumerate(["Peru", "Chad", "Laos"]))
    ),
    "tick boxes": table("|#Item|#Price", '<input type="checkbox">|Rope|$4', '<input type="checkbox">|Oar|$19'),
    "long definitions": table("#Term|#Meaning", f"Berth|{PROSE}", f"Quay|{PROSE}"),
    "spacer rows": table("Monday||9:00", "||", "Tuesday||9:30", "||", "Friday||10:00"),
    "wrongly called presentation": table("#Colour|Green", "#Size|Large", attributes='role="presentation"'),
    "a table in one cell": table("#Part|#Size", "Mast|4 m", "Boom|2 m", "Keel|1 m", "Sail|" + table("6 m")),
    "Chinese": table("航班|起飞|到达", "甲101|08:00|10:15", "乙202|09:30|11:45"),
}
LAYOUT = {
    "empty": "<table></table>",
    "one cell": table("Welcome"),
    "one column": table("Welcome", "We sell rope", "Come again"),
    "one row": table("Summary|Details|Notes"),
    "menu": table("@Home|@Shop", "@Help|@About", "@Jobs|@Press"),
    "menu with a title": table("#Sections", "@Home|@Shop", "@Help|@About"),
    "menu with the current page": table("Home|@Shop|@News", "@Help|@About|@Blog", "@Jobs|@Press|@Map"),
    "lists of links under headers": table(
        "#Shop|#Help", "|".join(['<a href="/a">One</a> <a href="/b">Two</a> ' * 3] * 2)
    ),
    "navigation box": table(
        *(f"#{name}|" + '<a href="/a">Somewhere</a> · ' * 6 for name in ("North", "South", "East", "West"))
    ),
    "page numbers": table("Page:|@1|@2|@3|@Next"),
    "bullets": table("•|Fresh bread", "•|Local cheese", "•|Free parking", "•|Open late"),
    "footnotes": table("[1]|Harbour records", "[2]|Parish register", "[3]|Ferry log", "[4]|Tide book"),
    "form": table(f"Name:|{FIELD}", f"Town:|{FIELD}", f"Phone:|{FIELD}", '|<input type="submit">'),
    "form with headers": table(f"#Name:|{FIELD}", "#Land:|<select><option>Peru</select>"),
    "form with hints": table(f"Name:|{FIELD}|required", f"Town:|{FIELD}|required", f"Phone:|{FIELD}|optional"),
    "page frame": table(f"{PICTURE}|Harbour News", f"@Home|<p>{PROSE}</p>", "@Contact|All rights reserved"),
    "columns of prose": table(f"{PROSE}|{PROSE}", f"{PROSE}|{PROSE}"),
    "gallery": table(*(f"{PICTURE}Photo {n}|{PICTURE}Photo {n + 1}|{PICTURE}Photo {n + 2}" for n in (1, 4, 7))),
    "frame round data": table(f"Fares|{FARES}", f"More fares|{FARES}"),
    "calendar": month(),
    "numbered code": table("<pre>1\n2</pre>|<pre>x = 1\ny = 2</pre>"),
}


def is_recognised(html):
    element = parse_html(html).css_first("table")
    return is_data_table(element, read_grid(element))


@pytest.mark.parametrize("name", DATA)
def test_data_tables_are_recognised(name):
    assert is_recognised(DATA[name])


@pytest.mark.parametrize("name", LAYOUT)
def test_layout_menus_and_forms_are_not(name):
    assert not is_recognised(LAYOUT[name])


@pytest.mark.parametrize(
    ("first", "second", "similar"),
    [
        ("Single room", "Double room", True),
        ("3 March 2021", "September 14, 1999", True),
        ("35,450", "7.5%", True),
        ("Price", "35,450", False),
        ("September 14, 1999", "Harbour", False),
    ],
)
def test_cells_are_similar_by_string_entity_or_number(first, second, similar):
    assert are_similar(first, second) is similar


def test_tables_and_lists_come_in_page_order_and_once():
    pairs = {"Weight": "2 kg", "Height": "40 cm", "Colour": "Green", "Power": "800 W"}
    listed = "".join(f"<dt>{label}</dt><dd>{value}</dd>" for label, value in pairs.items())
    details = table("#Brand:|Tern", "#Model:|K2", "#Volume:|2 l", "#Cord:|1 m")
    page = f"<h1>Kettle</h1>{LAYOUT['menu']}{FARES}<h2>Specifications</h2><dl>{listed}</dl><h2>Details</h2>{details}"
    document = parse_html(page)
    found = tables_in(document)
    assert [(each.index, len(each.facts)) for each in found] == [(1, 6), (None, 4), (2, 4)]
    assert [document.css_first(each.place).tag for each in found] == ["table", "dl", "table"]


def test_the_subject_is_the_caption_or_else_the_page_s():
    captioned = FARES.replace("<tr>", "<caption>Winter fares</caption><tr>", 1)
    found = tables_in(parse_html(f"<h1>Island ferry</h1>{FARES}{captioned}"))
    assert [each.subject for each in found] == ["Island ferry", "Winter fares"]


def test_deep_layout_is_passed_over_without_building_its_grids(monkeypatch):
    read = []
    monkeypatch.setattr(page_tables, "read_grid", lambda element: read.append(element) or read_grid(element))
    document = parse_html("<table><tr><td>Menu</td><td>" * 1500 + FARES)
    [found] = tables_in(document)
    assert (found.index, len(found.facts), len(read)) == (1500, 6, 2)


def test_a_large_table_is_judged_by_a_sample():
    html = table(*("|".join(str(row * column) for column in range(30)) for row in range(300)))
    sample = sample_rows(read_grid(parse_html(html).css_first("table")))
    assert sum(map(len, sample)) < 150
    assert is_recognised(html)


def joined_with(monkeypatch, html, *facts):
    block = Table("specification", 0, "body>table:nth-child(1)", "Ferry", facts)
    monkeypatch.setattr(page_tables, "specification_blocks", lambda document, ontology: [block])
    [found] = tables_in(parse_html(html))
    return found


def test_a_block_that_is_a_fragment_loses_none_of_its_table(monkeypatch):
    found = joined_with(monkeypatch, FARES, Fact(("North pier",), "4.50", ""))
    assert (found.kind, len(found.facts)) == ("table", 6)


def test_a_comparison_whose_values_are_headers_gives_way(monkeypatch):
    misread = [Fact(("4.50",), name, "", "Route") for name in ("North pier", "Old town", "Airport")]
    assert joined_with(monkeypatch, FARES, *misread).kind == "table"


def test_a_block_gains_the_headers_of_its_table(monkeypatch):
    html = table("#Route|#Single", "Airport|9.00")
    found = joined_with(monkeypatch, html, Fact(("Single",), "9.00", ""))
    assert (found.kind, found.facts[0].path) == ("specification", ("Airport", "Single"))
