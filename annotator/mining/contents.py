"""The cues that a few of a list's records give by their tags and their wording."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from math import log

from annotator.mining.lists import Subtrees
from annotator.page import Node, Tree
from annotator.page.tree import HEADING, IMAGE, INPUT, LINK, TEXT
from annotator.weights import Cues, mean_cues

_RANK = re.compile(r"\W{0,2}(\d{1,4})(?!\d)")
_TALLY = re.compile(r"\D{0,60}?[^\d$£€¥￥₩][(\[]?\d+(?:[.,]\d{3})*[)\]]?|\d{4} ?\(\d+\)")
_DIGITS = re.compile(r"\d+")


def build_cues(sample: Sequence[Subtrees], tree: Tree) -> Cues:
    each, addresses = [], []
    for record in sample:
        shape = tree.shape_of(record)
        cues = {
            "has image": IMAGE in shape,
            "has heading": HEADING in shape,
            "has input": INPUT in shape,
            "texts": log(min(shape.count(TEXT), 10) + 1),
        }
        if links := list(islice(tree.find(LINK, record), 6)):
            longest = max(links, key=lambda link: tree.lengths[link.last] - tree.lengths[link.first])
            addresses.append(address := longest.get("href"))
            cues |= _link_cues(links, record, shape)
            cues["long link"] = min(len(tree.text_of((longest,)).encode()), 40) / 40
            cues["is a bare short link"] = (
                len(links) == 1 and IMAGE not in shape and _is_short_link(longest, record, tree)
            )
            cues["addresses hold numbers"] = _DIGITS.search(address) is not None
        each.append(cues)
    cues = mean_cues(each)
    if len(addresses) > 1:
        cues["addresses differ"] = (len(set(addresses)) - 1) / (len(addresses) - 1)
    return cues


def _is_short_link(link: Node, record: Subtrees, tree: Tree) -> bool:
    return tree.length(record) == tree.length((link,)) and len(tree.text_of(record).encode()) < 16


def _link_cues(links: Sequence[Node], record: Subtrees, shape: str) -> Cues:
    targets = [target for link in links if len(target := link.get("href")) > 1 and target[0] != "#"]
    builds = {(link.parent and link.parent.tag, link.get("class"), link.end - link.start) for link in links}
    return {
        "has link": 1.0,
        "image is a link": LINK + IMAGE in shape,
        "heading is a link": HEADING + LINK in shape or LINK + HEADING in shape,
        "links are alike": len(links) > 2 and len(builds) == 1,
        "many links": max(0.0, log((shape.count(LINK) + 1) / 10)),
        "repeats a link": len(set(targets)) < len(targets),
        "link is inert": not targets,
        "link opens it": any(link.first <= record[0].first + 1 <= link.last for link in links),
    }


def wording_cues(records: Sequence[Sequence[str]], query_words: Sequence[str]) -> Cues:
    joined = [" ".join(texts) for texts in records]
    cues = mean_cues([_wording_of(texts, text, query_words) for texts, text in zip(records, joined, strict=True)])
    if len(records) > 1:
        ranks = [int(found[1]) for text in joined if (found := _RANK.match(text))]
        cues["numbered"] = len(ranks) == len(records) and all(a < b <= a + 70 for a, b in pairwise(ranks))
        cues["opens alike"] = len({_DIGITS.sub("", texts[0]) for texts in records if texts}) == 1
        cues["repeats itself"] = 1 - len(set(joined)) / len(records)
        cues["shares wording"] = any(len(text) > 2 for text in set(records[0]).intersection(*records[1:]))
    return cues


def _wording_of(texts: Sequence[str], joined: str, query_words: Sequence[str]) -> Cues:
    return {
        "holds the query": bool(query_words) and any(map(joined.lower().__contains__, query_words)),
        "name and tally": len(joined) < 70 and _TALLY.fullmatch(joined) is not None,
        "reads as a notice": len(texts) < 6 and joined[-1:] in ".!?。" and "©" not in joined,
        "claims a copyright": "©" in joined or "opyright" in joined,
        "is one labelled value": len(texts) < 3 and ":" in joined[:30],
        "has digits": _DIGITS.search(joined) is not None,
        "short texts only": all(len(text.encode()) < 20 for text in texts),
    }
