"""Records as JSON lines, or as one JSON array of the same objects."""

from collections.abc import Iterable
from itertools import starmap
from typing import BinaryIO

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
    return _ENCODER.encode_lines(_record_objects(result)).decode()


def write_json_lines(results: Iterable[Result], stream: BinaryIO) -> None:
    for result in results:
        stream.write(_ENCODER.encode_lines(_record_objects(result)))


def write_json(results: Iterable[Result], stream: BinaryIO) -> None:
    write_array((record for result in results for record in _record_objects(result)), stream)
    stream.write(b"\n")


def write_array(members: Iterable[object], stream: BinaryIO) -> None:
    """An indented JSON array, a member at a time."""
    stream.write(b"[")
    separator = b""
    for member in members:
        stream.write(separator + (b"\n" + msgspec.json.format(_ENCODER.encode(member))).replace(b"\n", b"\n  "))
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
