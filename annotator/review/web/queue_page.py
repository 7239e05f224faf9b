"""The queue, with each candidate's evidence and suggestion."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file

from annotator.errors import OntologyError
from annotator.ontology.model import Ontology, ValueType
from annotator.review import Candidate, Suggestion
from annotator.review.sheet import write_sheet
from annotator.review.suggestions import concept_name, type_of_values
from annotator.review.web.desk import known_ontology, workspace
from annotator.review.web.paging import asked_page

page = Blueprint("queue", __name__)
_PAGE_SIZE = 50


@dataclass(frozen=True, slots=True)
class _Row:
    candidate: Candidate
    ontology: Ontology
    suggestion: Suggestion
    instances: dict[str, str]  # the concept of each value that the ontology knows

    @property
    def facts(self) -> dict[str, object]:
        """What the page's script needs to decide on it."""
        candidate, suggestion = self.candidate, self.suggestion
        nameless = suggestion.action == "concept" and not suggestion.concept
        return {
            "id": candidate.id,
            "label": candidate.label,
            "kind": candidate.kind,
            "ontology": candidate.ontology,
            "name": "" if candidate.kind == "slot" else concept_name(candidate.label),
            "type": suggestion.value_type or type_of_values(candidate.evidence.values),
            # The expert follows the suggestion that was shown, even if it has changed since.
            "suggested": None
            if nameless
            else {"action": suggestion.action, "concept": suggestion.concept, "value_type": suggestion.value_type},
        }


@page.get("/")
def show() -> str:
    types = [each for each in ValueType if each is not ValueType.TITLE]
    return render_template("queue.html", types=types, **_listing())


@page.get("/rows")
def rows() -> str:
    """The part of the page that decisions and filters change."""
    return render_template("queue_rows.html", **_listing())


@page.get("/queue.csv")
def sheet() -> Response:
    stream = io.BytesIO()
    write_sheet(workspace(), workspace().candidates(**_filters()), stream)
    stream.seek(0)
    return send_file(stream, "text/csv", as_attachment=True, download_name="queue.csv")


def _filters() -> dict[str, Any]:
    asked = request.args
    return {
        "ontology": known_ontology(asked.get("ontology")),
        "kind": asked.get("kind") or None,
        "search": asked.get("search", ""),
    }


def _listing() -> dict[str, object]:
    filters = _filters()
    paging = asked_page(workspace().count(**filters), _PAGE_SIZE)
    candidates = workspace().candidates(**filters, limit=paging.size, offset=paging.start)
    names = workspace().ontologies()
    found: dict[int, _Row] = {}
    problems = []
    for iri, name in names.items():
        try:
            found |= _rows([each for each in candidates if each.ontology == iri])
        except OntologyError as error:  # its file has moved, which need not stop work on the others
            problems.append(f"The candidates of {name} are not shown: {error}")
    ordered = [found[each.id] for each in candidates if each.id in found]
    return {"rows": ordered, "paging": paging, "filters": filters, "ontologies": names, "problems": problems}


def _rows(candidates: Sequence[Candidate]) -> dict[int, _Row]:
    """The candidates are of one ontology."""
    if not candidates:
        return {}
    ontology = workspace().ontology(candidates[0].ontology)
    instances = {
        name.text: concept.name for concept in ontology.concepts for each in concept.instances for name in each.labels
    }
    suggested = zip(candidates, workspace().suggestions(candidates), strict=True)
    return {candidate.id: _Row(candidate, ontology, suggestion, instances) for candidate, suggestion in suggested}
