"""One <table> often holds several tables, stacked or side by side. This takes them apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from annotator.tables.boundaries import (
    SAMPLE,
    Row,
    figure_columns,
    filled,
    head_depth,
    heads_figures,
    holds_figures,
    is_banner,
    is_figure,
    is_marked,
    is_wording,
    stub_width,
    value_rows,
)
from annotator.tables.grid import Grid


@dataclass(frozen=True, slots=True)
class Part:
    """A table with one set of column headers. Its body begins with the titles that stood above them."""

    head: list[Row]
    body: list[Row]
    stub: int  # how many columns hold row headers
    figures: list[bool]  # whether each column holds figures


def parts_of(grid: Grid) -> Iterator[Part]:
    rows, declared = _without_spacing(grid)
    if rows and not declared and (count := _preamble(rows)):
        yield Part([], rows[:count], rows[0].index(filled(rows[0])[1]), figure_columns(rows[:count]))
        rows = rows[count:]
    if not rows:
        return
    whole = _part(rows, declared)
    starts = list(range(0, len(rows), 3)) if _runs_in_threes(rows) else [0, *_later_heads(rows, whole)]
    for start, end in pairwise([*starts, len(rows)]):
        block = rows[start:end] if len(starts) > 1 else rows
        for panel in _side_by_side(block) if block else ():
            yield whole if panel is rows else _part(panel, 0 if start else declared)


def _without_spacing(grid: Grid) -> tuple[list[Row], int]:
    """The rows and columns in which some text begins, and how many of those rows are in <thead>."""
    rows, declared = [], 0
    for index, row in enumerate(grid.rows):
        for cell in row:
            if cell and cell.text and cell.row == index:
                rows.append(row)
                declared += index < grid.head_rows
                break
    columns = [at for at in range(grid.width) if any((c := row[at]) and c.text and c.column == at for row in rows)]
    return rows if len(columns) == grid.width else [[row[at] for at in columns] for row in rows], declared


def _part(rows: list[Row], declared: int) -> Part:
    titles = _titles(rows)
    end = titles + head_depth(rows[titles:], max(declared - titles, 0))
    head, body = rows[titles:end], rows[end:]
    figures = figure_columns(value_rows(body, SAMPLE))
    return Part(head, rows[:titles] + body, stub_width(head, body, figures), figures)


def _titles(rows: list[Row]) -> int:
    """How many rows at the top are one text each."""
    return next((index for index, row in enumerate(rows) if not is_banner(row)), 0)


def _preamble(rows: list[Row]) -> int:
    """How many rows at the top are a label and one wide value, such as a code or a date, above a table proper."""
    count = next((index for index, row in enumerate(rows) if not _is_wide_pair(row)), len(rows))
    # One such row may as well be a header that spans those beneath it.
    return count if count > 1 or count == len(rows) or (count and filled(rows[0])[0].text.endswith((":", "："))) else 0


def _is_wide_pair(row: Row) -> bool:
    if len(cells := filled(row)) != 2:
        return False
    label, value = cells
    return label is row[0] and label.height == 1 and value.width > 1 and not value.is_th


def _runs_in_threes(rows: list[Row]) -> bool:
    """Whether it is a title, a row of labels and a row of values, over and over."""
    if len(rows) % 3 or len(rows) < 6 or len(rows[0]) < 3 or not all(map(is_banner, rows[::3])):
        return False
    return all(not is_banner(row) and all(is_wording(cell.text) for cell in filled(row)) for row in rows[1::3])


def _later_heads(rows: list[Row], whole: Part) -> Iterator[int]:
    """Where each further set of column headers begins, or the title above it."""
    corner = whole.head[0][0] if whole.head else None
    marks_heads = not is_marked(rows[-1]) or holds_figures(rows[-1])
    index = _titles(rows) + len(whole.head) + 1
    while index < len(rows) - 1:
        row, label, last = rows[index], rows[index][0], rows[index][-1]
        if label and label.text and last:
            titled = is_banner(rows[index - 1])
            marked = last.is_th and marks_heads and is_marked(row) and not holds_figures(row)
            expected = corner and (titled or label.text == corner.text)
            if marked or (expected and len(filled(row)) == len(row) and heads_figures(row, whole.figures)):
                yield index - titled
                index += head_depth(rows[index : index + SAMPLE], 0)
        index += 1


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """The rows as panels of a label and a value, if they run label, value, label, value."""
    width = len(rows[0])
    if width < 4 or width % 2:
        return [rows]
    sample = [row for row in rows[:SAMPLE] if not is_banner(row)]
    headed = bool(sample) and all(cell and cell.width == 2 for cell in sample[0])
    labels = [cell for row in sample[headed:] for cell in row[2::2] if cell and cell.text and cell.width == 1]
    if not labels or is_figure(labels[-1].text):
        return [rows]
    values = [cell for row in sample[headed:] for cell in filled(row[1::2])]
    if any(cell.is_th for cell in values):
        return [rows]
    marked = all(cell.is_th or cell.text.endswith((":", "：")) for cell in labels)
    numbered = [any(map(str.isdigit, cell.text)) for cell in values]
    unheaded = headed or any(map(str.isdigit, "".join(cell.text for cell in filled(sample[0][1::2]))))
    alternating = unheaded and all(is_wording(cell.text) for cell in labels) and 2 * sum(numbered) > len(numbered)
    if not marked and not (alternating and (not headed or any(numbered[: width // 2]))):
        return [rows]
    panels = []
    for start in range(0, width, 2):
        # A value that runs on under the next panel belongs to the first alone.
        own = [row for row in rows if is_banner(row) or not start or row[start] is not row[start - 1]]
        panels.append([row[:2] if is_banner(row) else row[start : start + 2] for row in own])
    return [panel for panel in panels if panel]
