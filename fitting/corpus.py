"""The labelled pages, and the scorer's own rules for what is right."""

import importlib.machinery
import importlib.util
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from annotator import Settings, annotate, load_ontology
from annotator.annotation import PageReader
from annotator.annotation.segments import WORDY_TYPES
from annotator.mining import Miner, RecordList
from annotator.page import Page, read_page, to_html

SHARED = Path(__file__).resolve().parents[2] / "shared"


@dataclass(frozen=True)
class LabelledPage:
    site: str
    data: bytes
    gold: dict[str, Any]
    weight: float = 1.0

    def disguised(self) -> "LabelledPage":
        return replace(self, data=scorer().disguise(self.data))


@cache
def scorer() -> Any:
    loader = importlib.machinery.SourceFileLoader("score", str(SHARED / "score"))
    module = sys.modules["score"] = importlib.util.module_from_spec(importlib.util.spec_from_loader("score", loader))
    loader.exec_module(module)
    module.squash, module.grams = cache(module.squash), cache(module.grams)
    return module


def tune_pages() -> list[LabelledPage]:
    return [
        LabelledPage(
            f"{path.parent.parent.name}/{path.parent.name}",
            path.with_name(path.name.replace(".gold.json", ".html")).read_bytes(),
            json.loads(path.read_text("utf-8")),
        )
        for path in sorted((SHARED / "corpus/records/tune").rglob("*.gold.json"))
    ]


def without_labels(labelled: LabelledPage) -> LabelledPage:
    """The page as a site would print it that names none of its texts, so that only their looks tell."""
    result = annotate(labelled.data, labelled.gold["domain"])
    wordy = {concept.name for concept in result.ontology.concepts if concept.type in WORDY_TYPES and concept.guessed}
    items = [item for record in result for item in record.items if item.concept in wordy and item.label]
    labels = sorted({item.label for item in items if item.concept != "translator"}, key=len, reverse=True)
    html = result.html
    for label in labels:
        html = re.sub(rf"(?<=>)((?:\s|&nbsp;)*){re.escape(label)}(?:\s*[:：]|(?![^\s<&]))", r"\1", html)
    return replace(labelled, data=html.encode("utf-8-sig"))


def record_f1(gold: dict[str, Any], texts: list[str]) -> float:
    if len(texts) > 3 * len(gold["records"]) + len(gold["optional"]) or len(texts) * 3 < len(gold["records"]):
        return 0.0
    records_only = gold | {"unjudged": scorer().DOMAINS[gold["domain"]]}
    return scorer().judge_records(records_only, [{"text": text} for text in texts]).tallies["records"].f1


def pair_records(gold: dict[str, Any], page: Page, found: RecordList) -> dict[int, int]:
    """For each labelled record's index, that of the record found."""
    score = scorer()
    texts = [score.grams(page.tree.text_of(record)) for record in found.records]
    golds = [score.grams(record["text"]) for record in gold["records"]]
    return score.pair_up(
        golds, texts, lambda a, b: score.dice(a, b) if score.share(b, a) >= 0.8 <= 2 * score.share(a, b) else 0
    )


def right_list(labelled: LabelledPage) -> tuple[Page, RecordList] | None:
    """The proposed list that agrees best with the labels."""
    page = read_page(to_html(labelled.data))
    reader = PageReader(page, load_ontology(labelled.gold["domain"]))
    best, best_f1 = None, 0.8
    for candidate, _ in Miner(page, Settings()).options(reader):
        if candidate and (f1 := record_f1(labelled.gold, list(map(page.tree.text_of, candidate.records)))) > best_f1:
            best, best_f1 = candidate, f1
    return best and (page, best)


def cut_down(labelled: LabelledPage, counts: tuple[int, ...]) -> Iterator[LabelledPage]:
    """The page with only its first few records, for each count (largest first) that it exceeds."""
    if not (found := right_list(labelled)):
        return
    page, records = found
    pairs = pair_records(labelled.gold, page, records)
    left = [records.records[index] for index in sorted(pairs.values())]
    if len(left) < len(labelled.gold["records"]):
        return
    for count in counts:
        if count < len(left):
            for record in left[count:]:
                for node in record:
                    node.source.decompose()
            del left[count:]
            gold = labelled.gold | {"records": labelled.gold["records"][:count]}
            yield replace(labelled, data=page.document.html.encode("utf-8-sig"), gold=gold)
