"""The pages that the project ships, against their model-labelled answers."""

import json
from functools import cache
from pathlib import Path

import pytest
from small_pages import DATA, column, misplaced

from annotator import Settings, annotate

ROOT = Path(__file__).parent.parent
PAGES, EXAMPLES = ROOT / "result_pages", ROOT / "docs" / "examples"
ANSWERS = json.loads((DATA / "result_pages.json").read_text("utf-8"))


@cache
def sample(name):
    return annotate(PAGES / name)


@cache
def recipes():
    return annotate(EXAMPLES / "recipes.html", EXAMPLES / "recipe.ttl")


def test_every_sample_has_answers():
    assert {path.name for path in PAGES.glob("*.html")} == set(ANSWERS)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_sample_gives_its_records_with_their_places_and_links(name):
    result = sample(name)
    assert len(result) == len(ANSWERS[name])
    assert result.ontology.name == "book" or not result
    assert not misplaced(result)
    assert len({record.url for record in result if record.url.startswith("https://")}) == len(result)
    assert annotate(PAGES / name, settings=Settings(distance="tree")).records == result.records


@pytest.mark.parametrize(
    ("name", "concept"),
    [
        (name, concept)
        for name, answers in ANSWERS.items()
        if answers
        for concept in sorted({concept for page in ANSWERS.values() for answer in page for concept in answer})
    ],
)
def test_a_sample_gives_its_values(name, concept):
    found = [[item.text for item in record.items if item.concept == concept] for record in sample(name)]
    assert found == [answer.get(concept, []) for answer in ANSWERS[name]]


@pytest.mark.parametrize(
    ("concept", "values"),
    [
        ("rating", [4.8, 4.5, 4.7, 4.4, 4.9, None, 4.2, 4.6]),
        ("review_count", [412, 187, 356, 98, 521, None, 43, 164]),
        ("total_time", ["PT45M", "PT25M", "PT1H10M", "PT35M", "PT2H30M", "PT50M", "PT1H45M", "PT3H"]),
        ("servings", [4, 2, 6, 4, 6, 4, 4, 8]),
        ("calories", [380, 520, 445, 310, 640, 210, None, 355]),
        ("cuisine", ["Indian", "Italian", "Lebanese", "Spanish", "Moroccan", "French", "Italian", "Greek"]),
        ("diet", [None] * 8),
    ],
)
def test_a_domain_that_is_not_built_in_needs_only_its_ontology(concept, values):
    assert column(recipes(), concept) == values


def test_a_recipe_has_its_words_and_its_link():
    recipe = recipes()[2]
    assert (recipe["title"], recipe["author"]) == ("Falafel with tahini sauce", "Samir Haddad")
    assert recipe["description"].startswith("Start from soaked dried chickpeas")
    assert recipe.url == "https://potandladle.example/recipes/falafel-with-tahini-sauce"
    assert not misplaced(recipes())
