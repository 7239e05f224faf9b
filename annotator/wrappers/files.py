"""Wrappers as JSON that people read and edit."""

import os
import re
from pathlib import Path

import msgspec
from selectolax.lexbor import SelectolaxError

from annotator.export.files import atomic_file
from annotator.ontology import BUILT_IN
from annotator.page import parse_html
from annotator.wrappers.model import VERSION, Wrapper, WrapperError


class _Versioned(msgspec.Struct):
    version: int


def load_wrapper(path: str | os.PathLike[str]) -> Wrapper:
    """Read a wrapper's file. An ontology's path in it is relative to that file. Raises WrapperError."""
    try:
        wrapper = from_json(Path(path).read_bytes())
    except OSError as error:
        raise WrapperError(f"{os.fspath(path)}: {error.strerror}") from error
    except WrapperError as error:
        raise WrapperError(f"{os.fspath(path)}: {error}") from error
    if wrapper.ontology in BUILT_IN:
        return wrapper
    return msgspec.structs.replace(wrapper, ontology=os.path.abspath(Path(path).parent / wrapper.ontology))


def save_wrapper(wrapper: Wrapper, path: str | Path) -> None:
    if wrapper.ontology not in BUILT_IN:
        wrapper = msgspec.structs.replace(wrapper, ontology=os.path.relpath(wrapper.ontology, Path(path).parent))
    with atomic_file(path) as stream:
        stream.write(to_json(wrapper))


def to_json(wrapper: Wrapper) -> bytes:
    return msgspec.json.format(msgspec.json.encode(wrapper, order="deterministic")) + b"\n"


def from_json(data: bytes | str) -> Wrapper:
    import json  # it takes the encodings that editors save, and names the line of a mistake

    try:
        content = json.loads(data)
        if (version := msgspec.convert(content, _Versioned).version) != VERSION:
            raise WrapperError(f"its format is version {version}, and this annotator reads version {VERSION}")
        wrapper = msgspec.convert(content, Wrapper)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise WrapperError(f"not a wrapper: {error}") from error
    _check_expressions(wrapper)
    return wrapper


def _check_expressions(wrapper: Wrapper) -> None:
    document, records, rules = parse_html(""), wrapper.records, wrapper.rules()
    for css in filter(None, (records.css, records.leave_out, *wrapper.frame, *(rule.css for rule in rules))):
        try:
            document.css(css if css in (records.css, records.leave_out, *wrapper.frame) else css.replace("&", "*"))
        except SelectolaxError as error:
            raise WrapperError(f"{css!r} is not a CSS selector") from error
    for pattern in filter(None, (rule.pattern for rule in rules)):
        try:
            if not re.compile(pattern).groups:
                raise WrapperError(f"the pattern {pattern!r} needs a group in brackets, around the value")
        except re.error as error:
            raise WrapperError(f"{pattern!r} is not a regular expression: {error}") from error
