"""Choose the ontology that fits a page best."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log1p

from annotator.annotation.lexicon import WordFinder, fold
from annotator.annotation.segments import TYPES_OF
from annotator.mining import Miner
from annotator.mining.lists import spread
from annotator.ontology.model import Name, Ontology, Phrase, ValueType
from annotator.page import Page
from annotator.values import Kind, scan
from annotator.weights import load_weights, weigh

_Owners = dict[Ontology, str]  # the ontologies that know a phrase, and as what
_PAGE_SAMPLE = 3000  # characters from each end of the page, where its menus are
_TELLING_KINDS = (Kind.MONEY, Kind.ISBN, Kind.DOI)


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
        "the page": [" | ".join(spread(tree.texts, 600))[: 2 * _PAGE_SAMPLE] if len(whole) > 2 * _PAGE_SAMPLE else whole],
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
    kinds = Counter([kind for text in records for kind in {span.kind for span in scan(text)}])
    for ontology, own in cues.items():
        types = {concept.type for concept in ontology.concepts if concept.guessed}
        own["kinds of concept"] = len(types) / 5
        for kind in _TELLING_KINDS:
            share = kinds[kind] / (len(records) or 1)
            if kind is Kind.MONEY:
                own["has no concept for the amounts"] = share * types.isdisjoint(TYPES_OF[kind])
                own["has a price that the records lack"] = (1 - share) * (ValueType.MONEY in types)
            elif not types.isdisjoint(TYPES_OF[kind]):
                own["has a concept for the identifiers"] = max(share, own.get("has a concept for the identifiers", 0))
        own["expects people"] = float(ValueType.PERSON in types)
        own["expects measures"] = float(ValueType.QUANTITY in types)
    return cues


@lru_cache(maxsize=2)
def _distinctive_words(ontologies: tuple[Ontology, ...]) -> WordFinder[_Owners]:
    owners: dict[str, _Owners] = {}

    def add(names: Sequence[Name], ontology: Ontology, role: str) -> None:
        for name in names:
            if len(name.text.encode()) > 2:
                owners.setdefault(fold(name.text), {}).setdefault(ontology, role)

    for ontology in ontologies:
        add(ontology.phrases.get(Phrase.TOPIC, ()), ontology, "topic words")
        for concept in ontology.concepts:
            if concept.guessed:
                add(concept.labels + concept.before + concept.after, ontology, "labels")
                add([name for instance in concept.instances for name in instance.labels], ontology, "instances")
                add(concept.words, ontology, "value words")
    return WordFinder((text, each) for text, each in owners.items() if len(each) <= 2)
