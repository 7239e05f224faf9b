"""The named cues by which a list is told from menus, filters and advertisements."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import log
from typing import Protocol

from annotator.mining.lists import RecordList, Subtrees, container_of, parts_of, spread
from annotator.mining.similarity import sequence_similarity
from annotator.page import Node, Page
from annotator.page.tree import HEADING, IMAGE, INPUT, LINK, SELECT, TEXT
from annotator.page.visibility import is_hidden

Cues = dict[str, float]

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
_LANDMARKS = {
    **dict.fromkeys(
        ("nav", "navigation", "header", "banner", "footer", "contentinfo", "menu", "dialog"), "in furniture"
    ),
    **dict.fromkeys(("aside", "complementary"), "in aside"),
    "main": "in main",
}
_RANK = re.compile(r"\W{0,2}(\d{1,4})(?!\d)")
_TALLY = re.compile(r"\D{1,60}?[(\[]?\d[\d.,]*[)\]]?")
_DIGITS = re.compile(r"\d+")


class Reader(Protocol):
    """Someone who knows the page's words, as mining does not."""

    def vote(self, texts: Sequence[Sequence[str]]) -> Cues:
        """How much some records, each given as its texts, look like the records that are sought."""

    def heads_an_aside(self, text: str) -> bool:
        """Whether a heading is one such as "Recently viewed"."""

    @property
    def stated_counts(self) -> frozenset[int]:
        """The numbers of results that the page states."""

    @property
    def result_statements(self) -> Sequence[int]:
        """The indices, in order, of the texts that state such a number."""

    @property
    def denial(self) -> str | None:
        """The page's own words for having found nothing."""


