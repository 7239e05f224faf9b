"""A page's blocks of labels and values, as statements about its subject."""

from collections.abc import Iterator
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser

from annotator.annotation.lexicon import lexicon_of
from annotator.ontology.model import Ontology
from annotator.tables.block_weights import weight
from annotator.tables.blocks import Block, blocks_of, is_title
from annotator.tables.boxes import read_boxes, shared_steps, steps_of
from annotator.tables.comparisons import comparisons
from annotator.tables.model import Fact, Table
from annotator.tables.pairs import Zone, read_pairs
from annotator.tables.subjects import page_subject

_LEAST_SHARE = 0.25  # of the best block's weight, for a block that nothing announces


def specification_blocks(document: LexborHTMLParser, ontology: Ontology | None = None) -> list[Table]:
    """The blocks that describe the page's subject. An ontology's labels vouch for those that hold them."""
    if (page := read_boxes(document)) is None:
        return []

    def spots(label: str) -> bool:
        return ontology is not None and bool(lexicon_of(ontology).described_by(label))

    weighed = [(block, weight(block, spots)) for block in blocks_of(read_pairs(page))]
    best = max((each for _, each in weighed), default=0)
    chosen = [
        block
        for block, each in weighed
        if each and (each >= _LEAST_SHARE * best or block.pairs[0].zone is Zone.SPECIFICATIONS)
    ]
    subject = page_subject(document) if chosen else None
    compared = comparisons(document, spots)
    taken = {table.index for table in compared}
    tables = [table for block in _without_copies(chosen) for table in _tables(block, subject)]
    return [table for table in tables if table.index not in taken] + compared


def _without_copies(blocks: list[Block]) -> Iterator[Block]:
    """Pages repeat a block for another size of screen, or its first lines as a summary."""
    stated = [{(pair.label, pair.value) for pair in block.pairs} for block in blocks]
    seen: set[tuple[str, str]] = set()
    kept = []
    for at in sorted(range(len(blocks)), key=lambda at: -len(stated[at])):
        if not stated[at] <= seen:
            kept.append(at)
            seen |= stated[at]
    return (blocks[at] for at in sorted(kept))


def _tables(block: Block, subject: str | None) -> list[Table]:
    """One for each <table> that the block runs through, or one for all of it."""
    several = len(set(block.sections) - {None}) > 1
    tables = []
    for index, rows in groupby(zip(block.pairs, block.sections, strict=True), lambda row: row[0].label_box.table):
        facts, trails = [], []
        for pair, section in rows:
            headed = section is not None and (several or not is_title(section)) and section.text != subject
            path = (section.text.rstrip(":： "), pair.label) if section and headed else (pair.label,)
            facts.append(Fact(path, pair.value, "".join(steps_of(pair.value_box.trail))))
            trails += [pair.label_box.trail, pair.value_box.trail]
        steps = shared_steps(trails)
        while index is not None and len(steps) > 1 and not steps[-1].startswith(">table:"):
            steps.pop()
        tables.append(Table("specification", index, "".join(steps), subject, tuple(facts)))
    return tables
