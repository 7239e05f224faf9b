"""Choose the ontology that fits a page best."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log1p

from annotator.annotation.lexicon import Lexicon, WordFinder, fold, lexicon_of
from annotator.annotation.names import name_likeness
from annotator.mining import Miner
from annotator.mining.lists import Subtrees, spread
from annotator.ontology.model import Name, Ontology, Phrase, ValueType
from annotator.page import Page, Tree
from annotator.values import Kind, scan
from annotator.weights import load_weights, weigh

_Owners = dict[Ontology, str]  # the ontologies that know a phrase, and as what
_PAGE_SAMPLE = 3000  # characters from each end of the page, where its menus are
_TYPES = {Kind.MONEY: ValueType.MONEY, Kind.ISBN: ValueType.ISBN, Kind.DOI: ValueType.DOI, Kind.URL: ValueType.TEXT}
_RARE_TYPES = (ValueType.MONEY_RANGE, ValueType.QUANTITY, ValueType.DURATION, ValueType.DOI)


def best_fitting(page: Page, miner: Miner, ontologies: Sequence[Ontology]) -> Ontology:
    cues, weights = fit_cues(page, miner, tuple(ontologies)), load_weights("ontologies")
    return max(ontologies, key=lambda ontology: weigh(cues[ontology], weights))


def fit_cues(page: Page, miner: Miner, ontologies: tuple[Ontology, ...]) -> dict[Ontology, dict[str, float]]:
    """For each ontology, how much of its own wording the records, the title and the rest of the page hold."""
    tree, finder = page.tree, _distinctive_words(ontologies)
    records = [" | ".join([text[:120] for text in tree.texts_of(record)])[:700] for record in miner.likely_records()]
    whole = " | ".join(tree.texts)
    parts = {
        "the title": [page.title],
        "the page": [
            " | ".join(spread(tree.texts, 600))[: 2 * _PAGE_SAMPLE] if len(whole) > 2 * _PAGE_SAMPLE else whole
        ],
        "the records": records,
    }
    cues: dict[Ontology, dict[str, float]] = {ontology: {} for ontology in ontologies}
    for part, texts in parts.items():
        tallies: Counter[tuple[Ontology, str]] = Counter()
        for text in texts:
            for owners in {id(owners): owners for _, _, owners in finder.find(fold(text))}.values():
                for ontology, role in owners.items():
                    tallies[ontology, role] += 1 / len(owners) / len(texts)  # type: ignore[assignment]
        for (ontology, role), tally in tallies.items():
            cues[ontology][f"{role} in {part}"] = log1p(tally)
    shown = _shown(miner.likely_records(), tree, lexicon_of(ontologies[0]))
    for ontology, own in cues.items():
        guessed = [concept for concept in ontology.concepts if concept.guessed]
        types = {concept.type for concept in guessed}
        own["kinds of concept"] = len(types) / 5
        for value_type, share in shown.items():
            own[f"has no type for the records' {value_type.value} values"] = share * (value_type not in types)
            own[f"has a type {value_type.value} that the records lack"] = (1 - share) * (value_type in types)
        own["has a type that few pages need"] = float(not types.isdisjoint(_RARE_TYPES))
    return cues


def _shown(records: Sequence[Subtrees], tree: Tree, lexicon: Lexicon) -> dict[ValueType, float]:
    """The share of records that seem to hold a value of each telling type."""
    shown = dict.fromkeys((*_TYPES.values(), ValueType.PERSON, ValueType.PLACE), 0.0)
    for record in records:
        texts = tree.texts_of(record)[:25]
        types = {_TYPES[span.kind] for span in scan(" ".join([text[:80] for text in texts])) if span.kind in _TYPES}
        if any(
            5 < len(text) < 100 and name_likeness(text.rpartition(": ")[2].removeprefix("by "), lexicon) == (1, 1)
            for text in texts
        ):
            types.add(ValueType.PERSON)
        if any(len(text) < 40 and lexicon.is_place(text) for text in texts):
            types.add(ValueType.PLACE)
        for value_type in types:
            shown[value_type] += 1 / len(records)
    return shown


@lru_cache(maxsize=2)
def _distinctive_words(ontologies: tuple[Ontology, ...]) -> WordFinder[_Owners]:
    owners: dict[str, _Owners] = {}

    def add(names: Sequence[Name], ontology: Ontology, role: str) -> None:
        for text in fold("\n".join([name.text for name in names])).split("\n"):
            if len(text) > 2 or len(text.encode()) > 2:
                owners.setdefault(text, {}).setdefault(ontology, role)

    for ontology in ontologies:
        add(ontology.phrases.get(Phrase.TOPIC, ()), ontology, "topic words")
        for concept in ontology.concepts:
            if concept.guessed:
                add(concept.labels + concept.before + concept.after, ontology, "labels")
                add([name for instance in concept.instances for name in instance.labels], ontology, "instances")
                add(concept.words, ontology, "value words")
    return WordFinder((text, each) for text, each in owners.items() if len(each) <= 2)
