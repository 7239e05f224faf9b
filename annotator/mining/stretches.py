"""Lists whose records have no wrapper: each is a stretch of siblings that starts at a recurring one."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from annotator.mining.lists import Subtrees, spread
from annotator.mining.similarity import sequence_similarity
from annotator.page import Node, Tree
from annotator.page.tree import IMAGE, INLINE_TAGS, LINK, RULE, STYLE_TAGS

_MOST_OPENERS = 5
_DIGITS = re.compile(r"\d+")


def openers_by_lead(parts: Sequence[Node], tree: Tree) -> Iterator[list[Node]]:
    """Groups of siblings that begin alike, however they go on."""
    groups: dict[Hashable, list[Node]] = {}
    line_start, ruled = True, False
    for part in parts:
        inline = part.tag in INLINE_TAGS
        if part.last > part.first:
            opens_line = line_start or not inline
            if opens_line or part.tag == "a":
                groups.setdefault((opens_line, *_lead(part, tree)), []).append(part)
            if opens_line and len(text := tree.texts[part.first]) < 20:
                groups.setdefault((part.tag, _DIGITS.sub("0", text)), []).append(part)
            if ruled:
                groups.setdefault("after a rule", []).append(part)
            line_start, ruled = not inline, False
        else:
            shape = tree.shape[part.start : part.end]
            if part.tag != "img" and IMAGE in shape:
                groups.setdefault(shape, []).append(part)
            line_start, ruled = line_start or not inline, ruled or RULE in shape
    recurring = list({(group[0], len(group)): group for group in groups.values() if len(group) > 1}.values())
    enough = min(max(map(len, recurring), default=0) // 4 + 2, 4)
    recurring.sort(key=lambda group: (len(group) < enough, group[0].start))
    linked = [group for group in recurring[_MOST_OPENERS - 1 :] if LINK in tree.shape_of(group[:1])]
    yield from recurring[: _MOST_OPENERS - 1] + linked[:2]


def _lead(part: Node, tree: Tree) -> tuple[Hashable, ...]:
    """The tags down to a part's first text, its class, and whether that text is a rank."""
    text = tree.text_nodes[part.first]
    holder = text.parent
    styled = holder is not None and holder.tag in STYLE_TAGS and tree.shape[text.start - 1] != LINK
    rank = tree.texts[part.first].strip(".:()#[] ").isdigit()
    return tree.shape[part.start : text.start][:12], part.tag, styled and holder and holder.tag, rank


def stretches(parts: Sequence[Node], openers: Sequence[Node], tree: Tree) -> list[Subtrees] | None:
    """The records that start at the openers, if they hold more than the openers themselves."""
    index_of = {part: index for index, part in enumerate(parts)}
    starts = [index_of[opener] for opener in openers]
    if starts[-1] - starts[0] < len(starts):
        return None
    if openers[0].tag in INLINE_TAGS:
        starts = _line_starts(parts, starts)
    records = [_trimmed(parts[start:end], tree) for start, end in pairwise(starts)]
    if sum(len(record) > 1 for record in records) * 3 < len(records):
        return None
    by_size = sorted(records, key=lambda record: record[-1].end - record[0].start)
    models = {tree.shape_of(record) for record in spread(by_size[: len(by_size) * 4 // 5 + 1], 3)}
    usual = len(by_size[len(by_size) // 2])
    records.append(tuple(parts[starts[-1] : starts[-1] + 2 * usual + 6]))
    for index, record in enumerate(records):
        # What follows the last record, or a section's last, is the page's own.
        if index == len(records) - 1 or len(record) > 2 * usual + 2:
            records[index] = _likeliest_start(record[: 2 * usual + 6], models, tree)
    return [record for record in records if record[-1].last > record[0].first]


def _line_starts(parts: Sequence[Node], starts: Sequence[int]) -> list[int]:
    """A rank or a bullet before an inline opener belongs to its record."""
    moved = []
    for floor, start in zip([-1, *starts], starts, strict=False):
        index = start
        while index - 1 > floor and parts[index - 1].tag in INLINE_TAGS:
            index -= 1
        moved.append(start if floor >= 0 and index - 1 == floor else index)
    return moved


def _trimmed(parts: Sequence[Node], tree: Tree) -> Subtrees:
    """Without the rules, breaks and spacers at its end."""
    end = len(parts)
    while end > 1 and parts[end - 1].last == parts[end - 1].first and "aI" not in tree.shape_of(parts[end - 1 : end]):
        end -= 1
    return tuple(parts[:end])


def _likeliest_start(parts: Sequence[Node], models: set[str], tree: Tree) -> Subtrees:
    best, best_end = 0.0, 1
    for end in range(1, len(parts) + 1):
        shape = tree.shape[parts[0].start : parts[end - 1].end]
        for model in models:
            if (likeness := sequence_similarity(shape, model, best)) >= best:
                best, best_end = likeness, end
    return _trimmed(parts[:best_end], tree)
