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
        self._likeness: dict[str, float] = {typical: 1.0}

    @property
    def classes(self) -> set[str]:
        if self._classes is None:
            self._classes = set.intersection(*map(class_names, self._sample))
        return self._classes

    def likeness(self, node: Node) -> float:
        """Similarity to the model, or, if higher, the share of its tag triples: repeats then do no harm."""
        shape = self._shape[node.start : node.end]
        if (known := self._likeness.get(shape)) is None:
            ratio = len(shape) / len(self.typical)
            known = self._comparer.similarity(self.model, node) if 0.25 <= ratio <= 4 else 0.0
            if known < 0.75 and 5 < len(self.typical) < _LARGEST and 0.5 < ratio < 20:
                known = max(known, self._shared_triples(shape))
            if (self._linked and LINK not in shape) or (
                shape.count(HEADER_CELL) > 1 and HEADER_CELL not in self.typical
            ):
                known -= 0.25
            self._likeness[shape] = known
        return known

    def _shared_triples(self, shape: str) -> float:
        if self._essentials is None:
            self._essentials = list({self.typical[index : index + 3] for index in range(len(self.typical) - 2)})
        shared = sum(map(shape.__contains__, self._essentials))
        if shared < len(self._essentials) / 2:
            return 0.0
        own = len({shape[index : index + 3] for index in range(min(len(shape), 2000) - 2)})
        return 2 * shared / (own + len(self._essentials))

    def admits(self, sibling: Node) -> bool:
        """Whether a sibling of the core is a record too: the featured one, or one with no price."""
        likeness = self.likeness(sibling)
        if likeness >= 0.8 or likeness < 0.25:
            return likeness >= 0.8
        if not self.classes:
            opening = self.typical[: self.typical.find(LINK + TEXT) + 2]
            return likeness >= (0.3 if len(opening) > 3 and self._shape.startswith(opening, sibling.start) else 0.5)
        shared = len(self.classes & class_names(sibling))
        return likeness >= (0.25 if shared == len(self.classes) else 0.5 if shared else 0.65)
