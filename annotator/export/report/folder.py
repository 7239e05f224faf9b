"""A folder of reports: their names, and their index."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from annotator.errors import AnnotatorError
from annotator.export.files import atomic_file
from annotator.records import Result

if TYPE_CHECKING:
    from annotator.export.report.render import IndexEntry

_SIGNATURE = b'<meta name="generator" content="deepweb-annotator">'


class ReportFolder:
    """Writes one report a page. It replaces earlier reports, and never any other file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.front_page: Path | None = None  # the one report, or the index of several
        self._taken: set[str] = set()
        self._names: dict[str, Iterator[str]] = {}
        self._entries: list[IndexEntry] = []
        self._index = path

    def holds(self, file: str) -> bool:
        """Whether a file is a report in this folder."""
        return os.path.dirname(os.path.realpath(file)) == os.path.realpath(self.path) and _is_report(Path(file))

    def writing(self, results: Iterable[Result], spare: Iterable[str] = ()) -> Iterator[Result]:
        """Pass results on, writing each one's report, and then an index of several. Files in `spare` are kept."""
        from annotator.export.report.render import index_entry, report_html

        self.start(spare)
        for result in results:
            self.add(index_entry(result, ""), report_html(result))
            yield result
        self.finish()

    def start(self, spare: Iterable[str]) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AnnotatorError(f"cannot make the folder {self.path}: {error.strerror}") from error
        self._taken.update(os.path.realpath(file).casefold() for file in spare)
        self._index = self._free_path("index")

    def add(self, fields: Sequence[Any], html: str | None) -> None:
        """Save the next report, given its index entry. Without `html`, an interrupted run has saved it already."""
        from annotator.export.report.render import IndexEntry

        entry = IndexEntry(*fields)
        self.front_page = self._free_path(_stem(entry.source))
        if html is not None:
            _save(self.front_page, html)
        self._entries.append(entry._replace(file=self.front_page.name, source=entry.source or self.front_page.name))

    def finish(self) -> None:
        from annotator.export.report.render import index_html

        if len(self._entries) > 1:
            self.front_page = self._index
            _save(self._index, index_html(self._entries))

    def _free_path(self, stem: str) -> Path:
        names = self._names.setdefault(stem, chain([stem], (f"{stem}-{number}" for number in count(2))))
        while True:
            path = self.path / f"{next(names)}.html"
            key = os.path.realpath(path).casefold()  # some file systems ignore case
            if key not in self._taken and (not os.path.lexists(path) or _is_report(path)):
                self._taken.add(key)
                return path


def _stem(source: str | None) -> str:
    stem = re.sub(r"[^\w.-]+", "-", PurePath(source or "").stem)[:60].strip("-.")
    return stem or "page"


def _is_report(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _SIGNATURE in file.read(256)
    except OSError:
        return False


def _save(path: Path, html: str) -> None:
    with atomic_file(path) as stream:
        stream.write(html.encode())
