"""Pool what mining found on a site's pages into a wrapper."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.annotation.lexicon import lexicon_of
from annotator.page import Page
from annotator.page.addresses import followable
from annotator.records import Item, Record, Result
from annotator.wrappers.changes import stand_above, text_above, usual_of
from annotator.wrappers.induction import Example, Inducer, Place
from annotator.wrappers.model import VERSION, Learnt, Records, Rule, Wrapper, WrapperError
from annotator.wrappers.replay import Replay, read_facts
from annotator.wrappers.selectors import ancestors, frame_of, names_of, records_selector
from annotator.wrappers.sheet import Sheet, find_records


@dataclass(frozen=True, slots=True, eq=False)
class _Mined:
    name: str
    result: Result
    page: Page
    openers: list[LexborNode]
    build: frozenset[str]  # the names in and around its records


def learn_results(results: Sequence[Result]) -> Wrapper:
    """The wrapper of the template that most of these mined pages share. Raises WrapperError if none has records."""
    pages, left_out = _one_template(results)
    ontology = pages[0].result.ontology
    lexicon, lists = lexicon_of(ontology), [(each.page.document, each.openers) for each in pages]
    empty: list[tuple[LexborHTMLParser, list[LexborNode]]] = [
        (read_facts(result.html).document, []) for result in results if not result
    ]
    records = _with_extent(records_selector(lists + empty), pages)
    sheets = [Sheet(find_records(each.page.document, records)) for each in pages]
    examples: dict[tuple[str, str], list[Example]] = {}
    for index, (mined, sheet) in enumerate(zip(pages, sheets, strict=True)):
        for key, example in _examples(index, mined, sheet):
            examples.setdefault(key, []).append(example)
    named = {(e.place, e.item.text) for (kind, _), each in examples.items() if kind == "concept" for e in each}
    concepts = {
        concept.name: rules
        for concept in ontology.concepts
        if (rules := Inducer(sheets, concept, lexicon).rules(examples.get(("concept", concept.name), []), named))
    }
    if not concepts:
        raise WrapperError("no rule gives the values of these pages' records")
    plain = Inducer(sheets, None, lexicon)
    candidates = [each for (kind, _), each in examples.items() if kind == "candidate" and len(each) > 1]
    wrapper = Wrapper(
        version=VERSION,
        ontology=ontology.origin,
        records=records,
        concepts=concepts,
        unlabelled=tuple(rule for each in candidates[:8] for rule in plain.rules(each, named)[:1]),
        link=plain.rules(examples.get(("link", ""), []), set()),
        image=plain.rules(examples.get(("image", ""), []), set()),
        ignore=_fixed_texts(pages, sheets),
        frame=frame_of(lists),
        headers=_headers(pages, sheets),
    )
    replays = [Replay(wrapper, each.page, ontology).run() for each in pages]
    ours = {(n, *value) for n, each in enumerate(replays) for value in _values(each.records)}
    theirs = {(n, *value) for n, each in enumerate(pages) for value in _values(each.result)}
    agreement = round(2 * len(ours & theirs) / (len(ours) + len(theirs)), 3)
    by_position = any(_goes_by_position(rule) for rules in concepts.values() for rule in rules[:1])
    return replace(
        wrapper,
        usual=usual_of(replays, lexicon),
        spare=max(count for each in replays for count in each.spare) if by_position else None,
        learnt=Learnt(len(pages), sum(len(each.records) for each in replays), agreement, tuple(left_out)),
    )


def _one_template(results: Sequence[Result]) -> tuple[list[_Mined], list[str]]:
    pages, left_out = [], []
    for number, result in enumerate(results, 1):
        name, page = os.fspath(result.source or f"page {number}"), read_facts(result.html, result.url)
        found = (page.document.css_first(record.paths[0]) for record in result if record.paths)
        if openers := [node for node in found if node is not None]:
            nodes = [*ancestors(openers[0]), *(inner for opener in openers[:5] for inner in opener.css("*"))]
            pages.append(_Mined(name, result, page, openers, frozenset(n for node in nodes for n in names_of(node))))
        else:
            left_out.append(f"{name}: {'no records' if not result else 'its records are bare text'}")
    if not pages:
        raise WrapperError("no page has records to learn from")
    groups = [[other for other in pages if _alike(page, other)] for page in pages]
    kept = max(groups, key=lambda group: (len(group), sum(len(each.openers) for each in group)))
    return kept, left_out + [f"{page.name}: another template" for page in pages if page not in kept]


def _alike(one: _Mined, other: _Mined) -> bool:
    shared = len(one.build & other.build) / len(one.build | other.build)
    return shared >= 0.5 and one.openers[-1].tag == other.openers[-1].tag


def _with_extent(records: Records, pages: Sequence[_Mined]) -> Records:
    mined = [pair for page in pages for pair in zip((r for r in page.result if r.paths), page.openers, strict=False)]
    texts_before = [
        (before := opener.prev) is not None
        and before.is_text_node
        and bool(words := before.text().split())
        and record.text.startswith(words[0])
        for record, opener in mined
    ]
    siblings = max(len(record.paths) for record, _ in mined)
    return replace(records, siblings=siblings, text_before=2 * sum(texts_before) > len(mined))


def _examples(index: int, mined: _Mined, sheet: Sheet) -> list[tuple[tuple[str, str], Example]]:
    cells = {cell[3]: cell for cell in sheet.cells.values()}
    examples = []
    for record in mined.result:
        if not record.paths or (top := cells.get(record.paths[0])) is None:
            continue
        place: Place = index, top[0]
        for item in record.items:
            cell = cells.get(item.path, sheet.records[top[0]])
            if item.concept or item.candidate:
                key = ("concept", item.concept) if item.concept else ("candidate", item.candidate or "")
                examples.append((key, Example(place, cell, item)))
    for kind, css in (("link", "a[href]"), ("image", "img, [style*=url]")):
        wanted = {
            cells[record.paths[0]][0]: record.url if kind == "link" else record.image
            for record in mined.result
            if record.paths and record.paths[0] in cells
        }
        # A link with words is likelier to be on every record than one around a picture.
        for cell in sorted(sheet.select(css), key=lambda cell: cell[1] == cell[2]):
            for name, stated in cell[4].attributes.items():
                for text in _addresses_in(name, stated or "") if wanted.get(cell[0]) else ():
                    if (address := followable(text)) and mined.page.resolve(address) == wanted.get(cell[0]):
                        examples.append(((kind, ""), Example((index, cell[0]), cell, Item(None, text, cell[3], name))))
                        del wanted[cell[0]]
    return examples


def _addresses_in(name: str, stated: str) -> list[str]:
    if name == "style":
        return [stated.partition("url(")[2].partition(")")[0].strip("'\" ")]
    if name.endswith("set"):
        return [word.rstrip(",") for word in stated.split()[:1]]
    return [" ".join(stated.split())] if name in ("href", "src") or name.startswith("data-") else []


def _fixed_texts(pages: Sequence[_Mined], sheets: Sequence[Sheet]) -> frozenset[str]:
    """Texts that recur, and that mining kept as no value: buttons and labels."""
    kept = "\n".join({item.text for each in pages for record in each.result for item in record.items})
    counts = Counter(text.lstrip() for sheet in sheets for text in sheet.texts)
    least = min(2, sum(len(sheet.records) for sheet in sheets))
    recurring = (text for text, count in counts.items() if count >= least and len(text) < 60)
    return frozenset(t for t in recurring if t not in kept and not any(map(str.isdigit, t)))


def _headers(pages: Sequence[_Mined], sheets: Sequence[Sheet]) -> tuple[str, ...]:
    openers = [sheet.records[0][4] for sheet in sheets if sheet.records]
    labels = {i.label for record in pages[0].result for i in record.items if i.label and i.label not in record.text}
    above = text_above(openers[0])
    places = sorted((above.rfind("".join(label.split())), label) for label in labels)
    headers = tuple(label for place, label in places if place >= 0)
    return headers if all(stand_above(headers, opener) for opener in openers) else ()


def _goes_by_position(rule: Rule) -> bool:
    return not rule.label and (rule.nth is not None or not any(mark in rule.css for mark in ".[#"))


def _values(records: Sequence[Record]) -> set[tuple[tuple[str, ...], str, str]]:
    return {(record.paths[:1], i.concept, i.text) for record in records for i in record.items if i.concept}
