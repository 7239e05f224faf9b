"""The graph of a page. Every RDF format is written from these triples, in the shapes that the ontology gives."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath

from pyoxigraph import Literal, NamedNode, Triple

from annotator.export.terms import OWN, PROV, RDF, RDFS, SCHEMA, link_term, minted, text_literal, typed_literal, web_iri
from annotator.ontology.model import Concept, ValueType
from annotator.records import Item, Record, Result

Term = NamedNode | Literal
Statement = tuple[NamedNode, Term]  # what is said of a subject that may have no name yet

_named = lru_cache(maxsize=1024)(NamedNode)
TYPE = NamedNode(RDF + "type")


def page_triples(result: Result) -> list[Triple]:
    """Each triple once, those of one subject together."""
    concepts = {concept.name: concept for concept in result.ontology.concepts}
    page = web_iri(result.url)
    subjects = _record_iris(result, page)
    graph: dict[NamedNode, list[Statement]] = {}
    if page is None and subjects:
        page = unaddressed_page(result.source, (subject.value for subject in subjects), graph)
    for subject, record in zip(subjects, result, strict=True):
        said = graph.setdefault(subject, [])
        said.append((TYPE, _named(result.ontology.record_class)))
        describe(subject, record, concepts, graph)
        for term, value in (
            (SCHEMA + "url", link_term(record.url)),
            (SCHEMA + "image", link_term(record.image)),
            (PROV + "wasDerivedFrom", page),
        ):
            if value is not None:
                said.append((_named(term), value))
    return triples_of(graph)


def unaddressed_page(source: str | None, content: Iterable[str], graph: dict[NamedNode, list[Statement]]) -> NamedNode:
    """Add a node for a page whose address is unknown."""
    # Only the file's own name: its folders are the user's private affair.
    name = PurePath(source or "").name
    page = minted("page", name, *content)
    graph[page] = [(_named(RDFS + "label"), text_literal(name))] if name.strip("-") else []
    return page


def triples_of(graph: dict[NamedNode, list[Statement]]) -> list[Triple]:
    return [Triple(subject, *statement) for subject, said in graph.items() for statement in dict.fromkeys(said)]


def _record_iris(result: Result, page: NamedNode | None) -> list[NamedNode]:
    """A record's link if that is its own, else a hash of its content. Identical records stay apart."""
    links = [web_iri(record.url) for record in result]
    uses = Counter([*links, page])
    copies: Counter[tuple[str, ...]] = Counter()
    iris = []
    for link, record in zip(links, result, strict=True):
        if link is None or uses[link] > 1:
            content = (result.ontology.record_class, record.text, record.url or "", record.image or "")
            copies[content] += 1
            link = minted("record", *content, str(copies[content]))
        iris.append(link)
    return iris


def describe(
    subject: NamedNode, record: Record, concepts: dict[str, Concept], graph: dict[NamedNode, list[Statement]]
) -> None:
    said = graph[subject]
    # Concepts with the same link and class, such as a rating and its count, meet on one node.
    parts: dict[tuple[str, str | None, Item | None], list[Statement]] = {}
    # In the ontology's order, so that a price has schema.org's currency property before its postage can take it.
    order: dict[str | None, int] = {name: index for index, name in enumerate(concepts)}
    for item in sorted(record.items, key=lambda item: order.get(item.concept, len(order))):
        if item.concept is None:
            said.append((_named(OWN + "unlabelled"), text_literal(item.text)))
            if item.label:
                parts[SCHEMA + "additionalProperty", SCHEMA + "PropertyValue", item] = [
                    (_named(SCHEMA + "name"), text_literal(item.label)),
                    (_named(SCHEMA + "value"), text_literal(item.text)),
                ]
            continue
        concept = concepts[item.concept]
        shape = concept.shape
        if shape.link is None:
            _add_value(said, item, concept)
        elif shape.shared:
            name = _literal(item, concept)
            node = _instance(item, concept) or minted("entity", shape.node_class or shape.link, name.value)
            said.append((_named(shape.link), node))
            graph.setdefault(node, _typed(shape.node_class)).append((_named(shape.property), name))
        else:
            part = parts.setdefault((shape.link, shape.node_class, item if concept.many else None), [])
            _add_value(part, item, concept)
    for (link, node_class, _), statements in parts.items():
        # Named by its content too, so that one book's offers on two pages do not run together.
        node = minted("part", subject.value, link, *(term.value for statement in statements for term in statement))
        said.append((_named(link), node))
        graph[node] = _typed(node_class) + statements


def _add_value(said: list[Statement], item: Item, concept: Concept) -> None:
    said.append((_named(concept.shape.property), _instance(item, concept) or _literal(item, concept)))
    for field, schema_name, value in _qualifiers(item, concept):
        term = _named(SCHEMA + schema_name)
        if not _has_value_node(concept) or any(each == term and other != value for each, other in said):
            term = _named(f"{concept.iri}_{field}")
        said.append((term, value))


def _has_value_node(concept: Concept) -> bool:
    """Whether schema.org's qualifiers plainly belong to this value: on an offer they do, on a house they do not."""
    if concept.type is ValueType.QUANTITY:
        return concept.shape.node_class == SCHEMA + "QuantitativeValue"
    return concept.shape.link is not None


def _qualifiers(item: Item, concept: Concept) -> Iterator[tuple[str, str, Literal]]:
    """What stands beside a value: our name for it, schema.org's, and its literal."""
    is_price = concept.shape.node_class != SCHEMA + "MonetaryAmount"
    if item.maximum is not None:
        is_money = concept.type in (ValueType.MONEY, ValueType.MONEY_RANGE)
        name = "bestRating" if concept.type is ValueType.RATING else "maxPrice" if is_money and is_price else "maxValue"
        yield "maximum", name, typed_literal(item.maximum, concept.type)
    if item.currency:
        yield "currency", "priceCurrency" if is_price else "currency", text_literal(item.currency)
    if item.unit:
        yield "unit", "unitText", text_literal(item.unit)


def _literal(item: Item, concept: Concept) -> Literal:
    return text_literal(item.text) if item.value is None else typed_literal(item.value, concept.type)


def _instance(item: Item, concept: Concept) -> NamedNode | None:
    return _instance_iris(concept).get(item.value) if concept.instances else None


@lru_cache(maxsize=256)
def _instance_iris(concept: Concept) -> dict[object, NamedNode]:
    return {instance.name: NamedNode(instance.iri) for instance in concept.instances if instance.iri}


def _typed(node_class: str | None) -> list[Statement]:
    return [(TYPE, _named(node_class))] if node_class else []
