"""The words of questions and headers, and the other names that they have."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import opencc

from annotator.keywords import english
from annotator.keywords.words import HAN
from annotator.ontology.graph import Graph
from annotator.ontology.loading import shared_documents
from annotator.ontology.model import Name, Ontology
from annotator.ontology.spelling import spelling_key
from annotator.ontology.terms import LABELS, OWL, TYPE
from annotator.values.numerals import number

Words = tuple[str, ...]

_LETTER = rf"(?:[^\W\d_{HAN}]|[\u0900-\u0e7f])"
# A model's name stays whole, but "FY2020" holds a year.
_WORD = re.compile(rf"[{HAN}]|[0-9]+(?:[.,][0-9]+)+|{_LETTER}+(?=(?:19|20)[0-9]{{2}}\b)|(?:{_LETTER}|\d)+(?:\+(?!\w))?")
_SILENT = re.compile(r"['’][sd]\b|\(s\)|[\u0300-\u036f\xad]", re.IGNORECASE)
_LONGEST_NAME = 8  # words, or Chinese characters
_SIMPLIFIER = opencc.OpenCC("t2s")


@cache
def wording() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))


def written_words(text: str) -> list[str]:
    """Each Chinese character is a word, because a segmenter would cut a question and a header differently."""
    return _WORD.findall(_SILENT.sub("", unicodedata.normalize("NFKD", text)))


def words_of(text: str) -> Words:
    return tuple(map(_plain, written_words(text)))


@lru_cache(maxsize=50_000)
def _plain(word: str) -> str:
    word = word.casefold()
    if not word.isalpha():
        amount = number(word) if word.isascii() and word.replace(",", "").replace(".", "").isdigit() else None
        return word if amount is None else str(amount)
    if not word.isascii():
        word = _SIMPLIFIER.convert(word)
    elif len(word) > 2 and word not in _fillers():
        word = english.analyse(word)[0].lemma
    return spelling_key(_respellings().get(word, word))


@cache
def _fillers() -> frozenset[str]:
    """They keep their form: "does" is no plural of "doe"."""
    return frozenset(wording()["filler"].split())


@cache
def _respellings() -> dict[str, str]:
    return {other: word for word, other in wording()["spelling"].items()}


def key_of(words: Sequence[str]) -> str:
    """The same for "Wi-Fi" and "wifi", but not for "1-2" and "12"."""
    return "".join(
        f" {word}" if at and word[0].isdigit() and words[at - 1][-1].isdigit() else word
        for at, word in enumerate(words)
    )


def stretches(words: Words) -> Iterator[tuple[str, range]]:
    """Each run of words that could be a name: its key, and its places."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            yield key_of(words[start:end]), range(start, end)


@cache
def keys_in(entries: str) -> tuple[str, ...]:
    return tuple(key_of(words_of(entry)) for entry in entries.split("|"))


def places_of(kind: str, words: Words) -> set[int]:
    """Where the entries of one of the wording's lists stand."""
    keys = keys_in(wording()[kind])
    return {place for key, places in stretches(words) if key in keys for place in places}


@dataclass(frozen=True, slots=True)
class Thesaurus:
    """A meaning is a concept's IRI, or else a key that stands for a group of names."""

    meanings: dict[str, set[str]]  # by the key of a name
    chief: set[str]  # the names that keep their meaning inside a longer header, as "Price" does and "Now" does not
    concepts: set[str]

    def of(self, *keys: str) -> set[str]:
        return {meaning for key in keys for meaning in self.meanings.get(key, (key,))}

    def add(self, meaning: str, names: Iterable[Name]) -> None:
        languages = {"", "en", "zh", "zh-hans", "zh-hant"}  # Portuguese "Data" is no date in an English header
        for name in names:
            key = key_of(words_of(name.text))
            self.meanings.setdefault(key, set()).add(meaning)
            if name.language.lower() in languages:
                languages.remove(name.language.lower())
                self.chief.add(key)


@lru_cache(maxsize=8)
def thesaurus_of(ontology: Ontology) -> Thesaurus:
    """From the ontology, the shared concepts and the wording."""
    thesaurus = Thesaurus({}, set(), set())
    shared = Graph(shared_documents())
    for term in shared.sources([OWL + "DatatypeProperty"], TYPE):
        thesaurus.add(term, shared.entries([term], *LABELS))
        thesaurus.concepts.add(term)
    for concept in ontology.concepts:
        thesaurus.add(concept.iri, concept.labels)
        thesaurus.concepts.add(concept.iri)
        for instance in concept.instances:
            if len(instance.labels) > 1:
                thesaurus.add(f"{concept.iri} {instance.name}", instance.labels)
    thesaurus.concepts.update(key for names in wording()["asks"].values() for key in keys_in(names))
    for group in map(keys_in, wording()["same"]):
        meanings = thesaurus.of(group[0])
        thesaurus.chief.update(group)
        for key in group:
            thesaurus.meanings.setdefault(key, set()).update(meanings)
    return thesaurus
