"""Parts of speech in context. Above all, which capitals mark a name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from annotator.keywords.passages import Passage
from annotator.keywords.words import (
    ADJECTIVE,
    END,
    JOINER,
    MARK,
    NAME,
    NOUN,
    NUMBER,
    RANK,
    STOP,
    TOKEN,
    VERB,
    Language,
    Word,
)

_NEVER_NAMES = frozenset((STOP, RANK, JOINER, NUMBER, MARK, END))
_DETERMINERS = frozenset("a an the its their his her our your my".split())


@dataclass(frozen=True, slots=True)
class Tagged:
    passage: Passage
    words: list[Word]
    starts: list[int]  # of each word, in the passage's text
    parts: str  # a letter for each word

    def span(self, first: int, end: int) -> tuple[int, int]:
        return self.starts[first], self.starts[end - 1] + len(self.words[end - 1].text)


def lemmas_of(text: str, language: Language) -> str:
    return " ".join([word.lemma for token in TOKEN.findall(text) for word in language.analyse(token)])


def tag(passages: Sequence[Passage], language: Language) -> list[Tagged]:
    """A capital at a sentence's start or in a headline tells nothing, so the rest of the page decides there."""
    split = [_split(passage.text, language) for passage in passages]
    telling = [_telling_capitals(words) for words, _ in split]
    capitals: Counter[str] = Counter()
    for (words, _), tells in zip(split, telling, strict=True):
        for word, told in zip(words, tells, strict=True):
            if told:
                capitals[word.lemma] += 1 if word.capital else -1
    return [
        Tagged(passage, words, starts, _parts(words, tells, capitals, language))
        for passage, (words, starts), tells in zip(passages, split, telling, strict=True)
    ]


def _split(text: str, language: Language) -> tuple[list[Word], list[int]]:
    words, starts = [], []
    for token in TOKEN.finditer(text):
        start = token.start()
        for word in language.analyse(token[0]):
            words.append(word)
            starts.append(start)
            start += len(word.text)
    return words, starts


def _telling_capitals(words: list[Word]) -> list[bool]:
    content = [word.capital for word in words if word.part not in _NEVER_NAMES]
    if sum(content) > 0.8 * len(content):
        return [False] * len(words)
    return [False, *(word.part != END for word in words)][:-1]


def _parts(words: list[Word], tells: list[bool], capitals: Counter[str], language: Language) -> str:
    parts, previous = [], ""
    for word, told in zip(words, tells, strict=True):
        part = word.part
        if word.capital and part not in _NEVER_NAMES:
            usual = capitals[word.lemma]
            if (told or usual > 0 or not (usual or word.known)) if language.capitals_mark_names else not word.known:
                part = NAME
        elif part == VERB and previous in _DETERMINERS and not word.lemma.endswith(("ly", "er", "st", "ed")):
            part = NOUN
        parts.append(part)
        previous = word.lemma
    # "European" belongs to the name of the European Space Agency, and "Canadian" not to that of Canadian Ines Harlow.
    for index, (word, following) in enumerate(pairwise(words)):
        if parts[index] == ADJECTIVE and parts[index + 1] == NAME and following.known and word.text.istitle():
            parts[index] = NAME
    return "".join(parts)
