"""Neighbouring pairs that are set alike, as blocks with section headings."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from annotator.tables import block_words as words
from annotator.tables.boxes import Box, shared_steps
from annotator.tables.pairs import COLONS, Pair, Zone, is_label

_WIDEST_GAP = 250  # characters of other text inside a block
_MOST_STRANGERS = 2  # pairs of another kind inside a block


class Block(Struct):
    pairs: list[Pair]
    sections: list[Box | None]  # each pair's heading
    end: int = 0  # how much text the page has before its end
    count: int = 0  # and how many pairs
    depth: int | None = None  # of the element that holds its first two pairs
    titled_columns: bool = False  # as in a data table: "Country", "Capital"


def blocks_of(found: Sequence[Pair | Box]) -> list[Block]:
    blocks: list[Block] = []
    latest: dict[object, Block] = {}
    offset, count, ragged = 0, 0, _ragged_tables(found)
    for at, each in enumerate(found):
        if isinstance(each, Box):
            offset += len(each.text)
            continue
        count += 1
        if not _may_specify(each) or each.label_box.table in ragged or _titles_columns(found, at):
            continue
        before, block = found[at - 1] if at else None, latest.get(each.setting)
        if isinstance(before, Pair) and blocks and blocks[-1].pairs[-1] is before and _continues(before, each):
            block = blocks[-1]
        title = _column_title(found, at)
        heading = before if isinstance(before, Box) and not title and _is_heading(before, each) else None
        near = block and offset - block.end <= _WIDEST_GAP and count - block.count - 1 <= _MOST_STRANGERS
        if block is None or title or not near or not _joins(block, each, heading):
            blocks.append(block := Block([], [], titled_columns=bool(title and not words.COLUMN_TITLE.search(title))))
        elif block.depth is None:
            block.depth = _shared_depth(block.pairs[-1], each)
        block.sections.append(heading or (block.sections[-1] if block.sections else None))
        block.pairs.append(each)
        block.end = offset = offset + len(each.label) + len(each.value)
        block.count, latest[each.setting] = count, block
    return _without_records([kept for block in blocks if (kept := _without_repeats(block)).pairs], found)


def _without_records(blocks: list[Block], found: Sequence[Pair | Box]) -> list[Block]:
    """Records, such as results and reviews, give many values to the same labels in the same setting."""
    values: dict[tuple[str, int, str], set[str]] = {}
    for each in found:
        if isinstance(each, Pair):
            values.setdefault((each.label, each.depth, each.label_box.tag), set()).add(each.value)

    def recurs(pair: Pair) -> bool:
        return len(values[pair.label, pair.depth, pair.label_box.tag]) > 2

    return [block for block in blocks if 2 * sum(map(recurs, block.pairs)) < len(block.pairs)]


def _may_specify(pair: Pair) -> bool:
    answers_a_question = pair.label.endswith(("?", "？")) and len(pair.value) > 20
    in_form = pair.value_box.controls or pair.label_box.controls
    return bool(pair.value) and pair.zone is not Zone.ASIDE and not in_form and not answers_a_question


def _without_repeats(block: Block) -> Block:
    """Sections that all have the same labels are records, and a pair stated again is a copy for another screen."""
    rows = list(zip(block.sections, block.pairs, strict=True))
    labels: dict[Box | None, set[str]] = {}
    for section, pair in rows:
        labels.setdefault(section, set()).add(pair.label)
    alike = Counter(map(frozenset, labels.values()))
    records = {section for section, each in labels.items() if alike[frozenset(each)] > 2}
    once: dict[tuple[str, str, str], tuple[Box | None, Pair]] = {}
    for section, pair in rows:
        if section not in records:
            once.setdefault((section.text if section else "", pair.label, pair.value), (section, pair))
    block.sections, block.pairs = [row[0] for row in once.values()], [row[1] for row in once.values()]
    return block


def _ragged_tables(found: Sequence[Pair | Box]) -> set[int]:
    """Those in which only the odd row has two cells, or headings stand side by side: their grid tells more."""
    balance: Counter[int] = Counter()
    tiered: set[int] = set()
    for each in found:
        box = each.label_box if isinstance(each, Pair) else each
        if box.table is not None:
            balance[box.table] += 2 if isinstance(each, Pair) else 0 if box.span else -1
            if box is each and box.span == "columns" and box.tag in ("td", "th"):  # alone, it would be its row
                tiered.add(box.table)
    return tiered | {table for table, each in balance.items() if each < 0}


def _titles_columns(found: Sequence[Pair | Box], at: int) -> bool:
    """Whether a pair is a table's first row, and bold where the next is not."""
    before, row, after = found[at - 1] if at else None, found[at], found[min(at + 1, len(found) - 1)]
    if not (isinstance(row, Pair) and isinstance(after, Pair)) or (table := row.label_box.table) is None:
        return False
    first = not isinstance(before, Pair) or before.label_box.table != table
    return first and row.label_box.bold and row.value_box.bold and not after.value_box.bold


def _column_title(found: Sequence[Pair | Box], at: int) -> str:
    """What stands over the values' column, if this pair is the first under it."""
    if at and isinstance(before := found[at - 1], Pair):
        return before.value.lower() if _titles_columns(found, at - 1) else ""
    cells = [each for each in found[max(at - 2, 0) : at] if isinstance(each, Box) and each.table is not None]
    titled = len(cells) == 2 and cells[0].table == cells[1].table and all(c.bold and not c.span for c in cells)
    return cells[1].text.lower() if titled else ""


def _continues(before: Pair, pair: Pair) -> bool:
    return before.depth == pair.depth and before.marked and pair.marked


def _joins(block: Block, pair: Pair, heading: Box | None) -> bool:
    last = block.pairs[-1]
    in_tables = last.label_box.table is not None and pair.label_box.table is not None
    if pair.zone is not last.zone or abs(last.depth - pair.depth) > 1 + in_tables:
        return False
    if block.titled_columns:
        return last.label_box.table == pair.label_box.table
    if heading or block.depth is None or pair.zone is Zone.SPECIFICATIONS:
        return True
    # With nothing to announce it, a pair must stand in the same list, or if marked in the next column.
    return block.depth - _shared_depth(last, pair) <= 2 * pair.marked


def _shared_depth(*pairs: Pair) -> int:
    return len(shared_steps(pair.label_box.trail for pair in pairs))


def _is_heading(box: Box, pair: Pair) -> bool:
    if box.rank == 1 or not is_label(text := box.text):
        return False
    if box.rank or (box.span and box.bold):
        return True
    # A label whose value is missing also stands alone.
    label = pair.label_box
    same_classes = _classes(box) >= _classes(label) > set() or _classes(box) == _classes(label)
    if box.span:
        return not same_classes
    alike = box.bold == label.bold and (box.table is not None or box.tag == "dt" or (same_classes and _classes(box)))
    return not (box.children or box.linked or alike or text[-1] in COLONS or text[0].isdigit())


def _classes(box: Box) -> set[str]:
    return set(box.names.split())


def is_title(heading: Box) -> bool:
    """Whether a heading only says that specifications follow."""
    return bool(words.SPECIFICATION_HEADING.search(heading.text.lower()))
