"""Where a result's records and items are in the page's tree, down to the character."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.records import Item, Result

_CHILD_PATH = re.compile(r"(.+)>[^>]*:nth-child\(([1-9]\d*)\)")
_UNSEEN = {"script", "style", "template", "title"}


class Span(NamedTuple):
    start: int
    end: int
    item: Item


@dataclass(slots=True)
class Places:
    """Each is keyed by a node's `mem_id`."""

    records: dict[int, int] = field(default_factory=dict)  # top elements, and their record's number
    spans: dict[int, list[Span]] = field(default_factory=lambda: defaultdict(list))  # parts of text nodes
    elements: dict[int, list[Item]] = field(default_factory=lambda: defaultdict(list))  # items that no text shows


def find_places(result: Result, tree: LexborHTMLParser) -> Places:
    places, finder = Places(), _Finder(tree)
    for number, record in enumerate(result, 1):
        for top in filter(None, map(finder.element, record.paths)):
            places.records[top.mem_id] = number
        texts: dict[int, _Text] = {}
        # Longest first, or a bare "1" could take the first digit of "113 m²".
        for item in sorted(record.items, key=lambda item: len(item.text), reverse=True):
            if element := finder.element(item.path):
                if element.mem_id not in texts:
                    texts[element.mem_id] = _Text(element)
                if not texts[element.mem_id].claim(item, places.spans):
                    places.elements[element.mem_id].append(item)
    return places


class _Finder:
    """Follows child steps itself: a selector query for each item would read the whole page each time."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        self._children: dict[str, list[LexborNode]] = {}

    def element(self, path: str) -> LexborNode | None:
        steps = []
        while found := _CHILD_PATH.fullmatch(path):
            path = found[1]
            steps.append((path, int(found[2])))
            if path in self._children:
                break
        element = None if steps and path in self._children else self._tree.css_first(path)
        for parent, position in reversed(steps):
            if parent not in self._children:
                self._children[parent] = [each for each in element.iter() if each.is_element_node] if element else []
            element = next(iter(self._children[parent][position - 1 : position]), None)
        return element


def _visible(text: str) -> str:
    """A form that a page's text shares with its item's, which has lost invisible characters and is composed."""
    return "".join(filter(str.isprintable, unicodedata.normalize("NFD", text))).replace(" ", "")


class _Text:
    """An element's visible text, and the node and offset of each character."""

    def __init__(self, element: LexborNode) -> None:
        self._origins: list[tuple[int, int]] = []
        characters = []
        for node in element.traverse(include_text=True):
            if node.is_text_node and node.parent and node.parent.tag not in _UNSEEN:
                for offset, character in enumerate(node.text_content or ""):
                    for part in _visible(character):
                        characters.append(part)
                        self._origins.append((node.mem_id, offset))
        self._characters = "".join(characters)

    def claim(self, item: Item, spans: dict[int, list[Span]]) -> bool:
        """Add the item's spans, at the best place where its text stands and no other item does."""
        wanted = _visible(item.text)
        free = (start for start in self._starts(wanted) if not self._is_claimed(start, len(wanted), spans))
        start = min(free, key=lambda start: self._cuts_word(start) + self._cuts_word(start + len(wanted)), default=None)
        if start is None:
            return False
        for node, (first, end) in self._extents(start, len(wanted)).items():
            spans[node].append(Span(first, end, item))
        return True

    def _starts(self, wanted: str) -> Iterator[int]:
        start = self._characters.find(wanted) if wanted else -1
        while start >= 0:
            yield start
            start = self._characters.find(wanted, start + len(wanted))

    def _extents(self, start: int, length: int) -> dict[int, tuple[int, int]]:
        extents: dict[int, tuple[int, int]] = {}
        for node, offset in self._origins[start : start + length]:
            extents[node] = (extents[node][0] if node in extents else offset, offset + 1)
        return extents

    def _is_claimed(self, start: int, length: int, spans: dict[int, list[Span]]) -> bool:
        return any(
            span.start < end and first < span.end
            for node, (first, end) in self._extents(start, length).items()
            for span in spans.get(node, ())
        )

    def _cuts_word(self, edge: int) -> bool:
        if not 0 < edge < len(self._origins):
            return False
        node, offset = self._origins[edge - 1]
        return self._origins[edge] == (node, offset + 1) and self._characters[edge - 1 : edge + 1].isalnum()
