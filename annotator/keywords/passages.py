"""A page's text nodes, less its navigation, and which of them are its main text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from annotator.page import Node, Tree
from annotator.page.tree import INLINE_TAGS
from annotator.page.visibility import is_hidden

SHORT = 6  # tokens
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han
_TOKEN = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W\d_]\S*?(?=[\s{UNSPACED}]|$)")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_FURNITURE_TAGS = frozenset("nav aside footer button noscript dialog rt rp".split())
_FURNITURE_NAMES = re.compile(
    r"comment|cookie|consent|footer|sidebar|related|newsletter|navigation|credit|byline", re.I
)
_COPYRIGHT = re.compile(r"©|[Rr]ights [Rr]eserved|Copyright \d|版[权權]所有")
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
_STRESS = frozenset("b strong em i cite dfn mark".split())


@dataclass(frozen=True, slots=True)
class Passage:
    """A block's text. Links and styles inside a sentence do not part it."""

    text: str
    tokens: int
    heading: str = ""  # its tag
    links: tuple[str, ...] = ()
    stressed: tuple[str, ...] = ()
    main: bool = False


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", " ".join(text.split())))


def passage_of(text: str, heading: str = "", links: Sequence[str] = (), stressed: Sequence[str] = ()) -> Passage:
    text = clean(text)
    return Passage(text, len(_TOKEN.findall(text)), heading, tuple(links), tuple(stressed))


def read_passages(tree: Tree) -> list[Passage]:
    passages = [passage for passage in _Walk(tree).passages() if passage.tokens and not _is_notice(passage)]
    return _with_main_marked(without_short_nodes(passages))


def _is_notice(passage: Passage) -> bool:
    return passage.tokens < 50 and bool(_COPYRIGHT.search(passage.text))


def without_short_nodes(passages: Sequence[Passage]) -> list[Passage]:
    """A short node goes when the next is short too: a menu's entries go, and a heading over its paragraph stays."""
    return [
        passage
        for passage, following in pairwise([*passages, Passage("", 0)])
        if max(passage.tokens, following.tokens) >= SHORT or passage.heading == "h1"
    ]


def _with_main_marked(passages: list[Passage]) -> list[Passage]:
    """The main text is the stretch in which prose most outweighs links and scraps."""
    best, start, gain = (0.0, 0, len(passages)), 0, 0.0
    for index, passage in enumerate(passages):
        if gain <= 0:
            start, gain = index, 0.0
        linked = sum(map(len, passage.links)) / len(passage.text)
        gain += passage.tokens * (1 - 2 * linked) - (2 if passage.heading else 8)
        if gain > best[0]:
            best = gain, start, index + 1
    _, start, end = best
    if sum(each.tokens for each in passages[start:end]) < sum(each.tokens for each in passages) / 3:
        start, end = 0, len(passages)  # a list, with no article in it
    return [replace(passage, main=True) if start <= index < end else passage for index, passage in enumerate(passages)]


class _Walk:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._prose = self._unlinked(tree.root)
        self._blocks: list[tuple[str, list[Node]]] = [("", [])]

    def passages(self) -> Iterator[Passage]:
        self._visit(self._tree.root, "")
        for heading, nodes in self._blocks:
            if nodes:
                yield from self._passages_of(heading, nodes)

    def _visit(self, parent: Node, heading: str) -> None:
        for node in parent.children:
            if node.tag == "#text":
                self._blocks[-1][1].append(node)
                continue
            inner = node.tag if node.tag in _HEADINGS else heading
            if node.tag not in INLINE_TAGS:
                self._blocks.append((inner, []))
            if node.last > node.first and not self._is_furniture(node):
                self._visit(node, inner)
            if node.tag not in INLINE_TAGS:
                self._blocks.append((heading, []))

    def _is_furniture(self, node: Node) -> bool:
        named = node.attributes and _FURNITURE_NAMES.search(f"{node.get('class')} {node.get('id')} {node.get('role')}")
        if not (named or node.tag in _FURNITURE_TAGS or is_hidden(node)):
            return False
        # Wrappers of the whole article are called "has-sidebar" too, or stay hidden until a script has run.
        return self._unlinked(node) <= self._prose / 2

    def _unlinked(self, node: Node) -> int:
        return self._tree.length([node]) - self._tree.link_length([node])

    def _passages_of(self, heading: str, nodes: list[Node]) -> Iterator[Passage]:
        pieces: list[str] = []
        links, stressed, plain = [], [], False
        for node in nodes:
            text = self._tree.texts[node.first]
            # Style sheets part many a pair of elements that the markup glues together.
            glued = text[0].isupper() and pieces and pieces[-1][-2:].isalpha() and len(pieces[-1].strip()) > 2
            pieces.append(f" {text}" if node.spaced or glued else text)
            if not self._unlinked(node):
                links.append(text)
                continue
            plain = plain or any(map(str.isalpha, text))
            if node.parent and node.parent.tag in _STRESS:
                stressed.append(text)
        if plain or heading:
            yield passage_of("".join(pieces), heading, links, stressed)
        else:  # a row of links is no sentence
            yield from (passage_of(link, links=[link]) for link in links)
