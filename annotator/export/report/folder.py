"""A folder of reports: their names, and their index."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path, PurePath

from annotator.errors import AnnotatorError
from annotator.export.files import atomic_file
from annotator.records import Result

_SIGNATURE = b'<meta name="generator" content="deepweb-annotator">'


class ReportFolder:
    """Writes one report a page. It replaces earlier reports, and never any other file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.front_page: Path | None = None  # the one report, or the index of several
        self._taken: set[str] = set()
        self._names: dict[str, Iterator[str]] = {}

    def holds(self, file: str) -> bool:
        """Whether a file is a report in this folder."""
        return os.path.dirname(os.path.realpath(file)) == os.path.realpath(self.path) and _is_report(Path(file))

    def writing(self, results: Iterable[Result], spare: Iterable[str] = ()) -> Iterator[Result]:
        """Pass results on, writing each one's report, and then an index of several. Files in `spare` are kept."""
        from annotator.export.report.render import index_entry, index_html, report_html

        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AnnotatorError(f"cannot make the folder {self.path}: {error.strerror}") from error
        self._taken.update(os.path.realpath(file).casefold() for file in spare)
        index = self._free_path("index")
        entries = []
        for result in results:
            self.front_page = self._free_path(_stem(result.source))
            _save(self.front_page, report_html(result))
            entries.append(index_entry(result, self.front_page.name))
            yield result
        if len(entries) > 1:
            self.front_page = index
            _save(index, index_html(entries))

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
