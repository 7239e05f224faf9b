"""The cues that a list gives by its size, its evenness, and how it overlaps its rivals."""

from collections.abc import Sequence
from itertools import pairwise
from math import log

from annotator.mining.lists import RecordList, Subtrees, container_of
from annotator.mining.similarity import sequence_similarity
from annotator.page import Tree
from annotator.page.tree import LINK
from annotator.weights import Cues


def extent_cues(candidate: RecordList, tree: Tree) -> Cues:
    records = candidate.records
    lengths = sorted(tree.lengths_of(records))
    total, count = sum(lengths), len(records)
    linked = sum(map(tree.link_length, records))
    page_length = tree.lengths[-1] + 1
    return {
        "count": log(min(count, 30)) / 2,
        "just two": count == 2,
        "count is round": count % 5 == 0 or count % 12 == 0,
        "share of text": total / page_length,
        "share of text, log": log(total / page_length + 0.002) / 3,
        "share of unlinked text": (total - linked) / (page_length - tree.link_lengths[-1]),
        "text of a record": log(min(lengths[count // 2], 250) + 1) / 2,
        "very long records": max(0.0, log((lengths[count // 2] + 1) / 800)),
        "linked text": linked / (total + 1),
        "all text linked": linked > 0.95 * total,
        "at the page's start": tree.lengths[records[0][0].first] < 0.02 * page_length,
        "at the page's end": tree.lengths[records[-1][-1].last] > 0.97 * page_length,
    }


def regularity_cues(candidate: RecordList, sample: Sequence[Subtrees], tree: Tree) -> Cues:
    records = candidate.records
    likeness = [sequence_similarity(*pair) for pair in pairwise(map(tree.shape_of, sample))]
    lengths = tree.lengths_of(records)
    total, median = sum(lengths), sorted(lengths)[len(lengths) // 2]
    sizes = [record[-1].end - record[0].start for record in records]
    unlinked = sum([LINK not in tree.shape_of(record) for record in records])
    container = container_of(records[0][0])
    return {
        "alike": sum(likeness) / len(likeness),
        "least alike": min(likeness),
        "uneven text": sum([abs(length - median) for length in lengths]) / (total + 1),
        "uneven size": 1 - min(sizes) / max(*sizes, 1),
        "alternating size": _alternation(sizes),
        "joins list items": len(sample[0]) > 1 and all(node.tag in ("li", "article") for node in sample[0]),
        "unbroken": total / (tree.length((records[0][0], records[-1][-1])) + 1),
        "fills its container": min(1.0, total / (tree.length((container,)) + 1)) if container else 0.0,
        "some lack a link": 0 < unlinked < len(records),
    }


def _alternation(sizes: Sequence[int]) -> float:
    """Near 1 where every second member is alike and neighbours are not: two halves of each record."""
    if len(sizes) < 4:
        return 0.0
    near = sum([abs(a - b) for a, b in pairwise(sizes)]) / (len(sizes) - 1)
    far = sum([abs(a - b) for a, b in zip(sizes, sizes[2:], strict=False)]) / (len(sizes) - 2)
    return max(0.0, (near - far) / (near + 1))


def nesting_cues(candidate: RecordList, rivals: Sequence[RecordList], tree: Tree) -> Cues:
    """Whether the records are groups of another list's, or parts of them."""
    start, end, own_count = candidate.key
    total = sum(tree.lengths_of(candidate.records)) + 1
    cues = {"groups a finer list": 0.0}
    for rival in rivals:
        rival_start, rival_end, count = rival.key
        if rival is candidate or rival_end <= start or rival_start >= end:
            continue
        if LINK not in (model := tree.shape_of(rival.records[count // 2])) or len(model) < 4:
            continue
        inside = [record for record in rival.records if start <= record[0].first and record[-1].last <= end]
        covered = sum(tree.lengths_of(inside)) / total
        if len(inside) >= 1.5 * own_count and covered > 0.6:
            likeness = sequence_similarity(tree.shape_of(inside[0]), tree.shape_of(inside[1]))
            cues["groups a finer list"] = max(cues["groups a finer list"], min(covered, 1.0) * likeness**2)
        elif count > own_count and len(inside) == own_count and 0.9 < covered < 1.1:
            cues["part of a longer list"] = 1.0
        elif abs(count - own_count) <= 1 and sum(tree.lengths_of(rival.records)) > 1.1 * total:
            cues["part of larger records"] = 1.0
    return cues
