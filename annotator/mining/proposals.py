"""Walk the tree from the top, and propose every list of like subtrees."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from annotator.mining.cousins import cousin_lists, joined_sections
from annotator.mining.lists import RecordList, Subtrees, Template, container_of, parts_of
from annotator.mining.siblings import is_tall_enough, sibling_lists
from annotator.mining.similarity import Comparer
from annotator.mining.stretches import openers_by_lead, stretches
from annotator.page import Node, Tree
from annotator.page.tree import IMAGE, INLINE_TAGS, LINK, STYLE_TAGS, TEXT

_NEVER_RESULTS = frozenset({"nav", "footer", "button", "label", "noscript"})
_OUTCLASSED = 0.025  # a container with less text than this share of a list's promise holds no rival to it
_MOST_TEXTS = 100  # of a record
_DIVIDERS = frozenset({"h2", "h3", "h4", "h5", "hr"})


def propose_lists(comparer: Comparer) -> list[RecordList]:
    """Lists of two or more records, each once."""
    tree = comparer.tree
    lengths = tree.lengths
    least_text = min(max(lengths[-1] // 200, 8), 60)
    proposals: dict[tuple[int, int, int], RecordList] = {}
    explained: set[Node] = set()  # records whose insides repeat those of another
    opened = {tree.root}  # looked into however little text they hold: a list's members may be rows or sections
    containers = [tree.root]
    while containers:
        container = containers.pop()
        if container in explained or (tree.length((container,)) < least_text and container not in opened):
            continue
        parts = parts_of(container)
        if len(parts) > 1:
            for proposal in _lists_in(parts, comparer, explained):
                is_new = proposals.setdefault(proposal.key, proposal) is proposal
                if is_new and len(proposal.records) > 5 and (bar := promise(proposal, tree) * _OUTCLASSED) > least_text:
                    least_text = int(bar)
                    opened.update(max(proposal.records, key=lambda record: record[-1].end - record[0].start))
        if container in opened:
            half = tree.length((container,)) / 2
            opened.update([part for part in parts if lengths[part.last] - lengths[part.first] > half])
        # The largest goes first, since what it holds may spare a look at the others.
        large = [
            (length, part)
            for part in parts
            if part.end - part.start > 4
            and part not in explained
            and ((length := lengths[part.last] - lengths[part.first]) >= least_text or part in opened)
        ]
        for length, part in sorted(large, key=itemgetter(0)):
            if length * 3 > lengths[-1] or not _is_menu(part, tree):
                containers.append(part)
    for joined in joined_sections([each for each in proposals.values() if each.kind == "stretches"], tree):
        proposals.setdefault(joined.key, joined)
    return list(proposals.values())


def promise(candidate: RecordList, tree: Tree) -> float:
    """A cheap guess: much text, spread evenly over records that are more than a link."""
    records = candidate.records
    lengths = sorted(tree.lengths_of(records))
    cap = min(2 * lengths[(len(lengths) - 1) // 2], 400)
    shape = tree.shape_of(records[len(records) // 2])
    richness = min(shape.count(TEXT) + (IMAGE in shape), 4) * (1.0 if LINK in shape else 0.4)
    return sum([length if length < cap else cap for length in lengths]) * richness


def _is_menu(node: Node, tree: Tree) -> bool:
    """Nothing but short links."""
    if node.tag in _NEVER_RESULTS:
        return True
    length = tree.lengths[node.last] - tree.lengths[node.first]
    return (
        tree.link_lengths[node.last] - tree.link_lengths[node.first] > 0.9 * length
        and length < 14 * tree.shape.count(LINK, node.start, node.end)
        and tree.shape.find(IMAGE, node.start, node.end) < 0
        and all(text.isascii() or len(text) < 7 for text in tree.texts[node.first : node.last])
    )


def _lists_in(parts: Sequence[Node], comparer: Comparer, explained: set[Node]) -> Iterator[RecordList]:
    tree = comparer.tree
    openers: list[Sequence[Node]] = []
    filled = len([part for part in parts if part.last > part.first])
    if filled < 2:
        return
    whole = False
    for template, core, members in sibling_lists(parts, comparer):
        yield RecordList([(member,) for member in members], "siblings")
        openers += [members, core] if 1 < len(core) < len(members) else [members]
        whole = whole or (len(members) == filled and len(core) * 3 > filled * 2 and template.typical.count(TEXT) > 2)
        widest = members
        if _is_worth_extending(members, template, tree) and members[0] not in explained:
            for widest in cousin_lists(members, template, tree):
                yield RecordList([(member,) for member in widest], "cousins")
        if len(widest) > 3:
            explained.update(_plain_members(widest, template))
    if filled > 3 and not whole:
        tried = set()
        for group in (*openers, *openers_by_lead(parts, tree)):
            if (key := (group[0], group[-1], len(group))) not in tried:
                tried.add(key)
                records = stretches(parts, group, tree)
                if records and len(records) > 1 and _is_large_enough(records[0], comparer):
                    yield RecordList(records, "stretches")


def _is_large_enough(record: Subtrees, comparer: Comparer) -> bool:
    large = record[-1].end - record[0].start >= comparer.settings.min_size
    return large and any(is_tall_enough(node, comparer) for node in record)


def _is_worth_extending(members: Sequence[Node], template: Template, tree: Tree) -> bool:
    return len(template.typical) > 3 and LINK in template.typical and tree.length(members) > 10 * len(members)


def _plain_members(members: Sequence[Node], template: Template) -> list[Node]:
    """All but the largest, and any unlike the rest: looking inside those is enough."""
    largest = max(members, key=lambda node: node.end - node.start)
    small = [member for member in members if member is not largest and not _is_section(member)]
    return [member for member in small if template.resembles(member, 0.6)]


def _is_section(member: Node) -> bool:
    """Whether it may hold records of its own, even with no wrappers."""
    if member.last - member.first >= _MOST_TEXTS:
        return True
    return len(member.children) > 5 and sum([child.tag in _DIVIDERS for child in member.children]) > 2


def propose_singles(comparer: Comparer) -> list[RecordList]:
    """Every block that could be a page's only record."""
    tree = comparer.tree
    singles: dict[tuple[int, int], RecordList] = {}
    nodes = list(reversed(tree.root.children))
    while nodes:
        node = nodes.pop()
        length = tree.length((node,))
        if length < 8 or node.tag == "#text" or _is_menu(node, tree):
            continue
        nodes += reversed(node.children)
        size = node.end - node.start
        block = node.tag == "a" or node.tag in STYLE_TAGS or node.tag not in INLINE_TAGS
        if block and length < 6000 and node.last - node.first > 1 and size >= comparer.settings.min_size:
            # Of wrappers around the same text the innermost is kept, unless that loses the picture.
            outer = singles.get((node.first, node.last))
            keeps_image = outer is None or tree.shape_of(outer.records[0]).count(IMAGE) == tree.shape_of((node,)).count(
                IMAGE
            )
            if keeps_image and is_tall_enough(node, comparer) and (outer is None or not _is_item(outer.records[0][0])):
                singles[node.first, node.last] = RecordList([(node,)], "single")
    return list(singles.values())


def with_twins(single: RecordList) -> RecordList | None:
    """A block with the few siblings that are named as it is. So short a list has no core to grow from."""
    node = single.records[0][0]
    name = node.get("class").split()[:1]
    if (container := container_of(node)) is None or not (name or _is_item(node)):
        return None
    parts = [part for part in parts_of(container) if part.tag == node.tag and part.last > part.first]
    twins = [(part,) for part in parts if part.get("class").split()[:1] == name]
    return RecordList(twins, "siblings") if 1 < len(twins) < 4 else None


def _is_item(node: Node) -> bool:
    return node.tag in ("li", "tr", "article", "a")
