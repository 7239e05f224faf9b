"""Align the pieces of all records into slots, so that a column is labelled and not a cell."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import permutations

from annotator.annotation.lexicon import Concepts
from annotator.annotation.pieces import RANGE_END, Piece
from annotator.annotation.segments import WORDY_TYPES
from annotator.ontology.model import ValueType
from annotator.values import Kind, Locale, read_column

ONLY_AMOUNT = "the only amount"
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
    standing: str  # of an amount among its record's others
    is_whole: bool
    pieces: list[Piece] = field(default_factory=list)


@dataclass(slots=True)
class Alignment:
    """The columns of one list, and each record's slots in the order of its pieces."""

    columns: dict[Hashable, Column] = field(default_factory=dict)
    rows: list[list[Slot]] = field(default_factory=list)


def align(records: Sequence[Sequence[Piece]], locale: Locale) -> Alignment:
    alignment = Alignment()
    columns = alignment.columns
    standings = _standings(records, locale)
    for pieces in records:
        row = []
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
            ordinal = seen[place] = seen.get(place, 0) + (not piece.continues) if place in seen else 0
            # Among several like texts, what comes next tells them apart better than a count: fields go missing.
            next_kind = None
            if kind is None and following is not None and following.run.line == piece.run.line and (ordinal or piece.joint):
                next_kind = _DATES.get(following.kind, following.kind)
            key = place, min(ordinal, 4), next_kind
            column = columns.get(key) or columns.setdefault(key, Column())
            own = _PLAIN
            if piece.segment.hits or kind is Kind.MONEY or piece.is_whole:
                own = (*own_words(piece), standings.get(piece, ""), piece.is_whole)
            slot = column.slots.get(own) or column.slots.setdefault(own, Slot(column, *own))
            column.pieces.append(piece)
            slot.pieces.append(piece)
            row.append(slot)
        alignment.rows.append(row)
    return alignment


_PLAIN: tuple[Concepts, Concepts, str, bool] = ((), (), "", False)


def own_words(piece: Piece) -> tuple[Concepts, Concepts]:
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
            telling = end - start > 7 or (start == piece.segment.start and not piece.text[-1].isdigit())
            covering = (end - start) * 2 > length + 2 or (telling and ((end - start) * 3 >= length or start == piece.segment.start))
            for concept in meaning.word + (meaning.instance if covering else ()):
                if concept not in worded_as and concept.type in WORDY_TYPES | {ValueType.MONEY, ValueType.MONEY_RANGE}:
                    worded_as += (concept,)
    return instance_of, () if instance_of else worded_as


def _standings(records: Sequence[Sequence[Piece]], locale: Locale) -> dict[Piece, str]:
    """How each amount compares with the one beside it: a former price is a little above the price."""
    standings: dict[Piece, str] = {}
    priced = []
    for pieces in records:
        amounts = [piece for piece in pieces if piece.kind is Kind.MONEY]
        if len(amounts) == 1:
            standings[amounts[0]] = ONLY_AMOUNT
        elif amounts:
            priced.append(amounts[:8])
    readings = iter(read_column(ValueType.MONEY, [piece.text for amounts in priced for piece in amounts], locale))
    for amounts in priced:
        values = [float(next(readings).value or 0) for _ in amounts]
        offers = [(piece, value) for piece, value in zip(amounts, values, strict=True) if not _is_other_amount(piece)]
        firsts = list({value: piece for piece, value in reversed(offers)}.items())
        firsts.sort(key=lambda pair: pair[1].index)
        reduction = _reduction(values, {value for _, value in offers})
        for piece, value in offers:
            standings[piece] = reduction.get(value) or _standing(value, firsts)
    return standings


def _reduction(values: Sequence[float], offered: set[float]) -> dict[float, str]:
    """A former price, a price and a saving give each other away by their sum."""
    for high, one, other in permutations(list(dict.fromkeys(values))[:4], 3):
        if abs(high - one - other) < 0.015 and one in offered and (other not in offered or values.index(one) < values.index(other)):
            return {high: "the sum of two amounts", one: "the first part of a sum", other: "the second part of a sum"}
    return {}


def _standing(value: float, firsts: Sequence[tuple[float, Piece]]) -> str:
    if len(firsts) == 1:
        return ONLY_AMOUNT
    (first, first_piece), (second, second_piece) = firsts[:2]
    if value not in (first, second):
        return "a later amount"
    order = "first" if value == first else "second"
    between = first_piece.following
    if between is not None and between is not second_piece and between.kind is None and len(between.text) > 3 and not between.run.attribute:
        return f"the {order} of two amounts that words part"
    high, low = max(first, second), min(first, second)
    if low < 0.15 * high:
        return "far above the amount beside it" if value == high else "far below the amount beside it"
    return f"the higher of two, and {order}" if value == high else f"the lower of two, and {order}"


def _is_other_amount(piece: Piece) -> bool:
    described = (piece.label.concepts if piece.label else ()) + (piece.mark.concepts if piece.mark else ())
    return piece.joint == RANGE_END or bool(described) and not any(concept.guessed for concept in described)
