"""Naming a record's values. Most cases are in data/labelling.toml."""

import tomllib

import pytest
from small_pages import BOOKS, DATA, DETAILS, HEADING, column, filled, misplaced, page

from annotator import Settings, annotate

CASES = tomllib.loads((DATA / "labelling.toml").read_text("utf-8"))


def labelled(markup, **options):
    return annotate(page(filled(f"<div>{markup}</div>")), "book", **options)


def result_for(case):
    return labelled(case.get("record") or HEADING + case["markup"])


def items(record, concept):
    return [item for item in record.items if item.concept == concept]


@pytest.mark.parametrize(
    "case",
    [pytest.param(case, id=name) for name, case in CASES.items()],
)
def test_labels(case):
    for record, book in zip(result_for(case), BOOKS, strict=True):
        for key, field in (("texts", "text"), ("values", "value")):
            expected = {name: [text.format(**book) for text in texts] for name, texts in case.get(key, {}).items()}
            found = {
                name: [str(getattr(item, field)).removesuffix(".0") for item in items(record, name)]
                for name in expected
            }
            assert found == expected
            if "method" in case:
                assert {item.method for name in expected for item in items(record, name)} <= {case["method"]}


@pytest.mark.parametrize("case", CASES.values(), ids=list(CASES))
def test_every_item_has_its_place_and_its_reasons(case):
    result = result_for(case)
    assert result
    assert not misplaced(result)
    for item in (item for record in result for item in record.items):
        if item.concept:
            assert item.method and item.evidence and 0.5 <= item.confidence <= 1
        else:
            assert (item.value, item.method, item.confidence) == (None, None, None)


@pytest.mark.parametrize(
    ("written", "concept", "typed"),
    [
        ("Price: £7.50", "price", {"text": "£7.50", "value": 7.5, "currency": "GBP"}),
        ("Preis: 1.234,50 €", "price", {"value": 1234.5, "currency": "EUR"}),
        ("Price: US$1,299", "price", {"value": 1299, "currency": "USD"}),
        ("价格：20.00元", "price", {"value": 20, "currency": "CNY"}),
        ("Цена: 1&nbsp;250 руб.", "price", {"value": 1250, "currency": "RUB"}),
        ("Price: on request", "price", {"text": "on request", "value": None}),
        ("Published: 2008", "date", {"value": "2008"}),
        ("Published: August 2012", "date", {"text": "August 2012", "value": "2012-08"}),
        ("Published: March 4, 2020", "date", {"value": "2020-03-04"}),
        ("Erschienen: 14.03.2020", "date", {"value": "2020-03-14"}),
        ("出版日期：2012年8月1日", "date", {"value": "2012-08-01"}),
        ("ISBN: 978-0-306-40615-7", "isbn", {"text": "978-0-306-40615-7", "value": "9780306406157"}),
        ("ISBN-10: 080442957X", "isbn", {"value": "080442957X"}),
        ("ISBN: 9780306406158", "isbn", {"text": "9780306406158", "value": None}),
        ("Rating: 8.7/10", "rating", {"value": 8.7, "maximum": 10}),
        ("1,284 reviews", "review_count", {"value": 1284}),
        ("Pages: 1,024", "pages", {"value": 1024}),
    ],
)
def test_typed_values(written, concept, typed):
    [item] = items(labelled(f"{HEADING}<p>by {{author}}</p><p>{written}</p>")[0], concept)
    assert {field: getattr(item, field) for field in typed} == typed


def test_one_date_settles_its_columns_order():
    dates = ["03/04/2020", "25/12/2019", "01/02/2018", "05/06/2017", "07/08/2016", "09/10/2015"]
    books = [book | {"year": date} for book, date in zip(BOOKS, dates, strict=True)]
    result = annotate(page(filled(f"<div>{HEADING}<p>Published: {{year}}</p></div>", books)), "book")
    assert column(result, "date")[:3] == ["2020-04-03", "2019-12-25", "2018-02-01"]


def test_an_item_keeps_its_label_apart_from_its_text():
    result = labelled(HEADING + "<p>Writer: {author}</p>")
    [item] = items(result[0], "author")
    assert (item.label, item.text, item.candidate) == ("Writer", "Ines Harlow", None)
    assert not result.candidates


