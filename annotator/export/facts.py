"""A page's tables in each output format."""

import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import msgspec

from annotator.export import formats
from annotator.export.csv import write_rows
from annotator.export.json import array_piece
from annotator.export.text import counted, plain_number, printable
from annotator.records import Value
from annotator.tables.as_records import NO_ONTOLOGY, PATH_JOINER
from annotator.tables.named import NamedFact, NamedTable, Tables
from annotator.values.grammars import Dimensions, Enumeration, Quantity, Range, Typed

_COLUMNS = "source table kind subject path value concept number maximum unit currency parts".split()


def facts_piece(tables: Tables, format: str, width: int | None = None) -> bytes:
    """One page's part of a document. A table is wrapped to `width`."""
    if format == "jsonl":
        return msgspec.json.Encoder().encode_lines(_objects(tables))
    if format == "json":
        return array_piece(_objects(tables))
    if format == "table":
        return b"\n".join(_listing(tables, number, width) for number in range(1, len(tables) + 1))
    if format == "csv":
        stream = io.BytesIO()
        write_rows(_COLUMNS, _rows(tables), stream)
        return stream.getvalue().partition(b"\n")[2]
    from annotator.export.fact_triples import fact_triples
    from annotator.export.jsonld import jsonld_of
    from annotator.export.rdf import ntriples_of, rdfxml_of, turtle_of

    triples = fact_triples(tables)
    if format == "rdfxml":
        return rdfxml_of(triples, tables.ontology or NO_ONTOLOGY)
    return {"turtle": turtle_of, "ntriples": ntriples_of, "jsonld": jsonld_of}[format](triples)


def join_facts(pieces: Iterable[bytes], stream: BinaryIO, format: str) -> None:
    if format == "csv":
        write_rows(_COLUMNS, (), stream)
        stream.writelines(pieces)
    else:
        formats.join(pieces, stream, format)


def typed_text(typed: Typed | str | None) -> str:
    """A typed value in one spelling, whatever the page's."""
    match typed:
        case None | str():
            return typed or ""
        case Enumeration():
            return " | ".join(map(typed_text, typed.members))
        case Dimensions():
            parts = [" × ".join(map(plain_number, typed.sizes)), typed.unit]
        case Range():
            parts = [f"{plain_number(typed.minimum)} to {plain_number(typed.maximum)}", typed.unit, typed.currency]
        case Quantity():
            parts = [plain_number(typed.value), typed.unit, typed.currency]
    return " ".join(filter(None, parts))


def _objects(tables: Tables) -> list[dict[str, object]]:
    page = {"source": tables.source, "ontology": tables.ontology and tables.ontology.name}
    return [page | msgspec.structs.asdict(table) for table in tables]


def _listing(tables: Tables, number: int, width: int | None) -> bytes:
    from annotator.export.listing import write_table

    table = tables[number - 1]
    title = f"{tables.source or 'page'}, {table.kind} {number}: {table.subject or 'no subject'}"
    columns: dict[str, list[str | None]] = {
        "subject": [fact.subject for fact in table.facts],
        "path": [PATH_JOINER.join(fact.path) for fact in table.facts],
        "value": [fact.value for fact in table.facts],
        "concept": [fact.concept for fact in table.facts],
    }
    filled = {name: cells for name, cells in columns.items() if any(cells)}
    stream = io.BytesIO()
    stream.write(f"{printable(title)} ({counted(len(table.facts), 'fact')})\n".encode())
    write_table(list(filled), zip(*filled.values(), strict=True), stream, width)
    return stream.getvalue()


def _rows(tables: Tables) -> Iterator[list[Value]]:
    for number, table in enumerate(tables, 1):
        yield from ([tables.source, number, *_cells(table, fact)] for fact in table.facts)


def _cells(table: NamedTable, fact: NamedFact) -> list[Value]:
    cells: list[Value] = [table.kind, fact.subject or table.subject, PATH_JOINER.join(fact.path), fact.value]
    match fact.typed:
        case Quantity(value, unit, currency):
            return [*cells, fact.concept, value, None, unit, currency, None]
        case Range(minimum, maximum, unit, currency):
            return [*cells, fact.concept, minimum, maximum, unit, currency, None]
        case Dimensions(sizes, unit):
            return [*cells, fact.concept, None, None, unit, None, " | ".join(map(plain_number, sizes))]
    return [*cells, fact.concept, None, None, None, None, typed_text(fact.typed)]
