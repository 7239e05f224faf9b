"""The row headers that are in force as a table is read downwards: sections, and rows with others set in under them."""

from dataclasses import dataclass, field

from annotator.tables.boundaries import MAX_LEVELS
from annotator.tables.grid import Cell
from annotator.tables.typography import indent_of, is_bold


@dataclass(slots=True)
class _Entry:
    cell: Cell
    indent: float
    is_section: bool  # it has no values of its own
    rank: int = 0  # how many more sections follow it at once
    indents_members: bool = False


@dataclass(slots=True)
class Outline:
    _open: list[_Entry] = field(default_factory=list)

    def enter_section(self, cell: Cell, rank: int) -> None:
        self._enter(_Entry(cell, indent_of(cell), True, rank))

    def enter_row(self, cell: Cell | None) -> tuple[str, ...]:
        """The headers above a row whose first cell this is."""
        if not cell or not cell.text:
            return tuple(entry.cell.text for entry in self._open if entry.is_section)
        self._enter(_Entry(cell, indent_of(cell), False))
        return tuple([entry.cell.text for entry in self._open[:-1]])

    def _enter(self, entry: _Entry) -> None:
        while self._open and (not _holds(self._open[-1], entry) or len(self._open) > MAX_LEVELS):
            self._open.pop()
        if self._open and entry.indent > self._open[-1].indent:
            self._open[-1].indents_members = True
        self._open.append(entry)


def _holds(outer: _Entry, inner: _Entry) -> bool:
    if outer.indent != inner.indent:
        return outer.indent < inner.indent
    if not outer.is_section or outer.indents_members:
        return False
    if inner.is_section:
        return outer.rank > inner.rank or (is_bold(outer.cell) and not is_bold(inner.cell))
    return not (is_bold(outer.cell) and is_bold(inner.cell))
