"""One page in, its tables and their named facts out."""

import os
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from annotator.memory import collector_paused
from annotator.ontology import Ontology, load_ontology
from annotator.page import Markup, read_page, to_html
from annotator.tables.model import Table
from annotator.tables.named import Tables
from annotator.values import Locale

if TYPE_CHECKING:
    from annotator.review import Workspace
    from annotator.review.knowledge import Knowledge

_GENERAL = "web"  # a queue belongs to an ontology, and this one has no domain


@collector_paused()
def read_tables(
    page: Markup,
    ontology: str | os.PathLike[str] | Ontology | None = None,
    *,
    base_url: str | None = None,
    within: str | None = None,
    source: str | None = None,
    workspace: "Workspace | Knowledge | None" = None,
) -> Tables:
    """Read a page's data tables and specification blocks as facts.

    `page` is bytes, markup, a `Path` or an lxml tree. `ontology` is a built-in name or a file, whose concepts
    name the predicates; without it, a built-in one is used if it clearly fits. `within` is a CSS selector for
    the tables, or for elements around them. With a `workspace`, its decisions are used, and unknown predicates
    enter its queue. With only its `knowledge()`, nothing is queued.
    """
    from annotator.tables.as_records import as_result
    from annotator.tables.naming import clearly_fitting, name_table
    from annotator.tables.page_tables import tables_in

    if source is None and isinstance(page, os.PathLike):
        source = os.fspath(page)
    parsed = read_page(to_html(page), base_url, bare=True)
    chosen = ontology if ontology is None or isinstance(ontology, Ontology) else load_ontology(ontology)
    if chosen and workspace is not None:
        chosen = workspace.ontology(chosen)
    found = tables_in(parsed.document, chosen)
    reason = "found no data table or specification block"
    if within is not None:
        read_page("", within=within)  # refuses a bad selector
        found, reason = _inside(found, parsed.document, within), f"{reason} in {within!r}"
    if chosen is None:
        chosen = clearly_fitting(found)
        if workspace is not None and (chosen or any(table.kind == "specification" for table in found)):
            chosen = workspace.ontology(chosen or load_ontology(_GENERAL))
    locale = Locale(parsed.language, urlsplit(parsed.url or "").hostname or "")
    named = tuple(name_table(table, chosen, locale) for table in found)
    tables = Tables(named, chosen, source, parsed.url, None if named else reason, parsed.html)
    if workspace is not None and chosen and tables and hasattr(workspace, "queue_result"):
        workspace.queue_result(as_result(tables))
    return tables


def _inside(tables: list[Table], document: LexborHTMLParser, within: str) -> list[Table]:
    chosen = {element.mem_id for element in document.css(within)}

    def is_inside(place: str) -> bool:
        element = document.css_first(place)
        while element is not None and element.mem_id not in chosen:
            element = element.parent
        return element is not None

    return [table for table in tables if is_inside(table.place)]
