"""What the shipped ontologies know a label to mean, in any of their languages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from annotator.ontology import FOR_RESULTS, load_ontology
from annotator.ontology.graph import Graph
from annotator.ontology.loading import read_files, shared_documents
from annotator.ontology.model import Name, ValueType
from annotator.ontology.spelling import spelling_key
from annotator.ontology.terms import COMMON, LABELS, PARENTS, local_name


@dataclass(frozen=True, slots=True)
class Sense:
    """A shipped concept. Those that several ontologies take from one shared concept are one sense."""

    name: str
    type: ValueType
    parent: str | None  # the shared concept that it inherits from
    guessed: bool = field(default=False, compare=False)  # a value's looks alone may assign it, in any domain


@cache
def _entries() -> dict[str, list[tuple[str, Name, Sense]]]:
    """By spelling: the ontology that has the name, the name, and its sense there."""
    entries: dict[str, list[tuple[str, Name, Sense]]] = {}
    for ontology in FOR_RESULTS:
        graph = read_files(ontology).graph
        for concept in load_ontology(ontology).concepts:
            parents = [local_name(iri) for iri in graph.targets([concept.iri], *PARENTS) if iri.startswith(COMMON)]
            parent = parents[0] if parents else None
            shared = parent if parent and shared_keys(parent) else None
            guessed = concept.guessed and bool(shared or concept.type in (ValueType.ISBN, ValueType.DOI))
            sense = Sense(shared or concept.name, concept.type, parent, guessed)
            for name in concept.labels:
                entries.setdefault(spelling_key(name.text), []).append((ontology, name, sense))
    return entries


@cache
def shared_keys(concept: str) -> frozenset[str]:
    """The spellings that a shared concept hands down to its heirs."""
    return frozenset(spelling_key(name.text) for name in Graph(shared_documents()).entries([COMMON + concept], *LABELS))


def is_known(label: str) -> bool:
    return spelling_key(label) in _entries()


def senses_of(languages: Mapping[str, set[str]]) -> dict[str, Sense]:
    """A name with several senses has that of the one ontology that knows most of the names, or of most ontologies.

    `languages` has those in which each spelling was seen: the French "Notation" says nothing of the German one.
    """
    known = {
        key: {
            ontology: sense
            for ontology, name, sense in reversed(_entries().get(key, ()))
            if "" in seen or name.language.partition("-")[0] in {"", "en", *seen}
        }
        for key, seen in languages.items()
    }
    votes = Counter(ontology for senses in known.values() for ontology in senses).most_common(2)
    closest = votes[0][0] if votes and (len(votes) == 1 or votes[0][1] > votes[1][1]) else None
    found = {}
    for key, senses in known.items():
        names = Counter(sense.name for sense in senses.values())
        if closest in senses:
            found[key] = senses[closest]
        elif "title" in names and key not in shared_keys("title"):
            continue  # "Product" and "Film" are titles in their own domains only
        elif senses and names.most_common(1)[0][1] * 2 > len(senses):
            found[key] = max(senses.values(), key=lambda sense: names[sense.name])
    return found


def language_of(labels: Iterable[str]) -> str:
    """The language in which most of the labels are known, if two are and no other language equals it."""
    languages = [
        {name.language.partition("-")[0] for _, name, _ in _entries().get(spelling_key(label), ())} for label in labels
    ]
    votes = [*Counter(each for found in languages for each in found if each).most_common(2), ("", 0), ("", 0)]
    return votes[0][0] if votes[0][1] > max(votes[1][1], 1) else ""
