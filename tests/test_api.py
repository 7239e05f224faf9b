"""What `annotate` takes, and what it gives back."""

import subprocess
import sys

import lxml.html
import pytest
import rdflib
from small_pages import BOOKS, CARD, DETAILS, HEADING, TITLES, column, filled, misplaced, page

import annotator
from annotator import AnnotatorError, OntologyError, PageError, Settings, annotate

PAGE = page(filled(CARD))
ACCENTED = PAGE.replace("Salt Road", "Café’s Façade")
TWO_LISTS = page(filled(CARD, BOOKS[:4]), aside=f'<div id="picks">{filled(CARD, BOOKS[4:])}</div>')
SCHEMA = rdflib.Namespace("https://schema.org/")


@pytest.mark.parametrize(
    "given",
    [
        pytest.param(ACCENTED.encode(), id="UTF-8"),
        pytest.param(ACCENTED.encode("utf-8-sig"), id="UTF-8 with a mark"),
        pytest.param(ACCENTED.encode("utf-16"), id="UTF-16"),
        pytest.param(ACCENTED.encode("cp1252"), id="undeclared Windows-1252"),
        pytest.param(ACCENTED.replace("<head>", '<head><meta charset="latin1">').encode(), id="saved again as UTF-8"),
        pytest.param(
            "\ufeff" + ACCENTED,
            id="text read with its mark",
        ),
        pytest.param(ACCENTED.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lxml.html.fromstring(ACCENTED), id="lxml element"),
        pytest.param(lxml.html.fromstring(ACCENTED).getroottree(), id="lxml tree"),
    ],
)
def test_every_form_of_a_page_gives_the_same_records(given):
    result = annotate(given, "book")
    assert result[0]["title"] == "The Café’s Façade"
    assert result.records == annotate(ACCENTED, "book").records


def test_a_path_is_read_and_named(tmp_path):
    path = tmp_path / "shop.html"
    path.write_text(PAGE, "utf-8")
    result = annotate(path, "book")
    assert (column(result, "title"), result.source) == (TITLES, str(path))
    assert annotate(path, "book", source="shop").source == "shop"
    assert annotate(PAGE, "book").source is None
    assert not annotate(str(path), "book"), "text is markup, never a path"


def test_an_lxml_element_is_read_alone_and_left_as_it_was():
    root = lxml.html.fromstring(TWO_LISTS)
    before = lxml.html.tostring(root)
    assert column(annotate(root.get_element_by_id("picks"), "book"), "title") == TITLES[4:]
    assert lxml.html.tostring(root) == before


@pytest.mark.parametrize("given", [None, 17, [PAGE], {"html": PAGE}], ids=lambda given: type(given).__name__)
def test_another_type_is_refused_by_name(given):
    with pytest.raises(TypeError, match=f"bytes, text, a path or an lxml tree, not {type(given).__name__}"):
        annotate(given)


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.html", "No such file"), ("", "directory|denied"), ("cover.png", "binary")]
)
def test_an_unreadable_file_gives_the_cause(tmp_path, name, cause):
    (tmp_path / "cover.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    with pytest.raises(PageError, match=cause):
        annotate(tmp_path / name)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(PageError, match=r"gone\.html"):
        annotate(tmp_path / "gone.html")


def test_an_ontology_is_a_name_a_loaded_one_or_the_best_fit():
    page_of_books = page(filled(f"<div>{HEADING}{DETAILS}<p>{{format}}, ISBN {{isbn}}</p></div>"))
    named = annotate(page_of_books, "book")
    assert annotate(page_of_books, annotator.load_ontology("book")) == named
    assert annotate(page_of_books) == named
    assert annotate(page_of_books, "product").ontology.name == "product"
    with pytest.raises(OntologyError, match="unknown ontology 'novel'"):
        annotate(page_of_books, "novel")


@pytest.mark.parametrize(
    ("within", "titles"),
    [
        ("#results", TITLES[:4]),
        ("#picks", TITLES[4:]),
        ("#picks > div", TITLES[4:]),
        ("#picks, #picks div", TITLES[4:]),
        ("#picks > div:last-child", TITLES[5:]),
        ("#results > div, #picks > div", TITLES),
    ],
)
def test_within_narrows_the_page(within, titles):
    result = annotate(TWO_LISTS, "book", within=within)
    assert column(result, "title") == titles
    assert not misplaced(result)


@pytest.mark.parametrize("within", ["html", "body"])
def test_within_the_whole_page_changes_nothing(within):
    assert annotate(PAGE, "book", within=within) == annotate(PAGE, "book")


@pytest.mark.parametrize("within", ["div[", "//div", ""])
def test_within_must_be_a_selector(within):
    with pytest.raises(AnnotatorError, match="not a CSS selector"):
        annotate(PAGE, "book", within=within)


@pytest.mark.parametrize(
    ("given", "within", "reason"),
    [
        pytest.param(b"", None, "no text", id="no bytes"),
        pytest.param(" \n", None, "no text", id="blank"),
        pytest.param('<div id="app"></div><script>render()</script>', None, "scripts", id="built by scripts"),
        pytest.param(page("<p>No results found.</p>"), None, 'says "No results found', id="says so"),
        pytest.param(page("<p>抱歉，没有找到相关的商品</p>"), None, "没有找到", id="says so in Chinese"),
        pytest.param(page(""), None, "looks like a list of results", id="only menus"),
        pytest.param(PAGE, "#nowhere", "matches '#nowhere'", id="selector matches nothing"),
        pytest.param(
            '<frameset><frame src="hits.html"></frameset>',
            None,
            "frame",
            id="frames",
        ),
    ],
)
def test_no_records_is_a_success_that_says_why(given, within, reason):
    result = annotate(given, within=within)
    assert (len(result), bool(result), len(result.to_graph()) < 3) == (0, False, True)
    assert reason in result.reason


@pytest.mark.parametrize(
    "setting",
    [
        {"similarity": 1.1},
        {"similarity": float("nan")},
        {"min_confidence": -0.1},
        {"min_confidence": 50},
        {"distance": "exact"},
        {"min_height": -1},
        {"min_size": -1},
    ],
    ids=str,
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(AnnotatorError, match=next(iter(setting))):
        Settings(**setting)


def test_a_result_is_a_sequence_of_records():
    result = annotate(PAGE, "book")
    assert (len(result), result.reason, result.html) == (6, None, PAGE)
    assert column(result[1:3], "title") == TITLES[1:3]
    assert result[-1] is list(result)[-1]
    assert "Quayside" not in repr(result)


def test_a_record_gives_its_values_by_concept():
    record = annotate(PAGE, "book")[0]
    assert record.text == "The Salt Road by Ines Harlow $12.99"
    assert (record["price"], record.values("author"), "price" in record) == (12.99, ["Ines Harlow"], True)
    assert (record["isbn"], record.values("isbn"), "isbn" in record) == (None, [], False)


def test_a_result_gives_its_graph():
    result = annotate(PAGE, "book", base_url="https://shop.example/search")
    graph, book = result.to_graph(), rdflib.URIRef("https://shop.example/book/1")
    assert graph.value(book, SCHEMA.name) == rdflib.Literal("The Salt Road")
    assert graph.value(graph.value(book, SCHEMA.author), SCHEMA.name) == rdflib.Literal("Ines Harlow")
    assert set(graph) == set(annotator.to_graph([result]))


def test_importing_loads_nothing_heavy():
    loaded = subprocess.check_output([sys.executable, "-c", "import annotator, sys; print(*sys.modules)"], text=True)
    assert {"rdflib", "owlready2", "jinja2", "apted", "lxml"}.isdisjoint(loaded.split())
