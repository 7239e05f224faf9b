"""Ratings that are drawn by a class name."""

import re

_NUMBER_WORDS = ("one", "two", "three", "four", "five")
_STARS = re.compile(
    rf"(?:stars?|rating)[\s_-]*(?:(?:[a-z]+[_-])?([0-5])(?:[._-]?([05]))?(?!\w)|({'|'.join(_NUMBER_WORDS)})\b)",
    re.IGNORECASE,
)


def drawn_rating(class_names: str) -> float | None:
    """The rating out of five that a name such as "stars-45" or "star-rating Three" draws."""
    found = _STARS.search(class_names)
    if found is None:
        return None
    if found[3]:
        return _NUMBER_WORDS.index(found[3].lower()) + 1
    return int(found[1]) + 0.5 if found[2] == "5" else int(found[1])
