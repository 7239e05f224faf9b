"""Records as JSON lines, or as one JSON array of the same objects."""

from collections.abc import Iterable
from itertools import starmap
from typing import Any, BinaryIO

import msgspec

from annotator.records import Item, Result

# Item's twin, which msgspec fills and writes with no Python code for each item. A field is left out when it holds
# its default, so those that are always written have a default that no item holds.
_DEFAULTS = dict.fromkeys(Item._fields, msgspec.UNSET) | Item._field_defaults | {"value": msgspec.UNSET}
_ItemObject = msgspec.defstruct(
    "_ItemObject", [(name, object, default) for name, default in _DEFAULTS.items()], omit_defaults=True, gc=False
)
_ENCODER = msgspec.json.Encoder()


def json_lines(result: Result) -> str:
    """One line for each record, each ending in a newline."""
    return json_lines_piece(result).decode()


def json_lines_piece(result: Result) -> bytes:
    return _ENCODER.encode_lines(_record_objects(result))


def join_lines(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    stream.writelines(pieces)


def json_piece(result: Result) -> bytes:
    return array_piece(_record_objects(result))


def join_json(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    join_array(pieces, stream)
    stream.write(b"\n")


def write_array(members: Iterable[object], stream: BinaryIO) -> None:
    """An indented JSON array, a member at a time."""
    join_array((array_piece([member]) for member in members), stream)


def array_piece(members: list[Any]) -> bytes:
    """Members as they stand in an indented array, less its brackets."""
    return msgspec.json.format(_ENCODER.encode(members))[1:-2]


def join_array(pieces: Iterable[bytes], stream: BinaryIO) -> None:
    stream.write(b"[")
    separator = b""
    for piece in filter(None, pieces):
        stream.write(separator + piece)
        separator = b","
    stream.write(b"\n]" if separator else b"]")


def _record_objects(result: Result) -> list[dict[str, object]]:
    return [
        {
            "source": result.source,
            "ontology": result.ontology.name,
            "url": record.url,
            "image": record.image,
            "text": record.text,
            "paths": record.paths,
            "items": list(starmap(_ItemObject, record.items)),
        }
        for record in result.records
    ]
