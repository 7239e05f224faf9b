"""The tag tree, laid out so that a subtree's shape and text are slices of the page's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from selectolax.lexbor import LexborNode

# They only style text, so they are no part of a shape.
STYLE_TAGS = frozenset(
    "abbr acronym b bdi bdo big blink del em font i ins mark nobr s small strike strong sub sup tt u wbr".split()
)
INLINE_TAGS = STYLE_TAGS | frozenset("#text a cite code data img label meta link picture q span svg time var".split())
_UNSEEN_TAGS = frozenset("script style template title noframes noembed source track col colgroup -comment".split())
_OPAQUE_TAGS = frozenset("br img input svg select textarea iframe video audio canvas datalist map".split())
MAX_DEPTH = 200  # deeper elements become siblings, much as in a browser

# A shape is a subtree's tags in preorder, one letter each.
TEXT, LINK, IMAGE, HEADING, INPUT, HEADER_CELL = "TaIHiE"
_LETTERS = {"a": LINK, "img": IMAGE, "input": INPUT, "th": HEADER_CELL} | {f"h{n}": HEADING for n in range(1, 7)}
_LETTERS |= zip(
    """article aside blockquote br button center cite dd div dl dt figcaption figure footer form header hr label li
    link meta nav noscript ol p picture pre section select span svg table tbody td thead time tr ul""".split(),
    "bcdefghjklmnopqrstuvwxyzABCDFGJKLMNOPQ",
    strict=True,
)
SELECT, RULE = _LETTERS["select"], _LETTERS["hr"]


_Kind = tuple[str, str | None, bool, bool]


@lru_cache(maxsize=256)
def tag_kind(tag: str) -> _Kind:
    """A tag, its letter ("" for a style, None if it is never seen), whether it is a block, and whether it is opaque."""
    letter = None if tag in _UNSEEN_TAGS else "" if tag in STYLE_TAGS else _LETTERS.get(tag, "?")
    return tag, letter, tag not in INLINE_TAGS, tag in _OPAQUE_TAGS


class Node:
    """An element, or a text (whose tag is "#text")."""

    __slots__ = (
        "_attributes", "_selector", "children", "end", "first", "gapped", "last", "parent", "position", "source",
        "spaced", "start", "tag",
    )  # fmt: skip

    tag: str
    source: LexborNode
    parent: "Node | None"
    children: Sequence["Node"]
    position: int  # among its parent's elements, from 1
    spaced: bool  # for a text: whether white space or a block's edge comes before it
    gapped: bool  # for a text: whether it holds spaces that do not collapse
    start: int  # its slice of Tree.shape
    end: int
    first: int  # its slice of Tree.texts
    last: int
    _attributes: dict[str, str | None] | None
    _selector: str | None

    @property
    def attributes(self) -> dict[str, str | None]:
        if self._attributes is None:
            self._attributes = self.source.attributes
        return self._attributes

    def get(self, name: str) -> str:
        attributes = self._attributes
        if attributes is None:
            attributes = self._attributes = self.source.attributes
        return attributes.get(name) or ""

    @property
    def selector(self) -> str:
        """A CSS selector for just this element."""
        if self._selector is None:
            assert self.parent is not None  # the root's is set
            self._selector = (self.parent._selector or self.parent.selector) + selector_step(self.tag, self.position)
        return self._selector

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def __repr__(self) -> str:
        return f"<{self.tag} at {self.start}>"


@dataclass(frozen=True, slots=True, eq=False)
class Tree:
    """A page's nodes, with running totals that make any subtree's measures a subtraction."""

    root: Node
    shape: str
    nodes: list[Node]  # the node of each letter of the shape
    texts: list[str]  # white space collapsed
    text_nodes: list[Node]
    lengths: list[int]  # characters before each text
    link_lengths: list[int]  # characters inside links before each text
    branches: list[list[Node]]  # every list of children

    def release(self) -> None:
        """Undo the cycles between parents and children: counting references frees a page far sooner than collecting."""
        for children in self.branches:
            children.clear()

    def shape_of(self, nodes: Sequence[Node]) -> str:
        return self.shape[nodes[0].start : nodes[-1].end]

    def length(self, nodes: Sequence[Node]) -> int:
        return self.lengths[nodes[-1].last] - self.lengths[nodes[0].first]

    def lengths_of(self, groups: Sequence[Sequence[Node]]) -> list[int]:
        lengths = self.lengths
        return [lengths[nodes[-1].last] - lengths[nodes[0].first] for nodes in groups]

    def link_length(self, nodes: Sequence[Node]) -> int:
        return self.link_lengths[nodes[-1].last] - self.link_lengths[nodes[0].first]

    def find(self, letter: str, nodes: Sequence[Node]) -> Iterator[Node]:
        """The nodes with one letter of the shape, such as the links, within consecutive nodes."""
        index, end = nodes[0].start, nodes[-1].end
        while (index := self.shape.find(letter, index, end)) >= 0:
            yield self.nodes[index]
            index += 1

    def texts_of(self, nodes: Sequence[Node]) -> list[str]:
        return self.texts[nodes[0].first : nodes[-1].last]

    def text_of(self, nodes: Sequence[Node]) -> str:
        """The text of consecutive nodes, with no space where only a style tag parts a word."""
        first, last = nodes[0].first, nodes[-1].last
        if last - first == 1:
            return self.texts[first]
        pairs = zip(self.text_nodes[first:last], self.texts[first:last], strict=True)
        return "".join([f" {text}" if node.spaced else text for node, text in pairs]).lstrip()


@lru_cache(maxsize=2048)
def selector_step(tag: str, position: int) -> str:
    return f">{tag if tag.isalnum() and tag.isascii() else '*'}:nth-child({position})"


def _selector_of(source: LexborNode) -> str:
    steps = []
    while source.tag != "body" and (parent := source.parent) is not None:
        siblings = [sibling.mem_id for sibling in parent.iter() if sibling.is_element_node]
        steps.append(selector_step(source.tag or "", siblings.index(source.mem_id) + 1))
        source = parent
    return "".join(["body", *reversed(steps)])


def build_tree(tops: Sequence[LexborNode]) -> Tree:
    """The tree of the given elements, under a root of its own. This loop visits every node, so it is kept flat."""
    letters: list[str] = []
    nodes: list[Node] = []
    texts: list[str] = []
    text_nodes: list[Node] = []
    link_lengths = [0]
    link_length = open_links = size = count = position = 0
    spaced, in_text = True, False
    no_attributes: dict[str, str | None] = {}

    parent = root = Node()
    siblings: list[Node] = []
    root.tag, root.parent, root.children, root.start, root.first = "#root", None, siblings, 0, 0
    root._attributes, root._selector = no_attributes, "body"
    stack: list[tuple[Node, list[Node], LexborNode | None, int]] = []
    kinds: dict[int, _Kind] = {}
    branches, later_tops = [siblings], iter(tops)
    following = next(later_tops, None)
    while True:
        while (source := following) is not None:
            following = source.next if stack else next(later_tops, None)
            if source.is_text_node:
                raw = source.text_content
                if not raw or raw.isspace():
                    spaced = True
                    continue
                text = " ".join(raw.split())
                node = Node()
                node.tag = "#text"
                node.parent = parent
                node.children = ()
                node._attributes = no_attributes
                node.source = source
                node.start = size
                node.first = count
                if text == raw:
                    node.spaced = spaced
                    node.gapped = spaced = False
                else:
                    node.spaced = spaced or raw[0] != text[0]
                    node.gapped = "\xa0" in raw or "\u3000" in raw
                    spaced = raw[-1] != text[-1]
                if not in_text:
                    letters.append(TEXT)
                    nodes.append(node)
                    size += 1
                    in_text = True
                node.end = size
                node.last = count = count + 1
                siblings.append(node)
                texts.append(text)
                text_nodes.append(node)
                if open_links:
                    link_length += len(text)
                link_lengths.append(link_length)
                continue
            tag_id = source.tag_id  # quicker to ask for than the tag
            tag, letter, block, opaque = kinds.get(tag_id) or kinds.setdefault(tag_id, tag_kind(source.tag or ""))
            if letter is None:
                position += tag != "-comment"
                continue
            node = Node()
            node.tag = tag
            node.source = source
            node.parent = parent
            node.position = position = position + 1
            node.start = size
            node.first = count
            node._attributes = node._selector = None
            siblings.append(node)
            if letter:
                letters.append(letter)
                nodes.append(node)
                size += 1
                in_text = False
                if block:
                    spaced = True
            if opaque or (child := source.first_child) is None:
                node.children = ()
                node.end = size
                node.last = count
                continue
            if letter == LINK:
                open_links += 1
            stack.append((parent, siblings, following, position))
            if len(stack) > MAX_DEPTH:
                node.children, node.end, node.last = (), size, count
            else:
                siblings = node.children = []
                branches.append(siblings)
            parent, following, position = node, child, 0
        if len(stack) <= MAX_DEPTH:
            parent.end = size
            parent.last = count
        if not stack:
            break
        tag = parent.tag
        if tag not in STYLE_TAGS:
            in_text = False
            if tag == "a":
                open_links -= 1
            elif tag not in INLINE_TAGS:
                spaced = True
        parent, siblings, following, position = stack.pop()
    for top in root.children:
        top._selector = _selector_of(top.source)
    lengths = list(accumulate(map(len, texts), initial=0))
    return Tree(root, "".join(letters), nodes, texts, text_nodes, lengths, link_lengths, branches)
