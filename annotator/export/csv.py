"""Records as CSV: a row for each, and the same columns for the same ontologies, whatever the pages hold."""

import csv
import pickle
import tempfile
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import BinaryIO

import msgspec

from annotator.export.text import items_by_concept, plain_number, printable, unlabelled_text
from annotator.ontology.model import ValueType
from annotator.records import Record, Result, Value

_FIRST = ("source", "ontology")
_LAST = ("url", "image", "unlabelled")
_QUALIFIERS = {
    ValueType.MONEY: ("currency",),
    ValueType.MONEY_RANGE: ("maximum", "currency", "unit"),
    ValueType.RATING: ("maximum",),
    ValueType.QUANTITY: ("maximum", "unit"),
}
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")

Column = tuple[str, str]  # a concept and one field of its items, or "" and a field of the record
Row = dict[Column, str]
_PIECE = msgspec.msgpack.Decoder(tuple[tuple[str, str], list[Column], msgspec.Raw])
_ROWS = msgspec.msgpack.Decoder(list[Row])


class _Lines:
    """What csv.writer needs of a text file."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def write(self, line: str) -> None:
        self._stream.write(line.encode())


def csv_piece(result: Result) -> bytes:
    """The page's ontology, that ontology's columns, and the rows."""
    ontology = result.ontology
    columns = [(each.name, field) for each in ontology.concepts for field in ("value", *_QUALIFIERS.get(each.type, ()))]
    return msgspec.msgpack.encode(((ontology.name, ontology.iri), columns, [_row(result, record) for record in result]))


def join_csv(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    # The header depends on the last page's ontology too, so the rows wait on disk.
    ontologies: dict[tuple[str, str], list[Column]] = {}
    pages = 0
    with tempfile.TemporaryFile() as waiting:
        for piece in pieces:
            ontology, ontologies[ontology], rows = _PIECE.decode(piece)
            pickle.dump(bytes(rows), waiting)
            pages += 1
        columns = _columns(ontologies[key] for key in sorted(ontologies))
        writer = csv.writer(_Lines(stream))
        writer.writerow(_headers(columns))
        waiting.seek(0)
        for _ in range(pages):
            writer.writerows(map(row.get, columns) for row in _ROWS.decode(pickle.load(waiting)))


def write_rows(header: Sequence[str], rows: Iterable[Sequence[Value]], stream: BinaryIO) -> None:
    csv.writer(_Lines(stream)).writerows([_cell([value]) for value in row] for row in chain([header], rows))


def _columns(ontologies: Iterable[list[Column]]) -> list[Column]:
    fields: dict[str, list[str]] = {"": list(_FIRST)}
    for concept, field in chain.from_iterable(ontologies):
        fields.setdefault(concept, []).append(field)
    columns = dict.fromkeys((concept, field) for concept in fields for field in fields[concept])
    return [*columns, *(("", field) for field in _LAST)]


def _headers(columns: list[Column]) -> list[str]:
    taken = {*_FIRST, *_LAST}
    headers = []
    for concept, field in columns:
        header = field if not concept else concept if field == "value" else f"{concept}_{field}"
        while concept and header in taken:  # a user's concept may be named "source"
            header += "_"
        taken.add(header)
        headers.append(_cell([header]))
    return headers


def _row(result: Result, record: Record) -> Row:
    groups = items_by_concept(record)
    own = (result.source, result.ontology.name, record.url, record.image, unlabelled_text(groups.get(None, ())))
    row = {("", field): _cell([value]) for field, value in zip(_FIRST + _LAST, own, strict=True)}
    for concept in result.ontology.concepts:
        if items := groups.get(concept.name):
            row[concept.name, "value"] = _cell(record.values(concept.name))
            for field in _QUALIFIERS.get(concept.type, ()):
                row[concept.name, field] = _cell([getattr(item, field) for item in items])
    return row


def _cell(values: list[Value]) -> str:
    if all(value is None for value in values):
        return ""
    text = "; ".join(plain_number(v) if isinstance(v, int | float) else printable(v or "").strip() for v in values)
    is_number = len(values) == 1 and isinstance(values[0], int | float)
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) and not is_number else text
