"""Whether neighbouring cells hold the same sort of thing: by number category, named entity or string."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from annotator.values import Kind, scan

_COMPARED_LENGTH = 60
_COMMON_CHARACTERS = 0.6
_ENTITIES = frozenset(Kind) - {Kind.NUMBER}


def is_number(text: str) -> bool:
    """The number category: no fewer digits than letters, since tables often leave units to the header."""
    text = text[:_COMPARED_LENGTH]
    digits = sum(map(str.isdigit, text))
    return digits > 0 and digits >= sum(map(str.isalpha, text))


def entity_of(text: str) -> Kind | None:
    """The kind of date, amount or identifier that makes up much of the text."""
    if len(text) > _COMPARED_LENGTH:
        return None
    return next((kind for start, end, kind in scan(text) if kind in _ENTITIES and 3 * (end - start) >= len(text)), None)


def are_similar(first: str, second: str) -> bool:
    if is_number(first) and is_number(second):
        return True
    if Indel.normalized_similarity(first[:_COMPARED_LENGTH], second[:_COMPARED_LENGTH]) >= _COMMON_CHARACTERS:
        return True
    return (entity := entity_of(first)) is not None and entity == entity_of(second)


def likeness(lines: Iterable[Sequence[str]]) -> float:
    """The share of similar neighbours in the most uniform of these rows or columns.

    The first pair of a line may be a header and its value, so it counts only if it is similar.
    One is added to the pairs, as a short line proves little.
    """
    best = 0.0
    for line in lines:
        verdicts = [are_similar(*pair) for pair in pairwise(line)]
        if verdicts:
            best = max(best, sum(verdicts) / (len(verdicts) + verdicts[0]))
    return best
