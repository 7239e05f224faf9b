"""A bounded sample of a table's cells, with what each one holds besides text."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from annotator.tables.grid import Cell, Grid

_Item = TypeVar("_Item")
_ROWS, _COLUMNS, _MOST_ROWS = 14, 8, 200
_BLOCK_TAGS = frozenset("p ul ol dl h1 h2 h3 h4 h5 h6 hr form blockquote iframe table".split())
_BOLD_TAGS = frozenset(("b", "strong"))
_BULLETS = frozenset("·•∙●○■□▪▫◆◇►▶▸»›>|:=*")
_NO_FIELDS = frozenset(("hidden", "submit", "button", "image", "reset"))


class Content(Struct, frozen=True, gc=False):
    """What a reader sees in one cell."""

    text: str  # empty for a mere bullet or separator
    column: int
    is_th: bool
    is_bold: bool = False
    is_link: bool = False  # most of its text is
    links: int = 0
    has_field: bool = False
    has_image: bool = False
    has_table: bool = False
    blocks: int = 0


def sample_rows(grid: Grid) -> list[list[Content]]:
    """The first rows and some from the rest, each cell once. Spacer rows and columns take no part."""
    rows: dict[int, list[Cell]] = {}
    wanted = _spread(range(len(grid.rows)), _MOST_ROWS)  # enough to hold a sample that is not empty
    for index in wanted:
        rows[index] = list(dict.fromkeys([cell for cell in grid.rows[index] if cell and cell.row == index]))
    filled = [row for row in rows.values() if any(cell.text for cell in row)]
    return [[_content(cell) for cell in _leading(row)] for row in _spread(filled, _ROWS)]


def _spread(items: Sequence[_Item], count: int) -> Sequence[_Item]:
    if len(items) <= count:
        return items
    head = count // 2
    return [*items[:head], *(items[head + step * (len(items) - head) // head] for step in range(head))]


def _leading(row: list[Cell]) -> list[Cell]:
    return row if len(row) <= _COLUMNS else [cell for cell in row if cell.text][:_COLUMNS]


def _content(cell: Cell) -> Content:
    links = linked = bold = blocks = 0
    has_field = has_image = has_table = False
    for node in cell.node.traverse():
        tag = node.tag
        if tag == "a" and "href" in node.attributes:
            links += 1
            linked += _length(node.text())
        elif tag in _BOLD_TAGS:
            bold = bold or _length(node.text())
        elif tag == "img":
            has_image = True
        elif tag in ("input", "select", "textarea"):
            has_field |= (node.attributes.get("type") or "").lower() not in _NO_FIELDS
        elif tag in _BLOCK_TAGS:
            blocks += 1
            has_table |= tag == "table"
    text = "" if cell.text in _BULLETS else cell.text
    most = 0.6 * _length(text)
    return Content(
        text, cell.column, cell.is_th, bold > most, linked > most, links, has_field, has_image, has_table, blocks
    )


def _length(text: str) -> int:
    return len("".join(text.split()))
