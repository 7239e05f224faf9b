"""The short CSS selectors that a person would write for a page, worked out from our own result for it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborNode

from annotator import Result
from annotator.page.markup import parse_html

_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_TELLING_ATTRIBUTES = ("itemprop", "role", "width", "valign", "bgcolor", "cellpadding")
_LOOKED_AT = 8  # a person studies a few records, not all


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    selector: str | None  # None for the record's own element
    attribute: str | None = None
    many: bool = False


@dataclass(frozen=True, slots=True)
class Selectors:
    record: str
    fields: tuple[Field, ...]
    strays: frozenset[int]  # which matches are no records, such as header rows: a person would skip them


def selectors_for(result: Result) -> Selectors:
    """Of a record that spans several siblings, only the one that holds most values is read: less work for a peer."""
    document = parse_html(result.html)
    tops = []
    holders: dict[tuple[str, str | None], list[tuple[LexborNode, list[LexborNode]]]] = defaultdict(list)
    for record in result:
        items = [item for item in record.items if item.concept]
        inside = {path: [item for item in items if f"{item.path}>".startswith(f"{path}>")] for path in record.paths}
        path = max(inside, key=lambda path: len(inside[path]))
        tops.append(top := document.css_first(path))
        elements = defaultdict(list)
        for item in inside[path]:
            elements[item.concept, item.attribute].append(document.css_first(item.path))
        for key, found in elements.items():
            holders[key].append((top, found))
    fields = [_field(name, attribute, examples[:_LOOKED_AT]) for (name, attribute), examples in holders.items()]
    if any(record.url for record in result):
        fields.append(Field("url", None if tops[0].tag == "a" else "a", "href"))
    if any(record.image for record in result):
        fields.append(Field("image", "img", "src"))
    candidates = (each for top in tops[:_LOOKED_AT] for each in _candidates(top, None))
    selector, wanted = _best(candidates, [(document.root, tops)]), {top.mem_id for top in tops}
    strays = frozenset(index for index, each in enumerate(document.css(selector)) if each.mem_id not in wanted)
    return Selectors(selector, tuple(fields), strays)


def _field(name: str, attribute: str | None, examples: list[tuple[LexborNode, list[LexborNode]]]) -> Field:
    name = f"{name}@{attribute}" if attribute else name
    within = [(top, found) for top, found in examples if found[0].mem_id != top.mem_id]
    if 2 * len(within) <= len(examples):
        return Field(name, None, attribute)
    many = any(len({each.mem_id for each in found}) > 1 for _, found in within)
    candidates = (each for top, found in within for each in _candidates(found[0], top))
    return Field(name, _best(candidates, within, None if many else 1), attribute, many)


def _best(
    candidates: Iterable[str], examples: list[tuple[LexborNode, list[LexborNode]]], limit: int | None = None
) -> str:
    """The selector that agrees best with the examples, and of those the shortest."""

    def agreement(selector: str) -> float:
        total = 0.0
        for scope, elements in examples:
            wanted = {each.mem_id for each in elements}
            got = set([each.mem_id for each in scope.css(selector) if each.mem_id != scope.mem_id][:limit])
            total += len(wanted & got) / len(wanted | got)
        return total

    return min(dict.fromkeys(candidates), key=lambda each: (-agreement(each), len(each.split()), len(each)))


def _candidates(element: LexborNode, scope: LexborNode | None) -> Iterator[str]:
    own = list(_steps(element))
    if scope is not None:
        earlier = sum(each.tag == element.tag for each in _chain(element, "prev"))
        own += [f"{own[0]}:nth-of-type({earlier + 1})"]
    yield from own
    for depth, ancestor in enumerate(islice(_chain(element, "parent"), 5)):
        if ancestor.tag == "html" or (scope is not None and ancestor.mem_id == scope.mem_id):
            break
        if ancestor.tag != "tbody":  # lxml does not add the one that a browser does
            steps = list(_steps(ancestor))
            if scope is None and _PLAIN_NAME.fullmatch(ancestor.id or ""):
                steps.append(f"#{ancestor.id}")
            yield from (f"{outer}{' ' if depth else ' > '}{inner}" for outer in steps for inner in own)


def _steps(element: LexborNode) -> Iterator[str]:
    tag = element.tag if _PLAIN_NAME.fullmatch(element.tag) else "*"
    yield tag
    for name in (element.attributes.get("class") or "").split()[:4]:
        if _PLAIN_NAME.fullmatch(name):
            yield f"{tag}.{name}"
    for name in _TELLING_ATTRIBUTES:
        if re.fullmatch(r"[\w#%-]+", value := element.attributes.get(name) or ""):
            yield f'{tag}[{name}="{value}"]'


def _chain(element: LexborNode, direction: str) -> Iterator[LexborNode]:
    while (element := getattr(element, direction)) is not None:
        yield element
