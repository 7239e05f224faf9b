"""The working ontology, with what it has learnt set apart from its base."""

from dataclasses import dataclass

from flask import Blueprint, abort, current_app, render_template, request

from annotator.ontology.model import Concept, Name
from annotator.review.web.desk import known_ontology, workspace

page = Blueprint("ontology", __name__)


@dataclass(frozen=True, slots=True)
class _Branch:
    concept: Concept
    is_new: bool
    names: list[Name]  # its base's
    learnt_names: list[str]
    learnt_instances: set[str]
    learnt_patterns: set[str]


@page.get("/ontology")
def show() -> str:
    names = workspace().ontologies()
    iri = known_ontology(request.args.get("ontology")) or next(iter(names), None)
    if iri is None:
        return render_template("ontology.html", ontology=None)
    ontology = workspace().ontology(iri)
    base = {concept.name: concept for concept in workspace().base(iri).concepts}
    branches = {concept.name: _branch(concept, base.get(concept.name)) for concept in ontology.concepts}
    chosen = request.args.get("concept")
    if chosen and chosen not in branches:
        abort(404, f"The {ontology.name} ontology has no such concept. Its decision may have been undone.")
    return render_template(
        "ontology.html",
        ontology=ontology,
        ontologies=names,
        branches=branches.values(),
        chosen=branches.get(chosen or ""),
    )


@page.get("/concepts")
def concepts() -> list[dict[str, object]]:
    """For the type-ahead, which finds a concept by any of its names."""
    ontology = workspace().ontology(known_ontology(request.args["ontology"]))
    colour = current_app.jinja_env.filters["colour"]
    return [
        {
            "name": concept.name,
            "colour": colour(concept.name, ontology),
            "names": [name.text for name in sorted(concept.labels, key=lambda name: name.language not in ("en", ""))],
        }
        for concept in ontology.concepts
    ]


def _branch(concept: Concept, base: Concept | None) -> _Branch:
    names, instances, patterns = (base.labels, base.instances, base.patterns) if base else ((), (), ())
    return _Branch(
        concept,
        is_new=base is None,
        names=list(names),
        learnt_names=list(dict.fromkeys(name.text for name in concept.labels if name not in names)),
        learnt_instances={each.name for each in set(concept.instances) - set(instances)},
        learnt_patterns=set(concept.patterns) - set(patterns),
    )
