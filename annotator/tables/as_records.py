"""Tables as records, which the queue, the report and the graph already know how to handle."""

from collections.abc import Iterator

from annotator.ontology.model import Concept, Ontology, ValueType
from annotator.records import Item, Record, Result
from annotator.tables.named import NamedFact, NamedTable, Tables
from annotator.values.grammars import Enumeration, Quantity, Range

NO_ONTOLOGY = Ontology("none", "", "https://schema.org/Thing", ())
PATH_JOINER = " / "


def as_result(tables: Tables) -> Result:
    """A record for each subject of each table."""
    records = tuple(
        Record(
            tuple(item_of(fact, table.candidate(fact) if tables.ontology else None) for fact in facts),
            " ".join([subject or "", *(f"{''.join(fact.path[-1:])}: {fact.value}" for fact in facts)]).strip(),
            (table.place,),
        )
        for table, subject, facts in subjects(tables)
    )
    return Result(records, tables.ontology or NO_ONTOLOGY, tables.source, tables.url, tables.reason, tables.html)


def subjects(tables: Tables) -> Iterator[tuple[NamedTable, str | None, list[NamedFact]]]:
    return ((table, subject, facts) for table in tables for subject, facts in table.by_subject().items())


def item_of(fact: NamedFact, candidate: str | None = None) -> Item:
    item = Item(fact.concept, fact.value, fact.place, None, PATH_JOINER.join(fact.path), candidate)
    if fact.concept is None:
        return item
    item = item._replace(method="label", evidence=(f'its label is "{fact.path[-1]}"',))
    match fact.typed:
        case Quantity(value, unit, currency):
            return item._replace(value=value, unit=unit, currency=currency)
        case Range(minimum, maximum, unit, currency):
            return item._replace(value=minimum, maximum=maximum, unit=unit, currency=currency)
        case str(value):
            return item._replace(value=value)
    return item


def member_items(fact: NamedFact, concept: Concept) -> list[Item]:
    """The fact as its concept wants it: text as written, and an item for each word of an enumeration."""
    item = item_of(fact)
    if concept.type is ValueType.TEXT:
        item = item._replace(value=None, maximum=None, unit=None, currency=None)
    members = fact.typed.members if concept.many and isinstance(fact.typed, Enumeration) else ()
    words = [member for member in members if isinstance(member, str)]
    return [item._replace(text=word) for word in words] if words and len(words) == len(members) else [item]
