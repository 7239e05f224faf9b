"""What a concept that states no value type is taken to be."""

from annotator.ontology.graph import Graph
from annotator.ontology.model import ValueType
from annotator.ontology.terms import ANN, COMMON, EQUIVALENTS, OWL, PARENTS, RDFS, TYPE, is_public, local_name, spoken

_RANGES = {
    ValueType.DATE: "date dateTime dateTimeStamp gYear gYearMonth",
    ValueType.DURATION: "duration dayTimeDuration",
    ValueType.COUNT: "integer int long short nonNegativeInteger positiveInteger unsignedInt",
    ValueType.QUANTITY: "decimal double float number quantitativeValue mass distance energy",
    ValueType.MONEY: "monetaryAmount priceSpecification",
    ValueType.PERSON: "person",
    ValueType.ORGANIZATION: "organization organisation corporation",
    ValueType.PLACE: "place postalAddress city country",
    ValueType.RATING: "rating aggregateRating",
}
_TYPE_OF_RANGE = {name.lower(): kind for kind, names in _RANGES.items() for name in names.split()}


def alignments(graph: Graph, term: str) -> list[str]:
    """The terms of well-known vocabularies that a concept says it is."""
    terms = graph.targets([term], ANN + "property", *EQUIVALENTS, *PARENTS) + graph.sources([term], *EQUIVALENTS)
    return [other for other in terms if is_public(other) and not other.startswith(OWL)]


def shared_namesakes(graph: Graph, terms: list[str]) -> dict[str, str]:
    """For each term, the shared concept that has its name, its label, or the name of what it is aligned with."""
    shared = [term for term in graph.sources([OWL + "DatatypeProperty"], TYPE) if term.startswith(COMMON)]
    known = {_key(alias.text): term for term in shared for alias in graph.entries([term], ANN + "alias")}
    known |= {_key(local_name(term)): term for term in shared}
    found = {}
    for term in terms:
        names = [*map(local_name, [*alignments(graph, term), term]), *graph.texts([term], RDFS + "label")]
        if matches := [known[key] for key in map(_key, names) if key in known]:
            found[term] = matches[0]
    # A record has one name of its own: beside a `title`, a `name` is something else.
    titles = [term for term in found if found[term] == COMMON + "title"]
    for term in sorted(titles, key=lambda term: _key(local_name(term)) != "title")[1:]:
        del found[term]
    return found


def type_from_range(graph: Graph, term: str) -> ValueType | None:
    ranges = graph.targets([term], RDFS + "range")
    names = [local_name(other).lower() for other in ranges + graph.targets([term, *ranges], *EQUIVALENTS, *PARENTS)]
    return next((_TYPE_OF_RANGE[name] for name in names if name in _TYPE_OF_RANGE), None)


def _key(name: str) -> str:
    return spoken(name).replace(" ", "")
