"""Turn labelled pieces into items with typed values."""

from collections.abc import Mapping, Sequence

from annotator.annotation.assignment import Assigned
from annotator.annotation.contexts import CONTROL
from annotator.annotation.lexicon import Lexicon, fold
from annotator.annotation.options import Option
from annotator.annotation.pieces import Piece
from annotator.annotation.runs import Run
from annotator.annotation.segments import WORDY_TYPES
from annotator.annotation.stars import drawn_rating
from annotator.annotation.wording import wordings
from annotator.ontology.model import Concept, ValueType
from annotator.records import Item, Method
from annotator.values import Locale, Reading, read_column


class ItemMaker:
    """Makes the items of one list. Values are typed by the column, which settles "03/04/2020" and "1.850"."""

    def __init__(self, lexicon: Lexicon, locale: Locale, least_confidence: float) -> None:
        self._lexicon, self._locale, self._least = lexicon, locale, least_confidence
        self._explanations: dict[Option, tuple[Method, tuple[str, ...]]] = {}

    def make(
        self,
        records: Sequence[Sequence[Run]],
        pieces: Sequence[Sequence[Piece]],
        assigned: Sequence[Mapping[Piece, Assigned]],
    ) -> list[tuple[Item, ...]]:
        sure = [{piece: each for piece, each in row.items() if each.confidence >= self._least} for row in assigned]
        columns: dict[Concept, dict[str, None]] = {}
        for row in sure:
            for piece, each in row.items():
                if each.option.concept.type not in WORDY_TYPES:
                    columns.setdefault(each.option.concept, {})[piece.text] = None
        readings = {
            concept: dict(zip(texts, read_column(concept.type, list(texts), self._locale), strict=True))
            for concept, texts in columns.items()
        }
        return [self._items(*record, readings) for record in zip(records, pieces, sure, strict=True)]

    def _items(
        self,
        runs: Sequence[Run],
        pieces: Sequence[Piece],
        assigned: Mapping[Piece, Assigned],
        readings: Mapping[Concept, Mapping[str, Reading]],
    ) -> tuple[Item, ...]:
        items = []
        seen: set[tuple[Concept, str | frozenset[str]]] = set()
        worded = {piece: wordings(piece, each.option.concept, runs, self._lexicon) for piece, each in assigned.items()}
        told = {piece.text for piece in assigned} | {each[0].text for each in worded.values() if each}
        for piece in pieces:
            choice, label = assigned.get(piece), piece.label
            describing = label.text if label else None
            candidate = describing if label and (not label.concepts or (label.colon and not label.exact)) else None
            if choice is not None:
                concept = choice.option.concept
                if label and not label.exact and concept not in label.concepts:
                    candidate = describing
                method, reasons = self._explanations.get(choice.option) or self._explain(choice.option)
                for wording in worded[piece]:
                    reading = reading_of(wording.text, wording.attribute, concept, readings.get(concept), self._lexicon)
                    if reading is not None and (key := (concept, identity(reading, concept))) not in seen:
                        seen.add(key)
                        items.append(
                            Item(
                                concept.name, reading.text, wording.node.selector, wording.attribute,
                                describing or (piece.mark.text if piece.mark else None), candidate, reading.value,
                                reading.currency, reading.unit, reading.maximum, method, reasons,
                                round(choice.confidence, 3),
                            )
                        )  # fmt: skip
            elif piece.text not in told and _is_content(piece, assigned):
                told.add(piece.text)
                run = piece.run
                candidate = describing if label and not label.exact else candidate
                items.append(Item(None, piece.text, run.node.selector, run.attribute, describing, candidate))
        return tuple(items)

    def _explain(self, option: Option) -> tuple[Method, tuple[str, ...]]:
        return self._explanations.setdefault(option, (option.method, option.reasons()))


def reading_of(
    text: str, attribute: str | None, concept: Concept, column: Mapping[str, Reading] | None, lexicon: Lexicon
) -> Reading | None:
    """A text's value: as drawn, as its typed column reads it, or as a known instance. None if it stands for none."""
    if attribute == "class":
        stars = drawn_rating(text)
        return Reading(text, stars, None, None, 5) if stars and concept.type is ValueType.RATING else None
    if column is not None:
        reading = column[text]
        # No stars at all is how a page draws "not rated yet".
        return None if not reading.value and concept.type is ValueType.RATING else reading
    is_term = concept.instances and concept.type is ValueType.TERM
    instance = lexicon.instances.get((concept, fold(text))) if is_term else None
    return Reading(text, instance.name if instance else text)


def identity(reading: Reading, concept: Concept) -> str | frozenset[str]:
    """ "Twain, Mark" and "Mark Twain" are one person."""
    return (
        frozenset(reading.text.replace(",", " ").split())
        if concept.many and concept.type is ValueType.PERSON
        else reading.text
    )


def _is_content(piece: Piece, assigned: Mapping[Piece, Assigned]) -> bool:
    """Whether an unlabelled piece is worth keeping: not a control, nor another reading of a text that is kept."""
    run = piece.run
    if run.context.flags & CONTROL or (run.attribute and (piece.label is None or piece.label.concepts)):
        return False
    if piece.is_whole:
        return _is_one_text(piece, assigned)
    return not piece.overlaps or not any(whole in assigned or _is_one_text(whole, assigned) for whole in piece.overlaps)


def _is_one_text(whole: Piece, assigned: Mapping[Piece, Assigned]) -> bool:
    return not any(part in assigned or (index and part.label) for index, part in enumerate(whole.overlaps))
