"""Questions in plain words, answered from a page's tables and specification lists."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from annotator.ontology import Ontology, load_ontology
from annotator.page import Markup, parse_html, to_html

if TYPE_CHECKING:
    from annotator.review import Workspace
    from annotator.review.knowledge import Knowledge

DEFAULT_ONTOLOGY = "camera"


@dataclass(frozen=True, slots=True)
class Answer:
    """A value and its headers, as the page writes them."""

    value: str
    path: tuple[str, ...]
    subject: str | None
    source: str | None
    place: str  # a CSS selector for the value's element


def ask(
    question: str,
    page: Markup,
    ontology: str | os.PathLike[str] | Ontology | None = None,
    *,
    source: str | None = None,
    workspace: "Workspace | Knowledge | None" = None,
) -> list[Answer]:
    """The values of the page whose headers fit the question best, in page order; none if no value fits all of it.

    `page` is bytes, markup, a `Path` or an lxml tree. The `ontology`, and a `workspace`'s decisions about it, give
    the headers their other names. Raises AnnotatorError if the question names nothing to look for.
    """
    from annotator.tables.page_tables import tables_in
    from annotator.tables.questions.choosing import best_facts
    from annotator.tables.questions.matching import Question
    from annotator.tables.questions.vocabulary import thesaurus_of
    from annotator.tables.subjects import page_subject

    if source is None and isinstance(page, os.PathLike):
        source = os.fspath(page)
    if not isinstance(ontology, Ontology):
        ontology = load_ontology(DEFAULT_ONTOLOGY if ontology is None else ontology)
    if workspace is not None:
        ontology = workspace.ontology(ontology)
    asked = Question(question, thesaurus_of(ontology))
    document = parse_html(to_html(page))
    found = best_facts(asked, tables_in(document, ontology), page_subject(document), ontology)
    return [Answer(fact.value, fact.path, fact.subject or table.subject, source, fact.place) for table, fact in found]
