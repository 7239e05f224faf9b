"""CSS selectors for elements, each with a cost: the lower, the likelier to hold on the site's other pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.wrappers.model import Records

Costs = dict[str, float]
_NAME = re.compile(r"(?!.*\d{3})[A-Za-z_][\w-]*", re.ASCII)  # long numbers name one record
_TELLING_TAGS = frozenset("a img time cite del s strike dt dd address h1 h2 h3 h4 h5 h6".split())
_NAMING = ("itemprop", "property", "data-testid", "data-test", "data-label", "role")
_OF_ONE_RECORD = re.compile(r"odd|even|first|last|active|alt", re.IGNORECASE)


def tag_of(node: LexborNode) -> str:
    return node.tag if node.tag and _NAME.fullmatch(node.tag) else "*"


def names_of(node: LexborNode) -> Costs:
    """An element by its tag, and by each name that it has."""
    tag, stated = tag_of(node), node.attributes
    names: Costs = {}
    for name in _NAMING:
        if _NAME.fullmatch(value := stated.get(name) or ""):
            names[f'{tag}[{name}="{value}"]'] = 0
    for index, name in enumerate(filter(_NAME.fullmatch, (stated.get("class") or "").split()[:6])):
        names[f"{tag}.{name}"] = 0.1 + index / 20 + (not name.replace("-", "").replace("_", "").isalpha())
        names[f"{tag}.{name}"] += 3 * bool(_OF_ONE_RECORD.search(name))
    if _NAME.fullmatch(value := stated.get("id") or "") and not value[-1].isdigit():
        names[f"{tag}#{value}"] = 0.2
    return names | {tag: 1.5 if tag in _TELLING_TAGS else 4}


def _steps(node: LexborNode) -> Costs:
    """Also by position. Counted from both ends, it matches nothing once a column comes or goes."""
    tag, steps = tag_of(node), names_of(node)
    alike = [each.mem_id for each in (node.parent or node).iter() if each.tag == node.tag]
    if node.mem_id in alike:
        place = alike.index(node.mem_id)
        ahead, behind = f":nth-of-type({place + 1})", f":nth-last-of-type({len(alike) - place})"
        steps[tag + (":only-of-type" if len(alike) == 1 else ahead + behind)] = 3
        steps |= {tag + ahead: 5, tag + behind: 5.5}
    return steps


def selectors_of(node: LexborNode, opener: LexborNode, inside: Sequence[LexborNode]) -> Costs:
    """Selectors for an element of a record. `inside` are its ancestors within that record, nearest first."""
    if node.mem_id == opener.mem_id:
        return {"&": 1}
    own = _steps(node)
    found = dict(own)
    for depth, outer in enumerate(inside[:4]):
        joint = " " if depth else " > "
        for above, cost in ({"&": 1.0} if outer.mem_id == opener.mem_id else _steps(outer)).items():
            for step, own_cost in own.items():
                if depth < 2 or ":" not in step:
                    found.setdefault(
                        above + joint + step, 0.5 + depth / 5 + max(cost, own_cost) + min(cost, own_cost) / 4
                    )
    chain = [each for each in (node, *inside) if each.mem_id != opener.mem_id]
    top, hops = chain[-1], ""
    if not inside or inside[-1].mem_id != opener.mem_id:
        while (before := top.prev) is not None and (top := before).mem_id != opener.mem_id:
            hops += " + *" * top.is_element_node
        start = f"&{hops} + "
    else:
        start = "& > "
    for guard, cost in ((3, 5), (5, 7)):
        steps = [
            next((step for step, each in _steps(part).items() if each == guard and ":" in step), "*") for part in chain
        ]
        if start != "& > ":
            steps[-1] = tag_of(chain[-1])
        found.setdefault(start + " > ".join(reversed(steps)), cost)
    return found


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None and parent.is_element_node and parent.tag != "html":
        yield (node := parent)


def records_selector(pages: Sequence[tuple[LexborHTMLParser, Sequence[LexborNode]]]) -> Records:
    """The selector that best matches the records' first elements on all the pages, and nothing else."""
    candidates: Costs = {}
    for _, openers in pages[:5]:
        for opener in (*openers[:2], *openers[-1:]):
            candidates |= _record_candidates(opener)
    wanted = {node.mem_id for _, openers in pages for node in openers}

    def matches(css: str) -> dict[int, LexborNode]:
        return {node.mem_id: node for document, _ in pages for node in document.css(css)}

    def faults(css: str) -> float:
        found = matches(css).keys()
        return len(wanted - found) + len(found - wanted) / 2 + candidates[css] / 50

    options = []
    for css in sorted(candidates, key=faults)[:6]:
        found = matches(css)
        leave_out: list[str] = []
        while strangers := [node for key, node in found.items() if key not in wanted]:
            marks = _marks(strangers[:4], [node for key, node in found.items() if key in wanted][:1])
            hits = {mark: matches(f"{css}{mark}").keys() & found.keys() for mark in marks}
            best = max((mark for mark in marks if not hits[mark] & wanted), key=lambda m: len(hits[m]), default="")
            if not best or not hits[best] or len(leave_out) == 3:
                break
            leave_out.append(best)
            found = {key: node for key, node in found.items() if key not in hits[best]}
        cost = len(wanted ^ found.keys()) + (candidates[css] + 3 * len(leave_out)) / 50
        options.append((cost, Records(css, leave_out=", ".join(css + mark for mark in leave_out) or None)))
    return min(options, key=lambda option: option[0])[1]


def _record_candidates(opener: LexborNode) -> Costs:
    own, found, between = names_of(opener), {}, " > "
    for depth, outer in enumerate(list(ancestors(opener))[:8]):
        for above, cost in names_of(outer).items():
            for step, own_cost in own.items():
                found[above + between + step] = cost + own_cost + depth / 2
                if depth and cost < 4:
                    found[f"{above} {step}"] = cost + 2 * own_cost + depth / 2 + 1
        between = f" > {tag_of(outer)}{between}"
    # With its container, a selector passes over the same cards among recommendations.
    return found | {step: 2 * cost + 5 for step, cost in own.items()}


def _marks(strangers: Sequence[LexborNode], records: Sequence[LexborNode]) -> list[str]:
    """What may set apart the headers, pagers and advertisements that are built like records."""
    marks = [name[len(tag_of(node)) :] for node in strangers for name in names_of(node)]
    marks += [f":not(:has({name}))" for node in records for name in _inner_names(node)]
    marks += [f":has({name})" for node in strangers for name in _inner_names(node)]
    marks += [f":not(:has(> :nth-child({count})))" for count in (2, 3, 4)]
    return [*filter(None, dict.fromkeys(marks)), ":first-child", ":last-child", ":nth-child(2)"]


def _inner_names(node: LexborNode) -> list[str]:
    names = {name: cost for inner in node.css("*")[1:25] for name, cost in names_of(inner).items()}
    return sorted(names, key=lambda name: names[name] * (name != "a"))[:25]


def frame_of(pages: Sequence[tuple[LexborHTMLParser, Sequence[LexborNode]]]) -> tuple[str, ...]:
    """Names around the records, and at the top of the body, that all the pages share."""
    counts: Counter[str] = Counter()
    for document, openers in pages:
        nodes = [*ancestors(openers[0]), *document.css("body > *, body > * > *")[:20]]
        named = (min(names := names_of(node), key=names.__getitem__) for node in nodes)
        counts.update(name for name in dict.fromkeys(named) if not name.isalnum() and name != "*")
    return tuple(name for name, count in counts.items() if count == len(pages))[:8]
