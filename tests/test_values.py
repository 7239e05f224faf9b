import json
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest
import rdflib
from rdflib import OWL, RDF

from annotator.ontology.folder import ontology_folder
from annotator.ontology.model import ValueType
from annotator.values import Locale, Reading, is_currency, money_range, read_column, scan
from annotator.values.lexicon import lexicon

MARK = re.compile(r"⟦\w+ (.*?)⟧")


def cases(name):
    lines = (Path(__file__).parent / "data" / "values" / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def marked(text, spans):
    for start, end, kind in reversed(spans):
        text = f"{text[:start]}⟦{kind} {text[start:end]}⟧{text[end:]}"
    return text


def expected_reading(text, description):
    value, *others = description.split()
    fields = {"text": text} | dict(field.replace("_", " ").split("=") for field in others)
    if "maximum" in fields:
        fields["maximum"] = json.loads(fields["maximum"])
    return Reading(value=json.loads(value), **fields)


@pytest.mark.parametrize("case", cases("scan.txt"))
def test_scan_finds_the_marked_spans(case):
    text = MARK.sub(r"\1", case)
    assert marked(text, scan(text)) == case


@pytest.mark.parametrize("case", cases("wages.txt"))
def test_money_range_finds_the_marked_wage(case):
    text = MARK.sub(r"\1", case)
    bounds = money_range(text)
    assert marked(text, [(*bounds, "wage")] if bounds else []) == case


@pytest.mark.parametrize("case", cases("read.txt"))
def test_columns_are_typed(case):
    value_type, locale, texts, readings = (field.strip() for field in case.split("|"))
    texts = texts.split(" ¦ ")
    expected = [expected_reading(*pair) for pair in zip(texts, readings.split(" ¦ "), strict=True)]
    # Compared as printed, so that 5.0 does not pass for 5.
    assert repr(read_column(ValueType(value_type), texts, Locale(*locale.split(",")))) == repr(expected)


@pytest.mark.parametrize("text", ["$", "US$", "EUR", "€", "zł", "руб.", "元", "원", "万", "万円", "Euro"])
def test_a_currency_alone_is_one(text):
    assert is_currency(text)


@pytest.mark.parametrize("text", ["", "$5", "try", "ft", "R", "k", "price"])
def test_other_text_is_no_currency(text):
    assert not is_currency(text)


def test_every_shared_sign_names_known_currencies():
    individuals = lexicon().individuals
    for facts in individuals.values():
        if facts["type"][0] in ("Currency", "Myriad"):
            assert {*facts["value"], *facts["default"]} <= individuals.keys()


def test_the_ontology_declares_every_class_and_property_that_it_uses():
    graph = rdflib.Graph().parse(ontology_folder() / "literals.ttl")
    assert (rdflib.URIRef("urn:deepweb-annotator:literals"), RDF.type, OWL.Ontology) in graph
    used = {*graph.predicates(), *graph.objects(predicate=RDF.type)}
    declared = {*graph.subjects(RDF.type, OWL.Class), *graph.subjects(RDF.type, OWL.AnnotationProperty)}
    assert {term for term in used if term.startswith("urn:")} == declared


def random_texts(count):
    chance = random.Random(1)
    numerals = ["0", "1", "5", "05", "10", "12", "31", "99", "100", "000", "978", "2004", "２", "٣", "²", "0306406152"]
    marks = [*" " * 8, *".,-/:+'()%€$万年月İß", "http://", "www.", "10.1000/", "a.com/"]
    words = sorted(lexicon().meanings)
    samples = [MARK.sub(r"\1", case) for case in cases("scan.txt") + cases("wages.txt")]
    for _ in range(count):
        pools = chance.choices([numerals, marks, words, samples], [5, 5, 2, 1], k=chance.randint(0, 8))
        yield " ".join("".join(map(chance.choice, pools)).split())


def test_random_texts_give_ordered_spans_within_bounds():
    for text in random_texts(10_000):
        spans = scan(text)
        assert all(0 <= start < end <= len(text) for start, end, _ in spans), text
        assert all(text[start] != " " != text[end - 1] for start, end, _ in spans), text
        assert all(first.end <= second.start for first, second in pairwise(spans)), text
        if bounds := money_range(text):
            assert 0 <= bounds[0] < bounds[1] <= len(text), text


@pytest.mark.parametrize("value_type", ValueType)
def test_random_texts_give_one_reading_each_that_json_can_hold(value_type):
    texts = list(random_texts(2_000))
    readings = read_column(value_type, texts, Locale("en"))
    assert all(reading.text in text for reading, text in zip(readings, texts, strict=True))
    json.dumps(readings, allow_nan=False)


@pytest.mark.parametrize("piece", ["1", ",", "1,", "1.", "a.", "a/"])
def test_a_megabyte_of_one_piece_holds_no_value(piece):
    text = piece * (1_000_000 // len(piece))
    assert scan(text) == []
    assert money_range(text) is None
    for value_type in (ValueType.MONEY, ValueType.COUNT, ValueType.RATING, ValueType.DURATION):
        assert read_column(value_type, [text], Locale())[0].value is None
