"""Keywords beside trafilatura with YAKE: F1 against the authors' own, and CPU time from a page's bytes.

Run `python -m benchmarks.keywords` from the project's root, with the `dev` and `bench` extras installed.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import trafilatura
import yake

from annotator import extract_keywords
from annotator.keywords.model import MIN_CONFIDENCE, TOP
from annotator.keywords.ranking import candidates, choose
from annotator.page import read_page, to_html
from annotator.weights import load_weights
from benchmarks.speed import cpu_time
from fitting.keywords import f1, is_set_aside, keyword_pages

# The cues through which an author's own list could show.
AUTHORS_CUES = ("declared by the page", "a link in the text", "names the section")


def ours(data: bytes, **options: float) -> list[str]:
    return [keyword.text for keyword in extract_keywords(data, **options)]


def ours_without_authors_cues(data: bytes) -> list[str]:
    weights = load_weights("keywords") | dict.fromkeys(AUTHORS_CUES, 0.0)
    return [keyword.text for keyword in choose(candidates(read_page(to_html(data))), weights, TOP, MIN_CONFIDENCE)]


def peer(longest: int, top: int) -> Callable[[bytes], list[str]]:
    extractor = yake.KeywordExtractor(lan="en", n=longest, top=top)
    return lambda data: [keyword for keyword, _ in extractor.extract_keywords(trafilatura.extract(data) or "")]


def main() -> None:
    pages = list(keyword_pages())
    timed = {"annotator": ours, "trafilatura + YAKE": peer(3, 10)}
    for extract in timed.values():  # loads their word lists, on a page that is not measured
        extract((Path(__file__).resolve().parent.parent / "result_pages" / "bookshop.html").read_bytes())
    # Once each, because a second pass would find the caches full; in turns, so that noise falls on both alike.
    timings = [[cpu_time(partial(extract, page.data)) for extract in timed.values()] for page in pages]
    own, other = (mean(column) * 1000 for column in zip(*timings, strict=True))
    print(
        f"{len(pages)} pages: annotator {own:.1f} ms a page, trafilatura + YAKE {other:.1f} ms: {other / own:.1f} times"
    )

    scored = timed | {
        "trafilatura + YAKE, two words at most": peer(2, 10),
        "trafilatura + YAKE, likewise, best six": peer(2, 6),
        "annotator, always ten": partial(ours, min_confidence=0),
        "annotator, without the authors' cues": ours_without_authors_cues,
    }
    aside = [is_set_aside(page) for page in pages]
    print(f"{'F1':40}{f'fitted ({aside.count(False)})':>13}{f'set aside ({sum(aside)})':>16}{'all':>7}{'keywords':>10}")
    for name, extract in scored.items():
        found = [extract(page.data) for page in pages]
        scores = list(map(f1, pages, found))
        fitted, unseen = (mean(s for s, a in zip(scores, aside, strict=True) if a is side) for side in (False, True))
        print(f"{name:40}{fitted:13.3f}{unseen:16.3f}{mean(scores):7.3f}{mean(map(len, found)):10.1f}")


if __name__ == "__main__":
    main()
