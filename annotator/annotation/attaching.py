"""Give each value of a record the describing text that stands beside it."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace
from rapidfuzz.distance import Prefix

from annotator.annotation.contexts import CONTROL, LINK, STRUCK, TERM
from annotator.annotation.cutting import Cutter
from annotator.annotation.describing import Habits
from annotator.annotation.lexicon import Concepts, Lexicon, is_unspaced
from annotator.annotation.names import name_likeness
from annotator.annotation.pieces import RANGE_END, Piece
from annotator.annotation.runs import Run
from annotator.annotation.segments import TYPES_OF, Role, Segment
from annotator.annotation.standings import is_other_amount
from annotator.ontology.model import Phrase, ValueType
from annotator.page import Node
from annotator.values import Kind

_LIST_JOINTS = frozenset({"", ",", ";", "、", "，", "；", "/", "／", "&", "·", "•", ".,", ", &"})
_AREA_BREAK = re.compile(r"\. ?[-–—]")
_RANGE_JOINTS = frozenset("-–—~～")
_NUMERIC = (Kind.NUMBER, Kind.YEAR, Kind.MONEY, Kind.PERCENT, Kind.RATING)
_VALUE, _LABEL, _MARK, _WORD, _MONEY = Role.VALUE, Role.LABEL, Role.MARK, Role.WORD, Kind.MONEY  # quicker to reach


class PieceReader:
    """Reads the pieces of one list's records."""

    def __init__(self, records: Sequence[Sequence[Run]], cutter: Cutter, lexicon: Lexicon) -> None:
        self._cutter, self._lexicon = cutter, lexicon
        self._habits = Habits(records, cutter, lexicon)

    def read(self, runs: Sequence[Run], title: Piece | None) -> list[Piece]:
        pieces: list[Piece] = []
        label: Segment | None = None
        scope: Concepts = ()
        last: Piece | None = None  # the latest piece of this line
        shown: Piece | None = None  # the latest that is not an attribute
        line, header, joint = -1, None, ""
        for index, run in enumerate(runs):
            if run.line != line:
                line, last, joint, scope = run.line, None, "", ()
            if run.header != header:
                header = run.header
                label = self._habits.header_label(header) if header else None
            if title is not None and run is title.run:
                pieces.append(last := title)
                label, scope, joint, shown = None, (), "", None
                continue
            if run.attribute and run.attribute != "class" and _is_idle(run, title):
                continue
            prose = len(run.text) > 40 and run.column in self._habits.prose_columns
            if run.attribute == "class":
                segments = [Segment(_VALUE, run.text, 0, len(run.text), Kind.RATING)]
            else:
                segments = self._cutter.cut_prose(run.text) if prose else self._cutter.cut(run.text)
            if len(segments) == 1 and not segments[0].kind and self._habits.is_bare_label(segments[0], runs, index):
                label = self._habits.header_label(segments[0].text)
                continue
            if len(segments) > 1 or (label is not None and segments and segments[0].kind):
                segments = self._cutter.with_texts_whole(run.text, segments, label)
            position, first = 0, len(pieces)
            for segment in segments:
                if segment.start > position:
                    joint += run.text[position : segment.start]
                position, role = segment.end, segment.role
                if role is _WORD and label is not None and label.end == 0 and run.header and last is None:
                    role = _VALUE  # under a header stands a value, whatever else its word may be
                elif role is _WORD:
                    segment = self._resolve(segment, run, last or _neighbour(pieces, run), runs[index + 1 : index + 2])
                    role = segment.role
                if role is _LABEL and segment.colon and not segment.exact and not self._habits.is_label(segment, run):
                    role, position = _VALUE, segment.start + len(segment.text)
                    segment = replace(self._cutter.whole(segment.text), start=segment.start, end=position)
                if role is _LABEL:
                    label, joint = segment, "label"
                elif role is _MARK:
                    if (marked := last or _neighbour(pieces, run)) and marked is not title:
                        _mark(marked, segment, run)
                    scope, joint = (), "mark"
                elif role is _VALUE:
                    piece, joint = Piece(run, segment, segment.text, segment.kind, joint.strip()), ""
                    if piece.kind is _MONEY and last and last.kind is _MONEY and piece.joint in _RANGE_JOINTS:
                        piece.joint = RANGE_END
                    if piece.joint and _AREA_BREAK.search(piece.joint):
                        scope, label = (), label if label and label.colon else None
                    if label is None and last and piece.joint in (":", "：") and _names_a_body(last.label):
                        label, last.label = last.label, None  # "Publisher: London : Penguin"
                    if label is not None:
                        piece.label, scope = label, label.concepts if label.colon or label.end == 0 else ()
                        label = label if run.attribute and run.header is None and len(segments) == 1 else None
                    else:
                        piece.scope = scope or (self._habits.header_label(header).concepts if header else ())
                        if segment.kind is not None:
                            piece.label = _earlier_lead_in(pieces[-2:], run, segment.kind)
                        elif shown is not None and not run.attribute:
                            self._continue(piece, shown)
                    pieces.append(last := piece)
                    shown = shown if run.attribute else piece
            if not run.attribute:
                joint += run.text[position:]
            if not segments and label is not None and len(run.text) > 2 and not run.attribute:
                label = None  # its value is a placeholder
            if len(segments) > 1 and len(pieces) > first and not prose and not run.attribute:
                self._add_whole(pieces, first, run)
        self._relabel_lone_amount(pieces)
        return _linked(pieces)

    def _relabel_lone_amount(self, pieces: Sequence[Piece]) -> None:
        """A list price that is a record's only amount, and not struck out, is what the thing costs."""
        amounts = [piece for piece in pieces if _is_amount(piece) and not is_other_amount(piece)]
        if len(amounts) == 1 and (label := amounts[0].label) and not amounts[0].run.context.flags & STRUCK:
            concept = self._lexicon.ontology.concept
            current = tuple([concept(each.former_of) if each.former_of else each for each in label.concepts])
            amounts[0].label = replace(label, concepts=current)

    def _resolve(self, word: Segment, run: Run, last: Piece | None, following: Sequence[Run]) -> Segment:
        """A known word in an element of its own: the unit or role of what came before, or a label of what follows."""
        meaning = word.hits[0][2]
        colon = bool(following) and following[0].text[0] in ":："
        measures = tuple(concept for concept in meaning.label if concept.type is ValueType.QUANTITY)
        if measures and last is not None and last.mark is not None and last.label is None and not colon:
            last.mark = replace(last.mark, concepts=measures)  # "500 m² plot"
            return word
        if last is not None and last.label is None and not colon and _is_caption(run, last):
            if concepts := tuple(
                concept for concept in meaning.label + meaning.after if concept.type in TYPES_OF[last.kind]
            ):
                last.label = replace(word, role=_LABEL, concepts=concepts, colon=True)
            return word
        if (
            last is not None
            and last.mark is None
            and not colon
            and not run.context.flags & TERM
            and not (meaning.label and following and (last.label or _is_nearer(following[0], last.run, run)))
            and (run.link in (None, last.run.link) or last.kind is not None)
        ):
            types = TYPES_OF[last.kind] if last.kind else {ValueType.PERSON}
            units = meaning.after + (meaning.label if last.kind is Kind.NUMBER and last.label is None else ())
            if concepts := tuple(concept for concept in units if concept.type in types):
                return replace(word, role=_MARK, concepts=concepts)
        concepts = meaning.label + meaning.before
        if colon or (
            concepts and following and (following[0].line == run.line or not run.context.flags & (LINK | CONTROL))
        ):
            return replace(word, role=_LABEL, concepts=concepts, colon=colon or bool(run.context.flags & TERM))
        return word if run.link or run.attribute else replace(word, role=_VALUE)

    def _continue(self, piece: Piece, previous: Piece) -> None:
        if previous.kind is not None:
            return
        one, other = previous.run, piece.run
        like = one.column == other.column and one.node is not other.node
        if not (like or piece.joint or one is other):
            return
        joint = piece.joint.strip(" ,")
        listed = joint in _LIST_JOINTS or Phrase.AND in self._lexicon.lookup(joint).phrases
        if like and not piece.joint and not (previous.label or previous.scope):
            # Like elements with nothing between them may as well be different fields.
            like = _same_kind_of_link(one.link, other.link) or all(
                name_likeness(each.text, self._lexicon) == (1, 1) and not each.is_worded_as_a_body
                for each in (previous, piece)
            )
        if (listed or joint.startswith("mark")) and (one is other or like or (one.line == other.line and piece.joint)):
            piece.continues = previous
            if not piece.scope and not previous.mark and (one.line == other.line or other.link):
                piece.scope = previous.label.concepts if previous.label else previous.scope

    def _add_whole(self, pieces: list[Piece], first: int, run: Run) -> None:
        """A text that was cut may yet be one description or one address."""
        parts = pieces[first:]
        opening = parts[0].label
        start = parts[0].segment.start if opening and opening.exact and opening.concepts else 0
        if len(parts[0].text) + 3 > len(run.text) - start or (len(run.text) < 25 and any(part.kind for part in parts)):
            return
        if len(run.text) < 80 and any(part.label and part.label.colon for part in parts[start > 0 :]):
            return
        segment = replace(self._cutter.whole(run.text[start:]), start=start, end=len(run.text))
        whole = Piece(run, segment, segment.text, None)
        whole.label = opening if start or parts[0].segment.start == 0 else None
        whole.scope, whole.overlaps, whole.is_whole = parts[0].scope, parts, True
        for part in parts:
            part.overlaps = (whole,)
        pieces.insert(first, whole)


