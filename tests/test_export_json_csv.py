import csv
import io
import json
from dataclasses import replace

import pytest

from annotator.errors import AnnotatorError
from annotator.export import FORMATS, format_for, json_lines, write
from annotator.records import Item, Result


def written(results, format):
    stream = io.BytesIO()
    write(iter(results), stream, format)
    return stream.getvalue().decode()


def rows(*results):
    return list(csv.DictReader(io.StringIO(written(results, "csv"), newline="")))


def test_a_json_line_holds_a_record_and_only_its_items_filled_fields(shop_result):
    first, second = map(json.loads, json_lines(shop_result).splitlines())
    assert {key: value for key, value in first.items() if key != "items"} == {
        "source": "pages/shop.html",
        "ontology": "shop",
        "url": "https://books.example/b/17",
        "image": "https://books.example/17.jpg",
        "text": "The Salt Road by Ines Harlow",
        "paths": ["body"],
    }
    assert second["items"][-1] == {"concept": None, "text": "新书", "value": None, "path": "body"}
    assert "新书" in json_lines(shop_result)


def test_every_field_of_an_item_is_written_zeros_too(result_of):
    item = Item("price", "€0", "body>a", "title", "Cost", "Cost", 0, "EUR", "P1M", 0, "label", ("why",), 0.0)
    assert json.loads(json_lines(result_of(item)))["items"] == [item._asdict() | {"evidence": ["why"]}]


def test_a_huge_number_is_written_whole(result_of):
    line = json_lines(result_of(Item("review_count", "many", "body", value=10**30)))
    assert json.loads(line)["items"][0]["value"] == 10**30


def test_json_is_an_array_of_the_same_objects(shop_result):
    lines = written([shop_result] * 2, "jsonl")
    assert lines == json_lines(shop_result) * 2
    assert json.loads(written([shop_result] * 2, "json")) == [json.loads(line) for line in lines.splitlines()]


def test_no_records_are_valid_documents(shop_result):
    empty = replace(shop_result, records=())
    assert written([empty], "jsonl") == ""
    assert json.loads(written([empty], "json")) == []
    assert written([empty], "csv").splitlines() == written([shop_result], "csv").splitlines()[:1]


def test_a_csv_row_holds_typed_values_and_keeps_unlabelled_ones(shop_result):
    first, second = rows(shop_result)
    expected = {"author": "Ines Harlow; Tom Okafor", "date": "2012-08", "price": "12.5", "price_currency": "USD"}
    expected |= {"isbn": "0306406152", "rating_maximum": "5", "unlabelled": "Shelf mark: QA76", "runtime": ""}
    assert expected.items() <= first.items()
    assert (second["price"], second["isbn"], second["unlabelled"]) == ("20", "", "新书")


def test_csv_columns_do_not_depend_on_the_order_of_pages(shop_result, shop_ontology, result_of):
    title = shop_ontology.concept("title")
    other = replace(shop_ontology, name="other", concepts=(replace(title, name="source"), title))
    second = result_of(Item("source", "Atlas", "body"), ontology=other, source="b.html")
    found = rows(shop_result, second)
    assert list(found[0]) == list(rows(second, shop_result)[0])
    assert (found[2]["source"], found[2]["source_"], found[2]["price"]) == ("b.html", "Atlas", "")


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1+1", "\r=1+1", " =1+1", "＝1+1"])
def test_csv_holds_no_formula(result_of, text):
    [row] = rows(result_of(Item("title", text, "body"), Item(None, text, "body"), url=text, source=text))
    assert {row[column] for column in ("title", "unlabelled", "url", "source")} == {"'" + text.strip()}


def test_a_negative_number_stays_a_number_in_csv(result_of):
    assert rows(result_of(Item("price", "-3.5", "body", value=-3.5)))[0]["price"] == "-3.5"


def test_suffixes_name_formats():
    assert [format_for(name) for name in ("a.TTL", "a.b.jsonl", "a.rdf")] == ["turtle", "jsonl", "rdfxml"]
    with pytest.raises(AnnotatorError, match=r"a\.xlsx.*\.csv"):
        format_for("a.xlsx")
    with pytest.raises(AnnotatorError, match="unknown format 'yaml'"):
        write([], io.BytesIO(), "yaml")


@pytest.mark.parametrize("format", FORMATS)
def test_writers_leave_the_stream_open(shop_ontology, format):
    stream = io.BytesIO()
    write([Result((), shop_ontology)], stream, format)
    assert not stream.closed
