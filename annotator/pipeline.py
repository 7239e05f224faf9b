"""One page in, its labelled records out."""

import os
from typing import TYPE_CHECKING

from annotator.annotation import PageReader, label_records
from annotator.annotation.detection import best_fitting
from annotator.memory import collector_paused
from annotator.mining import Miner
from annotator.ontology import BUILT_IN, load_ontology
from annotator.ontology.model import Ontology
from annotator.page import Markup, read_page, to_html
from annotator.records import Result
from annotator.settings import Settings

if TYPE_CHECKING:
    from annotator.review import Workspace
    from annotator.review.knowledge import Knowledge
    from annotator.wrappers import Wrapper


@collector_paused()
def annotate(
    page: Markup,
    ontology: str | os.PathLike[str] | Ontology | None = None,
    *,
    base_url: str | None = None,
    within: str | None = None,
    settings: Settings = Settings(),  # noqa: B008  (frozen, so safe to share)
    source: str | None = None,
    workspace: "Workspace | Knowledge | None" = None,
    wrapper: "str | os.PathLike[str] | Wrapper | None" = None,
) -> Result:
    """Find the records of a result page and label their values.

    `page` is bytes, markup, a `Path` or an lxml tree. `ontology` is a built-in name or a file; without
    it, the built-in one that fits best is used. `within` is a CSS selector that narrows the page.
    With a `workspace`, its decisions are used, and the page's candidates enter its queue. With only its
    `knowledge()`, which can be pickled, nothing is queued.
    """
    html = to_html(page)
    parsed = read_page(html, base_url, within)
    miner = Miner(parsed, settings)
    if ontology is None:
        ontology = best_fitting(parsed, miner, [load_ontology(name) for name in BUILT_IN])
    elif not isinstance(ontology, Ontology):
        ontology = load_ontology(ontology)
    if workspace is not None:
        ontology = workspace.ontology(ontology)
    if source is None and isinstance(page, os.PathLike):
        source = os.fspath(page)
    choice = miner.choose(PageReader(parsed, ontology))
    records = label_records(choice.chosen.records, parsed, ontology, settings.min_confidence) if choice.chosen else []
    reason = choice.reason
    if within is not None and not parsed.tree.root.children:
        reason = f"nothing on the page matches {within!r}"
    parsed.tree.release()
    result = Result(tuple(records), ontology, source, parsed.url, reason, html)
    if workspace is not None and result and hasattr(workspace, "queue_result"):
        workspace.queue_result(result)
    return result
