"""Workers on this machine.

Each has a pipe of its own, which a thread of the parent serves. With the shared queues of the standard pools, one
worker's death fails every batch, and a death in the middle of a message can hang the parent.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Generic

from annotator.batches.spreading import T, WorkerLostError
from annotator.errors import AnnotatorError
from annotator.sources import Source

# A forked worker would inherit the parent's threads, database and the other workers' pipes.
_CONTEXT = multiprocessing.get_context("spawn")


class Processes(Generic[T]):
    tries = 2

    def __init__(self, work: Callable[[Source], T], count: int, say: Callable[[str], None]) -> None:
        self._work, self._count, self._say = pickle.dumps(work), count, say
        self._threads = ThreadPoolExecutor(count)
        self._workers: dict[int, tuple[BaseProcess, Connection]] = {}  # by the thread that serves each
        self._starting = threading.Lock()
        self._closed = False

    def count(self) -> int:
        return self._count

    def submit(self, batch: list[Source]) -> Callable[[], list[T]]:
        return self._threads.submit(self._exchange, batch).result

    def close(self) -> None:
        with self._starting:
            self._closed = True
            workers = list(self._workers.values())
        for process, _ in workers:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process, pipe in workers:
            process.join()
            pipe.close()

    def _exchange(self, batch: list[Source]) -> list[T]:
        thread = threading.get_ident()
        is_new = thread not in self._workers
        process, pipe = self._start(thread) if is_new else self._workers[thread]
        try:
            if is_new:
                pipe.send_bytes(self._work)
            pipe.send(batch)
            answers: list[T] = pipe.recv()
        except (EOFError, OSError) as error:
            pipe.close()
            with self._starting:
                del self._workers[thread]
                process.join()
            if not self._closed and process.exitcode != -signal.SIGINT:
                self._say(f"A worker died (status {process.exitcode}) at or after {batch[0].name}")
            raise WorkerLostError from error
        return answers

    def _start(self, thread: int) -> tuple[BaseProcess, Connection]:
        with self._starting:
            if self._closed:
                raise WorkerLostError
            try:
                ours, theirs = _CONTEXT.Pipe()
                process = _CONTEXT.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            except OSError as error:
                raise AnnotatorError(f"cannot start a worker: {error.strerror}") from error
            theirs.close()
            self._workers[thread] = process, ours
            return process, ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    gc.set_threshold(50_000)
    try:
        work = pipe.recv()
        while True:
            pipe.send([work(source) for source in pipe.recv()])
    except (EOFError, OSError):  # the parent has gone
        return


def _leave_with_parent() -> None:
    """Even in the middle of a page."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
