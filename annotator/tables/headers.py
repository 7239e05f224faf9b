"""Each value of a table with its whole path of headers."""

from annotator.tables.grid import Grid
from annotator.tables.model import Fact


def facts_of(grid: Grid, place: str) -> list[Fact]:
    top, left = grid.head_rows or 1, 1
    facts = []
    for cell in grid.cells:
        if cell.text and cell.row >= top and cell.column >= left:
            headers = grid.rows[cell.row][:left] + [row[cell.column] for row in grid.rows[:top]]
            path = tuple(dict.fromkeys(header.text for header in headers if header and header.text))
            facts.append(Fact(path, cell.text, place + cell.steps))
    return facts
