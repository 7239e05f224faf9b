"""An ontology as the engine sees it: plain values, whatever file they came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class ValueType(StrEnum):
    """What a concept's values look like. The heuristics know these, and no concept."""

    TITLE = "title"  # the record's own name
    PROSE = "prose"  # running text
    PERSON = "person"
    ORGANIZATION = "organization"
    PLACE = "place"
    PUBLICATION = "publication"  # the name of a larger work, such as a journal
    TERM = "term"  # one of a small set of phrases
    TEXT = "text"  # anything else
    MONEY = "money"
    MONEY_RANGE = "money_range"  # an amount or a range, perhaps by period, kept whole
    DATE = "date"
    DURATION = "duration"
    RATING = "rating"
    COUNT = "count"  # a number whose unit is only a label: "212 reviews"
    QUANTITY = "quantity"  # a number whose unit is part of the value: "77 m²"
    ISBN = "isbn"
    DOI = "doi"


class Name(NamedTuple):
    """A word or phrase, and its language tag ("" for none)."""

    text: str
    language: str = ""


@dataclass(frozen=True, slots=True)
class Instance:
    """A known value of a concept, under all its names."""

    name: str
    labels: tuple[Name, ...]
    iri: str | None = None  # the outside term that stands for it in a graph, such as schema:InStock


@dataclass(frozen=True, slots=True)
class Shape:
    """Where a concept's value goes in the graph: on the record, or on a node that `link` leads to."""

    property: str
    link: str | None = None
    node_class: str | None = None
    shared: bool = False  # the node is named by its value, so that records share it


@dataclass(frozen=True, slots=True, eq=False)
class Concept:
    """A main concept, with all that its sub-concepts and shared parents add to it."""

    name: str
    iri: str
    type: ValueType
    shape: Shape
    many: bool = False
    labels: tuple[Name, ...] = ()  # describing texts: its own and its sub-concepts' names
    before: tuple[Name, ...] = ()  # words that lead into a value with no colon: "by"
    after: tuple[Name, ...] = ()  # role words and units that follow a value: "著", "pages"
    words: tuple[Name, ...] = ()  # words inside a value that give it away: "Press"
    instances: tuple[Instance, ...] = ()
    patterns: tuple[str, ...] = ()  # regular expressions that are searched for in a value
    hints: tuple[str, ...] = ()  # lower-case words of class names, link addresses and microdata
    former_of: str | None = None  # the concept whose earlier, struck-out value this is
    expected: bool = False  # most records have it, so weaker evidence will do
    guessed: bool = True  # False: only a label, role word, instance or microdata can assign it


class Phrase(StrEnum):
    """Kinds of wording that belong to no concept."""

    NOISE = "noise"  # controls: "Add to basket"
    MORE = "more"  # links that unfold a text: "Read more"
    NO_RESULTS = "noResults"  # "No results found"
    RESULTS = "results"  # the noun beside a stated count: "hits"
    ASIDE = "aside"  # headings over lists that are not results: "Recently viewed"
    AND = "and"  # joins the names of a list
    ET_AL = "etAl"  # ends a list of names
    NAME_TITLE = "nameTitle"  # degrees after a name, which are no part of it: "PhD"
    NAME_SUFFIX = "nameSuffix"  # belongs to the name before it: "Jr."
    NAME_PARTICLE = "nameParticle"  # "van", "de"
    FUNCTION_WORD = "functionWord"  # "our", "mit": no name holds one
    GIVEN_NAME = "givenName"
    FAMILY_NAME = "familyName"
    PLACE_NAME = "placeName"  # cities, regions and countries
    NO_VALUE = "noValue"  # placeholders: "n/a", "[s.n.]", "Loading..."
    TOPIC = "topic"  # words that mark a page as this ontology's: "bookshop"


@dataclass(frozen=True, slots=True, eq=False)
class Ontology:
    """A domain's main concepts, in the order in which output shows them."""

    name: str
    iri: str
    record_class: str
    concepts: tuple[Concept, ...]
    phrases: Mapping[Phrase, tuple[Name, ...]] = field(default_factory=dict)
    origin: str = ""  # the built-in name or the absolute path that loads it again
    terms: frozenset[str] = frozenset()  # the IRIs that its files use, which nothing new may take

    def concept(self, name: str) -> Concept:
        for concept in self.concepts:
            if concept.name == name:
                return concept
        raise KeyError(name)
