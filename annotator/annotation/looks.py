"""The cues that a column gives by its look and its place, whatever the concept."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from annotator.annotation import contexts
from annotator.annotation.lexicon import Lexicon, fold, is_unspaced
from annotator.annotation.names import is_native_after_foreign, name_likeness
from annotator.annotation.pieces import RANGE_END, Piece
from annotator.annotation.runs import Run
from annotator.annotation.slots import Column, Slot
from annotator.mining.lists import spread
from annotator.ontology.model import Phrase, ValueType
from annotator.values import Kind

Cues = dict[str, float]

_STYLES = {
    contexts.LINK: "is a link", contexts.HEADING: "is in a heading", contexts.BOLD: "is bold",
    contexts.ITALIC: "is in italics", contexts.SMALL: "is in small print", contexts.STRUCK: "is struck out",
    contexts.HIDDEN: "is hidden", contexts.CONTROL: "is on a button", contexts.LISTED: "is a list item",
    contexts.TIME: "is marked as a time",
}  # fmt: skip
_KINDS = {kind: f"reads as {kind.value}" for kind in Kind}
_NAMING_TYPES = {ValueType.TITLE: "is worded like a title", ValueType.ORGANIZATION: "is worded like an organization"}
_ADDRESS = re.compile(r"https?:|www\.|\S+\.[a-z]{2,4}(/\S*)?$")
_INVERTED_NAME = re.compile(r"(?:[^\W\d_a-z][\w'-]+ ?){1,2}, [^\W\d_a-z]")
_YEAR = re.compile(r"\d{4}|\d\W\w+\W\d\d")
_IMPRINT = re.compile(r"^[^/]*[,;] \W?c?\d{4}\b")
_STARS = frozenset("★☆⭐")
_SAMPLE = 4
SECOND_NAME = "is a native name after a foreign one"


class Looks:
    """Describes the columns of one list."""

    def __init__(self, records: Sequence[Sequence[Run]], query_words: Sequence[str], lexicon: Lexicon) -> None:
        self._query_words = query_words
        self._count = len(records)
        self._lexicon = lexicon
        self._texts: dict[str, Cues] = {}
        self._records_with = Counter([text for runs in records for text in {run.text for run in runs}])
        self._record_of = {run: runs for runs in records for run in runs}

    def of_title(self, column: Column) -> Cues:
        cues = self._of_column(column)
        sample = spread(column.pieces, _SAMPLE - 1)
        for piece in sample:
            _add(cues, self._text_cues(piece.text), 1 / len(sample))
            _add(cues, dict.fromkeys(self._title_signs(piece), 1.0), 1 / len(sample))
        return cues

    def of_values(self, column: Column, titles: Mapping[Piece, Piece]) -> Iterator[tuple[Slot, Cues]]:
        """A slot looks half like its own pieces, and half like its column."""
        common = self._of_column(column)
        if column.pieces[0].kind is Kind.NUMBER and _counts_up(column.pieces):
            common["counts up"] = 1.0
        own: dict[Slot, Cues] = {}
        for slot in column.slots.values():
            size = (
                1
                if "is the same in each record" in common
                else 1 + (_SAMPLE - 1) * len(slot.pieces) // len(column.pieces)
            )
            own[slot] = self._of_pieces(spread(slot.pieces, size) if size > 1 else slot.pieces[:1], titles)
        if len(own) == 1:
            yield from ((slot, common | cues) for slot, cues in own.items())
            return
        for slot, cues in own.items():
            _add(common, cues, len(slot.pieces) / len(column.pieces) / 2)
        for slot, cues in own.items():
            _add(blend := dict(common), cues, 0.5)
            yield slot, blend

    def _of_pieces(self, sample: Sequence[Piece], titles: Mapping[Piece, Piece]) -> Cues:
        cues: Cues = {}
        share = 1 / len(sample)
        for piece in sample:
            signs = _neighbour_signs(piece, titles.get(piece), self._lexicon)
            if piece.kind is None:
                _add(cues, self._text_cues(piece.text), share)
                if piece.run.attribute is None and self._is_in_attribute(piece):
                    signs.append("is repeated in an attribute")
            else:
                signs += _typed_signs(piece)
            for sign in signs:
                cues[sign] = cues.get(sign, 0.0) + share
        return cues

    def _is_in_attribute(self, piece: Piece) -> bool:
        stem = piece.text[:16]
        runs = self._record_of.get(piece.run, ())
        return len(stem) > 1 and any(run.attribute and run is not piece.run and stem in run.text for run in runs)

    def _of_column(self, column: Column) -> Cues:
        pieces = column.pieces
        run = pieces[0].run
        cues = {name: 1.0 for flag, name in _STYLES.items() if run.context.flags & flag}
        cues["base"] = 1.0
        cues["is missing from records"] = 1 - min(1.0, len(pieces) / self._count)
        if run.attribute:
            cues["is an attribute"] = 1.0
        if len(pieces) > 1:
            distinct = len({piece.text for piece in pieces})
            cues["is the same in each record" if distinct == 1 else "repeats values"] = 1 - distinct / len(pieces)
        return cues

    def _title_signs(self, piece: Piece) -> list[str]:
        run = piece.run
        runs = self._record_of[run]
        signs = [("comes first", "comes second", "comes third")[piece.index] if piece.index < 3 else "comes late"]
        if " / " in piece.text and name_likeness(piece.text.partition(" / ")[2].partition(". - ")[0], self._lexicon)[1]:
            signs.append("goes on to name its maker")
        if self._lexicon.lookup(piece.text).instance:
            signs.append("is an instance")
        if any(word in fold(piece.text) for word in self._query_words):
            signs.append("holds a search word")
        if self._is_in_attribute(piece) or piece.text[:16] in run.node.get("title"):
            signs.append("is repeated in an attribute")
        if run.attribute is None and len(piece.text) >= max(
            len(other.text) for other in runs if other.link or other is run
        ):
            signs.append("is the longest link" if run.link else "is longer than any link")
        if run.link is not None:
            address = run.link.get("href")
            linked = [
                other for other in runs if other.link is not None and other.attribute is None and len(other.text) > 2
            ]
            if linked and linked[0] is run:
                signs.append("is the first link")
            elif (
                any(other.link is run.link for other in linked[: linked.index(run)] if run in linked)
                if run in linked
                else False
            ):
                signs.append("comes later in its link")
            if any(other.link not in (None, run.link) and other.link.get("href") == address for other in runs):  # type: ignore[union-attr]
                signs.append("shares its address with another link")
            if sum(other.column == run.column for other in linked) > 1:
                signs.append("is one of several like links")
        return signs

    def _text_cues(self, text: str) -> Cues:
        if (cues := self._texts.get(text)) is None:
            cues = self._texts[text] = self._describe(text)
        return cues

    def _describe(self, text: str) -> Cues:
        unspaced = is_unspaced(text[:30])
        length = len(text) * (2.5 if unspaced else 1)
        size = (
            "very short"
            if length < 5
            else "short"
            if length < 15
            else "of middling length"
            if length < 45
            else "long"
            if length < 110
            else "very long"
        )
        cues = {f"is {size}": 1.0}
        if (records := self._records_with.get(text, 0)) > 1:
            cues["recurs in other records"] = (records - 1) / self._count
        head = text[:120]
        words = head.split(" ")
        digits = sum(map(str.isdigit, head))
        if digits:
            cues["is mostly digits" if digits * 3 > len(head) else "holds digits"] = 1.0
            if head[0].isdigit():
                cues["starts with a digit"] = 1.0
        if len(words) == 1 and not unspaced:
            cues["is one word"] = 1.0
        if not unspaced:
            cues["has lower-case words"] = sum(map(str.islower, words)) / len(words)
            if head[0].islower():
                cues["starts in lower case"] = 1.0
        elif "，" in head or "。" in head:
            cues["has lower-case words"] = 0.8
        if text.endswith(("...", "…")):
            cues["ends in an ellipsis"] = 1.0
        elif text[-1] in ".。!！?”" and length > 30:
            cues["ends a sentence"] = 1.0
        elif text[-1] in ":：":
            cues["ends in a colon"] = 1.0
        if not head[0].isalnum() and head[0] in "/.,;:([":
            cues["starts with a mark"] = 1.0
        if _ADDRESS.match(head):
            cues["is a web address"] = 1.0
        if _IMPRINT.search(head):
            cues["holds an imprint"] = 1.0
        elif ": " in head[:25] and digits:
            cues["holds a colon and digits"] = 1.0
        if _INVERTED_NAME.match(head):
            cues["starts like an inverted name"] = 1.0
        cues["has the form of a name"], cues["holds a known name"] = name_likeness(text, self._lexicon)
        if length < 110:
            if self._lexicon.is_place(text):
                cues["is a known place"] = 1.0
            elif self._lexicon.holds_place(text):
                cues["holds a known place"] = 1.0
            for start, end, meaning in self._lexicon.find(fold(text)):
                if Phrase.NOISE in meaning.phrases and (end - start) * 4 > len(text):
                    cues["holds a control's words"] = 1.0
                for concept in meaning.word:
                    if concept.type in _NAMING_TYPES:
                        cues[_NAMING_TYPES[concept.type]] = 1.0
        return cues


def _add(cues: Cues, more: Cues, share: float) -> None:
    for name, value in more.items():
        cues[name] = cues.get(name, 0.0) + value * share


def _neighbour_signs(piece: Piece, title: Piece | None, lexicon: Lexicon) -> list[str]:
    run, previous, following = piece.run, piece.previous, piece.following
    signs = []
    if title is not None:
        distance = piece.index - title.index
        signs.append(
            "is just before the title" if distance in (-1, 0) else "is well before the title" if distance < 0
            else "is just after the title" if distance == 1 else "is soon after the title" if distance <= 3
            else "is well after the title" if distance <= 10 else "is far after the title"
        )  # fmt: skip
        if run.line == title.run.line:
            signs.append("is on the title's line")
        if run.link is not None and title.run.link is not None and run.link.get("href") == title.run.link.get("href"):
            signs.append("links where the title does")
        if run.column.endswith(" place"):
            signs.append("is the heading")
        elif piece.kind is None and (title.text[:20] in piece.text[:60] and len(piece.text) < len(title.text) + 40):
            signs.append("repeats the title")
        elif piece.kind is None and title.text.startswith(piece.text):
            signs.append("opens the title")
    if piece.is_whole:
        signs.append("holds typed values" if any(part.kind for part in piece.overlaps) else "has several parts")
        return signs
    if len(piece.text) + 2 >= len(run.text):
        signs.append("is alone in its element")
    elif piece.overlaps:
        signs.append("is a part of a long text" if len(run.text) > 90 else "is a part of a text")
    if piece.continues:
        signs.append("continues a list")
        if piece.joint in ("/", "／") and is_native_after_foreign(piece.continues.text, piece.text):
            signs.append(SECOND_NAME)
    elif following is not None and following.continues:
        signs.append("opens a list")
    if previous is not None:
        if previous.kind is Kind.RATING or (
            previous.kind is Kind.NUMBER and len(previous.text) in (3, 4) and previous.text[1] in ".,"
        ):
            signs.append("follows a rating")
        if previous.run.line == run.line:
            if piece.joint.endswith((":", "：")):
                dated = following is not None and following.kind in (Kind.DATE, Kind.YEAR)
                placed = lexicon.is_place(previous.text) or (
                    dated and previous.kind is None and len(previous.text) < 40
                )
                signs.append("follows a place and a colon" if placed else "follows a colon")
            elif piece.joint == "," and lexicon.is_place(previous.text):
                signs.append("follows a place")
            if previous.kind in (Kind.DATE, Kind.YEAR):
                signs.append("follows a date")
            elif previous.run is run and not piece.joint and (previous.kind is None) != (piece.kind is None):
                signs.append("runs on from other words")
    if following is not None:
        dated = following.kind in (Kind.DATE, Kind.YEAR)
        if following.run.line == run.line:
            if dated:
                signs.append("precedes a date")
            elif following.joint.endswith((":", "：")):
                signs.append("precedes a colon")
            elif following.run is run and not following.joint and (following.kind is None) != (piece.kind is None):
                signs.append("runs on into other words")
        elif dated:
            signs.append("is above a date")
    if (
        piece.kind is Kind.NUMBER
        and previous is not None
        and previous.kind is None
        and previous.run.line == run.line
        and previous is not title
        and not previous.run.attribute
    ):
        signs.append("follows other words")
    earlier = previous
    for _ in range(25):
        if earlier is None or piece.kind is None:
            break
        if earlier.kind is piece.kind and earlier.text != piece.text:
            signs.append("is not the first of its kind")
            if piece.label and earlier.label and not set(piece.label.concepts).isdisjoint(earlier.label.concepts):
                signs.append("is not the first with such a label")
            break
        earlier = earlier.previous
    return signs


def _typed_signs(piece: Piece) -> list[str]:
    assert piece.kind is not None
    signs = [_KINDS[piece.kind]]
    text, segment = piece.run.text, piece.segment
    before, after = text[: segment.start].rstrip()[-1:] or piece.joint[-1:], text[segment.end :].lstrip()[:1]
    if before and before in "([（":
        signs.append("is in brackets")
    if piece.kind is Kind.MONEY and ((before and before in "+-−" and segment.start < 3) or (after and after in "/／")):
        signs.append("has a sign, or is by the unit")
    if piece.kind is Kind.YEAR and (
        len(years := _YEAR.findall(piece.text)) > 1
        and years[1].isdigit()
        and int(years[1]) > int(years[0]) + 20
        or after == "-" == text[-1]
    ):
        signs.append("spans a lifetime")
    if before + after and not _STARS.isdisjoint(before + after):
        signs.append("is beside a star")
    if piece.joint == RANGE_END:
        signs.append("ends a range")
    if piece.kind is Kind.DATE and not _YEAR.search(piece.text):
        signs.append("states no year")
    if piece.kind is Kind.NUMBER:
        whole, mark, decimals = piece.segment.text.replace(",", ".").rpartition(".")
        if mark and len(decimals) < 3 and decimals.isdigit():
            signs.append("is a decimal up to ten" if len(whole) == 1 or whole == "10" else "is a larger decimal")
            if len(decimals) == 2:
                signs.append("has two decimals")
        else:
            signs.append("is one digit" if len(piece.segment.text) == 1 else "is a whole number")
    return signs


def _counts_up(pieces: Sequence[Piece]) -> bool:
    texts = [piece.text for piece in pieces[:4]]
    if not all(text.isascii() and text.isdigit() and len(text) < 8 for text in texts):
        return False
    return all(int(b) == int(a) + 1 for a, b in pairwise(texts)) and (len(texts) > 1 or pieces[0].index == 0)
