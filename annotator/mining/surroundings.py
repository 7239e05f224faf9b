"""The cues that a list gives by where it stands: its ancestors, and what comes before and after it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise

from annotator.mining.lists import RecordList, Subtrees, container_of, parts_of
from annotator.mining.reader import Reader
from annotator.page import Node, Tree
from annotator.page.tree import HEADING, INPUT, LINK, SELECT
from annotator.page.visibility import is_hidden
from annotator.weights import Cues

# Words that developers everywhere give to the parts of a page.
_NAMES = {
    "named result": re.compile(r"result|(?<![a-z])hits?(?![a-z])|record|treffer|listing|serp"),
    "named item": re.compile(r"item|product|prod(?![a-z])|card|entry|goods|article|tile"),
    "named furniture": re.compile(
        r"nav(?!y)|menu|footer|header|breadcrumb|pagin|pager|cookie|consent|modal|popup|dialog|dropdown|toolbar|"
        r"login|social|share|tabs|masthead|copyright"
    ),
    "named filter": re.compile(r"facet|filter|refine|sort|side_?-?bar|aside|widget"),
    "named promotion": re.compile(
        r"carousel|slide|swiper|slick|recomm|related|suggest|sponsor|banner|promo|recent|similar|(?<![a-z])ads?(?![a-z])"
    ),
}
_FURNITURE = ("nav", "navigation", "header", "banner", "footer", "contentinfo", "menu", "dialog")
_LANDMARKS = dict.fromkeys(_FURNITURE, "in furniture") | {
    "aside": "in aside",
    "complementary": "in aside",
    "main": "in main",
}


class Surroundings:
    """Describes the places of one page's lists."""

    def __init__(self, tree: Tree, reader: Reader) -> None:
        self._tree, self._reader = tree, reader
        self._settings_of: dict[Node, Cues] = {}

    def cues(self, candidate: RecordList, sample: Sequence[Subtrees]) -> Cues:
        tree, single = self._tree, candidate.kind == "single"
        first, last = candidate.records[0][0], candidate.records[-1][-1]
        element = next((node for node in sample[len(sample) // 2] if node.tag != "#text"), first)
        cues = dict(self._setting(element.parent))
        for name, value in _marks(element).items():
            cues[f"record {name}" if name in _NAMES else name] = value
        cues["list items or rows"] = element.tag in ("li", "tr", "article", "dt")
        cues["cells of one row"] = element.tag == "td" and candidate.kind == "siblings"
        opens_with_heading = single and HEADING in tree.shape[first.start : first.start + 4]
        before = range(max(first.first - 3, 0), first.first + opens_with_heading)
        unlinked = [tree.texts[index] for index in before if tree.link_lengths[index] == tree.link_lengths[index + 1]]
        cues["under a side heading"] = any(map(self._reader.heads_an_aside, unlinked))
        statements = self._reader.statements
        for name, places in (("a count of results", statements.places), ("a heading of results", statements.headings)):
            if index := bisect_right(places, first.first):
                cues[f"follows {name}"] = 1 / (1 + (first.first - places[index - 1]) / 15)
        cues["comes before the denial"] = statements.denial is not None and last.last <= statements.denial_place
        opening = range(first.first, min(first.first + 2, first.last))
        cues["holds the heading of results"] = any(index in statements.headings for index in opening)
        cues["holds a side heading"] = any(self._holds_an_aside(record) for record in sample[-2:])
        cues["precedes a pager"] = _holds_page_numbers(tree.texts[last.last : last.last + 14])
        cues["follows a choice of order"] = SELECT in tree.shape[max(first.start - 40, 0) : first.start]
        return cues | self._alone(first) if single else cues

    def _holds_an_aside(self, record: Subtrees) -> bool:
        headings = islice(self._tree.find(HEADING, record), 3)
        return any(self._reader.heads_an_aside(self._tree.text_of((heading,))) for heading in headings)

    def _alone(self, node: Node) -> Cues:
        shape, places = self._tree.shape_of((node,)), self._reader.statements.places
        cues: Cues = {
            "holds a count of results": bisect_right(places, min(node.last - 1, node.first + 5))
            > bisect_left(places, node.first),
            "has a form to fill in": SELECT in shape or shape.count(INPUT) > 4,
        }
        box = next((box for box in node.ancestors() if box.last - box.first > node.last - node.first), None)
        if box is not None:
            tree = self._tree
            before, after = (
                tree.lengths[node.first] - tree.lengths[box.first],
                tree.lengths[box.last] - tree.lengths[node.last],
            )
            linked_before = tree.link_lengths[node.first] - tree.link_lengths[box.first]
            cues["has a link just before it in its box"] = (
                8 < linked_before <= before < 150 and tree.shape.count(LINK, box.start, node.start) < 3
            )
            cues["has more text after it in its box"] = tree.length((node,)) < after < 1500
        if (container := container_of(node)) is not None:
            others = [part for part in parts_of(container) if part.last > part.first and part is not node]
            cues["alone in its container"] = not others
            cues["beside others of its class"] = any(
                other.tag == node.tag and other.get("class") == node.get("class") for other in others
            )
        return cues

    def _setting(self, node: Node | None) -> Cues:
        """What an element and its ancestors say of their content. A name counts for less the further up it is."""
        unseen = []
        while node is not None and node not in self._settings_of:
            unseen.append(node)
            node = node.parent
        setting = {} if node is None else self._settings_of[node]
        for node in reversed(unseen):
            setting = {name: value * 0.8 if name in _NAMES else value for name, value in setting.items()}
            # A name on most of the page, such as "has-sidebar", says nothing of one part.
            if node.tag == "main" or self._tree.length((node,)) < 0.9 * self._tree.lengths[-1]:
                setting |= _marks(node)
            self._settings_of[node] = setting
        return setting


def _marks(node: Node) -> Cues:
    marks = {}
    if landmark := _LANDMARKS.get(node.tag) or _LANDMARKS.get(node.get("role")):
        marks[landmark] = 1.0
    if node.attributes:
        if is_hidden(node):
            marks["hidden"] = 1.0
        marks |= _named(f"{node.get('class')} {node.get('id')}")
    return marks


@lru_cache(maxsize=1024)
def _named(names: str) -> Cues:
    lowered = names.lower()
    return {name: 1.0 for name, pattern in _NAMES.items() if pattern.search(lowered)}


def _holds_page_numbers(texts: Sequence[str]) -> bool:
    return any(a.isdecimal() and b.isdecimal() and len(a) < 4 and int(b[:4]) == int(a) + 1 for a, b in pairwise(texts))
