"""Lists of records, and the template that tells what belongs to one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from annotator.mining.similarity import Comparer
from annotator.page import Node
from annotator.page.tree import HEADER_CELL, LINK, STYLE_TAGS, TEXT

Subtrees = tuple[Node, ...]  # one record: consecutive siblings, most often just one
_LARGEST = 400  # tags of a record whose triples are worth comparing
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True, eq=False)
class RecordList:
    """Records that may be the page's results, in page order."""

    records: Sequence[Subtrees]
    kind: Literal["siblings", "stretches", "cousins", "single"]

    @property
    def key(self) -> tuple[int, int, int]:
        """Equal for lists that cut the same text into as many records."""
        return self.records[0][0].first, self.records[-1][-1].last, len(self.records)


def spread(members: Sequence[_T], count: int) -> Sequence[_T]:
    """At most `count` members, from the first to the last."""
    if len(members) <= count:
        return members
    return [members[index * (len(members) - 1) // (count - 1)] for index in range(count)]


def parts_of(container: Node) -> list[Node]:
    """An element's children as if no style tag were there, which also undoes the nesting of unclosed ones."""
    parts = []
    for child in container.children:
        if child.tag in STYLE_TAGS:
            parts += parts_of(child)
        else:
            parts.append(child)
    return parts


def container_of(node: Node) -> Node | None:
    parent = node.parent
    while parent is not None and parent.tag in STYLE_TAGS:
        parent = parent.parent
    return parent


def class_names(node: Node) -> set[str]:
    return set(node.get("class").split())


class Template:
    """What the near-identical subtrees at the core of a list have in common."""

    def __init__(self, core: Sequence[Node], comparer: Comparer) -> None:
        self._comparer = comparer
        self._shape = shape = comparer.tree.shape
        sample = spread(core, 4)
        shapes = [shape[node.start : node.end] for node in sample]
        self.typical = typical = max(shapes, key=shapes.count)
        self.model = sample[shapes.index(typical)]
        self._sample = sample
        self._classes: set[str] | None = None
        self._linked = all(LINK in each for each in shapes)
        self._essentials: list[str] | None = None
        self._verdicts: dict[tuple[str, float], bool] = {}

    @property
    def classes(self) -> set[str]:
        if self._classes is None:
            self._classes = set.intersection(*map(class_names, self._sample))
        return self._classes

    def resembles(self, node: Node, least: float) -> bool:
        """Whether a subtree is this similar to the model, or shares as many tag triples: repeats then do no harm."""
        shape = self._shape[node.start : node.end]
        if shape == self.typical:
            return True
        if (verdict := self._verdicts.get((shape, least))) is None:
            unlinked = self._linked and LINK not in shape
            headed = shape.count(HEADER_CELL) > 1 and HEADER_CELL not in self.typical
            needed, ratio = least + 0.25 * (unlinked or headed), len(shape) / len(self.typical)
            verdict = self._verdicts[shape, least] = (
                0.25 <= ratio <= 4 and self._comparer.similarity(self.model, node, needed) >= needed
            ) or (5 < len(self.typical) < _LARGEST and 0.5 < ratio < 20 and self._shares_triples(shape, needed))
        return verdict

    def _shares_triples(self, shape: str, least: float) -> bool:
        if self._essentials is None:
            self._essentials = list(map("".join, _triples(self.typical)))
        shared, count = sum(map(shape.__contains__, self._essentials)), len(self._essentials)
        return 2 * shared >= count and 2 * shared / (len(_triples(shape[:2000])) + count) >= least

    def admits(self, sibling: Node) -> bool:
        """Whether a sibling of the core is a record too: the featured one, or one with no price."""
        if not self.classes:
            opening = self.typical[: self.typical.find(LINK + TEXT) + 2]
            opens_alike = len(opening) > 3 and self._shape.startswith(opening, sibling.start)
            return self.resembles(sibling, 0.3 if opens_alike else 0.5)
        shared = len(self.classes & class_names(sibling))
        return self.resembles(sibling, 0.25 if shared == len(self.classes) else 0.5 if shared else 0.65)


def _triples(shape: str) -> set[tuple[str, str, str]]:
    return set(zip(shape, shape[1:], shape[2:], strict=False))
