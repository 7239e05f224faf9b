"""An expert's decisions, and the log that keeps them. The log is the one source of what an ontology has learnt."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

import msgspec
from msgspec import Struct

from annotator.ontology.model import ValueType
from annotator.review.database import Database

Action = Literal["subconcept", "concept", "instances", "reject"]


class Verdict(Struct, frozen=True, forbid_unknown_fields=True):
    """What an expert asks for."""

    action: Action
    candidate: str | int | None = None  # its label in any spelling, or its number
    concept: str | None = None  # the existing main concept, or the new one's name
    value_type: ValueType | None = None  # of a new concept; if left out, that of the candidate's values
    values: tuple[str, ...] = ()  # to confirm as instances
    ontology: str | None = None  # needed only if the rest leaves it open


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A value on a sample page."""

    sample: int
    path: str
    text: str


class Lesson(Struct, frozen=True, omit_defaults=True):
    """What a decision teaches. It stands alone, whatever becomes of the queue."""

    action: Action | Literal["correction"]
    label: str
    concept: str | None = None
    value_type: ValueType | None = None
    names: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    place: Place | None = None  # the value that a correction is about; the label is then its template's name

    def __str__(self) -> str:
        if self.place:
            outcome = f"are {self.concept}" if self.concept else "have no label"
            return f'"{self.place.text[:60]}" and the values in its place {outcome} on {self.label}'
        if self.action == "reject":
            return f'"{self.label}" is rejected'
        if self.action == "concept":
            return f'"{self.label}" is the new concept {self.concept} ({self.value_type})'
        if self.names:
            return f'"{self.label}" is a sub-concept of {self.concept}'
        return f'"{self.label}" {"is an instance" if len(self.values) == 1 else "are instances"} of {self.concept}'


class Decision(Struct, frozen=True):
    """A lesson, with who gave it and when. Those of one batch were made together, and are undone together."""

    id: int
    batch: int
    ontology: str  # its IRI
    key: str  # the candidate's or the template's, or "" for none
    lesson: Lesson
    who: str
    at: str  # ISO 8601, in UTC
    undone_by: str | None
    undone_at: str | None


class Log:
    """The caller holds the transaction around each change."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, batch: int, ontology: str, key: str, lesson: Lesson, who: str) -> Decision:
        stored = msgspec.json.encode(lesson).decode()
        statement = "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, NULL) RETURNING *"
        return self._decisions(statement, batch, ontology, key, stored, who, _now())[0]

    def next_batch(self) -> int:
        return int(self._database.rows("SELECT coalesce(max(id), 0) + 1 FROM decisions")[0][0])

    def undo(self, decisions: Sequence[Decision], who: str) -> list[Decision]:
        statement = "UPDATE decisions SET undone_by = ?, undone_at = ? WHERE id = ? RETURNING *"
        return [self._decisions(statement, who, _now(), decision.id)[0] for decision in decisions]

    def in_force(self, ontology: str | None = None) -> list[Decision]:
        statement = "SELECT * FROM decisions WHERE undone_at IS NULL AND (?1 IS NULL OR ontology = ?1) ORDER BY id"
        return self._decisions(statement, ontology)

    def about(self, key: str, ontology: str) -> list[Decision]:
        return self._decisions(
            "SELECT * FROM decisions WHERE key = ? AND ontology = ? AND undone_at IS NULL", key, ontology
        )

    def latest(self, ontology: str | None, limit: int | None) -> list[Decision]:
        statement = "SELECT * FROM decisions WHERE ?1 IS NULL OR ontology = ?1 ORDER BY id DESC LIMIT ?2"
        return self._decisions(statement, ontology, -1 if limit is None else limit)

    def _decisions(self, statement: str, *parameters: object) -> list[Decision]:
        return [
            Decision(number, batch, ontology, key, msgspec.json.decode(lesson, type=Lesson), *rest)
            for number, batch, ontology, key, lesson, *rest in self._database.rows(statement, *parameters)
        ]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
