"""Assign concepts to a record's pieces jointly: each piece once, each concept as often as it may be."""

from collections.abc import Mapping, Sequence
from math import exp

from msgspec import Struct

from annotator.annotation.lexicon import Lexicon
from annotator.annotation.looks import CONSTANT
from annotator.annotation.names import is_native_after_foreign, name_likeness
from annotator.annotation.options import Option
from annotator.annotation.pieces import Piece
from annotator.annotation.slots import Slot
from annotator.annotation.standings import RESTATES
from annotator.ontology.model import Concept, ValueType
from annotator.values import Kind

_LEAST_SCORE = -2.5  # weaker options change no confidence by much
_MOST_RIVALS = 200
_RATING = ValueType.RATING  # quicker to reach


class Assigned(Struct, frozen=True, eq=False):
    slot: Slot
    option: Option
    confidence: float


def assign(
    pieces: Sequence[Piece], slots: Sequence[Slot], options: Mapping[Slot, Sequence[Option]], lexicon: Lexicon
) -> dict[Piece, Assigned]:
    """Best first. An option's confidence is its share of the odds among the options that are still open."""
    open_options = [
        (option, piece, slot) for piece, slot in zip(pieces, slots, strict=True) for option in options.get(slot, ())
    ]
    open_options.sort(key=lambda each: -each[0].priority)
    assigned: dict[Piece, Assigned] = {}
    closed: set[Piece] = set()
    taken: dict[Concept, Assigned] = {}
    followers = {piece.continues: piece for piece in pieces if piece.continues}
    slot_of = dict(zip(pieces, slots, strict=True)) if followers else {}
    for index, (option, piece, slot) in enumerate(open_options):
        concept = option.concept
        if piece in closed or (concept in taken and not (concept.many and _adds_to(option, taken[concept].option))):
            continue
        while concept.many and (head := piece.continues) and head not in closed:
            if not _heads(head, piece, concept, options.get(slot_of[head], ()), lexicon):
                break
            piece = head
        rivals, least = 1.0, option.priority - 5
        for other, other_piece, other_slot in open_options[index + 1 : index + _MOST_RIVALS]:
            if other.priority < least:
                break
            if other_piece is piece:
                is_rival = other.concept not in taken and other.concept is not concept
            elif other.concept is concept and other_slot is not slot and other_piece not in closed:
                is_rival = not _agree(piece, other_piece, concept) and not _is_spoken_for(other, options[other_slot])
            else:
                continue
            if is_rival:
                rivals += _odds(other)
        odds = _odds(option)
        assigned[piece] = choice = Assigned(slot, option, odds / (odds + rivals))
        taken.setdefault(concept, choice)
        closed.add(piece)
        closed.update(piece.overlaps)
        if concept.type is _RATING:  # shown once more, it is no price
            closed.update(
                [
                    other
                    for other in pieces
                    if other.kind is Kind.NUMBER and "." in other.text and piece.text.startswith(other.text)
                ]
            )
        while concept.many and (follower := followers.get(piece)) is not None and follower not in closed:
            if not _goes_on(follower, piece, concept, options.get(slot_of[follower], ()), lexicon):
                break
            assigned[piece := follower] = choice
            closed.add(follower)
    return assigned


def _odds(option: Option) -> float:
    return exp(option.score if option.score < 30 else 30)


def worth_weighing(options: Sequence[Option]) -> list[Option]:
    return sorted([option for option in options if option.score > _LEAST_SCORE], key=lambda option: -option.score)


def _adds_to(option: Option, first: Option) -> bool:
    """A further value of a concept needs evidence of its own, or to be as likely as the first."""
    if option.concept.type is ValueType.ISBN:
        return option.score > 0
    if option.looks.get(CONSTANT, 0) > first.looks.get(CONSTANT, 0) and option.concept.type is ValueType.PERSON:
        return False
    if RESTATES in option.evidence or RESTATES in first.evidence:
        return False
    return option.score > 0 and (
        option.method == "label"
        or (
            option.score > first.score - 1
            and first.method != "label"
            and option.looks.get("holds a known name", 0) > 0.7
        )
    )


def _heads(head: Piece, piece: Piece, concept: Concept, options: Sequence[Option], lexicon: Lexicon) -> bool:
    """Whether a list of this concept starts before the member that scored best."""
    if head.mark not in (None, piece.mark):
        return False
    least = max(options[0].score - 1.5, -1) if options else 0
    likely = any(option.concept is concept and option.score > least for option in options)
    if head.mark != piece.mark:
        # "A ; B (editor)": A is a maker too, but is not said to have B's role.
        return likely and concept.expected
    named = piece.joint == ";" and concept.type is ValueType.PERSON and name_likeness(head.text, lexicon)[0] == 1
    return likely or (named and head.label is None and least < 0)


def _agree(one: Piece, other: Piece, concept: Concept) -> bool:
    if concept.type is ValueType.TERM and other.segment.hits and other.index > one.index:
        return True  # that of a second offer
    return concept.many or one.text[:12] in other.text or other.text[:12] in one.text


def _is_spoken_for(option: Option, alternatives: Sequence[Option]) -> bool:
    return alternatives[0].score > option.score + 1


def _goes_on(piece: Piece, previous: Piece, concept: Concept, options: Sequence[Option], lexicon: Lexicon) -> bool:
    """Whether the next member of a list has the concept of the one before."""
    if piece.mark is not None:
        return concept in piece.mark.concepts
    if previous.mark is not None and piece.joint.strip("mark ") not in (",", ";", "、"):
        return False
    if (
        options
        and options[0].concept.type is not concept.type
        and options[0].score > (2 if concept in piece.scope else 0)
    ):
        return False
    like_links = (
        piece.run.link is not None and piece.run.column == previous.run.column and piece.run is not previous.run
    )
    if concept.type is not ValueType.PERSON:
        return like_links or concept in piece.scope or concept in lexicon.lookup(piece.text).instance
    if piece.is_worded_as_a_body and piece.joint not in (";", "、") and not like_links:
        return False
    likeness = name_likeness(piece.text, lexicon)[0]
    if concept in piece.scope:
        return likeness > 0 or like_links or (piece.joint in (";", "、", "/", "／") and not piece.text[0].islower())
    if piece.joint in ("/", "／") and is_native_after_foreign(previous.text, piece.text):
        return False
    return likeness >= 0.5 or (like_links and bool(piece.joint))
