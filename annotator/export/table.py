"""Records as a table for a terminal: a column for each concept, and what does not fit on a line below its row."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import BinaryIO

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from rich.text import Text

from annotator.export.text import concepts_present, counted, items_by_concept, printable, shown, unlabelled_text
from annotator.ontology.model import Concept, ValueType
from annotator.records import Result

_GAP = "  "
_NUMERIC = {ValueType.MONEY, ValueType.COUNT, ValueType.RATING}
_LEAST_WIDTHS = {ValueType.TITLE: 20, ValueType.PROSE: 40, ValueType.MONEY: 16, ValueType.DATE: 16}
_LEAST_WIDTH = 14  # holds an ISBN and the semicolon after it
_PIPED_PROSE_WIDTH = 100  # in a pipe, longer prose goes below its row and so does not widen every row
_PROSE_LINES = 2
_PLAIN, _BOLD, _DIM = Style(), Style(bold=True), Style(dim=True)
_WRAPPER = Console(file=io.StringIO())

Line = tuple[str, Style]


@dataclass(slots=True, eq=False)
class _Column:
    concept: Concept
    cells: list[str]
    full_width: int
    width: int

    def pad(self, text: str) -> str:
        space = " " * (self.width - cell_len(text))
        return space + text if self.concept.type in _NUMERIC else text + space


def table_piece(result: Result, width: int | None = None, styled: bool = False) -> bytes:
    colours = ColorSystem.STANDARD if styled else None
    lines = table_lines(result, width) if result else ()
    return "".join(style.render(text, color_system=colours) + "\n" for text, style in lines).encode()


def join_tables(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    separator = b""
    for piece in filter(None, pieces):
        stream.write(separator + piece)
        stream.flush()  # keeps each table beside its page's messages
        separator = b"\n"


def terminal_looks(stream: BinaryIO) -> dict[str, object]:
    """The arguments that fit `table_piece` to a stream."""
    terminal = Console(file=io.StringIO(), force_terminal=True) if stream.isatty() else None
    styled = terminal and terminal.color_system and not terminal.no_color and not terminal.legacy_windows
    return {"width": terminal_width(stream), "styled": bool(styled)}


def terminal_width(stream: BinaryIO) -> int | None:
    return Console(file=io.StringIO(), force_terminal=True).width if stream.isatty() else None


def table_lines(result: Result, width: int | None) -> Iterator[Line]:
    """One page's table. With no width, as in a pipe, nothing is wrapped or cut."""
    groups = [items_by_concept(record) for record in result]
    margin = len(str(len(result))) + len(_GAP)
    room = max(width - margin, _LEAST_WIDTH) if width else None
    columns = [
        _column(concept, ["; ".join(shown(item, concept) for item in each.get(concept.name, ())) for each in groups])
        for concept in concepts_present(result)
    ]
    fitted = _fit(columns, room) if room else [column for column in columns if not _is_long_prose(column)]

    heading = f"{counted(len(result), 'record')} ({result.ontology.name})"
    for line in wrap(printable(f"{result.source}: {heading}" if result.source else heading), width):
        yield line, _PLAIN
    if fitted:
        yield " " * margin + _GAP.join(column.pad(printable(column.concept.name)) for column in fitted).rstrip(), _BOLD
        yield " " * margin + _GAP.join("─" * column.width for column in fitted), _DIM
    for row, group in enumerate(groups):
        if row and room and len(fitted) < len(columns):
            yield "", _PLAIN  # rows of several lines would run together
        lines = list(_row(fitted, row, wraps=bool(room)))
        left_out = [column for column in columns if column not in fitted and column.cells[row]]
        lines += [(line, _PLAIN) for line in _notes(left_out, row, room)]
        if None in group:
            unlabelled = printable(f"unlabelled: {unlabelled_text(group[None])}")
            lines += [("  " + line, _DIM) for line in wrap(unlabelled, room and room - 2, most=1)]
        for index, (text, style) in enumerate(lines or [("", _PLAIN)]):
            yield (f"{'' if index else row + 1}{_GAP}".rjust(margin) + text).rstrip(), style


def _column(concept: Concept, cells: list[str]) -> _Column:
    cells = [printable(cell) for cell in cells]
    full_width = max(map(cell_len, [concept.name, *cells]))
    return _Column(concept, cells, full_width, full_width)


def _fit(columns: list[_Column], room: int) -> list[_Column]:
    """The columns that fit at a readable width, most filled first, widened to share what room is left."""
    spare = room + len(_GAP)
    kept = set()
    # Rounding treats all well-filled columns alike, so that the ontology's order decides among them.
    for column in sorted(columns, key=lambda column: -round(sum(map(bool, column.cells)) / len(column.cells))):
        kind = column.concept.type
        least = _LEAST_WIDTHS.get(kind, _LEAST_WIDTH)
        column.width = max(min(column.full_width, least), cell_len(column.concept.name))
        if column.width + len(_GAP) <= spare:
            spare -= column.width + len(_GAP)
            kept.add(column)
    fitted = [column for column in columns if column in kept]
    for _ in range(spare):
        if cramped := [column for column in fitted if column.width < column.full_width]:
            min(cramped, key=lambda each: each.width / _LEAST_WIDTHS.get(each.concept.type, _LEAST_WIDTH)).width += 1
    return fitted


def _row(columns: list[_Column], row: int, wraps: bool) -> Iterator[Line]:
    cells = [
        wrap(column.cells[row], column.width if wraps else None, _PROSE_LINES if _is_prose(column) else None)
        for column in columns
    ]
    for parts in zip_longest(*cells, fillvalue=""):
        yield _GAP.join(column.pad(part) for column, part in zip(columns, parts, strict=True)), _PLAIN


def _notes(columns: list[_Column], row: int, room: int | None) -> Iterator[str]:
    """The values of columns that did not fit, as many to a line as stay whole."""
    room = room and room - 2
    lines: list[str] = []
    for column in columns:
        note = f"{printable(column.concept.name)}: {column.cells[row]}"
        if lines and room and cell_len(f"{lines[-1]} · {note}") <= room:
            lines[-1] += f" · {note}"
        else:
            lines += wrap(note, room, most=1 if _is_prose(column) else None)
    return ("  " + line for line in lines)


def _is_prose(column: _Column) -> bool:
    return column.concept.type is ValueType.PROSE


def _is_long_prose(column: _Column) -> bool:
    return _is_prose(column) and column.full_width > _PIPED_PROSE_WIDTH


def wrap(text: str, width: int | None, most: int | None = None) -> list[str]:
    if not width or cell_len(text) <= width:
        return [text]
    lines = [line.plain.rstrip() for line in Text(text).wrap(_WRAPPER, width, overflow="fold")]
    if most and len(lines) > most:
        last = Text(" ".join(lines[most - 1 :]))
        last.truncate(width, overflow="ellipsis")
        return [*lines[: most - 1], last.plain]
    return lines
