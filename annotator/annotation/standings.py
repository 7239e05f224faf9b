"""How a piece stands to the others of its own record: amounts to amounts, and names to names."""

from collections.abc import Sequence
from itertools import permutations

from annotator.annotation.contexts import STRUCK
from annotator.annotation.pieces import RANGE_END, Piece
from annotator.ontology.model import ValueType
from annotator.values import Kind, Locale, read_column

RESTATES = "it restates a name"
_MOST_AMOUNTS = 8


def name_standings(pieces: Sequence[Piece], title: Piece) -> dict[Piece, str]:
    """A catalogue names its author after the title's slash, and often once more in the form that it files under."""
    first = title.following
    if first is None or not (
        first.run.column.endswith("responsibility") or first.joint == "/" or first.run.text[0] == "/"
    ):
        return {}
    standings = {}
    near = [piece for piece in pieces[:30] if piece.kind is None and piece is not title and not piece.is_whole]
    filed = [piece for piece in near if piece.run is not first.run and _files(piece, first.run.text)]
    for piece in near:
        if piece in filed:
            standings[piece] = "it is named again after the title"
        elif piece.run is first.run and any(_files(other, piece.text) for other in filed):
            standings[piece] = RESTATES
        elif piece is first or piece.continues in standings:
            standings[piece] = "it is a statement of responsibility"
    return standings


def _files(piece: Piece, statement: str) -> bool:
    family, comma, _ = piece.text.partition(", ")
    return bool(comma) and len(family) > 1 and family.lower() in statement.lower()


def amount_standings(records: Sequence[Sequence[Piece]], locale: Locale) -> dict[Piece, str]:
    """How each amount compares with the one beside it: a former price is a little above the price."""
    standings: dict[Piece, str] = {}
    priced = []
    for pieces in records:
        amounts = [piece for piece in pieces if piece.kind is Kind.MONEY and not _is_in_sentence(piece)]
        if len(amounts) == 1:
            standings[amounts[0]] = "it is the only amount"
        elif amounts:
            priced.append(amounts[:_MOST_AMOUNTS])
    texts = list({piece.text: None for amounts in priced for piece in amounts})
    worth = {
        text: float(each.value or 0)
        for text, each in zip(texts, read_column(ValueType.MONEY, texts, locale), strict=True)
    }
    for amounts in priced:
        offers = [piece for piece in amounts if not is_other_amount(piece)]
        firsts: dict[float, Piece] = {}
        for piece in offers:
            firsts.setdefault(worth[piece.text], piece)
        by_value = _pair(list(firsts.items())) | _reduction([worth[piece.text] for piece in amounts], set(firsts))
        standings |= {piece: by_value.get(worth[piece.text], "it is a later amount") for piece in offers}
    return standings


def _pair(firsts: Sequence[tuple[float, Piece]]) -> dict[float, str]:
    if len(firsts) < 2:
        return {value: "it is the only amount" for value, _ in firsts}
    (first, first_piece), (second, second_piece) = firsts[:2]
    named = first_piece.label.concepts if first_piece.label else ()
    former = first_piece.run.context.flags & STRUCK or (named and all(concept.former_of for concept in named))
    if not former and _are_parted(first_piece, second_piece):
        return {
            first: "it is the first of two amounts that words part",
            second: "it is the second of two amounts that words part",
        }
    high, low = max(first, second), min(first, second)
    if low < 0.15 * high:
        return {high: "it is far above the amount beside it", low: "it is far below the amount beside it"}
    orders = ("first", "second") if first == high else ("second", "first")
    return {high: f"it is the higher of two, and {orders[0]}", low: f"it is the lower of two, and {orders[1]}"}


def _are_parted(first: Piece, second: Piece) -> bool:
    piece = first.following
    while piece is not None and piece is not second:
        if piece.kind is None and len(piece.text) > 3 and not piece.run.attribute:
            return True
        piece = piece.following
    return False


def _reduction(values: Sequence[float], offered: set[float]) -> dict[float, str]:
    """A former price, a price and a saving give each other away by their sum."""
    distinct = list(dict.fromkeys(values))[:4]
    for high, price, saving in permutations(distinct, 3):
        in_order = saving not in offered or distinct.index(price) < distinct.index(saving)
        if abs(high - price - saving) < 0.015 and price in offered and in_order:
            return {
                high: "it is the sum of two amounts",
                price: "it is the first part of a sum",
                saving: "it is the second part of a sum",
            }
    return {}


def is_other_amount(piece: Piece) -> bool:
    described = (piece.label.concepts if piece.label else ()) + (piece.mark.concepts if piece.mark else ())
    return piece.joint == RANGE_END or (bool(described) and not any(concept.guessed for concept in described))


def _is_in_sentence(piece: Piece) -> bool:
    return (
        len(piece.run.text) > 60
        and piece.label is None
        and not piece.joint
        and sum(map(str.islower, piece.run.text.split())) > 4
    )
