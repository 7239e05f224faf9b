"""Drop from a list what is only built like its records: a pager, a header row, a strip of advertisements."""

import re
from collections import Counter
from collections.abc import Hashable

from annotator.mining.lists import RecordList, Subtrees, parts_of, spread
from annotator.mining.reader import Statements
from annotator.mining.similarity import sequence_similarity
from annotator.page import Tree
from annotator.page.tree import IMAGE, LINK

_DIGITS = re.compile(r"\d+")
_QUERY_VALUES = re.compile(r"=[^&]*")
_SAMPLE = 6


def without_strangers(found: RecordList, tree: Tree, statements: Statements) -> RecordList:
    records = found.records
    if found.kind == "single":
        return RecordList([_after_count(records[0], statements)], "single")
    if len(records) < 4:
        return found
    sample = spread(records[len(records) // 6 + 1 : -1], _SAMPLE)
    counts = Counter([trait for record in sample for trait in _traits(record, tree)])
    usual = {trait for trait, count in counts.items() if count >= 0.8 * len(sample)}
    shapes = {tree.shape_of(record) for record in sample}
    longest = sorted(map(len, shapes))[len(shapes) // 2]
    most_images = sorted(shape.count(IMAGE) for shape in shapes)[len(shapes) // 2]

    def belongs(record: Subtrees, least: float) -> bool:
        return len(usual & _traits(record, tree)) >= least * len(usual)

    def is_plain(record: Subtrees) -> bool:
        shape = tree.shape_of(record)
        return shape in shapes or any(sequence_similarity(shape, other, 0.8) > 0.8 for other in shapes)

    def is_strip(record: Subtrees) -> bool:
        """Far larger than a record, with many pictures: it holds a list of its own."""
        shape = tree.shape_of(record)
        return len(shape) > 1.5 * longest and shape.count(IMAGE) > 2 * most_images + 1

    # The page's own lines stand at the ends, so those must have more in common with the rest.
    start, end = 0, len(records)
    while start < min(3, len(records) // 4) and not belongs(records[start], 0.55):
        start += 1
    while len(records) - end < min(3, len(records) // 4) and not belongs(records[end - 1], 0.55):
        end -= 1
    kept = [each for each in records[start:end] if is_plain(each) or (belongs(each, 0.4) and not is_strip(each))]
    return RecordList(kept, found.kind) if kept else found


def _after_count(record: Subtrees, statements: Statements) -> Subtrees:
    """A lone record with no wrapper shares its box with the line that counts the results."""
    parts = parts_of(record[0])
    for index, part in enumerate(parts[:3]):
        if part.last < record[0].last and any(part.first <= place < part.last for place in statements.places):
            return tuple(parts[index + 1 :]) if part.last - part.first < 6 else record
    return record


def _traits(record: Subtrees, tree: Tree) -> set[Hashable]:
    """How a record's texts are marked up, and where it links to."""
    first, last = record[0].first, record[-1].last
    nodes = tree.text_nodes[first:last]
    traits: set[Hashable] = set()
    for holder in {node.parent for node in (nodes if len(nodes) < 80 else nodes[:50] + nodes[-30:])}:
        if holder is not None and holder.parent is not None:
            traits.add((holder.tag, holder.parent.tag, _DIGITS.sub("", holder.get("class").partition(" ")[0])))
    texts = tree.texts[first:last]
    traits.add(("long text", max(map(len, texts), default=0) > 25))
    traits.add(("opens with a rank", bool(texts) and texts[0].strip(".:)#[] ").isdigit()))
    traits.add(("digits", any(map(str.isdigit, "".join(texts)))))
    traits.add(("class", record[0].get("class"), record[0].get("bgcolor")))
    traits.add(("cells", len(record[0].children) if record[0].tag == "tr" else 0))
    if (index := tree.shape.find(LINK, record[0].start, record[-1].end)) >= 0:
        link = tree.nodes[index]
        path, _, query = link.get("href").partition("?")
        traits.add(("link", link.get("class"), tree.shape[record[0].start : index][:12]))
        traits.add(("address", "//" in path, bool(query)))
        traits.add(("parameters", _QUERY_VALUES.sub("", query)))
        traits.add(("link text", tree.length((link,)) > 12))
    return traits
