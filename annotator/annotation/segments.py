"""The parts of a text, and the value types that each can have."""

import re
from enum import Enum

from msgspec import Struct

from annotator.annotation.lexicon import Concepts, Meaning, is_unspaced
from annotator.ontology.model import Phrase, ValueType
from annotator.values import Kind

Hit = tuple[int, int, Meaning]

WORDY_TYPES = frozenset(
    {ValueType.TITLE, ValueType.PROSE, ValueType.PERSON, ValueType.ORGANIZATION, ValueType.PLACE}
    | {ValueType.PUBLICATION, ValueType.TERM, ValueType.TEXT}
)
# The value types that each kind of value can have.
TYPES_OF: dict[Kind | None, frozenset[ValueType]] = {
    None: WORDY_TYPES,
    Kind.MONEY: frozenset({ValueType.MONEY, ValueType.MONEY_RANGE}),
    Kind.DATE: frozenset({ValueType.DATE}),
    Kind.YEAR: frozenset({ValueType.DATE, ValueType.COUNT, ValueType.QUANTITY}),
    Kind.ISBN: frozenset({ValueType.ISBN}),
    Kind.DOI: frozenset({ValueType.DOI}),
    Kind.RATING: frozenset({ValueType.RATING}),
    Kind.PERCENT: frozenset({ValueType.RATING}),
    Kind.DURATION: frozenset({ValueType.DURATION}),
    Kind.NUMBER: frozenset(
        {ValueType.COUNT, ValueType.QUANTITY, ValueType.RATING, ValueType.MONEY, ValueType.DURATION}
    ),
    Kind.URL: frozenset(),
}

SEPARATOR = re.compile(
    r"(?=[- –—/·•~|｜ㅣ│；;.／(])"  # where one can start, which spares trying each at every letter
    r"(?: (?!(?<=\d )[-–] \d)[-–—/·•~;→»=]+(?: |$)|^[-–—/·•~] |[|｜ㅣ│；;]|"
    r"\. ?[-–—]+ |—| ?／|(?<=[^\x00-\xff])/|/ |\. \. | : | ?\((?![^()]*\)))"
)
COLON = re.compile(r"[:：](?:(?!//)(?<!\d:)|(?<=\d.)(?!\d))")
OPENERS, CLOSERS = "([（【", ")]）】"
_OPENER, _CLOSER = (re.compile(f"[{re.escape(brackets)}]") for brackets in (OPENERS, CLOSERS))
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_FILLERS = frozenset({Phrase.NOISE, Phrase.MORE, Phrase.NO_VALUE, Phrase.ET_AL, Phrase.AND})
_TRIMMED = " ©℗¬,;:|/~*·•–—-→»«=，；：、｜ㅣ│／"


class Role(Enum):
    VALUE = "value"
    LABEL = "label"  # describes what follows
    MARK = "mark"  # a role word or a unit, which describes what came before
    WORD = "word"  # a label or a mark with no colon, alone in its element: its neighbours decide


class Segment(Struct, frozen=True, gc=False):
    """A part of a text."""

    role: Role
    text: str
    start: int
    end: int
    kind: Kind | None = None  # of a typed value
    concepts: Concepts = ()  # those that a label or mark names
    exact: bool = True  # False for a label that only holds a known one: "Our low price"
    colon: bool = False
    hits: tuple[Hit, ...] = ()  # the ontology's phrases inside a value


def form_of(text: str) -> bytes:
    """The same for texts that differ only in their digits."""
    return text.encode(errors="replace").translate(_ZEROS)


def is_filler(meaning: Meaning) -> bool:
    return bool(meaning.phrases) and not meaning.instance and not _FILLERS.isdisjoint(meaning.phrases)


def is_prose(text: str) -> bool:
    if len(text) < 40:
        return False
    if is_unspaced(text[:40]) and text.count(" ") * 8 < len(text):
        return text.count("，") + text.count("。") >= 2 and text.count("：") < 3
    if len(text) < 100:
        # A short text must be a whole sentence, with nothing that parts values.
        words = text.split(" ")
        sentence = text[0].isupper() and text[-1] == "." and not SEPARATOR.search(text) and ":" not in text
        return sentence and len(words) > 11 and sum(map(str.islower, words)) > 0.6 * len(words)
    if len(text) > 600 and text.count(",") * 30 < len(text):
        return True
    words = text[:300].split(" ")
    return sum(map(str.islower, words)) > 0.5 * len(words) and len(COLON.findall(text, 0, 200)) < 3


def of_types(concepts: Concepts, types: frozenset[ValueType] | set[ValueType]) -> Concepts:
    return tuple([concept for concept in concepts if concept.type in types]) if concepts else ()


def people(concepts: Concepts) -> Concepts:
    return of_types(concepts, {ValueType.PERSON})


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the punctuation at its ends, and without brackets that enclose it or have lost their partner."""
    part = text[start:end]
    if part[:1].isalnum() and part[-1].isalnum():
        return start, end
    while True:
        left = (
            part.lstrip(_TRIMMED + CLOSERS + "。").removeprefix(". ").removeprefix(".")
            if not part.startswith("..")
            else part
        )
        start += len(part) - len(left)
        bare = left.rstrip(_TRIMMED + OPENERS).removesuffix(" .")
        opened, closed = len(_OPENER.findall(bare)), len(_CLOSER.findall(bare))
        if bare[:1] in OPENERS and bare and (opened > closed or (opened == 1 and bare[-1] in CLOSERS)):
            bare, start = bare[1:], start + 1
        elif bare[-1:] in CLOSERS and closed > opened:
            bare = bare[:-1]
        elif len(bare) > 2 and bare[0] == bare[-1] == '"' and bare.count('"') == 2:
            bare, start = bare[1:-1], start + 1
        if bare == part or (bare[:1].isalnum() and bare[-1].isalnum()):
            return start, start + len(bare)
        part = bare
