"""Plain rows, such as a queue or a query's answer, as a table, JSON or CSV."""

from collections.abc import Iterable, Mapping, Sequence
from typing import BinaryIO

import msgspec

from annotator.export.csv import write_rows
from annotator.export.json import write_array
from annotator.export.text import printable

Row = Mapping[str, object]


def write_listing(rows: Iterable[Row], columns: Sequence[str], stream: BinaryIO, format: str) -> None:
    """JSON has each row whole. A table and CSV have the given columns, with the members of a list in one cell."""
    if format == "jsonl":
        stream.writelines(msgspec.json.encode(row) + b"\n" for row in rows)
    elif format == "json":
        write_array(rows, stream)
        stream.write(b"\n")
    else:
        cells = ([_cell(row.get(column)) for column in columns] for row in rows)
        if format == "csv":
            write_rows(columns, cells, stream)
        else:
            from annotator.export.table import terminal_width

            write_table(columns, cells, stream, terminal_width(stream))


def _cell(value: object) -> str | int | float | None:
    if isinstance(value, list | tuple):
        return " | ".join(map(str, value))
    return value if value is None or isinstance(value, int | float) else str(value)


def write_table(
    columns: Sequence[str], rows: Iterable[Sequence[str | int | float | None]], stream: BinaryIO, room: int | None
) -> None:
    """The widest columns wrap to fit the `room`. With none, as in a pipe, nothing does."""
    from rich.cells import cell_len

    from annotator.export.table import wrap

    values = list(rows)
    texts = [[printable("" if each is None else str(each)) for each in row] for row in (columns, *values)]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    numeric = [all(isinstance(row[index], int | float | None) for row in values) for index in range(len(columns))]
    if room:
        widths = [min(width, room) for width in widths]
        while sum(widths) + 2 * len(widths) - 2 > room and max(widths) > 8:
            widths[widths.index(max(widths))] -= 1
    texts.insert(1, ["─" * width for width in widths])
    for row in texts if values else ():
        wrapped = [wrap(text, width) for text, width in zip(row, widths, strict=True)]
        for line in range(max(map(len, wrapped))):
            parts = [lines[line] if line < len(lines) else "" for lines in wrapped]
            padded = [
                " " * (width - cell_len(part)) + part if right else part + " " * (width - cell_len(part))
                for part, width, right in zip(parts, widths, numeric, strict=True)
            ]
            stream.write(("  ".join(padded).rstrip() + "\n").encode())
