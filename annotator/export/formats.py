"""The output formats, by name and by suffix."""

from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import PurePath
from typing import BinaryIO, NamedTuple

from annotator.errors import AnnotatorError
from annotator.records import Result


class Format(NamedTuple):
    """A writer is named, not imported, so that a run loads only its own format's libraries."""

    module: str
    writer: str
    suffixes: tuple[str, ...]


FORMATS = {
    "table": Format("table", "write_table", (".txt",)),
    "jsonl": Format("json", "write_json_lines", (".jsonl", ".ndjson")),
    "json": Format("json", "write_json", (".json",)),
    "csv": Format("csv", "write_csv", (".csv",)),
    "turtle": Format("rdf", "write_turtle", (".ttl",)),
    "ntriples": Format("rdf", "write_ntriples", (".nt",)),
    "jsonld": Format("jsonld", "write_jsonld", (".jsonld",)),
    "rdfxml": Format("rdf", "write_rdfxml", (".rdf", ".xml")),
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
    module, name, _ = FORMATS[format]
    writer: Callable[[Iterable[Result], BinaryIO], None] = getattr(import_module(f"{__package__}.{module}"), name)
    writer(results, stream)
