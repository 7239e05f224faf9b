"""Small pages of many builds and languages. Every value is right, but for those listed in data/pages/misses.json."""

import json
import tomllib
import unicodedata

import pytest
from small_pages import DATA

from annotator import annotate

MISSES = DATA / "pages/misses.json"
PAGES = {
    page["name"]: page
    for path in sorted((DATA / "pages").glob("*.toml"))
    for page in tomllib.loads(path.read_text("utf-8"))["page"]
}


def bare(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def agree(expected, given):
    """One may hold the other and a little more, such as a unit or a currency."""
    short, long = sorted((bare(expected), bare(given)), key=len)
    return short in long and len(long) <= 1.1 * len(short) + 6


def misses(page):
    """The concepts that are wrong in any record. Only those that a page's answers name are judged."""
    result = annotate(page["html"], page["ontology"])
    if len(result) != len(page["records"]):
        return ["records"]
    wrong = set()
    for record, answers in zip(result, page["records"], strict=True):
        for concept in {concept for each in page["records"] for concept in each}:
            expected, given = answers.get(concept, []), [item.text for item in record.items if item.concept == concept]
            found = all(any(agree(text, each) for each in given) for text in expected)
            if not found or not all(any(agree(text, each) for text in expected) for each in given):
                wrong.add(concept)
    return sorted(wrong)


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_only_its_known_misses(name):
    assert misses(PAGES[name]) == json.loads(MISSES.read_text("utf-8")).get(name, [])


if __name__ == "__main__":  # after a deliberate change, list the misses anew and read the diff
    lines = [f"{json.dumps(name)}: {json.dumps(wrong)}" for name, page in PAGES.items() if (wrong := misses(page))]
    MISSES.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
