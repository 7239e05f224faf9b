"""The pages that a command line names: files, folders and standard input."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from annotator.errors import PageError

STANDARD_INPUT = "-"
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")


@dataclass(frozen=True, slots=True)
class Source:
    """One page, not yet read. A source that has a problem says so when it is read, in its turn."""

    path: str
    problem: str | None = None

    @property
    def name(self) -> str:
        """The path as it was given, with any bytes that are not UTF-8 replaced."""
        return os.fsencode(self.path).decode(errors="replace")

    def read(self) -> bytes:
        if self.problem:
            raise PageError(self.problem)
        try:
            return sys.stdin.buffer.read() if self.path == STANDARD_INPUT else Path(self.path).read_bytes()
        except OSError as error:
            raise PageError(error.strerror) from error

    def is_at(self, file: os.stat_result) -> bool:
        """Whether this is the given file, under any of its names."""
        try:
            return os.path.samestat(file, os.stat(sys.stdin.fileno() if self.path == STANDARD_INPUT else self.path))
        except OSError:
            return False


def find_sources(paths: Iterable[str], ignore: Callable[[str], bool] = lambda path: False) -> Iterator[Source]:
    """Each path in turn. A folder gives its HTML files at any depth, sorted, less hidden and ignored ones."""
    for path in paths:
        if path != STANDARD_INPUT and os.path.isdir(path):
            pages = [source for source in _pages_under(path) if not ignore(source.path)]
            yield from pages or [Source(path, problem="no HTML files in this folder")]
        else:
            yield Source(path)


def _pages_under(folder: str) -> Iterator[Source]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield Source(folder, problem=error.strerror)
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _pages_under(entry.path)
        elif entry.name.lower().endswith(PAGE_SUFFIXES):
            yield Source(entry.path)
