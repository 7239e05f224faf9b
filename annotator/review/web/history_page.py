"""Every decision, the latest first."""

from flask import Blueprint, render_template

from annotator.review.web.desk import workspace
from annotator.review.web.paging import asked_page

page = Blueprint("history", __name__)
_PAGE_SIZE = 100


@page.get("/history")
def show() -> str:
    decisions = workspace().history()
    paging = asked_page(len(decisions), _PAGE_SIZE)
    batches: dict[int, list[int]] = {}
    for decision in decisions:
        if not decision.undone_at:
            batches.setdefault(decision.batch, []).append(decision.id)
    return render_template(
        "history.html",
        decisions=decisions[paging.start : paging.end],
        batches=batches,
        paging=paging,
        ontologies=workspace().ontologies(),
    )
