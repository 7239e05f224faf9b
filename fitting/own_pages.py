"""The project's own small pages. Their answers give each record's values, from which its extent is worked out."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from annotator import Settings, load_ontology
from annotator.annotation import PageReader
from annotator.mining import Miner
from annotator.page import read_page
from fitting.corpus import LabelledPage, scorer

FOLDER = Path(__file__).resolve().parents[1] / "tests/data/pages"
_WEIGHT = 0.4  # a real page teaches more


def own_pages() -> Iterator[LabelledPage]:
    for path in sorted(FOLDER.glob("*.toml")):
        for page in tomllib.loads(path.read_text("utf-8"))["page"]:
            if (texts := _record_texts(page)) is not None:
                records = [{"text": text, "items": items} for text, items in zip(texts, page["records"], strict=True)]
                gold = {"domain": page["ontology"], "records": records, "optional": [], "unjudged": []}
                yield LabelledPage(f"own/{page['name'].replace('-', '_')}", page["html"].encode(), gold, _WEIGHT)


def _record_texts(page: dict[str, Any]) -> Sequence[str] | None:
    """Of the proposed lists that hold the most of the values, that with the least else."""
    if not page["records"]:
        return []
    parsed, squash = read_page(page["html"]), scorer().squash
    values = [[squash(text) for texts in record.values() for text in texts] for record in page["records"]]
    fits = []
    for found, _ in Miner(parsed, Settings()).options(PageReader(parsed, load_ontology(page["ontology"]))):
        if found and len(found.records) == len(values):
            texts = list(map(parsed.tree.text_of, found.records))
            held = [sum(value in squash(text) for value in own) for own, text in zip(values, texts, strict=True)]
            if all(count * 2 >= len(own) for count, own in zip(held, values, strict=True)):
                fits.append((-sum(held), sum(map(len, texts)), texts))
    return min(fits)[2] if fits else None
