"""A page's records as flat texts, read in one walk of lexbor's tree."""

from collections.abc import Sequence
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.page.facts import top_elements
from annotator.page.tree import selector_step, tag_kind
from annotator.wrappers.model import Records

Cell = tuple[int, int, int, str, LexborNode]  # its record, its slice of the texts, its path and its element
_OPENER = "annotator-record"  # an attribute that stands for "&"
_KINDS: dict[str | None, tuple[bool, bool, bool]] = {}


def find_records(document: LexborHTMLParser, records: Records, within: str | None = None) -> list[list[LexborNode]]:
    """Each record's top nodes."""
    openers = {node.mem_id: node for node in document.css(records.css)}
    unwanted = {node.mem_id for node in document.css(records.leave_out)} if records.leave_out else set()
    if within is not None:
        unwanted |= openers.keys() - {
            node.mem_id for node in (n for top in top_elements(document, within) for n in top.css("*"))
        }
    found = []
    openers = {key: node for key, node in openers.items() if key not in unwanted}
    for opener in openers.values():
        tops, left, node = [opener], records.siblings - 1, opener.next
        if records.text_before and (before := opener.prev) is not None and before.is_text_node:
            tops.insert(0, before)
        while records.siblings > 1 and node is not None and node.mem_id not in openers:
            if node.is_element_node and (left := left - 1) < 0:
                break
            tops.append(node)
            node = node.next
        if records.text_before and node is not None and node.mem_id in openers and tops[-1].is_text_node:
            tops.pop()
        found.append(tops)
    return found


class Sheet:
    """The texts of the records, and the slice of them that each element holds."""

    def __init__(self, records: Sequence[Sequence[LexborNode]]) -> None:
        self.texts: list[str] = []  # each with a space in front, if one parts it from the last
        self.holders: list[str] = []  # the path of each text's element
        self.breaks: set[int] = set()  # the texts that start a line
        self.cells: dict[int, Cell] = {}
        self.records: list[Cell] = []
        self.paths: list[tuple[str, ...]] = []
        self._selected: dict[str, Sequence[Cell]] = {"": self.records}
        self._places: dict[int, tuple[str, dict[int, int]]] = {}
        for tops in records:
            opener = next(top for top in tops if top.is_element_node)
            if opener.mem_id not in self.cells:  # a match inside a record is a part of it
                opener.attrs[_OPENER] = ""
                self._read(tops, opener)

    def _place(self, parent: LexborNode) -> tuple[str, dict[int, int]]:
        """An element's path, and the position of each of its children."""
        unplaced, node = [], parent
        while node.mem_id not in self._places:
            unplaced.append(node)
            if node.tag == "body" or node.parent is None:
                break
            node = node.parent
        above = self._places.get(node.mem_id)
        for node in reversed(unplaced):
            path = above[0] + selector_step(node.tag or "", above[1].get(node.mem_id, 1)) if above else "body"
            children = [child.mem_id for child in node.iter() if child.is_element_node]
            above = self._places[node.mem_id] = path, {key: position for position, key in enumerate(children, 1)}
        return self._places[parent.mem_id]

    def _read(self, tops: Sequence[LexborNode], opener: LexborNode) -> None:
        """This loop visits every node of a record, so it is kept flat."""
        texts, holders, cells, add_break = self.texts, self.holders, self.cells, self.breaks.add
        path, positions = self._place(opener.parent or opener)
        record, position = len(self.records), positions.get(opener.mem_id, 1) - 1
        start = count = len(texts)
        spaced, later, paths = True, iter(tops), []
        stack: list[tuple[LexborNode, LexborNode | None, str, int, int, bool]] = []
        following = next(later, None)
        while True:
            while (node := following) is not None:
                following = node.next if stack else next(later, None)
                tag = node.tag
                if tag == "-text":
                    raw = node.text_content
                    if not raw or raw.isspace():
                        spaced = True
                        continue
                    text = " ".join(raw.split())
                    texts.append(" " + text if spaced or raw[0] != text[0] else text)
                    holders.append(path)
                    spaced = raw[-1] != text[-1]
                    count += 1
                    continue
                unseen, block, opaque = _KINDS.get(tag) or _kind_of(tag)
                if unseen:
                    position += tag != "-comment"
                    continue
                position += 1
                own_path = path + selector_step(tag, position)
                if not stack:
                    paths.append(own_path)
                if block:
                    spaced = True
                    add_break(count)
                if opaque or (child := node.first_child) is None:
                    cells[node.mem_id] = record, count, count, own_path, node
                else:
                    stack.append((node, following, path, position, count, block))
                    following, path, position = child, own_path, 0
            if not stack:
                break
            own_path = path
            parent, following, path, position, first, block = stack.pop()
            cells[parent.mem_id] = record, first, count, own_path, parent
            if block:
                spaced = True
                add_break(count)
        self.records.append((record, start, count, paths[0] if len(tops) == 1 and paths else path, opener))
        self.paths.append(tuple(paths))

    def select(self, css: str) -> Sequence[Cell]:
        """The matches in all the records, from one search of the element that holds them all."""
        if css not in self._selected:
            found = self._scope.css(css.replace("&", f"[{_OPENER}]")) if self.records else []
            self._selected[css] = [cell for node in found if (cell := self.cells.get(node.mem_id))]
        return self._selected[css]

    @cached_property
    def _scope(self) -> LexborNode:
        (*_, first), (*_, last) = self.records[0], self.records[-1]
        around_last = set()
        while (parent := last.parent) is not None:
            around_last.add((last := parent).mem_id)
        while (parent := first.parent) is not None and (first := parent).mem_id not in around_last:
            pass
        return first

    def text(self, first: int, last: int) -> str:
        return "".join(self.texts[first:last]).lstrip()

    def units(self, first: int, last: int, unit: str) -> list[tuple[int, int]]:
        """The slices of a stretch of texts, taken whole, by line or one by one."""
        if unit == "whole" or last - first < 2:
            return [(first, last)] if last > first else []
        breaks = self.breaks
        starts = [index for index in range(first + 1, last) if unit == "text" or index in breaks]
        return list(zip([first, *starts], [*starts, last], strict=True))


def _kind_of(tag: str | None) -> tuple[bool, bool, bool]:
    _, letter, block, opaque = tag_kind(tag or "")
    kind = letter is None, block and bool(letter), opaque
    if len(_KINDS) < 1000:  # pages can make up tags without end
        _KINDS[tag] = kind
    return kind
