"""A table's cells, laid out in rows and columns as a browser lays them."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from selectolax.lexbor import LexborNode

from annotator.errors import PageError
from annotator.page.tree import INLINE_TAGS

MAX_COLSPAN, MAX_ROWSPAN = 1000, 65534  # the HTML standard's limits
_SPARE_SLOTS, _SLOTS_A_CELL = 1_000_000, 16  # a grid grows no faster than its markup
_SPAN = re.compile(r"\s*\+?0*([0-9]{1,6})")
_EDGE = "\0"  # of a block; parsed text never holds it
_UNSEEN_TAGS = frozenset("script style template noscript select svg -comment".split())


class Cell(Struct, eq=False, gc=False):
    """A <td> or <th>. Cells compare by identity."""

    text: str  # white space collapsed
    is_th: bool
    node: LexborNode
    row_steps: str  # the selector from the table to its <tr>, and from there to it
    own_step: str
    row: int  # its first slot
    column: int
    height: int = 1
    width: int = 1

    @property
    def steps(self) -> str:
        """What to append to the table's selector to reach it."""
        return self.row_steps + self.own_step


@dataclass(frozen=True, slots=True)
class Grid:
    rows: list[list[Cell | None]]  # all of one length; a spanning cell fills each of its slots, and a gap is None
    cells: list[Cell]  # each once, row by row
    head_rows: int  # how many rows are in <thead>
    caption: str

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0


def read_grid(table: LexborNode) -> Grid:
    lines: list[list[Cell]] = []
    spanning: list[Cell] = []
    head_rows, caption = 0, ""
    # A footer is shown last, wherever it is written.
    for position, group in sorted(enumerate(_elements(table), 1), key=lambda child: child[1].tag == "tfoot"):
        if (tag := group.tag) == "caption":
            caption = text_of(group)
        elif tag in ("thead", "tbody", "tfoot"):
            rows = [(number, row) for number, row in enumerate(_elements(group), 1) if row.tag == "tr"]
            end, steps = len(lines) + len(rows), f">{tag}:nth-child({position})>tr:nth-child("
            if tag == "thead" and not lines:
                head_rows = end
            for number, row in rows:
                lines.append(_cells(row, f"{steps}{number})", len(lines), end, spanning))
    return Grid(_lay_out(lines, spanning), list(chain.from_iterable(lines)), head_rows, caption)


def _cells(row: LexborNode, steps: str, index: int, end: int, spanning: list[Cell]) -> list[Cell]:
    """A row's cells. Those with spans, which stop at the `end` of its group of rows, are also added to `spanning`."""
    cells: list[Cell] = []
    number = 0
    for node in row.iter():
        if (tag := node.tag) != "td" and tag != "th":
            number += node.is_element_node
            continue
        number += 1
        child = node.first_child
        if child is None or child.next is not None or (text := child.text_content) is None:
            text = text_of(node) if child else ""
        elif " " in text or not text.isprintable():
            text = " ".join(text.split())
        cell = Cell(text, tag == "th", node, steps, _step(tag, number), index, len(cells))
        cells.append(cell)
        if attributes := node.attributes:
            cell.width = min(_span(attributes.get("colspan")) or 1, MAX_COLSPAN)
            cell.height = min(_span(attributes.get("rowspan")) or MAX_ROWSPAN, MAX_ROWSPAN, end - index)
            if cell.width > 1 or cell.height > 1:
                spanning.append(cell)
    return cells


@lru_cache(maxsize=1024)
def _step(tag: str, number: int) -> str:
    return f">{tag}:nth-child({number})"


def _lay_out(lines: list[list[Cell]], spanning: list[Cell]) -> list[list[Cell | None]]:
    """The slots that the cells fill. Columns in which no cell begins are left out, as they are on screen."""
    widest = (_SPARE_SLOTS + _SLOTS_A_CELL * sum(map(len, lines))) // max(len(lines), 1)
    if max(map(len, lines), default=0) > widest:
        raise PageError(f"a table of {len(lines):,} rows has a row of over {widest:,} cells, and is nearly all gaps")
    shifted = _rows_touched(spanning)
    starts = _place(lines, shifted, widest)
    if starts is None:  # the spans would spread a few cells over millions of slots
        for line in lines:
            for column, cell in enumerate(line):
                cell.column, cell.width, cell.height = column, 1, 1
        return _lay_out(lines, [])
    rows: list[list[Cell | None]] = [[*line] for line in lines]
    for slots in rows:
        if len(slots) < len(starts):
            slots += [None] * (len(starts) - len(slots))
    for index in shifted:
        rows[index] = [None] * len(starts)
    for index in shifted:
        for cell in lines[index]:
            first, end = bisect_left(starts, cell.column), bisect_left(starts, cell.column + cell.width)
            cell.column, cell.width = first, end - first
            for row in rows[index : index + cell.height]:
                row[first:end] = [cell] * cell.width
    return rows


def _rows_touched(spanning: list[Cell]) -> list[int]:
    rows: list[int] = []
    for cell in spanning:
        rows += range(max(cell.row, rows[-1] + 1 if rows else 0), cell.row + cell.height)
    return rows


def _place(lines: list[list[Cell]], shifted: list[int], widest: int) -> list[int] | None:
    """Move cells past the spans in their way. Returns the columns in which cells begin, or None if too many do."""
    moved = set(shifted)
    starts = set(range(max((len(line) for row, line in enumerate(lines) if row not in moved), default=0)))
    hanging: list[Cell] = []  # from the rows above, rightmost first
    for row in shifted:
        hanging = sorted((cell for cell in hanging if cell.row + cell.height > row), key=lambda cell: -cell.column)
        ahead, column = hanging.copy(), 0
        for cell in lines[row]:
            while ahead and ahead[-1].column <= column:
                passed = ahead.pop()
                column = max(column, passed.column + passed.width)
            cell.column = column
            starts.add(column)
            column += cell.width
            if cell.height > 1:
                hanging.append(cell)
        if len(starts) > widest:
            return None
    return sorted(starts)


def text_of(element: LexborNode) -> str:
    """Its text, with a space at the edge of each block and none where only a style parts a word."""
    parts: list[str] = []
    pending: list[LexborNode | None] = [element]
    while pending:
        if (node := pending.pop()) is None:
            parts.append(_EDGE)
        elif (tag := node.tag) == "-text":
            parts.append(node.text_content or "")
        elif tag not in _UNSEEN_TAGS and (node is element or not _is_hidden(node)):
            if tag not in INLINE_TAGS:
                parts.append(_EDGE)
                pending.append(None)
            pending += reversed(list(node.iter(include_text=True)))
    lines = [line for part in "".join(parts).split(_EDGE) if (line := " ".join(part.split()))]
    upright = len(lines) > 1 and all(len(line) == 1 and line.isalpha() for line in lines)  # a letter to a line
    return "".join(lines) if upright and (len(lines) > 2 or not lines[0].isascii()) else " ".join(lines)


def _is_hidden(node: LexborNode) -> bool:
    """As sort keys and tooltips are."""
    attributes = node.attributes if node.is_element_node else {}
    return "hidden" in attributes or "display:none" in (attributes.get("style") or "").replace(" ", "")


def _elements(parent: LexborNode) -> list[LexborNode]:
    return [node for node in parent.iter() if node.is_element_node]


def _span(written: str | None) -> int:
    return int(found[1]) if written and (found := _SPAN.match(written)) else 1
