"""The facts that account for all of a question, and the closest of those."""

from collections.abc import Iterator, Sequence

from annotator.ontology import Ontology
from annotator.tables.model import Fact, Table
from annotator.tables.questions.matching import BRACKETED, Cover, Fit, Question, closest, core_of
from annotator.tables.questions.vocabulary import key_of, keys_in, wording
from annotator.values import Kind, is_currency, scan

_CONCEPTS_OF_A_KIND = 4  # a page that names this many of the camera ontology's concepts is about "the camera"


def best_facts(
    question: Question, tables: Sequence[Table], page_subject: str | None, ontology: Ontology
) -> list[tuple[Table, Fact]]:
    kind = _kind_of_thing(question, tables, ontology)
    scored = [(score, table, fact) for table in tables for score, fact in _fitting(question, table, page_subject, kind)]
    best = max((score for score, _, _ in scored), default=0)
    # Pages repeat their key facts in a summary.
    distinct: dict[object, tuple[Table, Fact]] = {}
    for score, table, fact in scored:
        if score == best:
            distinct.setdefault((fact.subject or table.subject, fact.path, fact.value), (table, fact))
    return list(distinct.values())


def _kind_of_thing(question: Question, tables: Sequence[Table], ontology: Ontology) -> Cover:
    if not (cover := question.cover(ontology.name)):
        return {}
    headers = {header for table in tables for fact in table.facts for header in fact.path}
    named = question.thesaurus.of(*(key_of(core_of(header)) for header in headers))
    return cover if sum(concept.iri in named for concept in ontology.concepts) >= _CONCEPTS_OF_A_KIND else {}


def _fitting(question: Question, table: Table, page_subject: str | None, kind: Cover) -> Iterator[tuple[int, Fact]]:
    headers = {header for fact in table.facts for header in fact.path}
    headed = {at for header in headers for at, fit in question.cover(header).items() if fit > Fit.PART}

    def context(subject: str | None) -> Cover:
        """Under the caption "Adults and children", only the headers say which fare is the adult's."""
        cover = question.cover(subject or "")
        return {} if cover.keys() & question.required <= headed and cover.keys() & headed else cover

    shared = closest(context(table.subject), context(page_subject))
    price = question.price
    for fact in table.facts:
        by_header = [question.cover(header) for header in fact.path]
        own = question.cover(fact.subject or "")
        if not any(by_header):
            continue
        # A comparison's title names all its subjects, and so none of them.
        around = closest(kind, own if fact.subject else shared)
        cover = closest(dict.fromkeys(around, Fit.PART), own, *by_header)
        if not question.required - price.keys() <= cover.keys():
            continue
        if not price.keys() <= cover.keys() and _is_price(question, fact):
            cover = closest(price, cover)
        if question.required <= cover.keys() and (question.hints <= cover.keys() or _is_named(question, fact)):
            yield sum(cover.get(at, 0) for at in question.required | question.hints), fact


def _is_named(question: Question, fact: Fact) -> bool:
    """Whether the question itself says what the value is: by all its headers, or by one that is a concept."""
    whole = [header for header in fact.path if max(question.cover(header).values(), default=0) > Fit.PART]
    if question.hints & question.price.keys() and fact.value[:1].isalpha():
        return _is_other_money(question, whole)  # shipping may be "Free", but a battery does not cost "Lithium"
    return len(whole) == len(fact.path) or any(
        _meanings(question, each) & question.thesaurus.concepts for each in whole
    )


def _is_other_money(question: Question, headers: list[str]) -> bool:
    other = question.thesaurus.of(*keys_in(wording()["other_money"]))
    return any(_meanings(question, header) & other for header in headers)


def _is_price(question: Question, fact: Fact) -> bool:
    """Money is a price, unless a header that was not asked for calls it a saving, a deposit or the like."""
    if _is_other_money(question, [header for header in fact.path if not question.cover(header)]):
        return False
    units = (unit.strip() for header in fact.path for unit in BRACKETED.findall(header))
    return any(span.kind is Kind.MONEY for span in scan(fact.value)) or any(map(is_currency, units))


def _meanings(question: Question, header: str) -> set[str]:
    return question.thesaurus.of(key_of(core_of(header)))
