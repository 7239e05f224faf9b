"""Telling data tables from layout, menus and forms: filters first, then weighed evidence."""

import re
from collections import Counter
from collections.abc import Iterable

from selectolax.lexbor import LexborNode

from annotator.tables.grid import Grid
from annotator.tables.samples import Content, sample_rows
from annotator.tables.similarity import is_number, likeness

_Rows = list[list[Content]]
_PROSE_LENGTH, _LABEL_LENGTH = 200, 50
_LIST_MARKER = re.compile(r"[\[(]?(?:[0-9]{1,4}|[a-z])[.)\]]")
_COLONS = ":："
_DAYS = " ".join(map(str, range(1, 29)))
_THRESHOLD = 1.0
# Each piece of evidence runs from 0 to 1.
_WEIGHTS = {
    "headers": 3.0,
    "header_row": 1.0,
    "title": 1.0,
    "labels": 2.0,
    "pairs": 1.0,
    "likeness": 2.0,
    "numbers": 1.5,
    "regular": 1.5,
    "ruled": 0.5,
    "presentation": -1.0,
    "links": -3.0,
    "link_lists": -4.0,
    "fields": -6.0,
    "pictures": -2.0,
    "prose": -3.0,
    "nesting": -3.0,
    "ragged": -2.0,
}


def is_data_table(table: LexborNode, grid: Grid) -> bool:
    sample = sample_rows(grid)
    rows = [texts for row in sample if (texts := _without_marker([cell for cell in row if cell.text]))]
    if not _has_attribute_and_value(rows, grid) or _is_calendar(grid):
        return False
    evidence = _signs_of_data(table, grid, rows) | _signs_of_layout(table, sample, rows)
    score = sum(_WEIGHTS[name] * amount for name, amount in evidence.items())
    # Comparing cells costs most, and can only raise the score.
    return score >= _THRESHOLD or score + _WEIGHTS["likeness"] * likeness(_lines(rows)) >= _THRESHOLD


def _has_attribute_and_value(rows: _Rows, grid: Grid) -> bool:
    full = _full(rows)
    if len(full) > 1 or _has_headers(rows, grid):
        return True
    return any(_is_pair(row) and (_is_titled(rows, grid) or row[0].text[-1] in _COLONS) for row in full)


def _signs_of_data(table: LexborNode, grid: Grid, rows: _Rows) -> dict[str, float]:
    full, has_headers = _full(rows), _has_headers(rows, grid)
    alike = max(Counter(map(len, full)).values(), default=1)
    return {
        "headers": has_headers,
        "header_row": not has_headers and _has_header_row(full),
        "title": _is_titled(rows, grid),
        "labels": _share(_is_label(row[0]) and not _is_label(row[1]) for row in full),
        "pairs": _share(map(_is_pair, full)),
        "numbers": _share(any(_is_amount(cell.text) for cell in row[1:] if not cell.is_link) for row in full),
        "regular": min((alike - 1) / 3, 1),
        "ruled": (table.attributes.get("border") or "0") != "0",
    }


def _signs_of_layout(table: LexborNode, sample: _Rows, rows: _Rows) -> dict[str, float]:
    full, cells = _full(rows), [cell for row in rows for cell in row]
    has_heading = len(rows[0]) == 1 and (rows[0][0].is_th or rows[0][0].is_bold)
    return {
        "presentation": table.attributes.get("role") in ("presentation", "none"),
        "links": _share(cell.is_link for cell in cells) / 2 + _share(map(_is_menu_row, full or rows)) / 2,
        "link_lists": _share(cell.is_link and cell.links > 2 for cell in cells),
        "fields": _share(map(_is_form_row, sample)),
        "pictures": _share(cell.has_image and not is_number(cell.text) for cell in cells),
        "prose": _share(len(cell.text) > _PROSE_LENGTH or cell.blocks > 2 for cell in cells),
        "nesting": min(3 * _share(cell.has_table for cell in cells), 1),
        "ragged": 1 - (len(full) + has_heading) / len(rows),
    }


