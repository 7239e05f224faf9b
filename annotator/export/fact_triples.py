"""The graph of a page's tables."""

from collections.abc import Iterator

from pyoxigraph import NamedNode, Triple

from annotator.export.terms import OWN, PROV, SCHEMA, minted, text_literal, typed_literal, web_iri
from annotator.export.triples import TYPE, Statement, describe, triples_of, unaddressed_page
from annotator.ontology.model import Concept, ValueType
from annotator.records import Record
from annotator.tables.as_records import NO_ONTOLOGY, PATH_JOINER, member_items, subjects
from annotator.tables.named import NamedFact, Tables
from annotator.values.grammars import Dimensions, Enumeration, Quantity, Range, Typed

_NAME, _VALUE, _MINIMUM, _MAXIMUM, _UNIT, _PROPERTY_ID, _PROPERTY_VALUE, _PROPERTY, _VARIABLE = (
    NamedNode(SCHEMA + name)
    for name in (
        *("name", "value", "minValue", "maxValue", "unitText", "propertyID", "PropertyValue"),
        *("additionalProperty", "variableMeasured"),
    )
)
_TEXT, _HEADER, _CURRENCY = (NamedNode(OWN + name) for name in ("text", "header", "currency"))


def fact_triples(tables: Tables) -> list[Triple]:
    """A specification describes its subject, and a data table is a data set. Each fact is a node of its own."""
    ontology = tables.ontology or NO_ONTOLOGY
    concepts = {concept.name: concept for concept in ontology.concepts}
    graph: dict[NamedNode, list[Statement]] = {}
    page = web_iri(tables.url)
    if page is None:
        if not tables:
            return []
        content = (text for table in tables for fact in table.facts for text in (*fact.path, fact.value))
        page = unaddressed_page(tables.source, content, graph)
    for table, name, facts in subjects(tables):
        is_data = table.kind == "table"
        # A page's blocks about one subject meet on one node.
        subject = minted("table", page.value, table.place) if is_data else minted("subject", page.value, name or "")
        said = graph.setdefault(subject, [])
        said.append((TYPE, NamedNode(SCHEMA + "Dataset" if is_data else ontology.record_class)))
        said += [(_NAME, text_literal(name))] if name else []
        said.append((NamedNode(PROV + "wasDerivedFrom"), page))
        if not is_data:
            items = tuple(item for fact in facts if fact.concept for item in member_items(fact, concepts[fact.concept]))
            describe(subject, Record(items, "", ()), concepts, graph)
        for fact in facts:
            node = minted("fact", subject.value, *fact.path, fact.value)
            said.append((_VARIABLE if is_data else _PROPERTY, node))
            graph[node] = list(_fact(fact, concepts.get(fact.concept or "")))
    return triples_of(graph)


def _fact(fact: NamedFact, concept: Concept | None) -> Iterator[Statement]:
    yield TYPE, _PROPERTY_VALUE
    yield _NAME, text_literal(PATH_JOINER.join(fact.path))
    yield from ((_HEADER, text_literal(header)) for header in fact.path)
    if concept:
        yield _PROPERTY_ID, NamedNode(concept.iri)
    yield _TEXT, text_literal(fact.value)
    yield from _value(fact.typed or fact.value, fact.value, concept.type if concept else ValueType.TEXT)


def _value(typed: Typed | str, text: str, kind: ValueType) -> Iterator[Statement]:
    match typed:
        case str():
            yield _VALUE, typed_literal(typed, kind)
        case Quantity():
            yield _VALUE, typed_literal(typed.value, kind)
        case Range():
            yield _MINIMUM, typed_literal(typed.minimum, kind)
            yield _MAXIMUM, typed_literal(typed.maximum, kind)
        case Dimensions():
            for position, size in enumerate(typed.sizes, 1):
                yield NamedNode(f"{OWN}size{position}"), typed_literal(size, kind)
            yield _VALUE, text_literal(text)
        case Enumeration():
            words = [member for member in typed.members if isinstance(member, str)]
            yield from (
                (_VALUE, text_literal(word)) for word in (words if len(words) == len(typed.members) else [text])
            )
    if isinstance(typed, Quantity | Range | Dimensions) and typed.unit:
        yield _UNIT, text_literal(typed.unit)
    if isinstance(typed, Quantity | Range) and typed.currency:
        yield _CURRENCY, text_literal(typed.currency)
