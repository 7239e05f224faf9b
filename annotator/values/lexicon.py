"""The words of literals.ttl, looked up beside a place in a text."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from annotator.ontology.folder import ontology_folder

# The ontology's classes that a word belongs to, each with its value: {"Month": "5"}.
# A weak word also has "weakMonth" or the like, and a currency that may lead its amount has "sign".
Meaning = Mapping[str, str]
Found = tuple[int, Meaning]  # the word's far edge, and its meaning
NOTHING: Meaning = {}

_FIRST_PIECE = re.compile(r" ?([A-Za-zÀ-ÖØ-öø-ӿ]{1,24}|.)", re.DOTALL)
_LONGEST_WORD = 26


def is_letter(character: str) -> bool:
    """Whether it is a letter of a script that puts spaces between its words."""
    return "A" <= character <= "ӿ" and character.isalpha() and character != "º"


class Lexicon:
    """Every word's meaning, and the facts that the ontology gives about currencies and regions."""

    def __init__(self, individuals: Mapping[str, Mapping[str, list[str]]]) -> None:
        self.individuals = individuals
        self.meanings = _meanings(individuals)
        leading = {"sign", "Month", "Era", "AgoLead", "RelativeDate", "Period", "UpTo", "From"}
        self._forward = _lengths_by_first_piece(list(self.meanings))
        self._backward = _lengths_by_first_piece(
            [word[::-1] for word, meaning in self.meanings.items() if not leading.isdisjoint(meaning)]
        )
        self.relative_endings = {word[-2:] for word, meaning in self.meanings.items() if "RelativeDate" in meaning}
        self.relative_endings |= {ending.upper() for ending in self.relative_endings}

    def meaning(self, word: str) -> Meaning:
        return self.meanings.get(word) or self.meanings.get(word.lower(), NOTHING)

    def after(self, text: str, position: int) -> Found:
        """The longest word that starts here, or after one space."""
        piece = _FIRST_PIECE.match(text, position)
        if piece and (lengths := self._forward.get(piece[1].lower())):
            start = piece.start(1)
            for length in lengths:
                end = start + length
                word = text[start:end]
                meaning = self.meanings.get(word) or self.meanings.get(word.lower())
                if meaning and end <= len(text):
                    following = text[end : end + 1]
                    if following < "A" or not (is_letter(following) and is_letter(word[-1])):
                        return end, meaning
        return position, NOTHING

    def before(self, text: str, position: int, floor: int = 0) -> Found:
        """The longest word that can lead into a value and ends here, or before one space. It starts from `floor` on."""
        piece = _FIRST_PIECE.match(text[position - _LONGEST_WORD if position > _LONGEST_WORD else 0 : position][::-1])
        if piece and (lengths := self._backward.get(piece[1].lower())):
            end = position - piece.start(1)
            for length in lengths:
                start = end - length
                if start >= floor:
                    word = text[start:end]
                    meaning = self.meanings.get(word) or self.meanings.get(word.lower())
                    if meaning and not (start and is_letter(text[start - 1]) and is_letter(word[0])):
                        return start, meaning
        return position, NOTHING


@cache
def lexicon() -> Lexicon:
    import pyoxigraph

    individuals: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, term, _ in pyoxigraph.parse(path=ontology_folder() / "literals.ttl"):
        entries = individuals[subject.value.rpartition("#")[2]][predicate.value.rpartition("#")[2]]
        if isinstance(term, pyoxigraph.Literal):
            entries += term.value.split("|")
        elif "owl#" not in term.value:
            entries.append(term.value.rpartition("#")[2])
    return Lexicon({name: facts for name, facts in individuals.items() if facts["type"]})


def _meanings(individuals: Mapping[str, Mapping[str, list[str]]]) -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {}
    for name, facts in individuals.items():
        kind = facts["type"][0]
        plain = {kind: name if kind in ("Currency", "Myriad") else "".join(facts["value"])}
        for words, meaning in (
            (facts["words"], plain),
            (facts["signs"], {**plain, "sign": ""}),
            (facts["weakWords"], {**plain, f"weak{kind}": ""}),
        ):
            for word in words:
                meanings[word] = {**meanings[word], **meaning} if word in meanings else meaning
    return meanings


def _lengths_by_first_piece(words: list[str]) -> dict[str, list[int]]:
    lengths: dict[str, list[int]] = {}
    for word in sorted(words, key=len, reverse=True):
        if piece := _FIRST_PIECE.match(word):
            known = lengths.setdefault(piece[1].lower(), [])
            if len(word) not in known:
                known.append(len(word))
    return lengths