def _full(rows: _Rows) -> _Rows:
    return [row for row in rows if len(row) > 1]


def _is_titled(rows: _Rows, grid: Grid) -> bool:
    return bool(grid.caption) or (len(rows[0]) == 1 and rows[0][0].is_th)


def _without_marker(row: list[Content]) -> list[Content]:
    """A numbered list set as a table has one real column."""
    return row[1:] if len(row) == 2 and _LIST_MARKER.fullmatch(row[0].text) else row


def _is_calendar(grid: Grid) -> bool:
    """A month of bare days, set out in weeks, is a menu."""
    return (
        grid.width in (7, 8)
        and len(grid.rows) < 10
        and _DAYS in " ".join(cell.text for cell in grid.cells if cell.text)
    )


def _has_headers(rows: _Rows, grid: Grid) -> bool:
    """Header markup that heads values. A lone <th> across the top is only a title, and menus have those too."""
    if grid.width == 1:
        return len(rows) > 2 and rows[0][0].is_th and not rows[-1][0].is_th and is_number(rows[-1][0].text)
    headers = sum(cell.is_th and len(cell.text) < _PROSE_LENGTH for row in rows if len(row) > 1 for cell in row)
    if headers == 1:
        return any(len(row) == 2 and row[0].is_th and len(row[0].text) <= _LABEL_LENGTH for row in rows)
    return len(rows) > 1 and (headers > 1 or (grid.head_rows > 0 and len(rows[0]) > 1))


def _has_header_row(full: _Rows) -> bool:
    """A first row that stands out from the last by being bold, or words above figures."""
    if len(full) < 2 or any(len(cell.text) > _LABEL_LENGTH for cell in full[0]):
        return False
    first, last = full[0], full[-1]
    if all(cell.is_bold for cell in first) and not all(cell.is_bold for cell in last):
        return True
    return not any(_is_amount(cell.text) for cell in first) and any(_is_amount(cell.text) for cell in last)


def _is_label(cell: Content) -> bool:
    return len(cell.text) <= _LABEL_LENGTH and (cell.text[-1] in _COLONS or (cell.is_bold and not cell.is_link))


def _is_pair(row: list[Content]) -> bool:
    """A short name and a value, in plain text."""
    return len(row) == 2 and len(row[0].text) <= _LABEL_LENGTH and not any(c.is_link or c.has_field for c in row)


def _is_amount(text: str) -> bool:
    """A number, perhaps with a unit of some length."""
    return is_number(text) or (text[0].isdigit() and len(text) <= 20)


def _is_menu_row(row: list[Content]) -> bool:
    """It ends in a link, and states no figure. Where the reader already is, a menu has plain words."""
    return row[-1].is_link and not any(_is_amount(cell.text) for cell in row[:-1])


def _is_form_row(row: list[Content]) -> bool:
    """A field with little but its label and a hint. A row of data may well have a tick box or a quantity."""
    if not (fields := sum(cell.has_field for cell in row)):
        return False
    texts = [cell.text for cell in row if cell.text and not cell.has_field]
    may_hint = not row[0].has_field and not any(map(_is_amount, texts))
    return len(texts) <= fields + may_hint


def _lines(rows: _Rows) -> list[list[str]]:
    """The texts of each column, and of each row that is long enough to hold a series. A menu's links are alike too."""
    plain = [[cell for cell in row if not cell.is_link or is_number(cell.text)] for row in _full(rows) or rows]
    columns: dict[int, list[str]] = {}
    for row in plain:
        for cell in row:
            columns.setdefault(cell.column, []).append(cell.text)
    return [*columns.values(), *([cell.text for cell in row] for row in plain if len(row) > 2)]


def _share(verdicts: Iterable[bool]) -> float:
    all_verdicts = list(verdicts)
    return sum(all_verdicts) / len(all_verdicts) if all_verdicts else 0.0
