"""What an ontology's words say about a page and its lists: the vote that mining asks for."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from annotator.annotation.lexicon import fold, lexicon_of
from annotator.annotation.segments import TYPES_OF
from annotator.mining import Statements
from annotator.ontology.model import Concept, Ontology, Phrase, ValueType
from annotator.page import Node, Page
from annotator.page.visibility import is_shown
from annotator.values import Kind, scan
from annotator.weights import Cues, mean_cues

_RANGE = re.compile(
    r"(?<![\d.,-])(\d{1,5}) ?(?:[-–~～]|[^\W\d]{1,7}) ?(\d{1,5}) ?"
    r"(?:[^\W\d]{1,6}(?: [^\W\d]{1,6}){0,2}|[/(]) ?(\d[\d.,]*)"
)
_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]?\d{3})*(?![\d])")
_TELLING = {
    Kind.MONEY: "holds an amount",
    Kind.DATE: "holds a date",
    Kind.YEAR: "holds a date",
    Kind.URL: "holds an address",
}

_BASKET = re.compile(
    r"cart|basket|bag\b|korb|panier|carr[ie]|wagen|koszyk|корзин|购物车|購物車|カート|장바구니|[$£€]", re.IGNORECASE
)


class PageReader:
    """Reads one page with one ontology."""

    def __init__(self, page: Page, ontology: Ontology) -> None:
        self._page = page
        self._lexicon = lexicon_of(ontology)
        self._votes: dict[str, Cues] = {}

    def vote(self, texts: Sequence[Sequence[str]]) -> Cues:
        records = [" ".join([text[:80] for text in record])[:320] for record in texts[:2]]
        for record in records:
            if record not in self._votes:
                self._votes[record] = self._vote(record)
        headed = len(texts[0]) > 2 and all(self._lexicon.lookup(text).label for text in texts[0][:3])
        return mean_cues([self._votes[record] for record in records]) | {"opens with a row of labels": headed}

    def _vote(self, text: str) -> Cues:
        cues: Cues = {}
        types: set[ValueType] = set()
        for span in scan(text):
            if span.kind is not Kind.NUMBER and span.kind is not Kind.PERCENT:
                known = TYPES_OF[span.kind] & self._lexicon.types
                if known or span.kind is Kind.URL:
                    types.add(min(known, default=ValueType.TEXT))
                    cues[_TELLING.get(span.kind, "holds another typed value")] = 1.0
        named: set[Concept] = set()
        noise = 0
        for start, end, meaning in self._lexicon.find(fold(text)):
            named.update(meaning.instance[:1] or meaning.before[:1] or meaning.label[:1] or meaning.word[:1])
            if meaning.phrases:
                if Phrase.NOISE in meaning.phrases:
                    noise += end - start
                if Phrase.RESULTS in meaning.phrases or Phrase.NO_RESULTS in meaning.phrases:
                    cues["speaks of results"] = 1.0
        cues["kinds of typed value"] = min(len(types), 3) / 2
        cues["concepts named"] = min(len(named), 4) / 2
        cues["words of controls"] = min(1.0, noise / (len(text) + 1))
        return cues

    def heads_an_aside(self, text: str) -> bool:
        hits = self._lexicon.find(fold(text)) if len(text) < 70 else ()
        return any(Phrase.ASIDE in meaning.phrases for _, _, meaning in hits)

    @cached_property
    def statements(self) -> Statements:
        tree = self._page.tree
        text = " ".join(tree.texts)
        counts: set[int] = set()
        places: set[int] = set()
        headings, denial, denial_place, paged = [], None, 0, False
        for start, end, phrase in self._lexicon.find_statements(fold(text)):
            node = tree.text_nodes[self._text_at(start)]
            denial_place = node.first if denial is None else denial_place
            if phrase is Phrase.NO_RESULTS:
                sentence = tree.texts[node.first]
                if text[end : end + 45].partition(".")[0].partition("!")[0].count("?") and "?" in sentence[:70]:
                    continue  # "Didn't find what you wanted?"
                if denial is None and len(sentence) < 250 and not text[start - 1 : start].isdigit() and is_shown(node):
                    denial = sentence if len(sentence) >= end - start else text[start:end]
                continue
            before, after = text[max(start - 12, 0) : start], text[end : end + 8]
            near = _NUMBER.findall(before)[-1:] if before.rstrip()[-1:].isdigit() else _NUMBER.findall(after)[:1]
            if found := _RANGE.search(text, max(start - 30, 0), end + 30):
                counts.add(int(found[2]) - int(found[1]) + 1)
                places.add(node.first)
                paged = paged or int(found[1]) < int(found[2]) <= int(found[3].replace(",", "").replace(".", "")[:12])
            elif near:
                counts.add(int(near[0].replace(",", "").replace(".", "")))
                places.add(node.first)
                if near == ["0"] and denial is None and not _is_in_basket(node, text[max(start - 40, 0) : end + 20]):
                    denial = f"{near[0]} {text[start:end]}"
            elif tree.length((node,)) < 50 and tree.link_length((node,)) == 0:
                headings.append(node.first)
        return Statements(frozenset(counts), sorted(places), headings, None if paged else denial, denial_place)

    def _text_at(self, offset: int) -> int:
        lengths = self._page.tree.lengths
        return bisect_right(range(len(lengths) - 1), offset, key=lambda index: lengths[index] + index) - 1


def _is_in_basket(node: Node, around: str) -> bool:
    """Whether "0 items" is not the page's answer: it is hidden, a link, or counts what is in the basket."""
    boxes = list(islice(node.ancestors(), 4))
    names = " ".join([f"{box.get('class')} {box.get('id')}" for box in boxes])
    return any(box.tag == "a" for box in boxes) or not is_shown(node) or _BASKET.search(f"{names} {around}") is not None
