"""The output formats, by name and by suffix."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from pathlib import PurePath
from typing import Any, BinaryIO, NamedTuple

from annotator.errors import AnnotatorError
from annotator.records import Result


class Format(NamedTuple):
    """An encoder turns one page into a piece, in any process, and a joiner makes a document of the pieces.

    They are named, not imported, so that a run loads only its own format's libraries.
    """

    module: str
    encoder: str
    joiner: str
    suffixes: tuple[str, ...]


FORMATS = {
    "table": Format("table", "table_piece", "join_tables", (".txt",)),
    "jsonl": Format("json", "json_lines_piece", "join_lines", (".jsonl", ".ndjson")),
    "json": Format("json", "json_piece", "join_json", (".json",)),
    "csv": Format("csv", "csv_piece", "join_csv", (".csv",)),
    "turtle": Format("rdf", "turtle_piece", "join_turtle", (".ttl",)),
    "ntriples": Format("rdf", "ntriples_piece", "join_ntriples", (".nt",)),
    "jsonld": Format("jsonld", "jsonld_piece", "join_jsonld", (".jsonld",)),
    "rdfxml": Format("rdf", "rdfxml_piece", "join_rdfxml", (".rdf", ".xml")),
}
LISTING_FORMATS = ("table", "jsonl", "json", "csv")  # for rows that are not records


def format_for(path: str) -> str:
    """The name of the format that a file's suffix stands for."""
    suffix = PurePath(path).suffix.lower()
    for name, each in FORMATS.items():
        if suffix in each.suffixes:
            return name
    known = ", ".join(each.suffixes[0] for each in FORMATS.values())
    raise AnnotatorError(f"cannot tell the format of {path}: give --format, or end the name in one of {known}")


def write(results: Iterable[Result], stream: BinaryIO, format: str) -> None:
    """Write pages' results as one UTF-8 document, holding one page at a time."""
    if format not in FORMATS:
        raise AnnotatorError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    join(map(encoder(format, stream), results), stream, format)


def encoder(format: str, stream: BinaryIO | None = None) -> Callable[[Result], bytes]:
    """What makes a page's piece. It can be pickled. A table is fitted to `stream`, if that is a terminal."""
    encode: Callable[..., bytes] = _function(format, FORMATS[format].encoder)
    if format == "table" and stream is not None:
        return partial(encode, **_function(format, "terminal_looks")(stream))
    return encode


def join(pieces: Iterable[bytes], stream: BinaryIO, format: str) -> None:
    _function(format, FORMATS[format].joiner)(pieces, stream)


def _function(format: str, name: str) -> Any:
    return getattr(import_module(f"{__package__}.{FORMATS[format].module}"), name)
