"""ISBNs, DOIs and web addresses."""

import re
from collections.abc import Sequence
from operator import mul
from urllib.parse import unquote

from annotator.values.lexicon import Lexicon
from annotator.values.model import Kind, Reading, Span
from annotator.values.numerals import narrow

_ISBN_13 = re.compile(r"97[89](?:[-‐– ]?[0-9]){10}(?![0-9])")
_ISBN_10 = re.compile(r"[0-9](?:[-‐– ]?[0-9]){8}[-‐– ]?[0-9Xx](?![0-9A-Za-z]|-[0-9])")
_NUMBER_START = re.compile(r"(?<![0-9])[0-9]")
_UNHYPHENATED = str.maketrans("x", "X", "-‐– ")
_DOI = re.compile(r"(?<![0-9])10\.[0-9]{4,9}/[!-~]+")
_ADDRESS = re.compile(
    _DOI.pattern + r"|https?://[!#-;=?-~]+|(?<![A-Za-z0-9.@-])(?:www\.[A-Za-z0-9][!#-;=?-~]*"
    r"|[A-Za-z0-9-]{1,63}+(?:\.([A-Za-z0-9-]{1,63}+)){1,6}+/[!#-;=?-~]*)"
)
_ADDRESS_CLUE = re.compile(r"\.(?:[a-z]{2,4}|[0-9]{4,9})/")


def isbn_at(text: str, start: int, vouched: bool = False) -> tuple[int, str] | None:
    """The end and the digits of the ISBN that starts here, if its check digit is right."""
    if match := _ISBN_13.match(text, start):
        digits = match[0].translate(_UNHYPHENATED)
        if (sum(map(int, digits[::2])) + 3 * sum(map(int, digits[1::2]))) % 10 == 0:
            return match.end(), digits
    elif match := _ISBN_10.match(text, start):
        digits = match[0].translate(_UNHYPHENATED)
        # One telephone number in eleven passes the check, but none sets its last digit apart.
        gaps = len(match[0]) - 10
        shaped = vouched or not gaps or (gaps <= 3 and not match[0][-2].isdigit())
        check = 10 if digits[9] == "X" else int(digits[9])
        if shaped and sum(map(mul, map(int, digits[:9]), range(1, 10))) % 11 == check and len(set(digits)) > 1:
            return match.end(), digits
    return None


def addresses(words: Lexicon, text: str) -> list[Span]:
    """The text's URLs and DOIs."""
    if "://" not in text and "www." not in text and not _ADDRESS_CLUE.search(text):
        return []
    spans = []
    for match in _ADDRESS.finditer(text):
        if match[1] and not (match[1].islower() and "HostEnding" in words.meaning(match[1])):
            continue
        start, end = match.start(), match.start() + len(_trimmed(match[0]))
        doi = _DOI.search(text, start, end)
        if doi and (doi.start() == start or text.endswith("doi.org/", start, doi.start())):
            spans.append(Span(doi.start(), end, Kind.DOI))
        else:
            spans.append(Span(start, end, Kind.URL))
    return spans


def read_isbns(texts: Sequence[str]) -> list[Reading]:
    return [Reading(text, _isbn(narrow(text))) for text in texts]


def read_dois(texts: Sequence[str]) -> list[Reading]:
    matches = (_DOI.search(unquote(text) if "%" in text else narrow(text)) for text in texts)
    return [Reading(text, _trimmed(match[0]) if match else None) for text, match in zip(texts, matches, strict=True)]


def _isbn(text: str) -> str | None:
    for digit in _NUMBER_START.finditer(text):
        if isbn := isbn_at(text, digit.start(), vouched=True):
            return isbn[1]
        if _ISBN_13.match(text, digit.start()):
            break  # its last ten digits must not pass for an ISBN of their own
    return None


def _trimmed(address: str) -> str:
    """Without the punctuation of the sentence around it."""
    address = address.rstrip(".,;:!?'\"")
    for opening, closing in ("()", "[]"):
        if address.endswith(closing) and address.count(closing) > address.count(opening):
            address = address[:-1].rstrip(".,;:")
    return address
