"""A workspace's SQLite file: its format, and transactions that several processes can share."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from annotator.errors import WorkspaceError
from annotator.ontology.spelling import spelling_key

FILE_NAME = "workspace.sqlite"
FORMAT_VERSION = 1
_PATIENCE = 120  # seconds to wait for another writer
_TABLES = (
    "CREATE TABLE ontologies (iri TEXT PRIMARY KEY, name TEXT NOT NULL, origin TEXT NOT NULL)",
    # What each page added to the queue, so that annotating it again can take that back.
    """CREATE TABLE pages (
        ontology TEXT NOT NULL, digest TEXT NOT NULL, tallies TEXT NOT NULL, PRIMARY KEY (ontology, digest))""",
    """CREATE TABLE candidates (
        id INTEGER PRIMARY KEY, ontology TEXT NOT NULL, key TEXT NOT NULL, kind TEXT NOT NULL, label TEXT NOT NULL,
        records INTEGER NOT NULL, pages INTEGER NOT NULL, evidence TEXT NOT NULL, UNIQUE (key, ontology))""",
    # It holds all that counting and searching read, so they never touch the evidence.
    "CREATE INDEX queue ON candidates (records DESC, pages DESC, id, key, ontology, kind, label)",
    # Rows are never deleted: an undone decision keeps its place in the history.
    """CREATE TABLE decisions (
        id INTEGER PRIMARY KEY, batch INTEGER NOT NULL, ontology TEXT NOT NULL, key TEXT NOT NULL,
        lesson TEXT NOT NULL, who TEXT NOT NULL, at TEXT NOT NULL, undone_by TEXT, undone_at TEXT)""",
    "CREATE INDEX decided ON decisions (key, ontology) WHERE undone_at IS NULL",
    # A number is never used again, since a decision or an open tab may hold it.
    """CREATE TABLE samples (
        id INTEGER PRIMARY KEY AUTOINCREMENT, template TEXT NOT NULL, ontology TEXT NOT NULL, digest TEXT NOT NULL,
        facts TEXT NOT NULL, page BLOB NOT NULL, UNIQUE (template, digest))""",
)


class Database:
    """One connection, for one thread."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        with self._naming_the_cause():
            folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=_PATIENCE, isolation_level=None)
        self._connection.create_function("spelling_key", 1, spelling_key, deterministic=True)
        try:
            self._check_format()
        except WorkspaceError:
            self.close()
            raise

    def _check_format(self) -> None:
        if self._version() == 0:
            with self.writing():
                if self._version() == 0:
                    self._create()
        if (version := self._version()) > FORMAT_VERSION:
            raise WorkspaceError(f"{self._path} has format {version}, which only a newer annotator reads")
        self._log_ahead()

    def _version(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    def _create(self) -> None:
        if self.rows("SELECT 1 FROM sqlite_master"):
            raise WorkspaceError(f"{self._path} is another program's database")
        for statement in (*_TABLES, f"PRAGMA user_version = {FORMAT_VERSION}"):
            self.rows(statement)

    def _log_ahead(self) -> None:
        """With a write-ahead log readers never wait. SQLite does not wait its turn to switch to one, so we do."""
        with self._naming_the_cause():
            for _ in range(_PATIENCE * 20):
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    time.sleep(0.05)

    def rows(self, statement: str, *parameters: object) -> list[Any]:
        with self._naming_the_cause():
            return self._connection.execute(statement, parameters).fetchall()

    @contextmanager
    def writing(self, durable: bool = True) -> Iterator[None]:
        """All of the block's writes or none. A killed process loses none; a power cut may lose any not `durable`."""
        self.rows(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        self.rows("BEGIN IMMEDIATE")
        try:
            yield
            self.rows("COMMIT")
        finally:
            self._connection.rollback()

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _naming_the_cause(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError as error:
            raise WorkspaceError(f"{self._path.parent} is a file, and a workspace is a folder") from error
        except (OSError, sqlite3.Error) as error:
            raise WorkspaceError(f"{self._path}: {getattr(error, 'strerror', None) or error}") from error
