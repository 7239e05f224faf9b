"""The cues that a column gives by its look and its place, whatever the concept."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from annotator.annotation import contexts
from annotator.annotation.appearance import appearance
from annotator.annotation.lexicon import Lexicon, fold
from annotator.annotation.names import name_likeness
from annotator.annotation.neighbours import neighbour_signs
from annotator.annotation.pieces import Piece
from annotator.annotation.runs import Run
from annotator.annotation.slots import Column, Slot
from annotator.mining.lists import spread
from annotator.page import Node, Page
from annotator.values import Kind, scan
from annotator.weights import Cues, add_cues

_STYLES = {
    contexts.LINK: "is a link", contexts.HEADING: "is in a heading", contexts.BOLD: "is bold",
    contexts.ITALIC: "is in italics", contexts.SMALL: "is in small print", contexts.STRUCK: "is struck out",
    contexts.HIDDEN: "is hidden", contexts.CONTROL: "is on a button", contexts.LISTED: "is a list item",
    contexts.TICKED: "is beside a box to tick", contexts.TIME: "is marked as a time",
}  # fmt: skip
_DIGITS = re.compile(r"\d+")
_BAR = re.compile(r" [|•·ㅣ] ")
_SAMPLE = 4
_SOUGHT, _ANNOUNCED = "holds a search word", "is named by the page's title"
CONSTANT = "is the same in each record"


class Looks:
    """Describes the columns of one list."""

    def __init__(self, records: Sequence[Sequence[Run]], page: Page, lexicon: Lexicon) -> None:
        self._query_words, self._announcement = page.query_words, fold(page.title)
        self._count = len(records)
        self._lexicon = lexicon
        self._texts: dict[str, Cues] = {}
        self._records_with = Counter([text for runs in records for text in {run.text for run in runs}])
        self.fixed = {text for text, count in self._records_with.items() if count == len(records) > 3}
        self._record_of = {run: runs for runs in records for run in runs}

    def of_title(self, column: Column) -> Cues:
        cues = self._of_column(column)
        first = column.pieces[0]
        likely = first.index < 3 or first.run.context.flags & (contexts.LINK | contexts.HEADING)
        sample = spread(column.pieces, _SAMPLE - 1) if likely and CONSTANT not in cues else [first]
        for piece in sample:
            add_cues(cues, self._text_cues(piece.text), 1 / len(sample))
            add_cues(cues, dict.fromkeys(self._title_signs(piece), 1.0), 1 / len(sample))
        # A search for a title finds it again and again.
        sought = max(cues.get(_SOUGHT, 0.0), cues.get(_ANNOUNCED, 0.0))
        for name in (CONSTANT, "repeats values", "recurs in other records"):
            if sought and name in cues:
                cues[name] *= 1 - sought
        return cues

    def of_values(self, column: Column, titles: Mapping[Piece, Piece]) -> Iterator[tuple[Slot, Cues]]:
        """A slot looks half like its own pieces, and half like its column."""
        common = self._of_column(column)
        if column.pieces[0].kind is Kind.NUMBER and _counts_up(column.pieces):
            common["counts up"] = 1.0
        own: dict[Slot, Cues] = {}
        for slot in column.slots.values():
            size = 1 if CONSTANT in common else 1 + (_SAMPLE - 1) * len(slot.pieces) // len(column.pieces)
            own[slot] = self._of_pieces(spread(slot.pieces, size) if size > 1 else slot.pieces[:1], titles)
        if len(own) == 1:
            yield from ((slot, common | cues) for slot, cues in own.items())
            return
        for slot, cues in own.items():
            add_cues(common, cues, len(slot.pieces) / len(column.pieces) / 2)
        for slot, cues in own.items():
            add_cues(blend := dict(common), cues, 0.5)
            yield slot, blend

    def _of_pieces(self, sample: Sequence[Piece], titles: Mapping[Piece, Piece]) -> Cues:
        cues: Cues = {}
        share = 1 / len(sample)
        for piece in sample:
            signs = neighbour_signs(piece, titles.get(piece), self._lexicon)
            if piece.kind is None:
                add_cues(cues, self._text_cues(piece.text), share)
                if piece.run.attribute is None and self._is_in_attribute(piece):
                    signs.append("is repeated in an attribute")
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
            cues["is drawn by a class name" if run.attribute == "class" else "is an attribute"] = 1.0
        if len(pieces) > 1:
            distinct = len({piece.text for piece in pieces})
            cues[CONSTANT if distinct == 1 else "repeats values"] = 1 - distinct / len(pieces)
            if (
                distinct > 1
                and pieces[0].kind is None
                and len({_DIGITS.sub("", each.text) for each in pieces[:5]}) == 1
            ):
                cues["differs only in its digits"] = len({each.text for each in pieces[:5]}) > 1
        return cues

    def _title_signs(self, piece: Piece) -> list[str]:
        run = piece.run
        runs = self._record_of[run]
        signs = [("comes first", "comes second", "comes third")[piece.index] if piece.index < 3 else "comes late"]
        if " / " in piece.text and name_likeness(piece.text.partition(" / ")[2].partition(". - ")[0], self._lexicon)[1]:
            signs.append("goes on to name its maker")
        if self._lexicon.lookup(piece.text).instance:
            signs.append("is an instance")
        if run.attribute and any(
            not other.attribute and len(other.text) > 8 and other.text[:14] in run.text for other in runs
        ):
            signs.append("restates a text that is shown")
        if _BAR.search(piece.text):
            signs.append("has bars between its parts")
        if any(span.kind in (Kind.MONEY, Kind.ISBN, Kind.DURATION) for span in scan(piece.text[:60])):
            signs.append("holds an amount, a length or an ISBN")
        for following in runs[(index := runs.index(run) + 1) : index + 1]:
            headings = run.context.flags & following.context.flags & contexts.HEADING
            if headings and run.link is following.link and len(following.text) > 2 * len(run.text):
                signs.append("is before a longer part of its heading")
        if any(word in fold(piece.text) for word in self._query_words):
            signs.append(_SOUGHT)
        if len(stem := fold(piece.text[:10])) > 3 and stem in self._announcement:
            signs.append(_ANNOUNCED)
        if self._is_in_attribute(piece) or piece.text[:16] in run.node.get("title"):
            signs.append("is repeated in an attribute")
        if run.attribute is None and len(piece.text) >= max(
            len(other.text) for other in runs if other.link or other is run
        ):
            signs.append("is the longest link" if run.link else "is longer than any link")
        return signs + _link_signs(run, run.link, runs) if run.link else signs

    def _text_cues(self, text: str) -> Cues:
        if (cues := self._texts.get(text)) is None:
            cues = self._texts[text] = appearance(text, self._lexicon)
            if (records := self._records_with.get(text, 0)) > 1:
                cues["recurs in other records"] = (records - 1) / self._count
        return cues


def _link_signs(run: Run, link: Node, runs: Sequence[Run]) -> list[str]:
    signs = []
    linked = [other for other in runs if other.link and other.attribute is None and len(other.text) > 2]
    if run in linked:
        if linked[0] is run:
            signs.append("is the first link")
        elif linked[linked.index(run) - 1].link is link:
            signs.append("comes later in its link")
    address = link.get("href")
    if any(other.link and other.link is not link and other.link.get("href") == address for other in runs):
        signs.append("shares its address with another link")
    if sum(other.column == run.column for other in linked) > 1:
        signs.append("is one of several like links")
    return signs


def _counts_up(pieces: Sequence[Piece]) -> bool:
    texts = [piece.text for piece in pieces[:4]]
    if not all(text.isascii() and text.isdigit() and len(text) < 8 for text in texts):
        return False
    return all(int(b) == int(a) + 1 for a, b in pairwise(texts)) and (len(texts) > 1 or pieces[0].index == 0)
