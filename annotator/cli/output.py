"""Where a command's results go, and in which format."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from annotator.errors import AnnotatorError
from annotator.export import format_for
from annotator.export.files import atomic_file
from annotator.export.formats import LISTING_FORMATS
from annotator.sources import Source

STANDARD_OUTPUT = "-"


def choose_format(format: str | None, output: str) -> str:
    return format or ("table" if output == STANDARD_OUTPUT else format_for(output))


def choose_listing_format(format: str | None, output: str) -> str:
    if (chosen := choose_format(format, output)) not in LISTING_FORMATS:
        raise AnnotatorError(f"this cannot be written as {chosen}: choose from {', '.join(LISTING_FORMATS)}")
    return chosen


def is_replaceable(output: str) -> bool:
    """Whether it is a file, or will be one: not standard output, a pipe or a device."""
    return output != STANDARD_OUTPUT and (os.path.isfile(output) or not os.path.exists(output))


def refuse_overwriting(output: str, inputs: Iterable[Source]) -> None:
    if output != STANDARD_OUTPUT and os.path.isfile(output):
        file = os.stat(output)
        if any(source.is_at(file) for source in inputs):
            raise AnnotatorError(f"{output} is one of the inputs: choose another output file")


@contextmanager
def open_output(output: str) -> Iterator[BinaryIO]:
    if output != STANDARD_OUTPUT:
        with atomic_file(output) as stream:
            yield stream
        return
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes again as it exits, and would print the same error as a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise AnnotatorError(f"cannot write the output: {error.strerror or error}") from error
