"""Wrappers on the corpus's `tune` pages, beside mining: `python -m benchmarks.wrappers`."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import median

from lxml import etree

from annotator import Result, annotate, learn, load_ontology
from annotator.export import json_lines
from annotator.wrappers import Wrapper, WrapperError
from benchmarks.speed import cpu_time, warm_up
from fitting.corpus import LabelledPage, cut_down, pair_records, right_list, scorer, tune_pages

Trial = tuple[LabelledPage, Wrapper | None]  # with no wrapper if none could be learnt


def learnt(pages: Sequence[LabelledPage]) -> Wrapper | None:
    try:
        return learn([page.data for page in pages], pages[0].gold["domain"])
    except WrapperError:
        return None


def second_half(labelled: LabelledPage, half: int) -> LabelledPage:
    page, found = right_list(labelled)
    for index in sorted(pair_records(labelled.gold, page, found).values())[:half]:
        for node in found.records[index]:
            node.source.decompose()
    gold = labelled.gold | {"records": labelled.gold["records"][half:]}
    return replace(labelled, data=page.document.html.encode("utf-8-sig"), gold=gold)


def trials(pages: Sequence[LabelledPage]) -> Iterator[tuple[str, Trial]]:
    """One site's trials."""
    first = max(pages, key=lambda page: len(page.gold["records"]))
    wrapper = learnt([first])
    yield "learnt from", (first, wrapper)
    for page in pages:
        if page is not first:
            yield "unseen: the site's other pages", (page, wrapper)
    if (half := len(first.gold["records"]) // 2) >= 3 and (start := next(cut_down(first, (half,)), None)):
        wrapper, rest = learnt([start]), second_half(first, half)
        yield "unseen: second half", (rest, wrapper)
        for single in cut_down(rest, (1,)):
            yield "unseen: one record", (single, wrapper)


def item_f1(results: Sequence[tuple[LabelledPage, Result]]) -> float:
    score, sites = scorer(), defaultdict(dict)
    for index, (page, result) in enumerate(results):
        lines = [json.loads(line) for line in json_lines(result).split("\n") if line]
        sites[page.site][index] = score.judge_records(page.gold, lines)
    items = score.figures(sites)["items"]
    return 2 * items["precision"] * items["recall"] / (items["precision"] + items["recall"])


def to_json_lines(page: LabelledPage, wrapper: Wrapper | None, results: list[tuple[LabelledPage, Result]]) -> None:
    results.append((page, annotate(page.data, page.gold["domain"], wrapper=wrapper)))
    json_lines(results[-1][1])


def report(name: str, group: Sequence[Trial], notices: bool) -> None:
    replayed, mined, timings = [], [], []
    for page, wrapper in group:
        parse = cpu_time(partial(etree.HTML, page.data))
        timings.append((parse, cpu_time(partial(to_json_lines, page, wrapper, replayed))))
        mined.append((page, annotate(page.data, page.gold["domain"])))
    held = [bool(wrapper) and not result.notice for (_, wrapper), (_, result) in zip(group, replayed, strict=True)]
    kept = [timing for timing, holds in zip(timings, held, strict=True) if holds]
    multiples = [sum(ours for _, ours in each) / sum(parse for parse, _ in each) for each in (kept, timings)]
    print(f"{name}: {len(group)} pages, of which {1 - sum(held) / len(group):.1%} fell back to mining")
    print(f"  item F1  {item_f1(replayed):.3f}, and mining's {item_f1(mined):.3f}")
    typical = median(ours / parse for parse, ours in kept)
    print(f"  parses   {multiples[0]:.1f} (the median page's: {typical:.1f}); {multiples[1]:.1f} with those mined")
    if notices:
        for notice, count in Counter(result.notice for _, result in replayed if result.notice).most_common():
            print(f"  {count:3} {notice}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth site")
    parser.add_argument("--notices", action="store_true", help="list why pages fell back")
    options = parser.parse_args()
    sites, groups = defaultdict(list), defaultdict(list)
    for page in tune_pages():
        sites[page.site].append(page)
    warm_up({load_ontology(pages[0].gold["domain"]) for pages in sites.values()})
    for pages in list(sites.values())[:: options.every]:
        for name, trial in trials(pages):
            groups[name].append(trial)
    for name, group in sorted(groups.items()):
        report(name, group, options.notices)


if __name__ == "__main__":
    main()
