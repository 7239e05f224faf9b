"""The pages that a command line names: files, folders, archives and standard input."""

import io
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.errors import PageError
from annotator.page.addresses import is_web_address

STANDARD_INPUT = "-"
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
ARCHIVE_SUFFIX = ".warc"
GZIP_MAGIC = b"\x1f\x8b"
MOST_BYTES = 64 * 2**20  # of a page that is unpacked, which could otherwise fill the memory
TOO_LARGE = f"larger than {MOST_BYTES // 2**20} MiB when unpacked"

Place = tuple[int, int]  # which of a run's files, and which page of that file


@dataclass(frozen=True, slots=True)
class Source:
    """One page. A source that has a problem says so when it is read, in its turn."""

    path: str
    problem: str | None = None
    content: bytes | None = None  # still packed; None until it is loaded
    place: Place = (0, 0)
    size: int = 0  # its share of its file's bytes
    # What an archive says of it:
    address: str | None = None
    charset: str | None = None
    codings: tuple[str, ...] = ()  # HTTP's, in the order in which they were applied
    notice: str | None = None

    @property
    def name(self) -> str:
        """An archived page's address, or the path as it was given, with any bytes that are not UTF-8 replaced."""
        return self.address or os.fsencode(self.path).decode(errors="replace")

    def base_url(self, default: str | None) -> str | None:
        return self.address if self.address and is_web_address(self.address) else default

    def loaded(self) -> "Source":
        """With its bytes in hand, so that it can go to a process that does not see the file."""
        if self.problem or self.content is not None:
            return self
        try:
            content = sys.stdin.buffer.read() if self.path == STANDARD_INPUT else Path(self.path).read_bytes()
        except OSError as error:
            return replace(self, problem=error.strerror)
        return replace(self, content=content, size=len(content))

    def read(self) -> bytes:
        source = self.loaded()
        if source.problem:
            raise PageError(source.problem)
        data = source.content or b""
        if self.codings:
            from annotator.batches.codings import decoded

            data = decoded(data, self.codings)
        if data.startswith(GZIP_MAGIC):
            data = _gunzipped(data)
        if data.startswith(b"WARC/1."):
            raise PageError("this is a web archive, not a page: give it as a file named *.warc or *.warc.gz")
        return data

    def markup(self) -> str | bytes:
        """Text if its server gave a charset, which only a byte order mark overrules, as in a browser. Else bytes."""
        if self.charset:
            import webencodings

            if encoding := webencodings.lookup(self.charset):
                return str(webencodings.decode(self.read(), encoding)[0])
        return self.read()

    def status(self) -> os.stat_result | None:
        with suppress(OSError):
            return os.stat(sys.stdin.fileno() if self.path == STANDARD_INPUT else self.path)
        return None

    def is_at(self, file: os.stat_result) -> bool:
        """Whether this is the given file, under any of its names."""
        own = self.status()
        return own is not None and os.path.samestat(file, own)


def find_sources(paths: Iterable[str], ignore: Callable[[str], bool] = lambda path: False) -> Iterator[Source]:
    """Each page in turn."""
    return pages_in(find_files(paths, ignore))


def find_files(paths: Iterable[str], ignore: Callable[[str], bool] = lambda path: False) -> Iterator[Source]:
    """A folder gives its pages and archives at any depth, sorted, less hidden and ignored ones. None is opened."""
    for path in paths:
        if path != STANDARD_INPUT and os.path.isdir(path):
            files = (source for source in _files_under(path) if not ignore(source.path))
            yield next(files, Source(path, problem="no HTML files in this folder"))
            yield from files
        else:
            yield Source(path)


def pages_in(files: Iterable[Source], after: Place = (-1, 0)) -> Iterator[Source]:
    """The pages of these files that come after a place. Earlier files are not opened."""
    for number, file in enumerate(files):
        if number < after[0]:
            continue
        pages: Iterable[Source] = [file]
        if not file.problem and _suffixed(file.path, ARCHIVE_SUFFIX):
            from annotator.batches.warc import archived_pages

            pages = archived_pages(file.path)
        for index, page in enumerate(pages):
            if (number, index) > after:
                yield replace(page, place=(number, index))


def may_be_several(files: Iterable[Source]) -> bool:
    """Whether these may hold more than one page."""
    return any(number or _suffixed(file.path, ARCHIVE_SUFFIX) for number, file in enumerate(files))


def _files_under(folder: str) -> Iterator[Source]:
    try:
        with os.scandir(folder) as entries:  # only the names are held, to be sorted
            found = sorted((entry.name, entry.is_dir(follow_symlinks=False)) for entry in entries)
    except OSError as error:
        yield Source(folder, problem=error.strerror)
        return
    for name, is_folder in found:
        if name.startswith("."):
            continue
        if is_folder:
            yield from _files_under(os.path.join(folder, name))
        elif _suffixed(name, *PAGE_SUFFIXES, ARCHIVE_SUFFIX):
            yield Source(os.path.join(folder, name))


def _suffixed(name: str, *suffixes: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(suffixes)


def _gunzipped(data: bytes) -> bytes:
    import gzip

    try:
        with gzip.open(io.BytesIO(data)) as stream:
            data = stream.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise PageError(f"its gzip data is damaged: {error}") from error
    if len(data) > MOST_BYTES:
        raise PageError(TOO_LARGE)
    return data
