"""Text as words, each with its lemma and part of speech."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import log10

# A part of speech is one letter, so that a pattern of them is a regular expression.
NOUN, NAME, ADJECTIVE, PARTICIPLE, VERB, NUMBER, JOINER, RANK, STOP, MARK, END = "NPAGVDORx,."

HAN = "\u3005\u3400-\u9fff\U00020000-\U0003134f"
KANA = "\u3041-\u30fa\u30fc"
# \w leaves out accents and the vowel signs of Hebrew, Arabic, Thai and the Indic scripts.
_SIGNS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0900-\u0963\u0970-\u0dff\u0e31-\u0e4e\u200c\u200d"
_LETTERS = rf"[^\W_{HAN}{KANA}]+(?:[{_SIGNS}][^\W_]*)*"
TOKEN = re.compile(
    r"(?:https?://|www\.)[!-~]+"  # an address is one token, and no word
    rf"|(?:[A-Z]\.){{2,}}|[A-Z]\.(?= [A-Z])"  # U.S., and an initial
    rf"|{_LETTERS}(?:(?:[-&@]|['’](?![sS]\b)|\.(?=[a-z\d])|,(?=\d{{3}})){_LETTERS})*"
    rf"(?:\+\+|(?<=\b[A-Z])#)?"  # C++, C#
    rf"|[{HAN}]{{1,200}}|[\u30a1-\u30fa\u30fc]+|[\u3041-\u3096]+|['’][sS]\b|\S"
)
_LONGEST_WORD = 45


@dataclass(frozen=True, slots=True)
class Word:
    """A word apart from any sentence."""

    text: str
    lemma: str  # in lower case
    part: str  # of speech, when it is not a name
    commonness: float = 0.0  # in the language at large, from 0 to 1
    known: bool = True  # as an ordinary word
    capital: bool = False


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    analyse: Callable[[str], tuple[Word, ...]]  # a token's words: several where the script has no spaces
    capitals_mark_names: bool = True


def non_word(token: str) -> Word | None:
    """Punctuation, symbols, numbers and addresses, which are alike in every language."""
    if token == "&":
        return Word(token, token, JOINER)
    if not token[0].isalnum() or len(token) > _LONGEST_WORD or "/" in token or "@" in token:
        return Word(token, token, END if token in '.!?:"“„«‘|。！？' else MARK)
    if not any(map(str.isalpha, token)):
        return Word(token, token, NUMBER if token.isdigit() and len(token) < 5 else MARK)
    return None


def commonness(per_million: float) -> float:
    return min(log10(1 + per_million) / 3, 1.0)
