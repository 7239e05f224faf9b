"""An ontology's words, indexed so that one pass over a text finds them all."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from ahocorasick_rs import AhoCorasick, Implementation
from msgspec import Struct

from annotator.ontology.model import Concept, Instance, Name, Ontology, Phrase, ValueType
from annotator.ontology.spelling import spelling_key

Concepts = tuple[Concept, ...]
_T = TypeVar("_T")

UNSPACED = "\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"  # scripts whose words run together
EDGE_MARKS = " \t:：.,;!?。，；！*#()[]（）【】<>«»›‹|/-–—·•…▽△▼▲+"
_NOT_LETTER = re.compile(r"[^\w ]|[\d_]")
_NOT_LETTER_OR_BREAK = re.compile(r"[^\w \n]|[\d_]")
_ASCII_BLANKS = bytes(code if chr(code).isalpha() and code < 128 else 32 for code in range(256))
_UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_STATEMENTS = (Phrase.RESULTS, Phrase.NO_RESULTS)
_PLACE_PARTS = re.compile(r"\s*[,;/()·|-]\s*")
_NAME_LISTS = (
    Phrase.GIVEN_NAME,
    Phrase.FAMILY_NAME,
    Phrase.PLACE_NAME,
    Phrase.NAME_PARTICLE,
    Phrase.NAME_SUFFIX,
    Phrase.FUNCTION_WORD,
)


def fold(text: str) -> str:
    """Lower case, and still of the same length."""
    return text.lower() if text.isascii() else text.replace("İ", "i").replace("’", "'").lower()


def is_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED_LETTER.search(text) is not None


def _letters_only(folded: str) -> str:
    return folded.encode().translate(_ASCII_BLANKS).decode() if folded.isascii() else _NOT_LETTER.sub(" ", folded)


def _splits_a_word(text: str, position: int) -> bool:
    pair = text[max(position - 1, 0) : position + 1]
    return len(pair) == 2 and pair.isalpha() and not is_unspaced(pair)


class WordFinder(Generic[_T]):
    """Finds phrases in texts: at word boundaries, in the scripts that have them."""

    def __init__(self, phrases: Iterable[tuple[str, _T]]) -> None:
        listed = list(phrases)
        # One pass over all the phrases costs a fraction of one for each.
        blanked = _NOT_LETTER_OR_BREAK.sub(" ", "\n".join([phrase for phrase, _ in listed])).split("\n")
        by_key: dict[str, list[tuple[int, str, _T]]] = {}
        for (phrase, payload), letters in zip(listed, blanked, strict=False):
            if core := letters.strip():
                # Blanks around a key make the automaton check the boundaries.
                left = "" if core[0] >= "\u1100" and _UNSPACED_LETTER.match(core[0]) else " "
                right = "" if core[-1] >= "\u1100" and _UNSPACED_LETTER.match(core[-1]) else " "
                shift = len(left) - 1 - letters.find(core)
                by_key.setdefault(left + core + right, []).append((shift, phrase, payload))
        self._entries = list(by_key.values())
        self._automaton = AhoCorasick(list(by_key), implementation=Implementation.ContiguousNFA, store_patterns=False)

    def find(self, folded: str) -> list[tuple[int, int, _T]]:
        """The start, end and payload of every phrase in a folded text, overlapping ones too."""
        found = []
        for index, start, _ in self._automaton.find_matches_as_indexes(f" {_letters_only(folded)} ", overlapping=True):
            for shift, phrase, payload in self._entries[index]:
                if start + shift >= 0 and folded.startswith(phrase, start + shift):
                    found.append((start + shift, start + shift + len(phrase), payload))
        return found


class Meaning(Struct, eq=False, gc=False):
    """All that one phrase can be."""

    label: Concepts = ()
    before: Concepts = ()
    after: Concepts = ()
    word: Concepts = ()
    instance: Concepts = ()
    phrases: tuple[Phrase, ...] = ()


NO_MEANING = Meaning()


class Lexicon:
    """Looks texts up in one ontology."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.types = frozenset(concept.type for concept in ontology.concepts)
        self.title = next((concept for concept in ontology.concepts if concept.type is ValueType.TITLE), None)
        self.patterns = [(re.compile(each), concept) for concept in ontology.concepts for each in concept.patterns]
        self.address_patterns = [
            pattern for pattern, concept in self.patterns if concept.expected and concept.type is ValueType.PLACE
        ]
        self.instances: dict[tuple[Concept, str], Instance] = {}
        self._meanings: dict[str, Meaning] = {}
        self._hints: dict[str, Concepts] = {}
        for concept in ontology.concepts:
            self._add_concept(concept)
        for phrase, names in ontology.phrases.items():
            if phrase not in _NAME_LISTS:
                for text in _word_set(names):
                    self._meanings.setdefault(text, Meaning()).phrases += (phrase,)
        self.find = WordFinder(self._meanings.items()).find
        statements = [(fold(name.text), kind) for kind in _STATEMENTS for name in ontology.phrases.get(kind, ())]
        self._statements = list(dict.fromkeys(statements))
        self._statement_finder = AhoCorasick(
            [text for text, _ in self._statements], implementation=Implementation.DFA, store_patterns=False
        )
        unmarked = {text.strip(EDGE_MARKS): meaning for text, meaning in self._meanings.items()}
        self._bare = {text: each for text, each in unmarked.items() if text and not text.isdigit()} | self._meanings
        self._long_hints = [hint for hint in self._hints if len(hint) > 4]
        self._hint_finder = AhoCorasick(self._long_hints, store_patterns=False)
        self.given_names, self.family_names, self.places, self.particles, self.name_suffixes, self.function_words = (
            _word_set(ontology.phrases.get(phrase, ())) for phrase in _NAME_LISTS
        )

    def _add_concept(self, concept: Concept) -> None:
        instance_labels: list[Name] = []
        for instance in concept.instances:
            instance_labels += instance.labels
            for name in instance.labels:
                self.instances.setdefault((concept, fold(name.text)), instance)
        roles = {"label": concept.labels, "before": concept.before, "after": concept.after, "word": concept.words}
        for role, names in (roles | {"instance": instance_labels}).items():
            for text in _word_set(names):
                meaning = self._meanings.get(text) or self._meanings.setdefault(text, Meaning())
                setattr(meaning, role, (*getattr(meaning, role), concept))
        for hint in {*concept.hints, concept.name.replace("_", "").lower()}:
            key = "".join(_CLASS_WORD.findall(hint))
            self._hints[key] = (*self._hints.get(key, ()), concept)

    def lookup(self, text: str) -> Meaning:
        """What a whole text means, whatever its case and the marks around it."""
        if len(text) > 70:
            return NO_MEANING
        folded = fold(text)
        meaning = self._bare.get(folded) or self._bare.get(bare := folded.strip(EDGE_MARKS))
        if meaning is None and " " in bare and len(bare) < 8 and is_unspaced(bare):
            return self._bare.get(bare.replace(" ", ""), NO_MEANING)  # short labels are spaced out to align
        return meaning or NO_MEANING

    def described_by(self, label: str) -> Concepts:
        """The concepts that a text names which is known to be a label, however it is spelt."""
        meaning = self.lookup(label)
        if meaning is NO_MEANING and 4 < len(label) < 40:
            return self._labels_by_spelling.get(spelling_key(label), ())
        return meaning.label + meaning.before

    @cached_property
    def _labels_by_spelling(self) -> dict[str, Concepts]:
        return {spelling_key(text): each.label for text, each in self._meanings.items() if each.label and len(text) > 4}

    def find_statements(self, folded: str) -> Iterator[tuple[int, int, Phrase]]:
        """The words for results, and for having none. A whole page holds few, so their edges are checked after."""
        for index, start, end in self._statement_finder.find_matches_as_indexes(folded, overlapping=True):
            if not _splits_a_word(folded, start) and not _splits_a_word(folded, end):
                yield start, end, self._statements[index][1]

    def is_place(self, text: str) -> bool:
        """Whether a text starts with a place's name, and holds little else: "Leeds, West Yorkshire"."""
        folded = fold(text.strip("[] "))
        first = _PLACE_PARTS.split(folded.partition(" [")[0], maxsplit=1)[0]
        return folded in self.places or first in self.places or (is_unspaced(first) and first[:-1] in self.places)

    def holds_place(self, text: str) -> bool:
        folded = fold(text)
        if is_unspaced(folded):
            return folded[:2] in self.places or folded[:3] in self.places
        return not self.places.isdisjoint([*_PLACE_PARTS.split(folded), *folded.replace(",", " ").split()])

    def hinted(self, names: str) -> Concepts:
        """The concepts that class names or an address point to. A longer hint hides those inside it."""
        words = [word.lower() for word in _CLASS_WORD.findall(names)]
        found: Concepts = ()
        for word in words:
            if len(word) <= 4:
                found += self._hints.get(word, ())
        matches = self._hint_finder.find_matches_as_indexes("".join(words), overlapping=True)
        for index, start, end in matches:
            if not any(s <= start and end <= e and e - s > end - start for _, s, e in matches):
                found += self._hints[self._long_hints[index]]
        return found


def _word_set(names: Iterable[Name]) -> frozenset[str]:
    return frozenset(fold("\n".join([name.text for name in names])).split("\n")) - {""}


@lru_cache(maxsize=16)
def lexicon_of(ontology: Ontology) -> Lexicon:
    return Lexicon(ontology)
