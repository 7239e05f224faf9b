"""All the requests that change the workspace."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import msgspec
from flask import Blueprint, abort, current_app, request
from msgspec import Struct

from annotator.errors import DecisionError
from annotator.review import Decision, Place, Verdict
from annotator.review.sheet import import_sheet
from annotator.review.web.desk import known_ontology, workspace

api = Blueprint("deciding", __name__)
_Body = TypeVar("_Body", bound=Struct)


class _Deciding(Struct, forbid_unknown_fields=True):
    verdicts: list[Verdict]
    together: bool = False  # they depend on each other, so one refusal refuses all


class _Undoing(Struct, forbid_unknown_fields=True):
    batch: int
    decision: int | None = None  # only this one of the batch


class _Correcting(Struct, forbid_unknown_fields=True):
    place: Place
    concept: str | None


class _Sheet(Struct, forbid_unknown_fields=True):
    data: bytes


@api.post("/decide")
def decide() -> dict[str, object]:
    """One refusal among fifty should not hold up the rest, so those are recorded without it."""
    asked = _body(_Deciding)
    for ontology in {verdict.ontology for verdict in asked.verdicts}:
        known_ontology(ontology)
    remaining = asked.verdicts
    refused: list[dict[str, object]] = []
    while True:
        reached: list[Verdict] = []
        try:
            return _recorded(workspace().decide(_noting(remaining, reached), _who())) | {"refused": refused}
        except DecisionError as error:
            if asked.together:
                raise
            refused.append({"candidate": remaining.pop(len(reached) - 1).candidate, "reason": str(error)})


@api.post("/correct")
def correct() -> dict[str, object]:
    asked = _body(_Correcting)
    return _recorded([workspace().correct(asked.place, asked.concept, _who())])


@api.post("/undo")
def undo() -> dict[str, object]:
    asked = _body(_Undoing)
    return _recorded(workspace().undo(asked.decision, _who(), batch=asked.batch))


@api.post("/sheet")
def upload() -> dict[str, object]:
    decisions, repeated = import_sheet(_body(_Sheet).data, workspace(), _who())
    return _recorded(decisions) | {"repeated": repeated}


def _body(shape: type[_Body]) -> _Body:
    if not request.is_json:
        abort(415, "Send JSON.")
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        abort(400, str(error))


def _who() -> str:
    return str(current_app.config["WHO"])


def _noting(verdicts: Sequence[Verdict], reached: list[Verdict]) -> Iterator[Verdict]:
    for verdict in verdicts:
        reached.append(verdict)
        yield verdict


def _recorded(decisions: Sequence[Decision]) -> dict[str, object]:
    first = decisions[0] if decisions else None
    return {"count": len(decisions), "batch": first and first.batch, "lesson": first and str(first.lesson)}
