"""A run's finished pages, kept beside its output until that is whole, so that the run can be resumed."""

import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path

import msgspec

from annotator.errors import AnnotatorError
from annotator.sources import STANDARD_INPUT, Source

_AFRESH = "Run without --resume to start afresh"
_FILES = "the number of input files"
_STAMPS = "an input file's name, size or time of change"


class Journal:
    def __init__(self, database: sqlite3.Connection, draft: Path) -> None:
        self._database = database
        self.draft = draft  # where the output is put together
        self.is_spent = False

    def begin(self, terms: Mapping[str, str], knowledge: bytes, resume: bool) -> bytes:
        """Start afresh, or go on if the terms are the same. Gives the `knowledge` with which the run first began."""
        run = self._database.execute
        if resume and len(self):
            earlier = dict(run("SELECT name, value FROM terms"))
            if changed := next((name for name in terms if earlier.get(name) != terms[name]), None):
                raise AnnotatorError(f"cannot resume: {changed} differs from the interrupted run's. {_AFRESH}")
            return bytes(earlier["knowledge"])
        run("BEGIN")
        run("DELETE FROM pages")
        run("DELETE FROM terms")
        self._database.executemany("INSERT INTO terms VALUES (?, ?)", [*terms.items(), ("knowledge", knowledge)])
        run("COMMIT")
        return knowledge

    def add(self, entry: bytes) -> None:
        self._database.execute("INSERT INTO pages VALUES (?)", (entry,))

    def __len__(self) -> int:
        return int(self._database.execute("SELECT max(rowid) FROM pages").fetchone()[0] or 0)

    def __iter__(self) -> Iterator[bytes]:
        return (entry for (entry,) in self._database.execute("SELECT entry FROM pages ORDER BY rowid"))


@contextmanager
def open_journal(output: str) -> Iterator[Journal]:
    """Locked against other runs. It is removed at the end if it is spent or empty."""
    target = Path(os.path.realpath(output))
    path = target.with_name(f".annotator-{blake2b(os.fsencode(target.name), digest_size=6).hexdigest()}.journal")
    journal = None
    try:
        if not path.exists():
            path.touch(0o600)  # as private as any output
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            database.executescript(
                """PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 16384;
                PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF;
                CREATE TABLE IF NOT EXISTS terms (name, value); CREATE TABLE IF NOT EXISTS pages (entry);"""
            )
            journal = Journal(database, path.with_suffix(".part"))
            try:
                yield journal
            finally:
                journal.is_spent |= not len(journal)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise AnnotatorError(f"another run is writing {output}") from error
        raise AnnotatorError(f"cannot write {output}: its journal {path.name}: {error}") from error
    except OSError as error:
        if journal is not None:
            raise
        raise AnnotatorError(f"cannot write {output}: {error.strerror}") from error
    finally:
        if journal is not None and journal.is_spent:
            path.unlink(missing_ok=True)


def input_terms(files: Iterable[Source], resume: bool) -> dict[str, str]:
    """What tells one run's inputs from another's, without reading them."""
    stamps, count = blake2b(), 0
    for file in files:
        status = file.status()
        if resume and (file.path == STANDARD_INPUT or (status and stat.S_ISFIFO(status.st_mode))):
            raise AnnotatorError("--resume needs files: standard input or a pipe cannot be read again")
        is_file = status and stat.S_ISREG(status.st_mode)
        stamps.update(ascii((file.path, status and is_file and (status.st_size, status.st_mtime_ns))).encode())
        count += 1
    return {_FILES: str(count), _STAMPS: stamps.hexdigest()}


def fingerprint(value: object) -> str:
    """The same for equal values in any process, which a pickle is not."""
    return blake2b(msgspec.msgpack.encode(value, enc_hook=repr, order="deterministic")).hexdigest()
