"""Fills the report's templates."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from pathlib import PurePath
from statistics import fmean
from typing import NamedTuple

import jinja2

from annotator.export.facts import typed_text
from annotator.export.report.marked import explanation, lead_item, marked_page
from annotator.export.text import concepts_present, counted, items_by_concept, printable, shown, unlabelled_text
from annotator.ontology.model import Concept
from annotator.records import Result
from annotator.tables.as_records import as_result, subjects
from annotator.tables.named import Tables

PALETTE = (
    "#f5b800 #2f9bff #a56bff #1fbf75 #ff7a29 #ff4d8d #8a9bb8 #00bcd0 "
    "#9cc81e #b9824f #e060e0 #5f6bff #f0483e #3d9e9e #c9b878 #d8a0b4"
).split()
_SAMPLES = 3

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__.rpartition(".")[0]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(
    by_concept=items_by_concept,
    counted=counted,
    explanation=explanation,
    lead_item=lead_item,
    printable=printable,
    shown=shown,
    typed_text=typed_text,
    unlabelled_text=unlabelled_text,
)


class IndexEntry(NamedTuple):
    file: str
    source: str
    ontology: str
    records: int
    candidates: int
    reason: str | None
    noun: str = "record"


class _LegendEntry(NamedTuple):
    concept: Concept
    records: int
    method: str  # the commonest
    confidence: float  # the mean


class _Candidate(NamedTuple):
    label: str
    records: int
    samples: list[str]


def report_html(result: Result) -> str:
    return _render("report.html", result)


def tables_report(tables: Tables) -> tuple[tuple[object, ...], str]:
    """The fields of its entry in the index, and its HTML."""
    result = as_result(tables)
    entry = index_entry(result, "")._replace(records=len(tables), noun="table")
    return tuple(entry), _render("tables.html", result, tables=tables, subjects=list(subjects(tables)))


def _render(template: str, result: Result, **more: object) -> str:
    colours = _colours(result)
    items = [item for record in result for item in record.items]
    return _TEMPLATES.get_template(template).render(
        result=result,
        name=PurePath(result.source or "").name.strip("-") or "Page",
        page=_TEMPLATES.get_template("page.html").render(page=marked_page(result, colours)),
        colours=colours,
        legend=[_legend_entry(result, concept) for concept in concepts_present(result)],
        labelled=sum(item.concept is not None for item in items),
        unlabelled=sum(item.concept is None for item in items),
        candidates=_candidates(result),
        **more,
    )


def index_entry(result: Result, file: str) -> IndexEntry:
    source = result.source or file
    return IndexEntry(file, source, result.ontology.name, len(result), len(result.candidates), result.reason)


def index_html(entries: Sequence[IndexEntry]) -> str:
    return _TEMPLATES.get_template("index.html").render(entries=entries)


def _colours(result: Result) -> dict[str, str]:
    """An ontology's first concepts have the same colour in every report. Later ones take what is free on this page."""
    fixed = dict(zip(result.ontology.concepts, PALETTE, strict=False))
    present = concepts_present(result)
    free = cycle([colour for concept, colour in fixed.items() if concept not in present] + PALETTE)
    return {concept.name: fixed.get(concept) or next(free) for concept in present}


def _legend_entry(result: Result, concept: Concept) -> _LegendEntry:
    items = [item for record in result for item in record.items if item.concept == concept.name]
    [(method, _)] = Counter(item.method for item in items).most_common(1)
    records = sum(concept.name in record for record in result)
    return _LegendEntry(concept, records, method or "", fmean(item.confidence or 0 for item in items))


def _candidates(result: Result) -> list[_Candidate]:
    values: dict[str | None, dict[str, None]] = {}
    for record in result:
        for item in record.items:
            values.setdefault(item.candidate, {})[item.text] = None
    return [
        _Candidate(label, count, list(values[label])[:_SAMPLES]) for label, count in result.candidates.most_common()
    ]