def _is_amount(piece: Piece) -> bool:
    if piece.kind is Kind.NUMBER and piece.label is not None:
        return any(concept.type is ValueType.MONEY for concept in piece.label.concepts)
    return piece.kind is _MONEY


def _names_a_body(label: Segment | None) -> bool:
    return label is not None and any(concept.type is ValueType.ORGANIZATION for concept in label.concepts)


def _same_kind_of_link(one: Node | None, other: Node | None) -> bool:
    if one is None or other is None or one is other:
        return False
    first, second = one.get("href"), other.get("href")
    shared = first[: Prefix.similarity(first, second)]
    return (
        shared.count("/") >= first.count("/") - 1
        and shared.count("=") >= first.count("=")
        and len(shared.strip("/")) > 1
    )


def _is_idle(run: Run, title: Piece | None) -> bool:
    """An attribute that explains a control, or repeats the title."""
    return len(run.text) > 70 or (title is not None and title.text[:15] in run.text)


def _earlier_lead_in(earlier: Sequence[Piece], run: Run, kind: Kind) -> Segment | None:
    """Words a little before a typed value that say it is something else: "Free delivery on Tuesday, 4 May"."""
    for piece in reversed(earlier):
        if piece.run.line != run.line or piece.kind is not None or len(piece.text) > 60:
            break
        named = [concept for hit in piece.segment.hits for concept in hit[2].before]
        named += piece.label.concepts if piece.label else ()
        if concepts := tuple([each for each in named if each.type in TYPES_OF[kind] and not each.guessed]):
            return Segment(Role.LABEL, piece.label.text if piece.label else piece.text, 0, 1, None, concepts)
    return None


