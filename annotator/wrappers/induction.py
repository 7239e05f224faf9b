"""Find the rules that give known values: propose many from a few examples, and try them on all the records."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from annotator.annotation.lexicon import Lexicon
from annotator.ontology.model import Concept
from annotator.records import Item
from annotator.values import scan
from annotator.wrappers.model import Rule
from annotator.wrappers.rules import cut, follow, worded
from annotator.wrappers.selectors import ancestors, selectors_of
from annotator.wrappers.sheet import Cell, Sheet

Place = tuple[int, int]  # a page and one of its records
_SEPARATORS = (" / ", " | ", " · ", " • ", " - ", " – ", " — ", "/", "|", ";", ", ", "，", ". ", " : ", "(")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_TOKEN = r"(?:[^\W\d]+|[^\w\s])"
_MOST_RULES = 5
_DISCOUNT = 0.975  # what is left of a rule's worth after each unit of cost


@dataclass(frozen=True, slots=True)
class Example:
    place: Place
    cell: Cell
    item: Item


class Inducer:
    """Finds the rules for one concept, or for an address or unlabelled values if it is None."""

    def __init__(self, sheets: Sequence[Sheet], concept: Concept | None, lexicon: Lexicon) -> None:
        self._sheets, self._many = sheets, concept is not None and concept.many
        self._worded = cache(lambda text: worded(text, concept, lexicon))

    def rules(self, examples: Sequence[Example], others: set[tuple[Place, str]]) -> tuple[Rule, ...]:
        """Best first. `others` are values with another label, which count against a rule that takes them."""
        wanted = {(example.place, example.item.text) for example in examples}
        told = {example.place for example in examples}
        rules: list[Rule] = []
        costs: dict[Rule, float] = {}
        values_of = cache(self.values)
        taken: set[tuple[Place, str]] = set()
        while len(rules) < _MOST_RULES:
            answered = set() if self._many else {place for place, _ in taken}
            left = [e for e in examples if e.place not in answered and (e.place, e.item.text) not in taken]
            for example in left[:: len(left) // 3 + 1]:
                for rule, cost in self.proposals(example):
                    costs.setdefault(rule, cost)
            best, best_score = None, 0.0
            for rule, cost in sorted(costs.items(), key=lambda each: each[1]):
                if len(left) * _DISCOUNT**cost <= best_score:  # no dearer rule can win
                    break
                new = {value for value in values_of(rule) - taken if value[0] not in answered}
                right, wrong = len(new & wanted), new - wanted
                gain = right - sum(1 if value in others else 0.7 if value[0] in told else 0.3 for value in wrong)
                # One value is too little to go on for a rule that counts positions or cuts by guesswork.
                if right < 2 and cost > 4 and len(told) > 2:
                    continue
                if (score := gain * _DISCOUNT**cost) > best_score:
                    best, best_score = rule, score
            if best is None:
                break
            rules.append(best)
            taken |= {value for value in values_of(best) if value[0] not in answered}
        return tuple(rules)

    def values(self, rule: Rule) -> set[tuple[Place, str]]:
        return {
            ((page, record), value)
            for page, sheet in enumerate(self._sheets)
            for record, text, *_ in follow(rule, sheet, sheet.select(rule.css), self._many)
            for value in self._worded(text)
        }

    def proposals(self, example: Example) -> Iterator[tuple[Rule, float]]:
        """Rules that give one example, each with its cost."""
        sheet, item = self._sheets[example.place[0]], example.item
        whole = sheet.records[example.place[1]]
        chain = [example.cell[4], *takewhile(lambda node: node.mem_id in sheet.cells, ancestors(example.cell[4]))]
        cells = [sheet.cells[node.mem_id] for node in chain if node.mem_id in sheet.cells]
        for depth, cell in enumerate(cells[:1] if item.attribute else [*cells[:3], whole]):
            ways = sorted(self._ways(sheet, cell, item), key=lambda way: way[1])[: 14 if not depth else 7]
            if not ways:
                continue
            selectors = {"": 2.0} if cell is whole else self._distinct(cell, whole, chain[depth + 1 :])
            for css, css_cost in selectors.items():
                for way, cost in ways:
                    # A printed label makes up for a weak selector.
                    yield replace(way, css=css), cost + depth / 3 + (css_cost / 4 if way.label else css_cost)

    def _distinct(self, cell: Cell, whole: Cell, inside: Sequence[LexborNode]) -> dict[str, float]:
        """Of the selectors that match the same elements, the cheapest."""
        kept: dict[tuple[str, ...], tuple[str, float]] = {}
        proposed = sorted(selectors_of(cell[4], whole[4], inside).items(), key=lambda each: each[1])
        for css, cost in proposed[:25] + [each for each in proposed[25:] if each[0][0] == "&" or " " not in each[0]]:
            matched = [each for sheet in self._sheets for each in sheet.select(css)]
            own = [each for each in matched if each[0] == cell[0] and each[3].startswith(whole[3])]
            if any(each is cell for each in own):
                crowded = not self._many and len(own) > len(self._sheets)
                kept.setdefault(tuple([each[3] for each in matched]), (css, cost + 4 * crowded))
        return dict(sorted(kept.values(), key=lambda each: each[1])[:10])

    def _ways(self, sheet: Sheet, cell: Cell, item: Item) -> Iterator[tuple[Rule, float]]:
        picks = [(Rule(attribute=item.attribute, header=item.label), 0.0)]
        if item.label:
            picks += [(Rule(attribute=item.attribute, label=item.label), -2.0)]
        for unit in () if item.attribute else ("line", "text"):
            if item.label:
                picks.append((Rule(unit=unit, label=item.label), -1.5))
            units = sheet.units(cell[1], cell[2], unit)
            holding = [nth for nth, each in enumerate(units) if item.text in sheet.text(*each)]
            for nth in holding[:1] if len(units) > 1 else ():
                rule = Rule(unit=unit, header=item.label)
                picks += [(replace(rule, nth=nth, of=len(units)), 3), (replace(rule, nth=nth), 4 + min(nth, 3))]
                picks.append((replace(rule, nth=nth - len(units)), 4.5 + min(len(units) - nth - 1, 3)))
        for pick, cost in picks:
            for _, text, _, first, last in follow(pick, sheet, [cell], False):
                if item.text in self._worded(text):
                    yield pick, cost
                if item.text in text and item.text != text and len(text) < len(item.text) + 400:
                    for rule, cut_cost in _cuts(replace(pick, of=None), text, item.text):
                        if item.text in self._worded(cut(rule, text) or " "):
                            yield rule, cost + cut_cost + 2 * (last - first > 2)


def _cuts(rule: Rule, text: str, value: str) -> Iterator[tuple[Rule, float]]:
    before, _, after = text.partition(value)
    spans = scan(text)
    for span in spans:
        if text[span.start : span.end] == value:
            alike = [each for each in spans if each.kind is span.kind]
            yield replace(rule, find=span.kind, part=alike.index(span)), 1.5
            yield replace(rule, find=span.kind, part=alike.index(span) - len(alike)), 1.6
    for separator in _SEPARATORS:
        if count := text.count(separator):
            part, split = before.count(separator), replace(rule, split=separator)
            yield replace(split, part=part, of=count + 1), 2
            yield replace(split, part=part), 3 + min(part, 2)
            yield replace(split, part=part - count - 1), 3.5 + min(count - part, 2)
    left, right = re.search(rf"{_TOKEN}\s*$", before), re.match(rf"\s*{_TOKEN}", after)
    opening = "^" if not before else _escaped(left[0]) if left else None
    closing = "$" if not after else _escaped(right[0]) if right else None
    if _NUMBER.search(value) and len(value) < 25:
        form = r"\d[\d.,]*".join(map(_escaped, _NUMBER.split(value))).replace(r"\d[\d.,]*", _NUMBER.pattern)
        for pattern in (f"({form})", f"({form}){closing or ''}", f"{opening or ''}({form})"):
            yield replace(rule, pattern=pattern), 3.5
    if opening is not None:
        yield replace(rule, pattern=f"{opening}(.+?){closing or '$'}"), 4
        if closing and after:
            yield replace(rule, pattern=f"{opening}(.+?)(?:{closing}|$)"), 4.2
    if before and not after and re.fullmatch(r"\W*\d+\W+", before):
        yield replace(rule, pattern=r"^\W*\d+\W\s*(.+)"), 2


def _escaped(text: str) -> str:
    return re.escape(text).replace("\\ ", " ")
