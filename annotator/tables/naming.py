"""Give each fact its concept and its typed value."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain

from annotator.annotation.segments import WORDY_TYPES
from annotator.ontology import BUILT_IN, Ontology, load_ontology
from annotator.ontology.folder import ontology_folder
from annotator.ontology.model import Concept, ValueType
from annotator.ontology.spelling import spelling_key
from annotator.tables.model import Table
from annotator.tables.named import NamedFact, NamedTable
from annotator.values import Locale, read_column
from annotator.values.grammars import Quantity, Typed, parse_list, parse_values

_NOTE = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]")
_STRING = re.compile(r' "([^"|\n]{1,60})"')
_LEAST_CONCEPTS = 4
_LEAST_OWN_CONCEPTS = 2
_IN_ANY_DOMAIN = {ValueType.TITLE, ValueType.PROSE, ValueType.MONEY, ValueType.DATE, ValueType.PLACE}
_LEAST_SHARE = 1 / 3  # of a page's labels
_OWN_READERS = {ValueType.DATE, ValueType.DURATION, ValueType.ISBN, ValueType.DOI, ValueType.RATING}
_NEVER_SPLIT = {ValueType.TITLE, ValueType.PROSE, ValueType.PLACE}


def name_table(table: Table, ontology: Ontology | None, locale: Locale) -> NamedTable:
    typed = parse_values([fact.value for fact in table.facts], locale)
    named = {end: concepts_of(end, ontology) for end in {fact.path[-2:] for fact in table.facts}} if ontology else {}
    if not any(named.values()):  # as in most large tables
        plain = [
            NamedFact(each.path, each.value, each.place, each.subject, None, typed[each.value]) for each in table.facts
        ]
        return NamedTable(table.kind, table.index, table.place, table.subject, tuple(plain))
    facts = []
    for fact in table.facts:
        name = None
        value: Typed | str | None = typed[fact.value]
        if concepts := named[fact.path[-2:]]:
            concept = _suiting(fact.value, concepts, locale)
            name, value = concept.name, _as_concept(fact.value, typed[fact.value], concept, locale)
        facts.append(NamedFact(fact.path, fact.value, fact.place, fact.subject, name, value))
    return NamedTable(table.kind, table.index, table.place, table.subject, tuple(facts))


def concepts_of(path: tuple[str, ...], ontology: Ontology) -> list[Concept]:
    """By the last header: with the one above it ("Sensor / Type"), alone, or without its note in brackets."""
    labels, last = _labels(ontology), "".join(path[-1:])
    joined = " ".join(path[-2:])
    texts = (joined, last, _NOTE.sub("", joined), _NOTE.sub("", last))
    return next((labels[key] for key in map(spelling_key, texts) if key in labels), [])


def clearly_fitting(tables: Iterable[Table]) -> Ontology | None:
    """The built-in ontology that names most of the specifications' labels, if it names enough of them."""
    paths = {fact.path[-2:] for table in tables if table.kind == "specification" for fact in table.facts}
    if len(paths) < _LEAST_CONCEPTS:
        return None
    keys = {spelling_key(_NOTE.sub("", text)) for path in paths for text in (*path[-1:], " ".join(path))}
    enough, shared = max(_LEAST_CONCEPTS, _LEAST_SHARE * len(paths)), keys & _own_words("common")
    best, most = None, 0
    for name in BUILT_IN:
        if (own := keys & _own_words(name)) and len(own | shared) >= enough:
            ontology = load_ontology(name)
            named = [concepts for path in paths if (concepts := concepts_of(path, ontology))]
            if len(named) > most and len(named) >= enough and _are_telling(set(chain(*named))):
                best, most = ontology, len(named)
    return best


def _are_telling(concepts: set[Concept]) -> bool:
    """Anything has a name, a price and a weight. The concepts that an ontology guesses are its domain's own."""
    own = [concept for concept in concepts if concept.guessed and concept.type not in _IN_ANY_DOMAIN]
    return len(concepts) >= _LEAST_CONCEPTS and len(own) >= _LEAST_OWN_CONCEPTS


@cache
def _own_words(name: str) -> frozenset[str]:
    """The short strings of a built-in ontology's file. Loading it costs many times as much, and most do not fit."""
    return frozenset(map(spelling_key, _STRING.findall((ontology_folder() / f"{name}.ttl").read_text("utf-8"))))


@lru_cache(maxsize=16)
def _labels(ontology: Ontology) -> dict[str, list[Concept]]:
    labels: dict[str, list[Concept]] = {}
    for concept in ontology.concepts:
        for key in {spelling_key(label.text) for label in concept.labels} - {""}:
            labels.setdefault(key, []).append(concept)
    return labels


def _suiting(text: str, concepts: list[Concept], locale: Locale) -> Concept:
    """Concepts of different types may share a label: "Published" leads to a date or to a publisher."""
    if len(concepts) == 1:
        return concepts[0]
    is_read = {each: read_column(each.type, [text], locale)[0].value is not None for each in concepts}
    return min(concepts, key=lambda each: (not is_read[each], each.type in WORDY_TYPES))


def _as_concept(text: str, typed: Typed | None, concept: Concept, locale: Locale) -> Typed | str | None:
    """What the concept knows of its values overrules the grammars: a brand "3M" is no quantity."""
    if concept.type in _OWN_READERS:
        value = read_column(concept.type, [text], locale)[0].value
        return Quantity(value) if isinstance(value, int | float) else value
    if concept.type in _NEVER_SPLIT:
        return None
    if concept.type in (ValueType.TERM, ValueType.PERSON, ValueType.ORGANIZATION):
        # A person's comma may stand between the names: "Twain, Mark".
        is_list = concept.many and (concept.type is ValueType.TERM or ";" in text)
        return parse_list(text, locale) if is_list else None
    return typed
