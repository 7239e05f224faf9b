"""Pages go to workers in batches, and what they give comes back in order, whichever workers die."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Protocol, TypeVar

from annotator.sources import Source

T = TypeVar("T")
_MOST_PAGES = 64
_MOST_BYTES = 2**21
_BATCHES_AHEAD = 3  # for each worker: enough to keep it busy while a slow batch holds up the output


class WorkerLostError(Exception):
    """A batch's worker died."""


class Workers(Protocol[T]):
    tries: int  # how often a page is sent alone before it is blamed

    def count(self) -> int: ...

    def submit(self, batch: list[Source]) -> Callable[[], list[T]]:
        """Start on a batch. The function that is returned waits for it, and may raise WorkerLostError."""

    def close(self) -> None: ...


def start_workers(
    work: Callable[[Source], T], jobs: int, cluster: str | None, say: Callable[[str], None]
) -> Workers[T]:
    if cluster is not None:
        from annotator.batches.cluster import Cluster

        return Cluster(work, cluster, say)
    from annotator.batches.processes import Processes

    return Processes(work, jobs, say)


def spread(sources: Iterable[Source], workers: Workers[T], failed: Callable[[Source, str], T]) -> Iterator[T]:
    """Only a few batches a worker are held at once. `failed` stands in for a page that kills its workers."""
    running: deque[tuple[list[Source], Callable[[], list[T]]]] = deque()

    def oldest() -> Iterable[T]:
        batch, wait = running.popleft()
        with suppress(WorkerLostError):
            return wait()
        for _, other in running:  # with nothing else running, no page is blamed for another's harm
            with suppress(WorkerLostError):
                other()
        return (_alone(source, workers, failed) for source in batch)

    for batch in _batches(sources, workers):
        running.append((batch, workers.submit(batch)))
        while len(running) > _BATCHES_AHEAD * workers.count():
            yield from oldest()
    while running:
        yield from oldest()


def _alone(source: Source, workers: Workers[T], failed: Callable[[Source, str], T]) -> T:
    for _ in range(workers.tries):
        with suppress(WorkerLostError):
            return workers.submit([source])()[0]
    return failed(source, "every worker that was given this page died")


def _batches(sources: Iterable[Source], workers: Workers[T]) -> Iterator[list[Source]]:
    """Small at first, so that a short run is shared out too."""
    batch: list[Source] = []
    size = 0
    for sent, source in enumerate(map(Source.loaded, sources)):
        batch.append(source)
        size += len(source.content or b"")
        if size >= _MOST_BYTES or len(batch) >= min(_MOST_PAGES, sent / (8 * workers.count())):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
