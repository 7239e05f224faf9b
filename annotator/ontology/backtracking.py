"""Finds a text on which a pattern is dangerously slow, by trying the pattern's own repeats against it."""

import re
import time
from collections.abc import Iterator
from re import _parser  # type: ignore[attr-defined]
from typing import Any

LONGEST_TEXT = 149  # annotation tries patterns on nothing longer
_SLOW = 0.05  # seconds of processor time for one search; a sound pattern needs a thousandth of that
_ENDINGS = ("!", "\0a")  # one of them makes the match fail at the very end
_CATEGORIES = {"DIGIT": "1", "SPACE": " ", "WORD": "a1", "NOT_DIGIT": "a ", "NOT_SPACE": "a1", "NOT_WORD": " -"}
_ANY = "a1 A"
_MOST_SAMPLES = 8


def slow_text(pattern: str) -> str | None:
    """Texts grow by one character at a time, so that an exponential pattern is caught before it can hang."""
    search = re.compile(pattern).search

    def is_slow(text: str) -> bool:
        started = time.thread_time()
        search(text)
        return time.thread_time() - started > _SLOW

    for start, piece in dict.fromkeys(_repeats(_parser.parse(pattern), "")):
        longest = (start + piece * LONGEST_TEXT)[: LONGEST_TEXT - 2]
        for length in range(len(start), len(longest) + 1):
            for text in (longest[:length] + ending for ending in _ENDINGS):
                if is_slow(text) and is_slow(text):  # twice, since a garbage collection may fall into one
                    return text
    return None


def _repeats(parts: Any, start: str) -> Iterator[tuple[str, str]]:
    """For each repeat or choice, a text that leads up to it and one that it takes."""
    for operation, argument in parts:
        branches = _branches(operation.name, argument)
        if "REPEAT" in operation.name or operation.name == "BRANCH":
            yield from ((start, piece) for branch in branches for piece in _samples(branch) if piece)
        for branch in branches:
            yield from _repeats(branch, start)
        start += _samples([(operation, argument)])[0]


def _branches(operation: str, argument: Any) -> list[Any]:
    if operation == "BRANCH":
        return list(argument[1])
    if operation == "ATOMIC_GROUP":
        return [argument]
    return [argument[-1]] if "REPEAT" in operation or operation in ("SUBPATTERN", "ASSERT", "ASSERT_NOT") else []


def _samples(parts: Any) -> list[str]:
    """A few short texts that the parts match, or nearly."""
    texts = [""]
    for operation, argument in parts:
        choices = _choices(operation.name, argument) or [""]
        texts = list(dict.fromkeys((text + choice)[:LONGEST_TEXT] for text in texts for choice in choices))
        del texts[_MOST_SAMPLES:]
    return texts


def _choices(operation: str, argument: Any) -> list[str]:
    match operation:
        case "LITERAL":
            return [chr(argument)]
        case "RANGE":
            return [chr(argument[0])]
        case "CATEGORY":
            return list(_CATEGORIES[argument.name.removeprefix("CATEGORY_")])
        case "ANY" | "NOT_LITERAL":
            return list(_ANY)
        case "IN":
            members = [each for kind, value in argument for each in _choices(kind.name, value)]
            return [each for each in _ANY + "-" if each not in members] if argument[0][0].name == "NEGATE" else members
        case "ASSERT" | "ASSERT_NOT":
            return []
    inner = [text for branch in _branches(operation, argument) for text in _samples(branch)]
    if "REPEAT" in operation:
        return [""] * (argument[0] == 0) + [text * min(max(argument[0], 1), LONGEST_TEXT) for text in inner]
    return inner
