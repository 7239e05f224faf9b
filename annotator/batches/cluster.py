"""Workers of a dask.distributed cluster. They need this package, and none of the client's files."""

import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import lru_cache, partial
from importlib.metadata import version
from time import monotonic
from typing import Any, Generic

from annotator.batches.spreading import T, WorkerLostError
from annotator.errors import AnnotatorError
from annotator.sources import Source

try:
    import distributed
except ImportError as error:
    raise AnnotatorError("--cluster needs dask.distributed: pip install 'deepweb-annotator[cluster]'") from error

_PATIENCE = 5  # seconds between looks at the cluster's workers


class Cluster(Generic[T]):
    tries = 1  # the scheduler has tried several workers before it gives up

    def __init__(self, work: Callable[[Source], T], address: str, say: Callable[[str], None]) -> None:
        self._address, self._say = address, say
        try:
            self._client: Any = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, RuntimeError) as error:
            raise AnnotatorError(f"cannot reach a scheduler at {address}: {error}") from error
        self._threads: dict[str, int] | None = None
        self._counted_at = 0.0
        # As a task's result it goes to each worker once, and unlike scattered data it outlives them all.
        self._work = self._client.submit(_checked, pickle.dumps(work), version("deepweb-annotator"), pure=False)

    def count(self) -> int:
        if self._threads is None or monotonic() > self._counted_at + _PATIENCE:
            try:
                threads = self._client.nthreads()
            except Exception as error:  # its kind depends on how far the client has got with closing
                raise self._lost() from error
            if gone := (self._threads or {}).keys() - threads.keys():
                self._say(f"Workers left the cluster, and others do their pages: {', '.join(sorted(gone))}")
            if not threads and threads != self._threads:
                self._say(f"Waiting for workers to join {self._address}")
            self._threads, self._counted_at = threads, monotonic()
        return max(sum(self._threads.values()), 1)

    def submit(self, batch: list[Source]) -> Callable[[], list[T]]:
        pages = pickle.dumps(batch)  # or dask would search every field for futures
        try:
            return partial(self._wait, self._client.submit(_run, self._work, pages, pure=False))
        except Exception as error:
            raise self._lost() from error

    def close(self) -> None:
        self._client.close()

    def _wait(self, future: Any) -> list[T]:
        while True:
            try:
                answers: list[T] = pickle.loads(future.result(timeout=_PATIENCE))
                return answers
            except TimeoutError:
                self.count()
            except distributed.KilledWorker as error:
                raise WorkerLostError from error
            except CancelledError as error:
                raise self._lost() from error
            except Exception as error:
                raise AnnotatorError(f"the cluster cannot run this version of annotator: {error!r}") from error

    def _lost(self) -> AnnotatorError:
        return AnnotatorError(f"lost the scheduler at {self._address}")


def _checked(work: bytes, wanted: str) -> bytes:
    if (found := version("deepweb-annotator")) != wanted:
        raise AnnotatorError(f"a worker has version {found}, and the client {wanted}")
    return work


# Once for each worker: an ontology's lexicon is built on first use, and kept by the ontology's identity.
_unpickled = lru_cache(maxsize=4)(pickle.loads)


def _run(work: bytes, pages: bytes) -> bytes:
    return pickle.dumps(list(map(_unpickled(work), pickle.loads(pages))))
