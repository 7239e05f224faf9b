"""How alike two subtrees are."""

from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from annotator.page import Node, Tree
from annotator.settings import Settings

_BORDERLINE = 0.03  # this close to S, the exact distance may change the verdict
_SMALL = 16  # nodes; the exact distance grows with the cube of this
_LONGEST = 600  # letters of a shape that are compared

# A letter and its children: the subtree that a shape lists in preorder.
Outline = tuple[str, tuple["Outline", ...]]


def sequence_similarity(one: str, other: str, least: float = 0.0) -> float:
    """One less the edit distance between two tag sequences, as a share of the longer. Well below `least`, it is 0."""
    if one == other:
        return 1.0
    return Levenshtein.normalized_similarity(one[:_LONGEST], other[:_LONGEST], score_cutoff=max(least - 0.001, 0))


@dataclass(slots=True)
class Comparer:
    """Compares the subtrees of one page. Equal shapes need no distance, and no pair is measured exactly twice."""

    tree: Tree
    settings: Settings
    _distances: dict[tuple[Outline, Outline], int] = field(default_factory=dict)

    def similarity(self, one: Node, other: Node, least: float = 0.0) -> float:
        shape = self.tree.shape
        size = max(one.end - one.start, other.end - other.start)
        if self.settings.distance == "tree":
            return 1 - self._tree_distance(one, other) / size
        estimate = sequence_similarity(shape[one.start : one.end], shape[other.start : other.end], least)
        # The sequence distance is a lower bound of the tree distance, so only a narrow "yes" can be wrong.
        if size <= _SMALL and 0 <= estimate - self.settings.similarity < _BORDERLINE and estimate < 1:
            return 1 - self._tree_distance(one, other) / size
        return estimate

    def _tree_distance(self, one: Node, other: Node) -> int:
        pair = self._outline(one), self._outline(other)
        if pair[0] == pair[1]:
            return 0
        if pair not in self._distances:
            self._distances[pair] = tree_distance(*pair)
        return self._distances[pair]

    def _outline(self, node: Node) -> Outline:
        children, index = [], node.start + 1
        while index < node.end:
            child = self.tree.nodes[index]
            children.append(self._outline(child))
            index = child.end
        return self.tree.shape[node.start], tuple(children)


def tree_distance(one: Outline, other: Outline) -> int:
    """The least number of nodes to insert, delete or rename."""
    from apted import APTED
    from apted.helpers import Tree as AptedTree

    def convert(outline: Outline) -> object:
        return AptedTree(outline[0], *map(convert, outline[1]))

    return int(APTED(convert(one), convert(other)).compute_edit_distance())
