"""The templates that have been seen, and a sample's records with their labels."""

import io

from flask import Blueprint, Response, abort, render_template, request, send_file

from annotator.records import Result
from annotator.review.samples import Template
from annotator.review.web.desk import workspace
from annotator.wrappers import WrapperError, to_json

page = Blueprint("records", __name__)
_MOST_RECORDS = 100


@page.get("/records")
def show() -> str:
    templates = workspace().templates()
    if not templates:
        return render_template("records.html", templates=[])
    sample = request.args.get("sample", next(iter(templates[0].samples)), int)
    template = _holding(sample)
    draft = workspace().draft(template)
    result = draft.result(sample)
    return render_template(
        "records.html",
        templates=templates,
        template=template,
        sample=sample,
        result=result,
        records=result[:_MOST_RECORDS],
        columns=_columns(result),
        problems=[*draft.problems, *filter(None, [result.notice, result.reason])],
        ontologies=workspace().ontologies(),
    )


@page.get("/records/<int:sample>/wrapper.json")
def wrapper(sample: int) -> Response:
    try:
        content = to_json(workspace().draft(_holding(sample)).wrapper)
    except WrapperError as error:
        abort(409, str(error))
    return send_file(io.BytesIO(content), "application/json", as_attachment=True, download_name="wrapper.json")


def _holding(sample: int) -> Template:
    return workspace().template_of(sample) or abort(404, "This workspace no longer keeps that sample page.")


def _columns(result: Result) -> list[str]:
    """The concepts that have values, in the ontology's order."""
    found = {item.concept for record in result for item in record.items}
    return [concept.name for concept in result.ontology.concepts if concept.name in found]
