"""The other ways in which a page refers to a name."""

from collections import Counter

from annotator.keywords.phrases import Phrase
from annotator.keywords.words import ADJECTIVE, NAME

_FULL_NAMES = (NAME * 2, NAME * 3)
_COMMON = 0.75  # "West" and "New" are no first names
_STEM = 4  # letters


def link_short_forms(phrases: dict[str, Phrase]) -> None:
    """Give each full name the one word that stands for it, as "Harlow" does for Ines Harlow."""

    def alone(lemma: str) -> int:
        phrase = phrases.get(lemma)
        return phrase.count - phrase.in_name if phrase and phrase.pattern == NAME else 0

    owners: dict[str, Phrase] = {}
    for full in phrases.values():
        if full.pattern in _FULL_NAMES and full.in_name < full.count and full.words[0].commonness < _COMMON:
            first, last = full.words[0].lemma, full.words[-1].lemma
            # Where both words stand alone they are two things, such as a maker and its product.
            if alone(last) > 3 * alone(first) and (last not in owners or full.count > owners[last].count):
                owners[last] = full
    for last, full in owners.items():
        full.short_form = phrases[last]


def adjective_stems(phrases: dict[str, Phrase]) -> Counter[str]:
    """How often the adjectives of names stand, by their stems: "Canadian" speaks of Canada."""
    stems: Counter[str] = Counter()
    for key, phrase in phrases.items():
        if phrase.pattern == ADJECTIVE and phrase.text[0].isupper():
            stems[stem(key)] += phrase.in_main
    return stems


def stem(lemma: str) -> str:
    return lemma[:_STEM]


def initials(phrase: Phrase) -> str:
    return "".join([word.lemma[0] for word in phrase.words if word.capital])
