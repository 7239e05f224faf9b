"""Candidates: the n-grams whose parts of speech make a noun phrase or a name."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from annotator.keywords.tagging import Tagged
from annotator.keywords.words import NAME, RANK, Word

_LONGEST = 4  # words
_RUN = re.compile(r"[NPAG](?:[NPAG]|(?<=[NP])O(?=[NP])|(?<=P)D)*")
_PATTERN = re.compile(r"[NPAG]{0,2}[NP]|P[PO]*[PD]|NON|[NP]?G|A")
_SENTENCE_END = re.compile(r"(?<=[^\W\dA-Z]{3}[.!?])\s|(?<=[.!?][\"”])\s|(?<=[。！？])")
_CONTEXT = 200  # characters on either side


@dataclass(slots=True)
class Phrase:
    """All that a page does with one sequence of lemmas."""

    lemmas: str
    words: list[Word]
    source: Tagged  # where it first stands, in the main text if it does
    span: tuple[int, int]
    position: int  # the words of main text before that
    spellings: Counter[str] = field(default_factory=Counter)
    patterns: Counter[str] = field(default_factory=Counter)
    count: int = 0
    in_main: int = 0
    passages: int = 0
    whole: int = 0  # times it is no part of a longer phrase
    in_name: int = 0  # times a name goes on past one of its ends
    bracketed: int = 0
    before_rank: int = 0
    after_rank: bool = False
    short_form: "Phrase | None" = None
    last_seen: Tagged | None = None

    @property
    def text(self) -> str:
        """Its commonest spelling or, of two as common, the plainer one."""
        return max(self.spellings, key=lambda text: (self.spellings[text], text.lower() == self.lemmas, text.islower()))

    @property
    def pattern(self) -> str:
        return self.patterns.most_common(1)[0][0]

    def sentence(self) -> str:
        text, (start, end) = self.source.passage.text, self.span
        before = _SENTENCE_END.split(text[max(start - _CONTEXT, 0) : start])[-1]
        stop = _SENTENCE_END.search(text, end, end + _CONTEXT)
        return (before + text[start : stop.start() if stop else end + _CONTEXT]).strip()


def find_phrases(passages: Iterable[Tagged]) -> dict[str, Phrase]:
    phrases: dict[str, Phrase] = {}
    position = 0
    for tagged in sorted(passages, key=lambda each: not each.passage.main):
        parts, text, main = tagged.parts, tagged.passage.text, tagged.passage.main
        lemmas = [word.lemma for word in tagged.words]
        for run in _RUN.finditer(parts):
            offset = run.start()
            for first, end, whole, in_name in _n_grams(run[0]):
                first, end = first + offset, end + offset
                key, span = " ".join(lemmas[first:end]), tagged.span(first, end)
                if len(key) < 2:
                    continue
                if (phrase := phrases.get(key)) is None:
                    phrase = phrases[key] = Phrase(key, tagged.words[first:end], tagged, span, position + first)
                phrase.spellings[text[span[0] : span[1]]] += 1
                phrase.patterns[parts[first:end]] += 1
                phrase.count += 1
                phrase.in_main += main
                phrase.passages += main and phrase.last_seen is not tagged
                phrase.whole += whole
                phrase.in_name += in_name
                phrase.bracketed += text[span[0] - 1] == "("
                phrase.before_rank += parts.startswith(RANK, end)
                phrase.after_rank |= RANK in parts[max(first - 2, 0) : first]
                phrase.last_seen = tagged
        position += len(parts)
    return phrases


@lru_cache(maxsize=1024)
def _n_grams(run: str) -> list[tuple[int, int, bool, bool]]:
    """Each one's ends, whether no noun or name extends it, and whether it cuts a name."""
    padded = f"{run} "  # index -1 is the space too
    return [
        (
            first,
            end,
            padded[first - 1] not in "NP" and padded[end] not in "NP",
            padded[first - 1] == run[first] == NAME or padded[end] == run[end - 1] == NAME,
        )
        for first in range(len(run))
        for end in range(first + 1, min(first + _LONGEST, len(run)) + 1)
        if _PATTERN.fullmatch(run, first, end)
    ]
