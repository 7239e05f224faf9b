"""The row headers that are in force as a table is read downwards: sections, and rows with others set in under them."""

from dataclasses import dataclass, field

from msgspec import Struct

from annotator.tables.boundaries import MAX_LEVELS
from annotator.tables.grid import Cell
from annotator.tables.typography import indent_of, is_bold


class _Entry(Struct, gc=False):
    cell: Cell
    indent: float
    is_section: bool  # it has no values of its own
    rank: int = 0  # how many more sections follow it at once
    indents_members: bool = False
    path: tuple[str, ...] = ()


@dataclass(slots=True)
class Outline:
    _open: list[_Entry] = field(default_factory=list)

    def enter_section(self, cell: Cell, rank: int) -> None:
        self._enter(_Entry(cell, indent_of(cell), True, rank))

    def enter_row(self, cell: Cell | None) -> tuple[str, ...]:
        """The headers of a row that begins with this label, or with none."""
        if cell is None:
            return tuple(entry.cell.text for entry in self._open if entry.is_section)
        return self._enter(_Entry(cell, indent_of(cell), False))

    def _enter(self, entry: _Entry) -> tuple[str, ...]:
        entries = self._open
        while entries and (not _holds(entries[-1], entry) or len(entries) > MAX_LEVELS):
            entries.pop()
        if entries:
            entries[-1].indents_members |= entry.indent > entries[-1].indent
            entry.path = entries[-1].path
        entry.path += (entry.cell.text,)
        entries.append(entry)
        return entry.path


def _holds(outer: _Entry, inner: _Entry) -> bool:
    if outer.indent != inner.indent:
        return outer.indent < inner.indent
    if not outer.is_section or outer.indents_members:
        return False
    if inner.is_section:
        return outer.rank > inner.rank or (is_bold(outer.cell) and not is_bold(inner.cell))
    return not (is_bold(outer.cell) and is_bold(inner.cell))
