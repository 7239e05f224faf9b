"""A table's cells, laid out in rows and columns as a browser lays them."""

import re
from dataclasses import dataclass

from msgspec import Struct
from selectolax.lexbor import LexborNode

from annotator.page.tree import INLINE_TAGS

MAX_COLSPAN, MAX_ROWSPAN = 1000, 65534  # the HTML standard's limits
_SPAN = re.compile(r"\s*\+?0*([0-9]{1,6})")
_UNSEEN_TAGS = frozenset("script style template noscript select svg -comment".split())


class Cell(Struct, eq=False, gc=False):
    """A <td> or <th>. Cells compare by identity."""

    text: str  # white space collapsed
    is_th: bool
    node: LexborNode
    steps: str  # what to append to the table's selector to reach it
    row: int  # its first slot
    column: int
    height: int = 1
    width: int = 1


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
    rows: list[list[Cell | None]] = []
    cells: list[Cell] = []
    head_rows, caption = 0, ""
    for position, group in enumerate(_elements(table), 1):
        if group.tag == "caption":
            caption = text_of(group)
        elif group.tag in ("thead", "tbody", "tfoot"):
            first, lines = len(rows), _elements(group)
            rows += [[] for _ in lines]
            head_rows += len(lines) * (group.tag == "thead" and not first)
            for row, line in enumerate(lines, first):
                steps, column = f">{group.tag}:nth-child({position})>tr:nth-child({row - first + 1})", 0
                for number, node in enumerate(_elements(line), 1):
                    if node.tag not in ("td", "th"):
                        continue
                    while column < len(rows[row]) and rows[row][column]:
                        column += 1
                    width = min(_span(node.attributes.get("colspan")) or 1, MAX_COLSPAN)
                    height = min(_span(node.attributes.get("rowspan")) or MAX_ROWSPAN, MAX_ROWSPAN, len(rows) - row)
                    place = f"{steps}>{node.tag}:nth-child({number})"
                    cells.append(Cell(text_of(node), node.tag == "th", node, place, row, column, height, width))
                    for slots in rows[row : row + height]:
                        slots += [None] * (column - len(slots))
                        slots[column : column + width] = [cells[-1]] * width
    width = max(map(len, rows), default=0)
    return Grid([slots + [None] * (width - len(slots)) for slots in rows], cells, head_rows, caption)


def text_of(element: LexborNode) -> str:
    """Its text, with a space at the edge of each block and none where only a style parts a word."""
    parts: list[str] = []
    pending: list[LexborNode | None] = [element]
    while pending:
        if (node := pending.pop()) is None:
            parts.append(" ")
        elif (tag := node.tag) == "-text":
            parts.append(node.text_content or "")
        elif tag not in _UNSEEN_TAGS:
            if tag not in INLINE_TAGS:
                parts.append(" ")
                pending.append(None)
            pending += reversed(list(node.iter(include_text=True)))
    return " ".join("".join(parts).split())


def _elements(parent: LexborNode) -> list[LexborNode]:
    return [node for node in parent.iter() if node.is_element_node]


def _span(written: str | None) -> int:
    return int(found[1]) if written and (found := _SPAN.match(written)) else 1
