"""Fit the keyword weights on two thirds of the labelled sites. With --held-out, cross-validate on those instead."""

import argparse
import json
import zlib
from collections.abc import Iterator
from statistics import mean

from annotator.keywords.model import MIN_CONFIDENCE, TOP
from annotator.keywords.ranking import candidates, choose
from annotator.page import read_page, to_html
from fitting.corpus import SHARED, LabelledPage, scorer
from fitting.loglinear import Decision, fit, fold_of, held_out_fits, prior, save

PULL = 40.0


def keyword_pages() -> Iterator[LabelledPage]:
    for path in sorted((SHARED / "corpus" / "keywords").glob("*.html")):
        gold = json.loads(path.with_suffix(".gold.json").read_text("utf-8"))
        yield LabelledPage(f"keywords/{path.stem.rpartition('-')[0]}", path.read_bytes(), gold)


def is_set_aside(page: LabelledPage) -> bool:
    return zlib.crc32(page.site.partition("/")[2].encode()) % 3 == 0


def f1(page: LabelledPage, keywords: list[str]) -> float:
    return scorer().judge_keywords(page.gold, [{"keywords": keywords}]).tallies["keywords"].f1


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fitting.keywords", description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    options = parser.parse_args()
    pages = [(page, candidates(read_page(to_html(page.data)))) for page in keyword_pages() if not is_set_aside(page)]
    # A choice between a phrase's cues and none is a logistic regression.
    decisions = [
        Decision(page.site, [cues, {}], [1, 0] if f1(page, [phrase.text]) else [0, 1])
        for page, found in pages
        for phrase, cues in found
    ]
    if options.held_out:
        fits = list(held_out_fits(decisions, prior("keywords"), PULL, folds=7))
    else:
        save("keywords", (fits := [fit(decisions, prior("keywords"), PULL)])[0])
    chosen = [(page, choose(found, fits[fold_of(page.site, len(fits))], TOP, MIN_CONFIDENCE)) for page, found in pages]
    score = mean(f1(page, [keyword.text for keyword in keywords]) for page, keywords in chosen)
    print(f"keywords: F1 {score:.3f} on {len(pages)} pages")


if __name__ == "__main__":
    main()
