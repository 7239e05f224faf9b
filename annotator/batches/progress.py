"""A progress bar on standard error."""

from collections.abc import Iterable

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from annotator.export.text import counted, printable
from annotator.sources import Source


class Bar:
    """It measures bytes of input, because an archive's pages are not known until they are read."""

    def __init__(self, files: Iterable[Source], done: int) -> None:
        total = sum(status.st_size for file in files if (status := file.status()))
        columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}"), TimeRemainingColumn()
        self._progress = Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, refresh_per_second=4
        )
        self._task = self._progress.add_task("", total=total or None, completed=done)
        self._progress.start()

    def show(self, done: int, pages: int) -> None:
        self._progress.update(self._task, completed=done, description=counted(pages, "page"))

    def say(self, message: str) -> None:
        self._progress.console.out(printable(message), highlight=False)

    def close(self) -> None:
        self._progress.stop()