@pytest.mark.parametrize(
    ("label", "value", "concept"),
    [
        ("Bin", "K{n}-{pages}", None),
        ("Guise", "{format}", "format"),
        ("Stock code", "{isbn}", "isbn"),
        ("Damage", "${price}", "price"),
        ("Penman", "{author}", "author"),
    ],
)
def test_an_unknown_label_is_a_candidate_and_its_value_goes_on_as_content(label, value, concept):
    result = labelled(f"{HEADING}<p>Publisher: {{publisher}}</p><p>{label}: {value}</p>")
    assert result.candidates == {label: 6}
    found = [(item.text, item.concept) for record in result for item in record.items if item.candidate]
    assert found == [(value.format(**book), concept) for book in BOOKS]


def test_what_cannot_be_named_stays():
    record = labelled(HEADING + DETAILS + "<p>zx/{n}q</p><button>Add to basket</button>")[0]
    assert [(item.text, item.candidate) for item in items(record, None)] == [("zx/1q", None)]


@pytest.mark.parametrize(
    "markup",
    [
        pytest.param(
            "<p>{other} sets out from the coast and walks…</p><p hidden>{other} sets out from the coast and walks "
            "for a year along the old trade routes.</p>",
            id="a folded description",
        ),
        pytest.param(
            '<p><span aria-label="Rated {rating} out of 5">★ {rating}</span></p>',
            id="a spoken rating",
        ),
    ],
)
def test_a_labelled_value_is_not_repeated_unlabelled(markup):
    assert not items(labelled(HEADING + DETAILS + markup)[0], None)


@pytest.mark.parametrize(
    "header",
    [
        "<thead><tr><th>Title</th><th>Translator</th><th>Writer</th><th>Pages</th><th>Bin</th></tr></thead>",
        "<tr><td><b>Title</b></td><td><b>Translator</b></td><td><b>Writer</b></td><td>Pages</td><td>Bin</td></tr>",
        '<tr><th><a href="?by=t">Title ▲</a></th><th>Translator</th><th>Writer</th><th>Pages</th><th>Bin</th></tr>',
        "<tr><th>书名</th><th>译者</th><th>作者</th><th>页数</th><th>Bin</th></tr>",
    ],
    ids=["thead", "plain cells", "sorting link", "Chinese"],
)
def test_table_headers_label_their_columns(header):
    row = '<tr><td><a href="/b/{n}">{title}</a></td><td>{other}</td><td>{author}</td><td>{pages}</td><td>K{n}</td></tr>'
    result = annotate(page(f"<table>{header}{filled(row)}</table>"), "book")
    for concept, field in {"title": "title", "translator": "other", "author": "author", "pages": "pages"}.items():
        assert list(map(str, column(result, concept))) == [book[field] for book in BOOKS]
    assert items(result[0], "translator")[0].method == "label"
    assert result.candidates == {"Bin": 6}


def test_a_label_in_one_record_beats_its_column():
    books = [book | {"role": "Translator" if book["n"] == "3" else "Author"} for book in BOOKS]
    result = annotate(page(filled(f"<div>{HEADING}<p>{{role}}: {{author}}</p></div>", books)), "book")
    assert (result[2]["translator"], result[2]["author"], result[3]["author"]) == (
        "Maria Castell",
        None,
        "James Pellow",
    )


def test_min_confidence_takes_labels_away_and_keeps_their_texts():
    markup = HEADING + "<p>{other}</p><p>Publisher: {publisher}</p><p>{year}</p>"
    every = labelled(markup, settings=Settings(min_confidence=0))[0].items
    confidences = sorted(item.confidence for item in every)
    least = (confidences[0] + confidences[-1]) / 2
    sure = labelled(markup, settings=Settings(min_confidence=least))[0].items
    assert [item.text for item in sure] == [item.text for item in every]
    assert [item.concept for item in sure] == [item.concept if item.confidence > least else None for item in every]
    assert {None, "publisher"} <= {item.concept for item in sure}
