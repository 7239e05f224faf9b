"""The queue and the history as plain rows."""

from collections.abc import Iterator, Sequence

from annotator.review.decisions import Decision
from annotator.review.queue import Candidate
from annotator.review.workspace import Workspace

QUEUE_COLUMNS = ("id", "label", "records", "pages", "values", "suggestion", "ontology")
HISTORY_COLUMNS = ("id", "decision", "ontology", "who", "at", "undone_by", "undone_at")


def queue_rows(workspace: Workspace, candidates: Sequence[Candidate]) -> Iterator[dict[str, object]]:
    names = workspace.ontologies()
    for candidate, suggestion in zip(candidates, workspace.suggestions(candidates), strict=True):
        evidence = candidate.evidence
        yield {
            "id": candidate.id,
            "label": candidate.label,
            "kind": candidate.kind,
            "ontology": names[candidate.ontology],
            "records": candidate.records,
            "pages": candidate.pages,
            "spellings": evidence.spellings,
            "values": [] if candidate.kind == "slot" else [value[:40] for value in evidence.values[:3]],
            "samples": evidence.samples,
            "suggestion": str(suggestion),
            "why": suggestion.reason,
        }


def history_rows(workspace: Workspace, decisions: Sequence[Decision]) -> Iterator[dict[str, object]]:
    names = workspace.ontologies()
    for decision in decisions:
        yield {
            "id": decision.id,
            "decision": str(decision.lesson),
            "lesson": decision.lesson,
            "ontology": names[decision.ontology],
            "who": decision.who,
            "at": decision.at,
            "undone_by": decision.undone_by,
            "undone_at": decision.undone_at,
        }
