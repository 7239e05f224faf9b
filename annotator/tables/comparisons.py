"""Tables that set several things side by side, so that each column has a subject of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.tables import block_words as words
from annotator.tables.block_weights import Spotter
from annotator.tables.boxes import FIGURE, sample_rows
from annotator.tables.grid import Cell, Grid, read_grid
from annotator.tables.model import Fact, Table
from annotator.tables.pairs import COLONS, is_label
from annotator.tables.places import Places

_UNIT = re.compile(r"\d\s*([^\W\d]{1,12}|[\"″°])\W*$")
_TICKS = frozenset("✓✔✗✘×")
_FIGURE, _ANSWER, _WORDS = "0", "?", ""


def comparisons(document: LexborHTMLParser, spots: Spotter) -> list[Table]:
    tables, places = [], Places()
    titles = cache(lambda: [node.text() for node in document.css("title, h1")[:3]])
    for index, element in enumerate(document.css("table")):
        rows = [row for row in sample_rows(element) if len(row) > 2]
        if len(rows) < 2 or _agreement(rows) < 0.5:
            continue
        if len(kinds := {_kind(row[1:]) for row in rows}) < 2 and _ANSWER not in kinds:
            continue
        grid = read_grid(element)
        if (start := _first_body_row(grid)) and _compares(grid, start, _is_announced(titles(), element), spots):
            place = places.of(element)
            facts = _facts(grid, start, place)
            tables.append(Table("specification", index, place, facts[0].subject, tuple(facts)))
    return tables


def _kind_of(text: str) -> str:
    """A value's unit, or else whether it is a figure, a yes or no, or words."""
    if FIGURE.fullmatch(text):
        return _FIGURE
    if words.YES_OR_NO.fullmatch(text.lower()) or text in _TICKS:
        return _ANSWER
    return unit[1].lower() if (unit := _UNIT.search(text[-30:])) else _WORDS


def _kind(values: Sequence[str]) -> str:
    kind, count = Counter(map(_kind_of, values)).most_common(1)[0]
    return kind if count > 1 else _WORDS


def _agreement(rows: Sequence[Sequence[str]]) -> float:
    """The share of rows whose values are of one kind, or nearly."""
    return sum(3 * list(map(_kind_of, row[1:])).count(_kind(row[1:])) > 2 * len(row) - 3 for row in rows) / len(rows)


def _name(cell: Cell | None) -> str:
    """A column's head often holds a price and a button besides the name, or only a picture."""
    if cell is None:
        return ""
    if not cell.text:
        picture = cell.node.css_first("img[alt]")
        return (picture.attrs.get("alt") or "").strip() if picture else ""
    names = (" ".join(node.text().split()) for node in cell.node.css("h2, h3, h4, h5, a"))
    return next((name for name in names if len(name) > 3 and cell.text.startswith(name)), cell.text)


def _first_body_row(grid: Grid) -> int:
    """The row after the one that names the subjects, or 0 if none does."""
    for at, row in enumerate(grid.rows[:3]):
        names = [_name(cell) for cell in row[1:]]
        if len(set(names)) == len(names) > 1 and all(names):
            if any(FIGURE.fullmatch(name) or words.NO_SUBJECT.search(name.lower()) for name in names):
                return 0
            if any(cell and cell.text for cell in row[1:]) or at + 1 >= grid.head_rows:
                return at + 1
        elif len(set(row[1:])) > 1 and any(cell and cell.width > 1 for cell in row[1:]):
            return 0  # headers in tiers belong on the path
    return 0


def _is_announced(titles: list[str], table: LexborNode) -> bool:
    texts = [*titles, *(node.text() for node in table.css("caption"))]
    for node in (table, table.parent or table):
        texts += [node.attrs.get("class") or "", node.id or ""]
        before = node.prev
        while before is not None and not before.is_element_node:
            before = before.prev
        texts.append(before.text()[:80] if before else "")
    return bool(words.COMPARISON.search(" ".join(texts).lower()))


def _compares(grid: Grid, start: int, announced: bool, spots: Spotter) -> bool:
    """Its rows each have their own unit, where those of a list or of statistics repeat one another's."""
    rows = [[cell.text for cell in row if cell and cell.text] for row in grid.rows[start:] if len(set(row)) > 2]
    rows = [row for row in rows if len(row) > 2]
    if len(rows) < 3 or _agreement(rows) < 0.6 or sum(is_label(row[0]) for row in rows) < 0.9 * len(rows):
        return False
    if len({row[0] for row in rows}) < 0.8 * len(rows) or any(row[0] and row[0].height > 1 for row in grid.rows):
        return False
    kinds = [_kind(row[1:]) for row in rows]
    if announced or sum(spots(row[0]) for row in rows) >= 0.3 * len(rows):
        return len(set(kinds)) > 1 and kinds.count(_FIGURE) < 0.8 * len(rows)
    return len(set(kinds) - {_FIGURE, _WORDS}) > 1 and kinds.count(_FIGURE) < 0.5 * len(rows)


def _facts(grid: Grid, start: int, place: str) -> list[Fact]:
    """Subject by subject. The path ends in the label, as in any block. A value that spans columns is true of each."""
    facts = []
    for column in range(1, grid.width):
        subject = _name(grid.rows[start - 1][column])
        section: tuple[str, ...] = ()
        for row in grid.rows[start:]:
            label, cell = row[0], row[column]
            if label is None or not (name := label.text.rstrip(COLONS + " ")):
                continue
            if cell is label or (label.is_th and not any(map(_name, row[1:]))):
                section = (name,)
            elif cell and (value := cell.text or _name(cell)):
                facts.append(Fact((subject, *section, name), value, place + cell.steps, subject))
    return facts
