"""How much of what an ontology lacks comes back through review: `python -m benchmarks.learning`.

The book ontology loses its German labels. The German `tune` book pages then fill a queue, whose top 30 are answered
from the labels taken out: a candidate that was such a label is accepted for its concept, and any other is rejected.
"""

import json
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from annotator import Ontology, annotate, load_ontology
from annotator.export import json_lines
from annotator.ontology.spelling import spelling_key
from annotator.page import read_page, to_html
from annotator.review import Verdict, Workspace
from fitting.corpus import LabelledPage, scorer, tune_pages

ANSWERS = 30
_COMMON_WORDS = {"de": {"und", "der", "die", "von", "für", "mit"}, "other": {"and", "the", "of", "for", "with", "de"}}


def is_german(page: LabelledPage) -> bool:
    parsed = read_page(to_html(page.data))
    words = " ".join(parsed.tree.texts).lower().split()
    counts = {language: sum(word in common for word in words) for language, common in _COMMON_WORDS.items()}
    return parsed.language.startswith("de") or counts["de"] > max(counts["other"], 2)


def without_german(book: Ontology) -> tuple[Ontology, dict[str, str]]:
    """The ontology with no German describing text, and the concept of each that it lost."""
    lost, concepts = {}, []
    for concept in book.concepts:
        names = {role: getattr(concept, role) for role in ("labels", "before", "after")}
        for name in (name for each in names.values() for name in each if name.language == "de"):
            lost.setdefault(spelling_key(name.text), concept.name)
        kept = {role: tuple(name for name in each if name.language != "de") for role, each in names.items()}
        concepts.append(replace(concept, **kept))
    return replace(book, concepts=tuple(concepts)), lost


def item_f1(pages: Sequence[LabelledPage], ontology: Ontology, workspace: Workspace | None = None) -> float:
    sites = defaultdict(dict)
    for index, page in enumerate(pages):
        lines = json_lines(annotate(page.data, ontology, workspace=workspace)).split("\n")
        sites[page.site][index] = scorer().judge_records(page.gold, [json.loads(line) for line in lines if line])
    return scorer().figures(sites)["items"]["site_f1"]


def main() -> None:
    pages = [
        page for page in tune_pages() if page.gold["domain"] == "book" and page.gold["records"] and is_german(page)
    ]
    book = load_ontology("book")
    reduced, lost = without_german(book)
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        whole, before = item_f1(pages, book), item_f1(pages, reduced, workspace)
        for candidate in workspace.candidates(limit=ANSWERS):
            concept = lost.get(candidate.key)
            verdict = Verdict("subconcept" if concept else "reject", candidate.id, concept)
            print(f"{candidate.records:4}  {workspace.decide([verdict])[0].lesson}")
        after = item_f1(pages, reduced, workspace)
    print(f"{len(pages)} pages of {len({page.site for page in pages})} sites")
    print(f"item F1: whole {whole:.4f}, without German {before:.4f}, after review {after:.4f}")
    print(f"regained {(after - before) / (whole - before):.0%}")


if __name__ == "__main__":
    main()
