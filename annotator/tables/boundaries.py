"""Where a table's headers end and its values begin, with or without <th>."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise, takewhile
from typing import TypeAlias

from annotator.tables.grid import Cell
from annotator.tables.typography import is_bold

Row: TypeAlias = list[Cell | None]

MAX_LEVELS = 10  # of headers on one side, which bounds the length of a path
SAMPLE = 12  # rows that are enough to show what a column holds
_FIGURE = re.compile(r"(?:[A-Z]{1,3}\s?[$€£¥]|[A-Z]{3}\s)?[\W_]*\d[\d\W]*(?:[^\W\d]{1,2}[\d\W]*)?")
_PERIOD = re.compile(r"(?:1[89]|20)\d\d(?![\d%]|[.,]\d{1,3}$).*")
_QUANTITY = re.compile(f"(?!{_PERIOD.pattern}){_FIGURE.pattern}")
_NOTHING = re.compile(r"[\W_]*|[a-z]|n[./]?[ad]\.?|nil|none|no data", re.IGNORECASE)


def is_figure(text: str) -> bool:
    """A quantity, with at most a short unit or note. A year is as likely to be a header, so it is none."""
    return _QUANTITY.fullmatch(text) is not None


def is_wording(text: str) -> bool:
    return not (_FIGURE.fullmatch(text) or _NOTHING.fullmatch(text))


def filled(slots: Sequence[Cell | None]) -> list[Cell]:
    """The cells with text, each once."""
    return [cell for cell in dict.fromkeys(slots) if cell and cell.text]


def is_banner(row: Row) -> bool:
    """One text in the first column, and nothing beside it."""
    first, last = row[0], row[-1]
    if not first or not first.text or (last is not first and last and last.text):
        return False
    return not any(cell and cell.text and cell is not first for cell in row)


def is_marked(row: Row) -> bool:
    """Whether <th> marks the row as column headers. The corner is often left a <td>."""
    if (last := row[-1]) and last.text and not last.is_th:
        return False
    cells = [cell for cell in filled(row) if cell is not row[0]]
    return bool(cells) and all(cell.is_th for cell in cells)


def holds_figures(row: Row) -> bool:
    return any(is_figure(cell.text) for cell in filled(row[1:]))


def figure_columns(rows: list[Row]) -> list[bool]:
    """For each column, whether most of its values are figures."""
    verdicts = []
    for column in zip(*rows[:SAMPLE], strict=True):
        texts = [cell.text for cell in column if cell and cell.text and cell.width == 1]
        figures = sum(map(is_figure, texts))
        verdicts.append(figures > 0 and (2 * figures > len(texts) or figures > sum(map(is_wording, texts))))
    return verdicts


def heads_figures(row: Row, figures: list[bool]) -> bool:
    """Whether the row is unlike the figures in its columns."""
    above = filled([cell for cell, holds in zip(row[1:], figures[1:], strict=False) if holds and cell is not row[0]])
    named = [cell for cell in above if is_wording(cell.text) or cell.text == "%" or _PERIOD.fullmatch(cell.text)]
    return 2 * len(named) > len(above) and not any(is_figure(cell.text) for cell in above)


def head_depth(rows: list[Row], declared: int) -> int:
    """How many rows hold column headers: none, if the table reads row by row."""
    limit = min(len(rows) - 1, MAX_LEVELS)
    if limit < 1 or len(rows[0]) == 1:
        return int(limit > 0 and [bool(row[0] and row[0].is_th) for row in rows[:2]] == [True, False])
    figures = figure_columns(rows[1:])
    if not declared and not _starts_head(rows, figures):
        return 0
    depth = min(declared, limit) or 1
    while depth < limit and _continues_head(rows, depth, figures):
        depth += 1
    return depth


def _starts_head(rows: list[Row], figures: list[bool]) -> bool:
    first, corner = rows[0], rows[0][0]
    cells = filled(first)
    if is_marked(first) or not corner or not corner.text:
        return True
    if corner.text.endswith((":", "：")) and corner.height == 1:
        return False
    if all(map(is_bold, cells)) and not all(map(is_bold, filled(rows[-1]) + filled(rows[1]))):
        return True
    if len(cells) == 2 and cells[1].width == 1 and len(first) == 2:
        # Labels and values, unless a column is figures throughout but for its top.
        section = list(takewhile(lambda row: not is_banner(row), rows[1:SAMPLE])) or rows[1:SAMPLE]
        keys, values = ([cell.text for cell in filled(column)] for column in zip(*section, strict=True))
        figured = heads_figures(first, figures) and not any(map(is_wording, values))
        return not corner.is_th and (figured or (is_wording(corner.text) and not any(map(is_wording, keys))))
    if corner.is_th:
        return heads_figures(first, figures)
    numbers = [cell for cell in cells[1:] if is_figure(cell.text) and cell.width == 1]
    if not numbers or _counts_up(numbers):
        return True
    # A first row of values has its figures where the other rows have theirs.
    return any(cell and holds and is_wording(cell.text) for cell, holds in zip(first[1:], figures[1:], strict=True))


def _counts_up(cells: list[Cell]) -> bool:
    """Whether they are evenly rising whole numbers, as sizes, days or rounds are."""
    numbers = [int(cell.text) for cell in cells if cell.text.isdecimal() and len(cell.text) < 6]
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) == len(cells) > 3 and len(steps) == 1 and min(steps) > 0


def _continues_head(rows: list[Row], depth: int, figures: list[bool]) -> bool:
    above, row = rows[depth - 1], rows[depth]
    if any(cell and cell is upper for cell, upper in zip(row, above, strict=True)):
        return True
    if is_banner(row):
        return False
    cells = filled(row[1:])
    parts_a_span = any(
        upper and upper.text and upper.width > 1 and cell and cell.width < upper.width
        for cell, upper in zip(row[1:], above[1:], strict=True)
        if upper is not above[0]
    )
    if is_marked(row):  # so is a row of totals, and in some tables every row
        return not all(map(is_marked, rows[depth:])) and (parts_a_span or not holds_figures(row))
    if is_marked(above) and row[0] and row[0].text and row[0].is_th:
        return False
    if not (row[0] and row[0].text):
        return heads_figures(row, figures) or (parts_a_span and not any(is_figure(cell.text) for cell in cells))
    if any(figures[1:]):
        return parts_a_span and heads_figures(row, figures)
    return parts_a_span and not is_marked(above) and all(is_wording(cell.text) for cell in cells)


def stub_width(head: list[Row], body: list[Row], figures: list[bool]) -> int:
    """How many columns hold row headers: none, if the table reads column by column."""
    rows = value_rows(body, 2 * SAMPLE)
    limit = min(len(rows[0]) - 1, MAX_LEVELS)
    width = 0
    while width < limit and _is_marked_column(filled([row[width] for row in rows])):
        width += 1
    if (width and not all(map(is_marked, rows))) or not limit:
        return width
    corner = head[0][0] if head else None
    if corner and corner.text and len(body) == 1 and (figures[0] or not all(figures[1:])):
        return 0  # a single record needs no key
    keys = [cell.text for cell in filled([row[0] for row in rows])]
    if all(figures) and corner and corner.text and len(keys) > len(set(keys)):
        return 0  # measurements, like those beside them
    width = 1
    while width < limit and _continues_stub(head, rows, width, figures):
        width += 1
    return width


def value_rows(body: list[Row], count: int) -> list[Row]:
    """The first rows that are neither sections nor further headers."""
    return list(islice((row for row in body if not is_banner(row) and not is_marked(row)), count)) or body[:count]


def _is_marked_column(cells: list[Cell]) -> bool:
    return 2 * sum(cell.is_th for cell in cells) > len(cells)


def _continues_stub(head: list[Row], rows: list[Row], width: int, figures: list[bool]) -> bool:
    if head and head[-1][width] is head[-1][0]:
        return True
    if figures[width]:
        return False
    if head and not filled([row[width] for row in head]):
        return True
    if 2 * sum(row[width] is row[width - 1] for row in rows) > len(rows):
        return True
    # Row headers go on until they tell the rows apart.
    keys = [tuple(cell.text if cell else "" for cell in row[:width]) for row in rows if filled(row[width : width + 1])]
    grouped = any(cell.height > 1 for cell in filled([row[width - 1] for row in rows]))
    repeated = len(set(keys)) < len(keys) or not all(map(any, keys))
    return grouped or (repeated and any(figures[width:]))
