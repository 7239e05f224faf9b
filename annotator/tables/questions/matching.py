"""Which of a question's words a header or a subject accounts for, and how closely."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise

from annotator.errors import AnnotatorError
from annotator.keywords.words import HAN
from annotator.tables.questions.vocabulary import (
    Thesaurus,
    Words,
    key_of,
    keys_in,
    places_of,
    stretches,
    wording,
    words_of,
    written_words,
)

BRACKETED = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]")
_CHARACTER = re.compile(f"[{HAN}]")


class Fit(IntEnum):
    IMPLIED = 1  # by the value: "$12" is a price
    PART = 2  # of the header
    OTHER_NAME = 3
    WHOLE = 4


Cover = dict[int, Fit]  # by a word's place in the question


def closest(*covers: Cover) -> Cover:
    return dict(sorted((pair for cover in covers for pair in cover.items()), key=lambda pair: pair[1]))


class Question:
    """Its words, what they may mean, and which of them an answer must account for."""

    def __init__(self, text: str, thesaurus: Thesaurus) -> None:
        self.thesaurus = thesaurus
        self.words = words = words_of(text)
        self._stretches: dict[str, list[range]] = {}
        for key, places in stretches(words):
            self._stretches.setdefault(key, []).append(places)
        # Capitals tell "plan A" and "the US" from filler.
        written = [] if text.isupper() else written_words(text)
        names = {at for at, word in enumerate(written) if at and word.isupper() and word != "I"}
        if text.istitle():
            names &= {len(words) - 1}
        filler = places_of("filler", words) - names
        counters = places_of("counter", words)
        for at in sorted(counters):
            if at and (words[at - 1].isdigit() or at - 1 in filler & counters):
                filler.add(at)
        asked = list(self._asking("asks"))
        hinted = [each for each in self._asking("hints") if names.isdisjoint(each[0])]
        self.hints = {at for places, _ in hinted for at in places}
        self.required = set(range(len(words))) - filler - self.hints
        self.required.update(at for places, _ in asked for at in places)
        self.hints -= self.required
        if not self.required | self.hints:
            raise AnnotatorError(f"the question {text!r} names nothing to look for")
        # Neither "how much does it weigh" nor "how much sugar" asks for a price.
        self._asked = asked or [each for each in hinted if each[0].stop not in self.required]
        self.hints &= places_in(self._asked)
        self._named = [
            (places, thesaurus.meanings[key])
            for key in self._stretches.keys() & thesaurus.meanings.keys()
            for places in self._stretches[key]
            if not self.required.isdisjoint(places)
        ]
        self._meanings = {meaning for _, meant in self._asked + self._named for meaning in meant}
        self._negated = bool(places_of("negation", words))
        self.price = self.meaning(thesaurus.of("price"), Fit.IMPLIED)  # the words that ask for one
        self._covers: dict[str, Cover] = {}

    def _asking(self, kind: str) -> Iterator[tuple[range, set[str]]]:
        for phrases, names in wording()[kind].items():
            for key in keys_in(phrases):
                for places in self._stretches.get(key, ()):
                    yield places, self.thesaurus.of(*keys_in(names))

    def meaning(self, meanings: set[str], fit: Fit, name: Words = ()) -> Cover:
        """The words that have one of these meanings, which a header has under this name."""
        named = [each for each in self._named if not _contrast(self.words[each[0].start : each[0].stop], name)]
        return {at: fit for places, meant in self._asked + named if meant & meanings for at in places}

    def cover(self, label: str) -> Cover:
        if label not in self._covers:
            cover = self._cover(label)
            self._covers[label] = cover if cover.keys() & (self.required | self.hints) else {}
        return self._covers[label]

    def _cover(self, label: str) -> Cover:
        words, core = words_of(label), core_of(label)
        parts: list[tuple[range, Cover]] = []
        for key, places in stretches(words):
            # One character of a Chinese word says nothing.
            if len(places) > 1 or not _CHARACTER.match(key):
                parts += [(places, dict.fromkeys(found, Fit.PART)) for found in self._stretches.get(key, ())]
        spelt = closest(*(cover for _, cover in parts))
        for key, places in stretches(words):
            meanings = self.thesaurus.of(key) if key in self.thesaurus.chief else {key}
            if not meanings.isdisjoint(self._meanings):
                cover = self.meaning(meanings, Fit.PART, words[places.start : places.stop])
                parts += [(places, cover)] if cover else []
        partly = closest(*(cover for _, cover in parts))
        if key_of(core) in self.thesaurus.meanings and not places_in(parts) >= set(range(len(core))):
            partly = spelt  # "Shipping cost" is a concept of its own, and no other name for the price
        elif partly and _says_more(core, places_in(parts)):
            # "How heavy is it" does not ask for the "Battery weight". But a "Ticket price" is a price.
            vague = places_in(self._asked) - spelt.keys() - self.price.keys()
            partly = {at: fit for at, fit in partly.items() if at not in vague}
        if self._is_another(words, places_in([each for each in parts if each[1].keys() & self.required]), core):
            return {}
        covers = [partly]
        for name in (words, core):
            key = key_of(name)
            covers.append(self.meaning(self.thesaurus.of(key), Fit.OTHER_NAME, name))
            covers += [dict.fromkeys(places, Fit.WHOLE) for places in self._stretches.get(key, ())]
        return closest(*covers)

    def _is_another(self, words: Words, matched: set[int], core: Words) -> bool:
        """Whether the header is of something else: "Non-smoking", "Z5 II" for the Z5, or "Zone 2" for zone 3."""
        if not matched:
            return False
        if not self._negated and any(at + 1 in matched for at in places_of("negation", words) - matched):
            return True
        variants = places_of("variant", words) - matched
        if any(at - 1 in matched and not words[at - 1].isalpha() for at in variants):
            return True
        ours, theirs = _numbered(self.words), _numbered(core)
        return any(ours[word].isdisjoint(theirs[word]) for word in ours.keys() & theirs.keys())


def core_of(label: str) -> Words:
    """Without units and notes in brackets."""
    return words_of(BRACKETED.sub(" ", label)) or words_of(label)


def places_in(pairs: Iterable[tuple[range, object]]) -> set[int]:
    return {at for places, _ in pairs for at in places}


def _says_more(words: Words, matched: set[int]) -> bool:
    """Whether other words change what the header is of, as those of "Total weight with battery" do not."""
    end = min((at for at in places_of("condition", words) if at > max(matched)), default=len(words))
    return bool(set(range(end)) - matched - places_of("qualifier", words))


def _contrast(one: Words, other: Words) -> bool:
    """One concept may hold both "Net weight" and "Gross weight". Chinese names share characters by chance."""
    ours, theirs = ({word for word in name if not _CHARACTER.match(word)} for name in (one, other))
    return bool(ours & theirs and ours - theirs and theirs - ours)


def _numbered(words: Words) -> dict[str, set[str]]:
    numbers: dict[str, set[str]] = {}
    for word, following in pairwise(words):
        if following.isdigit() and word.isascii() and word.isalpha():
            numbers.setdefault(word, set()).add(following)
    return numbers
