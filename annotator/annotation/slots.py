"""Align the pieces of all records into slots, so that a column is labelled and not a cell."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from annotator.annotation.lexicon import Concepts, Lexicon
from annotator.annotation.names import is_given
from annotator.annotation.pieces import Piece
from annotator.annotation.segments import WORDY_TYPES
from annotator.ontology.model import Concept, ValueType
from annotator.values import Kind

_NO_BODY = re.compile(r"\d[\d,.]* [a-zé]+")  # "12 editions"
_WORDED_TYPES = WORDY_TYPES | {ValueType.MONEY, ValueType.MONEY_RANGE}
LATER_TERM = "it comes after a value of its kind"
LONG_TEXT = "a long text"
_DATES: dict[Kind | None, Kind | None] = {Kind.YEAR: Kind.DATE}


@dataclass(slots=True, eq=False)
class Column:
    """The pieces that stand in the same place, with the same label, in different records."""

    pieces: list[Piece] = field(default_factory=list)
    slots: dict[Hashable, "Slot"] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Slot:
    """Those pieces of a column whose own words say the same. An odd value is thus judged apart from its column."""

    column: Column
    instance_of: Concepts
    worded_as: Concepts
    standing: str  # among its record's other pieces
    is_whole: bool
    pieces: list[Piece] = field(default_factory=list)


@dataclass(slots=True)
class Alignment:
    """The columns of one list, and each record's slots in the order of its pieces."""

    columns: dict[Hashable, Column] = field(default_factory=dict)
    rows: list[list[Slot]] = field(default_factory=list)


def align(records: Sequence[Sequence[Piece]], standings: Mapping[Piece, str], lexicon: Lexicon) -> Alignment:
    alignment = Alignment()
    columns = alignment.columns
    for pieces in records:
        row = []
        termed: set[Concept] = set()
        seen: dict[Hashable, int] = {}
        for piece in pieces:
            label, mark, kind, following = piece.label, piece.mark, piece.kind, piece.following
            place: Hashable = (
                piece.run.column,
                label and (label.concepts or label.text),
                mark and mark.concepts,
                piece.scope,
                _DATES.get(kind, kind),
                piece.continues is not None,
                bool(piece.overlaps) and not piece.is_whole,
            )
            ordinal = seen[place] = 0 if (earlier := seen.get(place)) is None else earlier + (not piece.continues)
            # Among several like texts, what comes next tells them apart better than a count: fields go missing.
            next_kind = None
            if (
                kind is None
                and following is not None
                and following.run.line == piece.run.line
                and (ordinal or piece.joint)
            ):
                next_kind = _DATES.get(following.kind, following.kind)
            key = place, ordinal if ordinal < 4 else 4, next_kind
            column = columns.get(key) or columns.setdefault(key, Column())
            standing = standings.get(piece, "")
            if kind is None:
                standing = standing or (LONG_TEXT if len(piece.text) > 24 and len(piece.text.encode()) > 70 else "")
            own = (
                (*own_words(piece, lexicon), standing, piece.is_whole)
                if piece.segment.hits
                else ((), (), standing, piece.is_whole)
            )
            if (named := own[0] or own[1]) and not piece.is_whole and not piece.run.attribute:
                if named[0] in termed and not standing:
                    own = (own[0], own[1], LATER_TERM, False)
                elif named[0].type is ValueType.TERM and not named[0].many:
                    termed.add(named[0])
            slot = column.slots.get(own) or column.slots.setdefault(own, Slot(column, *own))
            column.pieces.append(piece)
            slot.pieces.append(piece)
            row.append(slot)
        alignment.rows.append(row)
    return alignment


def own_words(piece: Piece, lexicon: Lexicon) -> tuple[Concepts, Concepts]:
    """The concepts that a piece is an instance of, and those whose words or instances it holds."""
    instance_of: Concepts = ()
    worded_as: Concepts = ()
    hits, length = piece.segment.hits, len(piece.segment.text)
    for start, end, meaning in hits:
        if meaning.instance and end - start >= length - 1:
            instance_of += meaning.instance
        elif (meaning.word or meaning.instance) and length < 160:
            # "Not in stock" hides "in stock", and any longer phrase hides a word inside it.
            if len(hits) > 1 and any(s <= start and end <= e and e - s > end - start for s, e, _ in hits):
                continue
            if end - start < 4 and piece.text[end - piece.segment.start :][:1].isdigit():
                continue  # the "AB" of a code such as "AB9"
            telling = end - start > 7 or (start == piece.segment.start and not piece.text[-1].isdigit())
            covering = (end - start) * 2 > length + 2 or (
                telling and ((end - start) * 3 >= length or start == piece.segment.start)
            )
            filed = piece.text.startswith(", ", end - piece.segment.start) and piece.text.count(",") == 1
            if filed and is_given(piece.text.partition(", ")[2], lexicon):
                continue  # "Fischer, Anna" is no publisher
            for concept in meaning.word + (meaning.instance if covering else ()):
                if concept.type is ValueType.ORGANIZATION and _NO_BODY.fullmatch(piece.text):
                    continue
                if concept not in worded_as and concept.type in _WORDED_TYPES:
                    worded_as += (concept,)
    return instance_of, () if instance_of else worded_as
