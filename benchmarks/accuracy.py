"""Accuracy on the corpus's `tune` pages, beyond what its scorer prints: `python -m benchmarks.accuracy STUDY`."""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from typing import Any

from annotator import Settings, annotate
from annotator.export import json_lines
from fitting.corpus import LabelledPage, cut_down, scorer, tune_pages

THRESHOLDS = [(1, 2, 0.9), (2, 10, 0.9), (2, 2, 0.9), (1, 10, 0.9), (1, 2, 0.7), (1, 2, 1.0)]


def judge(page: LabelledPage, settings: Settings) -> tuple[dict[str, Any], float]:
    start = time.process_time()
    result = annotate(page.data, page.gold["domain"], settings=settings)
    seconds = time.process_time() - start
    lines = [json.loads(line) for line in json_lines(result).split("\n") if line]
    return dict(scorer().judge_records(page.gold, lines).tallies), seconds


def figures(pages: Sequence[LabelledPage], settings: Settings) -> dict[str, Any]:
    score, sites, seconds = scorer(), defaultdict(dict), 0.0
    with ProcessPoolExecutor() as pool:
        for index, (tallies, taken) in enumerate(pool.map(judge, pages, repeat(settings))):
            sites[pages[index].site][index] = score.Sheet(tallies)
            seconds += taken
    return score.figures(sites) | {"ms": seconds / len(pages) * 1000}


def confidence() -> None:
    for least in (0.1, 0.3, 0.5, 0.7, 0.9, 0.97):
        items = figures(tune_pages(), Settings(min_confidence=least))["items"]
        print(f"{least:4}  precision {items['precision']:.3f}  recall {items['recall']:.3f}")


def thresholds() -> None:
    for height, size, similarity in THRESHOLDS:
        records = figures(tune_pages(), Settings(height, size, similarity))["records"]
        print(f"H {height}  L {size:2}  S {similarity}  records {records['site_f1']:.3f}")


def distance() -> None:
    pages = [page for page in tune_pages() if len(page.data) < 60_000]  # the exact distance is slow on the rest
    for name in ("sequence", "tree"):
        found = figures(pages, Settings(distance=name))
        print(f"{name:9} {len(pages)} pages  records {found['records']['site_f1']:.3f}  {found['ms']:.0f} ms a page")


def short_lists() -> None:
    """Each page cut down to its first one or two records. A page that cannot be cut counts as a miss."""
    scorer()
    for count in (1, 2):
        longer = [page for page in tune_pages() if len(page.gold["records"]) > count]
        tallies = [judge(cut, Settings())[0]["records"] for page in longer for cut in cut_down(page, (count,))]
        exact = sum(tally.f1 == 1 for tally in tallies)
        print(f"first {count}: {exact} of {len(longer)} exact ({exact / len(longer):.3f}); {len(tallies)} could be cut")


STUDIES = {study.__name__: study for study in (confidence, thresholds, distance, short_lists)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    STUDIES[parser.parse_args().study]()
