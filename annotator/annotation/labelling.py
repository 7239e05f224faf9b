"""The steps from a list's subtrees to its labelled records."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from urllib.parse import urlsplit

from annotator.annotation.assignment import Assigned, assign, worth_weighing
from annotator.annotation.attaching import PieceReader
from annotator.annotation.contexts import CONTROL
from annotator.annotation.cutting import Cutter
from annotator.annotation.embedded import embedded_properties
from annotator.annotation.evidence import EvidenceFinder
from annotator.annotation.items import ItemMaker
from annotator.annotation.joining import Joiner
from annotator.annotation.lexicon import Lexicon, lexicon_of
from annotator.annotation.links import record_images, record_links
from annotator.annotation.looks import Looks
from annotator.annotation.options import Option, families, options_of
from annotator.annotation.pieces import Piece
from annotator.annotation.runs import Run, RunReader
from annotator.annotation.slots import Alignment, Slot, align
from annotator.annotation.standings import amount_standings, name_standings
from annotator.annotation.titles import title_pieces, trim_titles
from annotator.mining.lists import Subtrees
from annotator.ontology.model import Ontology, ValueType
from annotator.page import Page
from annotator.records import Record
from annotator.values import Kind, Locale

_SURE_TITLE = 8.0  # log odds
_FAR = 20  # pieces into a record


@dataclass(slots=True)
class Round:
    """One round of choices: the records' pieces, their slots, and each slot's options."""

    pieces: list[list[Piece]]
    alignment: Alignment
    options: dict[Slot, list[Option]] = field(default_factory=dict)

    def assign(self, lexicon: Lexicon) -> list[dict[Piece, Assigned]]:
        likely = {slot: kept for slot, options in self.options.items() if (kept := worth_weighing(options))}
        return [assign(*row, likely, lexicon) for row in zip(self.pieces, self.alignment.rows, strict=True)]

    def release(self) -> None:
        """Undo the cycles among pieces and slots, which would keep the page until the collector runs."""
        for column in self.alignment.columns.values():
            column.slots.clear()
            for piece in column.pieces:
                piece.following, piece.overlaps = None, ()


class Labeller:
    """Labels one list in two rounds. The title goes first, because it is not cut up as other texts are."""

    def __init__(self, records: Sequence[Subtrees], page: Page, ontology: Ontology) -> None:
        self.lexicon = lexicon = lexicon_of(ontology)
        self.locale = Locale(page.language, urlsplit(page.url or "").hostname or "")
        fragments = RunReader(records, page.tree, lexicon).read(records)
        joiner = Joiner(fragments, page.query_words, lexicon)
        self.runs = [joiner.join(runs) for runs in fragments]
        self._looks = Looks(self.runs, page, lexicon)
        self._evidence = EvidenceFinder(lexicon, embedded_properties(page))
        self._families = families(ontology)

    def titles(self) -> list[dict[Piece, Assigned]]:
        """Each record's title. Later texts are weighed only if the early ones leave some record in doubt."""
        for early in (True, False):
            round_ = self.title_round(early)
            named = round_.assign(self.lexicon)
            round_.release()
            if all(any(each.option.score > _SURE_TITLE for each in row.values()) for row in named):
                break
        return named

    def title_round(self, early: bool = False) -> Round:
        title = self.lexicon.title
        pieces = [title_pieces(runs, self._looks.fixed, self.lexicon, early) if title else [] for runs in self.runs]
        round_ = Round(pieces, align(pieces, {}, self.lexicon))
        concepts = {title: self._families[title]} if title else {}
        for column in round_.alignment.columns.values():
            looks = self._looks.of_title(column)
            for slot in column.slots.values():
                round_.options[slot] = list(
                    options_of(slot, looks, self._evidence.find(slot, patterns=False), concepts)
                )
        return round_

    def value_round(self, titles: Sequence[Piece | None]) -> Round:
        rests = trim_titles([title for title in titles if title], self.lexicon)
        others = [
            _around_title(runs, title, rests, self.lexicon) for runs, title in zip(self.runs, titles, strict=True)
        ]
        reader = PieceReader(others, Cutter(self.lexicon), self.lexicon)
        pieces = [reader.read(runs, title) for runs, title in zip(others, titles, strict=True)]
        title_of = {piece: title for row, title in zip(pieces, titles, strict=True) if title for piece in row}
        amount = next((piece.text for row in pieces for piece in row if piece.kind is Kind.MONEY), "")
        self.locale = self.locale._replace(currency_sign=amount.strip("0123456789.,-' "))
        standings = amount_standings(pieces, self.locale)
        for row, title in zip(pieces, titles, strict=True):
            standings |= name_standings(row, title) if title else {}
        round_ = Round(pieces, align(pieces, standings, self.lexicon))
        concepts = {concept: each for concept, each in self._families.items() if concept.type is not ValueType.TITLE}
        for column in round_.alignment.columns.values():
            if column.pieces[0] in rests:
                continue
            evidence = {slot: self._evidence.find(slot) for slot in column.slots.values()}
            if any(evidence.values()) or not _is_aside(column.pieces[0]):
                for slot, looks in self._looks.of_values(column, title_of):
                    round_.options[slot] = list(options_of(slot, looks, evidence[slot], concepts))
        return round_


def _is_aside(piece: Piece) -> bool:
    """Words on a button, in an attribute or far down a record, whose looks alone make them no value."""
    run = piece.run
    return piece.kind is None and bool(run.context.flags & CONTROL or run.attribute or piece.index > _FAR)


def _around_title(
    runs: list[Run], title: Piece | None, rests: dict[Piece, tuple[list[Run], list[Run]]], lexicon: Lexicon
) -> list[Run]:
    if title is None:
        return runs
    index, (before, after) = runs.index(title.run), rests[title]
    title.run.column = "title"
    if any(pattern.match(title.text[:150]) for pattern in lexicon.address_patterns):
        after = [title.run.part(title.text, "place"), *after]  # an address as the heading is both
    return [*runs[:index], *before, title.run, *after, *runs[index + 1 :]]


def label_records(records: Sequence[Subtrees], page: Page, ontology: Ontology, least_confidence: float) -> list[Record]:
    labeller = Labeller(records, page, ontology)
    named = labeller.titles()
    titles = [next(iter(row), None) for row in named]
    values = labeller.value_round(titles)
    assigned = [row | title for row, title in zip(values.assign(labeller.lexicon), named, strict=True)]
    items = ItemMaker(labeller.lexicon, labeller.locale, least_confidence).make(labeller.runs, values.pieces, assigned)
    urls, images = record_links(records, titles, chain(*assigned), page), record_images(records, page)
    values.release()
    return [
        Record(
            items=own_items,
            text=page.tree.text_of(record),
            paths=tuple([node.selector for node in record if node.tag != "#text"]),
            url=url,
            image=image,
        )
        for record, own_items, url, image in zip(records, items, urls, images, strict=True)
    ]
