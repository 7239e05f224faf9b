"""The queue as a spreadsheet, and the decisions that come back in it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from annotator.errors import DecisionError
from annotator.export.listing import write_listing
from annotator.ontology.model import ValueType
from annotator.ontology.spelling import spelling_key
from annotator.page.markup import decode
from annotator.review.decisions import Action, Decision, Verdict
from annotator.review.listings import queue_rows
from annotator.review.queue import Candidate
from annotator.review.sightings import digest
from annotator.review.suggestions import Suggestion
from annotator.review.workspace import Workspace

COLUMNS = ("label", "decision", "concept", "type", "suggestion", "why", "records", "pages", "values", "ontology", "key")
_HEADER = re.compile(r"""(?=.*\b(?:label|key)\b).*?(?:^|[,;\t|])[\s"]*decision[\s"]*(?:[,;\t|]|$)""", re.IGNORECASE)
_KEY = re.compile(r"c(\d{1,15})-[0-9a-f]{4}")
_WORDS: dict[str, Action] = {
    "accept": "subconcept",
    "as": "subconcept",
    "new": "concept",
    "reject": "reject",
    "no": "reject",
}
_FOLLOW = ("yes", "y", "ok", "x")


def write_sheet(workspace: Workspace, candidates: Sequence[Candidate], stream: BinaryIO) -> None:
    """The decisions are left empty. The key names a candidate, whatever a spreadsheet makes of its label."""
    stream.write(codecs.BOM_UTF8)  # without it Excel does not read UTF-8
    rows = zip(queue_rows(workspace, candidates), candidates, strict=True)
    write_listing((row | {"key": key_of(candidate)} for row, candidate in rows), COLUMNS, stream, "csv")


def import_sheet(data: bytes, workspace: Workspace, who: str | None = None) -> tuple[list[Decision], int]:
    """The decisions recorded, and how many rows repeat one in force. If any row is wrong, none is recorded."""
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise DecisionError("this is a workbook: save it as CSV")
    verdicts, repeated = _read_sheet(decode(data), workspace)
    return workspace.decide(verdicts, who), repeated


def key_of(candidate: Candidate) -> str:
    """Plain ASCII that no spreadsheet takes for a number, and that another workspace's sheet would not match."""
    return f"c{candidate.id}-{digest([candidate.ontology, candidate.key])[:4]}"


def sheet_rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that holds a decision, with its number as a spreadsheet shows it."""
    lines = io.StringIO(text, newline="").readlines()
    # A title, or Excel's "sep=;", may stand above the header.
    above = next((index for index, line in enumerate(lines[:20]) if _HEADER.search(line)), None)
    if above is None:
        raise DecisionError("no row names the columns label and decision, as `review list -o` writes them")
    # A spreadsheet parts cells as its locale does.
    delimiter = max(",;\t|", key=lines[above].count)
    try:
        header, *rows = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error as error:
        raise DecisionError(f"not a CSV file: {error}") from error
    names = [name.strip().lower() for name in header]
    for number, cells in enumerate(rows, above + 2):
        row = {name: " ".join(cell.split()) for name, cell in zip(names, cells, strict=False)}
        if row.get("decision") or row.get("concept"):
            yield number, row


def verdict_in(row: Mapping[str, str], candidate: Candidate, suggestion: Suggestion) -> Verdict:
    """A decision is one word, or is written as the suggestions are: "as author", "new shelf_mark (text)"."""
    word, _, rest = (row.get("decision") or "as").partition(" ")
    word = word.lower()
    concept, _, bracketed = rest.partition("(")
    concept = concept.strip().removeprefix("as ") or row.get("concept", "")
    if word in _FOLLOW or (word == "accept" and not concept):
        if not concept:
            return suggestion.verdict(candidate)
        word = "as"
    if word not in _WORDS:
        raise DecisionError(f"the decision {row['decision']!r} is none of yes, accept, new and reject")
    stated = (bracketed.strip(") ") or row.get("type", "")).lower()
    if stated and stated not in list(ValueType):
        raise DecisionError(f"the type {stated!r} is none of {', '.join(ValueType)}")
    return Verdict(_WORDS[word], candidate.id, concept or None, ValueType(stated) if stated else None)


def _read_sheet(text: str, workspace: Workspace) -> tuple[list[Verdict], int]:
    rows: list[tuple[int, Mapping[str, str], Candidate]] = []
    problems: list[str] = []
    for number, row in sheet_rows(text):
        with _noting(problems, number):
            rows.append((number, row, _candidate_in(row, workspace)))
    verdicts, repeated = [], 0
    for (number, own, candidate), suggestion in zip(rows, workspace.suggestions([row[2] for row in rows]), strict=True):
        with _noting(problems, number):
            # The suggestion that the expert saw may since have changed.
            followed = own.get("decision", "").lower() in (*_FOLLOW, "accept") and not own.get("concept")
            seen = {**own, "decision": own["suggestion"]} if followed and own.get("suggestion") else own
            verdict = verdict_in(seen, candidate, suggestion)
            if _repeats(verdict, workspace.decisions_about(candidate)):
                repeated += 1
            else:
                verdicts.append(verdict)
    if problems:
        more = f"; and {len(problems) - 5} more rows" if len(problems) > 5 else ""
        raise DecisionError("; ".join(problems[:5]) + more)
    # A row may use a concept that a later row makes.
    return sorted(verdicts, key=lambda verdict: verdict.action != "concept"), repeated


def _candidate_in(row: Mapping[str, str], workspace: Workspace) -> Candidate:
    if found := _KEY.fullmatch(key := row.get("key", "").lower()):
        candidate = workspace.candidate(int(found[1]))
        if key_of(candidate) != key:
            raise DecisionError("it comes from another workspace")
        return candidate
    return workspace.candidate(row.get("label", ""), row.get("ontology") or None)


def _repeats(verdict: Verdict, earlier: Sequence[Decision]) -> bool:
    return any(
        (verdict.action == "reject") == (each.lesson.action == "reject")
        and (
            verdict.action == "reject"
            or spelling_key(verdict.concept or each.lesson.label) == spelling_key(each.lesson.concept or "")
        )
        for each in earlier
    )


@contextmanager
def _noting(problems: list[str], row: int) -> Iterator[None]:
    try:
        yield
    except DecisionError as error:
        problems.append(f"row {row}: {error}")