class CueFinder:
    """Finds the cues of one page's lists."""

    def __init__(self, page: Page, reader: Reader) -> None:
        self._page, self._tree, self._reader = page, page.tree, reader
        self._settings_of: dict[Node, Cues] = {}

    def cues(self, candidate: RecordList, rivals: Sequence[RecordList]) -> Cues:
        sample = spread(candidate.records, 4)
        cues = {f"made of {candidate.kind}": 1.0}
        cues |= self._extent(candidate)
        cues |= self._build(sample)
        cues |= self._wording(sample)
        cues |= self._place(candidate, sample)
        cues |= self._nesting(candidate, rivals)
        if candidate.kind == "single":
            # A lone record is told by other things than a list is, so each cue gets a second weight.
            return cues | {f"single, {name}": value for name, value in cues.items()}
        return cues | self._regularity(candidate, sample)

    def cues_for_none(self) -> Cues:
        counts = self._reader.stated_counts
        return {
            "no results": 1.0,
            "no results, page says so": float(self._reader.denial is not None),
            "no results, page states a count": float(any(counts)),
        }

    def _extent(self, candidate: RecordList) -> Cues:
        tree, records = self._tree, candidate.records
        lengths = sorted(map(tree.length, records))
        total, count = sum(lengths), len(records)
        linked = sum(map(tree.link_length, records))
        page_length = tree.lengths[-1] + 1
        stated = self._reader.stated_counts
        return {
            "count": log(min(count, 30)) / 2,
            "just two": float(count == 2),
            "count is round": float(count % 5 == 0 or count % 12 == 0),
            "count is stated": float(count in stated),
            "share of text": total / page_length,
            "share of text, log": log(total / page_length + 0.002) / 3,
            "share of unlinked text": (total - linked) / (page_length - tree.link_lengths[-1]),
            "text of a record": log(min(lengths[count // 2], 250) + 1) / 2,
            "very long records": max(0.0, log((lengths[count // 2] + 1) / 800)),
            "linked text": linked / (total + 1),
            "all text linked": float(linked > 0.95 * total),
            "at the page's start": float(tree.lengths[records[0][0].first] < 0.02 * page_length),
            "at the page's end": float(tree.lengths[records[-1][-1].last] > 0.97 * page_length),
        }

    def _build(self, sample: Sequence[Subtrees]) -> Cues:
        tree, share = self._tree, 1 / len(sample)
        cues = dict.fromkeys(
            ("has link", "has image", "has heading", "has input", "texts", "links", "many links", "repeats a link",
             "long link", "image is a link", "heading is a link", "links are alike", "link opens it", "link is inert"), 0.0,
        )  # fmt: skip
        addresses = []
        for record in sample:
            shape, offset = tree.shape_of(record), record[0].start
            links = []
            index = shape.find(LINK)
            while index >= 0 and len(links) < 6:
                links.append(tree.nodes[offset + index])
                index = shape.find(LINK, index + 1)
            targets = [target for link in links if len(target := link.get("href")) > 1 and target[0] != "#"]
            longest = max(links, key=lambda link: tree.lengths[link.last] - tree.lengths[link.first], default=None)
            cues["has link"] += share * bool(links)
            cues["has image"] += share * (IMAGE in shape)
            cues["has heading"] += share * (HEADING in shape)
            cues["image is a link"] += share * (LINK + IMAGE in shape)
            cues["heading is a link"] += share * (HEADING + LINK in shape or LINK + HEADING in shape)
            cues["links are alike"] += share * (
                len(links) > 2
                and len({(link.parent and link.parent.tag, link.get("class"), link.end - link.start) for link in links})
                == 1
            )
            cues["has input"] += share * (INPUT in shape)
            cues["texts"] += share * log(min(shape.count(TEXT), 10) + 1)
            cues["many links"] += share * max(0.0, log((shape.count(LINK) + 1) / 10))
            cues["repeats a link"] += share * (len(set(targets)) < len(targets))
            cues["link is inert"] += share * (bool(links) and not targets)
            if longest is not None:
                cues["long link"] += share * min(len(tree.text_of((longest,)).encode()), 40) / 40
                cues["link opens it"] += share * any(
                    link.first <= record[0].first + 1 < link.last + 1 for link in links
                )
                addresses.append(longest.get("href"))
        if addresses:
            cues["addresses hold numbers"] = sum(any(map(str.isdigit, each)) for each in addresses) * share
        if len(addresses) > 1:
            cues["addresses differ"] = (len(set(addresses)) - 1) / (len(addresses) - 1)
        return cues

    def _wording(self, sample: Sequence[Subtrees]) -> Cues:
        texts = [self._tree.texts_of(record)[:40] for record in sample]
        joined = [" ".join(each) for each in texts]
        cues = self._reader.vote(texts)
        share = 1 / len(sample)
        if self._page.query_words:
            lowered = [text.lower() for text in joined]
            cues["holds the query"] = share * sum(
                any(word in text for word in self._page.query_words) for text in lowered
            )
        cues["name and tally"] = share * sum(len(text) < 70 and _TALLY.fullmatch(text) is not None for text in joined)
        cues["reads as a notice"] = share * sum(
            len(each) < 6 and "".join(each)[-1:] in ".!?。" and "©" not in text
            for each, text in zip(texts, joined, strict=True)
        )
        cues["claims a copyright"] = share * sum("©" in text or "opyright" in text for text in joined)
        cues["is one labelled value"] = share * sum(
            len(each) < 3 and ":" in text[:30] for each, text in zip(texts, joined, strict=True)
        )
        cues["has digits"] = share * sum(any(map(str.isdigit, text)) for text in joined)
        cues["short texts only"] = share * sum(
            max((len(text.encode()) for text in each), default=0) < 20 for each in texts
        )
        if len(sample) > 1:
            ranks = [int(found[1]) for text in joined if (found := _RANK.match(text))]
            cues["numbered"] = float(len(ranks) == len(sample) and all(a < b <= a + 70 for a, b in pairwise(ranks)))
            cues["opens alike"] = float(len({_DIGITS.sub("", each[0]) for each in texts if each}) == 1)
            cues["repeats itself"] = 1 - len(set(joined)) * share
            cues["shares wording"] = float(any(len(text) > 2 for text in set(texts[0]).intersection(*texts[1:])))
        return cues

    def _place(self, candidate: RecordList, sample: Sequence[Subtrees]) -> Cues:
        first = candidate.records[0][0]
        element = next((node for node in sample[len(sample) // 2] if node.tag != "#text"), first)
        cues = dict(self._setting(element.parent))
        for name, value in self._marks(element).items():
            cues[f"record {name}" if name in _NAMES else name] = value
        cues["list items or rows"] = float(element.tag in ("li", "tr", "article", "dt"))
        cues["cells of one row"] = float(element.tag == "td" and candidate.kind == "siblings")
        before = self._tree.texts[max(first.first - 3, 0) : first.first + (candidate.kind == "single")]
        cues["under a side heading"] = float(any(map(self._reader.heads_an_aside, before)))
        end = candidate.records[-1][-1]
        marks = self._reader.result_statements
        if index := bisect_right(marks, first.first):
            cues["follows a count of results"] = 1 / (1 + (first.first - marks[index - 1]) / 15)
        cues["holds a count of results"] = float(
            candidate.kind == "single" and bisect_right(marks, end.last - 1) > bisect_left(marks, first.first)
        )
        after = self._tree.texts[end.last : end.last + 14]
        cues["precedes a pager"] = float(
            any(a.isdecimal() and b.isdecimal() and len(a) < 4 and int(b[:4]) == int(a) + 1 for a, b in pairwise(after))
        )
        shape = self._tree.shape
        cues["follows a choice of order"] = float(shape.rfind(SELECT, max(first.start - 40, 0), first.start) >= 0)
        cues["has a form to fill in"] = float(
            candidate.kind == "single"
            and (SELECT in shape[first.start : end.end] or shape.count(INPUT, first.start, end.end) > 4)
        )
        if candidate.kind == "single" and (container := container_of(first)) is not None:
            filled = [part for part in parts_of(container) if part.last > part.first]
            cues["alone in its container"] = float(len(filled) == 1)
            cues["beside others of its class"] = float(
                any(
                    part is not first and part.tag == first.tag and part.get("class") == first.get("class")
                    for part in filled
                )
            )
        return cues

    def _setting(self, node: Node | None) -> Cues:
        """What an element and its ancestors say of their content. A name counts for less the further up it is."""
        if node is None:
            return {}
        unseen = []
        while node is not None and node not in self._settings_of:
            unseen.append(node)
            node = node.parent
        setting = {} if node is None else self._settings_of[node]
        for node in reversed(unseen):
            setting = {name: value * 0.8 if name in _NAMES else value for name, value in setting.items()}
            # A name on most of the page, such as "has-sidebar", says nothing of one part.
            if node.tag == "main" or self._tree.length((node,)) < 0.9 * self._tree.lengths[-1]:
                setting |= self._marks(node)
            self._settings_of[node] = setting
        return setting

    @staticmethod
    def _marks(node: Node) -> Cues:
        marks = {}
        if landmark := _LANDMARKS.get(node.tag) or _LANDMARKS.get(node.get("role")):
            marks[landmark] = 1.0
        if node.attributes:
            if is_hidden(node):
                marks["hidden"] = 1.0
            if len(names := f"{node.get('class')} {node.get('id')}".lower()) > 1:
                marks |= {name: 1.0 for name, pattern in _NAMES.items() if pattern.search(names)}
        return marks

    def _regularity(self, candidate: RecordList, sample: Sequence[Subtrees]) -> Cues:
        tree, records = self._tree, candidate.records
        shapes = [tree.shape_of(record) for record in sample]
        likeness = [sequence_similarity(*pair) for pair in pairwise(shapes)]
        lengths = [tree.length(record) for record in records]
        total, median = sum(lengths), sorted(lengths)[len(lengths) // 2]
        sizes = [record[-1].end - record[0].start for record in records]
        reach = (records[0][0], records[-1][-1])
        container = container_of(records[0][0])
        return {
            "alike": sum(likeness) / len(likeness),
            "least alike": min(likeness),
            "uneven text": sum(abs(length - median) for length in lengths) / (total + 1),
            "uneven size": 1 - min(sizes) / max(*sizes, 1),
            "alternating size": _alternation(sizes),
            "joins list items": float(len(sample[0]) > 1 and all(node.tag in ("li", "article") for node in sample[0])),
            "unbroken": total / (tree.length(reach) + 1),
            "fills its container": min(1.0, total / (tree.length((container,)) + 1)) if container else 0.0,
            "some lack a link": float(
                0 < sum(tree.shape.find(LINK, record[0].start, record[-1].end) < 0 for record in records) < len(records)
            ),
        }

    def _nesting(self, candidate: RecordList, rivals: Sequence[RecordList]) -> Cues:
        """Whether the records are groups of another list's, or parts of them."""
        tree, records = self._tree, candidate.records
        start, end = records[0][0].first, records[-1][-1].last
        total = sum(map(tree.length, records)) + 1
        cues = {"groups a finer list": 0.0, "part of larger records": 0.0, "part of a longer list": 0.0}
        for rival in rivals:
            rival_start, rival_end, count = rival.key
            if rival is candidate or rival_end <= start or rival_start >= end:
                continue
            if LINK not in (model := tree.shape_of(rival.records[count // 2])) or len(model) < 4:
                continue
            inside = [record for record in rival.records if start <= record[0].first and record[-1].last <= end]
            covered = sum(map(tree.length, inside)) / total
            if len(inside) >= 1.5 * len(records) and covered > 0.6:
                likeness = sequence_similarity(tree.shape_of(inside[0]), tree.shape_of(inside[1]))
                cues["groups a finer list"] = max(cues["groups a finer list"], min(covered, 1.0) * likeness**2)
            elif count > len(records) and len(inside) == len(records) and 0.9 < covered < 1.1:
                cues["part of a longer list"] = 1.0
            elif abs(count - len(records)) <= 1 and sum(map(tree.length, rival.records)) > 1.1 * total:
                cues["part of larger records"] = 1.0
        return cues


def _alternation(sizes: Sequence[int]) -> float:
    """Near 1 where every second member is alike and neighbours are not: two halves of each record."""
    if len(sizes) < 4:
        return 0.0
    near = sum(abs(a - b) for a, b in pairwise(sizes)) / (len(sizes) - 1)
    far = sum(abs(a - b) for a, b in zip(sizes, sizes[2:], strict=False)) / (len(sizes) - 2)
    return max(0.0, (near - far) / (near + 1))
