"""The words in wording.toml, as patterns."""

import re
import tomllib
from functools import cache
from pathlib import Path

# A word ends where no letter of a script with spaces goes on.
_LETTER = r"[^\W\d_\u1100-\uffff]"
_START, _END = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))", rf"(?:(?!{_LETTER})|(?<!{_LETTER}))"


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))


@cache
def _pattern(kind: str, template: str) -> re.Pattern[str]:
    entries = sorted((entry.strip() for entry in _lists()[kind].split("|")), key=len, reverse=True)
    return re.compile(template.replace("@", f"(?:{'|'.join(map(re.escape, entries))})"), re.IGNORECASE)


def has_stem(kind: str, text: str) -> bool:
    return _pattern(kind, "@").search(text) is not None


def has_word(kind: str, text: str) -> bool:
    return _pattern(kind, f"{_START}@{_END}").search(text) is not None


def is_word(kind: str, text: str) -> bool:
    return _pattern(kind, "@").fullmatch(text) is not None


def without_first(kind: str, text: str) -> str:
    """A hyphen binds: "All-wheel drive" does not start with "all"."""
    return _pattern(kind, rf"^@{_END}(?![-/]\w)[\s.:]*").sub("", text)


def without_last(kind: str, text: str) -> str:
    return _pattern(kind, rf"[\s:,]*(?<!\w-){_START}@\.?$").sub("", text)
