"""Lists that are split over several containers: the rows of a grid, or the sections of a page."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, partial

from annotator.mining.lists import RecordList, Template, class_names, container_of
from annotator.page import Node, Tree
from annotator.page.visibility import is_hidden

_HIGHEST = 8  # levels up to the ancestor that cousins share


def cousin_lists(members: Sequence[Node], template: Template, tree: Tree) -> Iterator[list[Node]]:
    """The list with its nearest cousins, and then with all of them."""
    ancestors: list[Node] = []
    ancestor = container_of(members[0])
    while ancestor is not None and len(ancestors) <= _HIGHEST:
        ancestors.append(ancestor)
        ancestor = container_of(ancestor)
    found = _cousins(members, template, ancestors, tree)
    levels = sorted({level for level, _ in found})
    for reach in dict.fromkeys(levels[:2] + levels[-1:]):
        near = [cousin for level, cousin in found if level <= reach]
        yield sorted([*members, *near], key=lambda node: node.start)


def joined_sections(lists: Sequence[RecordList], tree: Tree) -> Iterator[RecordList]:
    """Lists of records with no wrapper, joined where they open alike in like containers."""
    groups: dict[str, list[RecordList]] = {}
    for each in sorted(lists, key=lambda each: each.key[0]):
        group = groups.setdefault(tree.shape_of(each.records[0])[:4], [])
        last, first = group[-1].records[-1] if group else None, each.records[0]
        if last is None or (last[-1].last <= first[0].first and _same_path(last[0], first[0])):
            group.append(each)
    for group in groups.values():
        if len(group) > 1:
            yield RecordList([record for each in group for record in each.records], "stretches")


def _cousins(members: Sequence[Node], template: Template, ancestors: list[Node], tree: Tree) -> list[tuple[int, Node]]:
    """Subtrees like the template in a like place, each with the level of the ancestor that it shares."""
    model, shape, nodes = template.model, tree.shape, tree.nodes
    size = len(template.typical)
    opening = template.typical[: 2 if size < 12 else 3]
    known, found, starts = set(members), [], [member.start for member in members]
    model_is_aside = cache(partial(_is_set_aside, model))
    index, end = ancestors[-1].start, ancestors[-1].end
    while (index := shape.find(opening, index, end)) >= 0:
        node = nodes[index]
        index += 1
        if node in known:
            index = node.end
            continue
        if not size * 0.4 <= node.end - node.start <= size * 2.5 or node.last == node.first:
            continue
        before = bisect_left(starts, node.end) - 1
        if before >= 0 and members[before].end > node.start:
            continue  # it holds a member, or lies within one
        same_class = bool(template.classes) and template.classes <= class_names(node)
        indented = ancestors[0].start <= node.start < ancestors[0].end and container_of(node) is not ancestors[0]
        if not same_class and not ((indented or _same_path(node, model)) and _same_classes(node, model, template)):
            continue
        if template.resembles(node, 0.5 if same_class else 0.65):
            level = next(level for level, each in enumerate(ancestors) if each.start <= node.start < each.end)
            if _is_set_aside(node, ancestors[level]) == model_is_aside(ancestors[level]):
                found.append((level, node))
            index = node.end
    return found


def _is_set_aside(node: Node, shared: Node) -> bool:
    """Whether a subtree is in a hidden box or an aside, below the ancestor that it shares with another."""
    box = node.parent
    while box is not None and box is not shared:
        if box.tag == "aside" or is_hidden(box):
            return True
        box = box.parent
    return False


def _same_path(one: Node | None, other: Node | None) -> bool:
    for _ in range(_HIGHEST + 2):
        if one is other:
            return True
        if one is None or other is None or one.tag != other.tag:
            return False
        one, other = container_of(one), container_of(other)
    return False


def _same_classes(node: Node, model: Node, template: Template) -> bool:
    names = class_names(node)
    return bool(names & template.classes) if template.classes else bool(names) == bool(class_names(model))
