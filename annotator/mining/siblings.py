"""Lists whose records are each one child of a container."""

from collections.abc import Iterator, Sequence

from annotator.mining.lists import Template, spread
from annotator.mining.similarity import Comparer
from annotator.page import Node, Tree
from annotator.page.tree import HEADER_CELL, LINK, TEXT

_MOST_CORES = 12  # further shapes are left for a list to grow over
_MOST_SEEDS = 3


def sibling_lists(parts: Sequence[Node], comparer: Comparer) -> Iterator[tuple[Template, list[Node], list[Node]]]:
    """Each core of near-identical siblings: its template, its members, and the list that grows from it."""
    settings = comparer.settings
    by_tag: dict[str, list[Node]] = {}
    for part in parts:
        if part.last > part.first and part.end - part.start >= settings.min_size and part.tag != "#text":
            by_tag.setdefault(part.tag, []).append(part)
    for siblings in by_tag.values():
        if len(siblings) < 2:
            continue
        taken: set[Node] = set()
        for core in _cores(siblings, comparer)[:_MOST_SEEDS]:
            if len(core) == 1 and core[0] in taken:
                continue
            template, in_core = Template(core, comparer), set(core)
            members = [sibling for sibling in siblings if sibling in in_core or template.admits(sibling)]
            if len(members) > 1 and _is_header_row(members, comparer.tree):
                del members[0]
            if len(members) > 1 and is_tall_enough(template.model, comparer):
                taken.update(members)
                members = _lead_item(parts, members, template) + members
                yield template, core, members
                if len(core) * 4 > len(siblings) * 3:
                    break


def _lead_item(parts: Sequence[Node], members: Sequence[Node], template: Template) -> list[Node]:
    """The first result may be the same build in an element of another kind."""
    if len(members) < 3 or len(template.typical) < 8 or LINK not in template.typical:
        return []
    lead = parts[max(parts.index(members[0]) - 1, 0)]
    return [lead] if lead.tag != members[0].tag and template.resembles(lead, 0.7) else []


def _cores(siblings: Sequence[Node], comparer: Comparer) -> list[list[Node]]:
    """Groups that are at least S alike, those with the most text first."""
    shape, lengths = comparer.tree.shape, comparer.tree.lengths
    by_shape: dict[str, list[Node]] = {}
    for sibling in siblings:
        by_shape.setdefault(shape[sibling.start : sibling.end], []).append(sibling)
    least = comparer.settings.similarity
    cores: list[list[Node]] = []
    for equals in sorted(by_shape.values(), key=len, reverse=True):
        size = equals[0].end - equals[0].start
        for core in cores:
            core_size = core[0].end - core[0].start
            if (
                core_size * least <= size <= core_size / (least or 0.01)
                and comparer.similarity(core[0], equals[0], least) >= least
            ):
                core += equals
                break
        else:
            if len(cores) < _MOST_CORES:
                cores.append(equals)
    for core in cores:
        core.sort(key=lambda node: node.start)
    return sorted(cores, key=lambda core: (len(core) == 1, -sum(lengths[n.last] - lengths[n.first] for n in core)))


def is_tall_enough(node: Node, comparer: Comparer) -> bool:
    """Whether a subtree has at least H levels of tags."""
    least, tree = comparer.settings.min_height, comparer.tree
    open_ends: list[int] = []
    for index in range(node.start, node.end):
        if tree.shape[index] != TEXT:
            while open_ends and open_ends[-1] <= index:
                open_ends.pop()
            open_ends.append(tree.nodes[index].end)
            if len(open_ends) >= least:
                return True
    return False


def _is_header_row(members: Sequence[Node], tree: Tree) -> bool:
    """A first member that is built like a record, but holds only a few words where the others hold data."""
    first, others = members[0], spread(members[1:], 5)
    if first.tag == "tr" and tree.shape_of((first,)).count(HEADER_CELL) > tree.shape_of((others[0],)).count(
        HEADER_CELL
    ):
        return True
    texts = tree.texts_of((first,))
    if len(texts) < 2 or max(map(len, texts)) > 20 or any(letter.isdigit() for text in texts for letter in text):
        return False
    if first.get("class") and first.get("class") == others[0].get("class"):
        return False
    if all(any(letter.isdigit() for letter in tree.text_of((other,))) for other in others):
        return True
    return first.tag == "tr" and all(max(map(len, tree.texts_of((other,)))) > 20 for other in others)
