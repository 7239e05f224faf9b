"""From a page to its weighed candidates, and from those to a short list that does not repeat itself."""

from collections.abc import Iterable, Mapping
from heapq import nlargest
from math import exp

from annotator.keywords.cues import phrase_cues
from annotator.keywords.languages import language_of
from annotator.keywords.model import Keyword
from annotator.keywords.names import link_short_forms
from annotator.keywords.passages import passage_of, read_passages
from annotator.keywords.phrases import Phrase, find_phrases
from annotator.keywords.statements import read_statements
from annotator.keywords.tagging import tag
from annotator.page import Page
from annotator.weights import Cues, weigh

_ALWAYS = 5  # keywords that are given however doubtful they are
_OVERLAP = 0.3  # what a phrase loses, in log odds, for each better one that holds it or that it holds
_SPARE = 50  # candidates kept to replace those that overlap


def candidates(page: Page) -> list[tuple[Phrase, Cues]]:
    passages = read_passages(page.tree)
    stated = read_statements(page, passages)
    heads = [] if page.narrowed else [*stated.titles[:1], *stated.summaries[:1]]
    language = language_of(" ".join([*heads, *(each.text for each in passages if each.main)]), page.language)
    tagged = tag([*passages, *map(passage_of, heads)], language)
    phrases = find_phrases(tagged)
    link_short_forms(phrases)
    return list(phrase_cues(phrases, tagged, stated, language))


def choose(
    found: Iterable[tuple[Phrase, Cues]], weights: Mapping[str, float], top: int, min_confidence: float
) -> list[Keyword]:
    best = nlargest(top + _SPARE, ((weigh(cues, weights), phrase) for phrase, cues in found), key=lambda pair: pair[0])
    scores = {f" {phrase.lemmas} ": score for score, phrase in best}
    phrases = {f" {phrase.lemmas} ": phrase for _, phrase in best}
    keywords: list[Keyword] = []
    while scores and len(keywords) < top:
        key = max(scores, key=scores.__getitem__)
        confidence = 1 / (1 + exp(-scores.pop(key)))
        if confidence < min_confidence and len(keywords) >= _ALWAYS:
            break
        phrase = phrases[key]
        keywords.append(Keyword(phrase.text, round(confidence, 3), phrase.count, phrase.sentence()))
        for other in [other for other in scores if other in key or key in other]:
            if _adds_nothing(phrases[other], phrase):
                del scores[other]
            else:
                scores[other] -= _OVERLAP
    return keywords


def _adds_nothing(phrase: Phrase, chosen: Phrase) -> bool:
    """It is the chosen name for short, or it never stands apart from the chosen phrase."""
    return chosen.short_form is phrase or (phrase.count == chosen.count and phrase.lemmas in chosen.lemmas)
