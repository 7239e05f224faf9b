"""The cues that a text gives by itself: its length, its letters and its wording."""

import re
from bisect import bisect_right

from annotator.annotation.lexicon import Lexicon, fold, is_unspaced
from annotator.annotation.names import name_likeness
from annotator.ontology.model import Phrase, ValueType
from annotator.weights import Cues

_LENGTHS = (5, 15, 45, 110)
_SIZES = ("is very short", "is short", "is of middling length", "is long", "is very long")
_NAMING_TYPES = {
    ValueType.TITLE: "is worded like a title",
    ValueType.ORGANIZATION: "is worded like an organization",
    ValueType.TERM: "is worded like a term",
}
_WORD = re.compile(r"[^\W\d_]{4}")
_ADDRESS = re.compile(r"https?:|www\.|\S+\.[a-z]{2,4}(/\S*)?$")
_INVERTED_NAME = re.compile(r"(?:[^\W\d_a-z][\w'-]+ ?){1,2}, [^\W\d_a-z]")
_IMPRINT = re.compile(r"^[^/]*[,;] \W?c?\d{4}\b")


def appearance(text: str, lexicon: Lexicon) -> Cues:
    unspaced = is_unspaced(text[:30])
    length = len(text) * (2.5 if unspaced else 1)
    cues = {_SIZES[bisect_right(_LENGTHS, length)]: 1.0} | _spelling(text[:120], unspaced)
    if text.endswith(("...", "…")):
        cues["ends in an ellipsis"] = 1.0
    elif text[-1] in ".。!！?”" and length > 30:
        cues["ends a sentence"] = 1.0
    elif text[-1] in ":：":
        cues["ends in a colon"] = 1.0
    cues["has the form of a name"], cues["holds a known name"] = name_likeness(text, lexicon)
    return cues | _known_words(text, lexicon) if length < _LENGTHS[-1] else cues


def _spelling(head: str, unspaced: bool) -> Cues:
    cues = {}
    if digits := sum(map(str.isdigit, head)):
        cues["is mostly digits" if digits * 3 > len(head) else "holds digits"] = 1.0
        if head[0].isdigit():
            cues["starts with a digit"] = 1.0
        if _IMPRINT.search(head):
            cues["holds an imprint"] = 1.0
        elif ": " in head[:25]:
            cues["holds a colon and digits"] = 1.0
    if not unspaced:
        words = head.split(" ")
        cues["holds no word"] = _WORD.search(head) is None
        cues["is one word"] = len(words) == 1
        cues["has lower-case words"] = sum(map(str.islower, words)) / len(words)
        cues["starts in lower case"] = head[0].islower()
    elif "，" in head or "。" in head:
        cues["has lower-case words"] = 0.8
    if head[0] in "/.,;:([":
        cues["starts with a mark"] = 1.0
    if not head.strip("IVXL") or not head.strip("ivxl"):
        cues["is a Roman numeral"] = 1.0
    if _ADDRESS.match(head):
        cues["is a web address"] = 1.0
    if _INVERTED_NAME.match(head):
        cues["starts like an inverted name"] = 1.0
    return cues


def _known_words(text: str, lexicon: Lexicon) -> Cues:
    cues = {}
    if lexicon.is_place(text):
        cues["is a known place"] = 1.0
    elif lexicon.holds_place(text):
        cues["holds a known place"] = 1.0
    folded = fold(text)
    if not lexicon.function_words.isdisjoint(folded.split(" ", 4)[:4]):
        cues["holds a function word"] = 1.0
    for start, end, meaning in lexicon.find(folded):
        if start == 0 and meaning.before and 4 < end < len(text):
            cues["opens with a lead-in"] = 1.0
        if Phrase.NOISE in meaning.phrases and (end - start) * 4 > len(text):
            cues["holds a control's words"] = 1.0
        for concept in meaning.word:
            if concept.type in _NAMING_TYPES:
                cues[_NAMING_TYPES[concept.type]] = 1.0
    return cues