def _is_nearer(one: Run, other: Run, run: Run) -> bool:
    """Whether an element around a run holds one text and not the other."""
    for box in islice(run.node.ancestors(), 3):
        if box.first <= other.node.first and other.node.last <= box.last:
            break
        if box.first <= one.node.first and one.node.last <= box.last:
            return True
    return False


def _is_caption(run: Run, value: Piece) -> bool:
    """A term under its value, the two alone in a box."""
    box = run.node.parent
    under = value.kind is not None and value.run.line < run.line and bool(run.context.flags & TERM)
    return under and box is not None and (box.first, box.last) == (value.run.node.first, run.node.last)


def _neighbour(pieces: Sequence[Piece], run: Run) -> Piece | None:
    """A number on the line above, with which a word shares a small box."""
    if pieces and pieces[-1].kind in _NUMERIC and (box := run.node.parent) is not None:
        above = pieces[-1].run.node
        if box.first == above.first and box.last == run.node.last:
            return pieces[-1]
    return None


def _mark(piece: Piece, mark: Segment, run: Run) -> None:
    if piece.kind is None or not any(concept.type is ValueType.PERSON for concept in mark.concepts):
        piece.mark = piece.mark or mark
        if any(concept.type is ValueType.QUANTITY for concept in mark.concepts):
            same = piece.run is run
            piece.text = (
                run.text[piece.segment.start : mark.end] if same else f"{piece.text}{' ' * run.spaced}{mark.text}"
            )


def _linked(pieces: list[Piece]) -> list[Piece]:
    previous: Piece | None = None
    count = 0
    for piece in pieces:
        piece.previous, piece.index = previous, count
        if piece.is_whole:
            continue
        if previous is not None:
            previous.following = piece
        previous = piece
        count += piece.run.attribute is None
    # "A, B 译": a role word with no brackets closes the whole list before it.
    for piece in reversed(pieces):
        before, mark = piece.continues, piece.mark
        if not (mark and before) or before.mark or before.label:
            continue
        if is_unspaced(mark.text) and piece.joint not in ("/", "／") and before.run.column == piece.run.column:
            before.mark = mark
    return pieces
