"""Each value of a table with its whole path of headers."""

from collections.abc import Sequence
from itertools import chain, compress, count
from typing import TypeAlias

from annotator.tables.boundaries import Row, filled, heads_figures, is_banner, is_marked
from annotator.tables.grid import Cell, Grid
from annotator.tables.model import Fact
from annotator.tables.outline import Outline
from annotator.tables.parts import Part, parts_of
from annotator.tables.typography import indent_of, is_bold

HeaderPath: TypeAlias = tuple[str, ...]

_MAX_REPEATS = 100  # a value that fills more slots than this is given once


def facts_of(grid: Grid, place: str) -> list[Fact]:
    """The facts of the table that `place` selects. A value that spans rows or columns is a fact of each."""
    return list(chain.from_iterable(_read(part, place) for part in parts_of(grid)))


def _read(part: Part, place: str) -> list[Fact]:
    body, stub = part.body, part.stub
    if len(body[0]) == 1:  # a plain list
        path = _texts([row[0] for row in part.head])
        return [
            Fact(path, cell.text, place + cell.steps) for cell in filled([row[0] for row in body]) if not cell.is_th
        ]
    facts: list[Fact] = []
    outline = Outline()
    columns = _column_paths(part.head, part)
    ranks = _section_ranks(body)
    vacant = set() if part.head else {index for index in ranks if _lacks_its_value(body, index)}
    given: set[tuple[Cell, HeaderPath]] = set()
    group: Cell | None = None
    for index, row in enumerate(body):
        label = row[0]
        if label and index in ranks:
            if index not in vacant:
                outline.enter_section(label, ranks[index])
            group = None
            continue
        labelled = bool(label and label.text)
        if not labelled and index + 1 < len(body) and _is_subhead(part, row):
            columns, outline = _column_paths(_with_subhead(part, row), part), Outline()
            continue
        if stub == 1 and labelled:
            path = outline.enter_row(label)
        elif stub:
            group = label if labelled else group if stub > 1 else None  # a blank under a group's name repeats it
            path = outline.enter_row(group) + _texts([cell for cell in row[1:stub] if cell is not group])
        else:
            path = outline.enter_row(None)
        facts += [
            Fact(path + column, cell.text, f"{place}{cell.row_steps}{cell.own_step}")
            for cell, column in zip(row[stub:], columns, strict=True)
            if cell
            and cell.text
            and (cell.width == 1 == cell.height or _is_news(cell, path + column, row, stub, given))
        ]
    return facts


def _is_news(cell: Cell, path: HeaderPath, row: Row, stub: int, given: set[tuple[Cell, HeaderPath]]) -> bool:
    """Whether a spanning cell is a value, and has not been given under these headers."""
    statement = (cell, path if cell.height * cell.width <= _MAX_REPEATS else ())
    if statement in given or (stub and cell is row[stub - 1]):
        return False
    given.add(statement)
    return True


def _texts(slots: Sequence[Cell | None]) -> HeaderPath:
    return tuple(dict.fromkeys([cell.text for cell in slots if cell and cell.text]))


def _column_paths(head: list[Row], part: Part) -> list[HeaderPath]:
    return [_texts([row[column] for row in head]) for column in range(part.stub, len(part.body[0]))]


def _is_subhead(part: Part, row: Row) -> bool:
    return bool(part.head and part.stub) and (is_marked(row) or heads_figures(row, part.figures))


def _with_subhead(part: Part, row: Row) -> list[Row]:
    """The column headers after a further row of them, such as a change of unit, which replaces its like."""
    last, stub = part.head[-1], part.stub
    alike = (len(filled(last[stub:])) == 1) == (len(filled(row[stub:])) == 1)
    if not alike or (len(part.head) == 1 and len(filled(row[stub:])) == 1):
        return [*part.head, row]
    kept = [
        old if old and old.height > 1 and not (new and new.text) else new for old, new in zip(last, row, strict=True)
    ]
    return [*part.head[:-1], kept]


def _lacks_its_value(body: list[Row], index: int) -> bool:
    """Whether a lone label looks just like the next one, and so heads no section."""
    label, following = body[index][0], body[min(index + 1, len(body) - 1)][0]
    if not label or not following or label.width > following.width:
        return False
    looks = {(cell.is_th, is_bold(cell), indent_of(cell)) for cell in (label, following)}
    return len(looks) == 1


def _section_ranks(body: list[Row]) -> dict[int, int]:
    """For each row that heads a section, how many more such rows follow it at once."""
    ranks: dict[int, int] = {}
    for index in reversed(list(compress(count(), map(is_banner, body)))):
        ranks[index] = ranks.get(index + 1, -1) + 1
    return ranks
