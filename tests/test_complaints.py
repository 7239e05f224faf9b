"""What users of other extractors complain about."""

import os
import subprocess
import sys

import pytest
from small_pages import BOOKS, CARD, DETAILS, HEADING, TITLES, column, filled, misplaced, page

from annotator import annotate

FIELDS = {"author": "{author}", "publisher": "{publisher}", "date": "{year}", "price": "${price}"}
STYLED = (
    '<div class="{0}"><h3 class="{1}"><a href="/book/{{n}}">{{title}}</a></h3><p class="{2}">{{author}}</p>'
    '<p class="{3}">{{publisher}}</p><p class="{4}">${{price}}</p></div>'
)


def books_in(results, **parts):
    return annotate(page(results, **parts), "book")


def texts(record):
    return {item.concept: item.text for item in record.items}


@pytest.mark.parametrize("missing", FIELDS)
def test_columns_do_not_slip_when_a_field_is_missing(missing):
    rows = [
        {name: text.format(**book) for name, text in FIELDS.items() if name != missing or book["n"] not in "14"}
        for book in BOOKS
    ]
    results = "".join(
        f"<div>{HEADING.format(**book)}<p>{'</p><p>'.join(row.values())}</p></div>"
        for book, row in zip(BOOKS, rows, strict=True)
    )
    expected = [{"title": title} | row for title, row in zip(TITLES, rows, strict=True)]
    assert list(map(texts, books_in(results))) == expected


def test_a_lead_item_in_its_own_style_is_kept():
    lead = '<section class="hero"><img src="/1.jpg"><h2><a href="/book/1">{title}</a></h2>' + DETAILS + "</section>"
    result = books_in(filled(lead, BOOKS[:1]) + filled(CARD, BOOKS[1:]))
    assert column(result, "title") == TITLES
    assert texts(result[0]) == {"title": "The Salt Road", "author": "Ines Harlow", "price": "$12.99"}


def test_a_last_page_with_two_results():
    pager = "<ul>" + "".join(f'<li><a href="?page={n}">{n}</a></li>' for n in range(1, 9)) + "</ul>"
    result = books_in(f"<p>Showing 81–82 of 82</p>{pager}{filled(CARD, BOOKS[:2])}{pager}")
    assert [(record["title"], record["price"]) for record in result] == [(TITLES[0], 12.99), (TITLES[1], 8.49)]


@pytest.mark.parametrize(
    "heading",
    [
        '<h3><a href="/book/{n}" title="{title}">{title:.10} ...</a></h3>',
        '<h3 title="{title}"><a href="/book/{n}">{title:.10}…</a></h3>',
        '<img src="/{n}.jpg" alt="{title}"><h3><a href="/book/{n}">{title:.10}...</a></h3>',
    ],
)
def test_a_cut_title_is_given_whole(heading):
    result = books_in(filled(f"<div>{heading}{DETAILS}</div>"))
    assert column(result, "title") == TITLES
    assert not misplaced(result)


@pytest.mark.parametrize("markup", ["{}", '<a href="/people">{}</a>'])
def test_all_five_authors_are_given(markup):
    names = ["Ada Moss", "J. R. Tiller", "Li Wei", "Jan van der Berg", "Siobhán O'Neill"]
    five = ", ".join(map(markup.format, names[:4])) + " and " + markup.format(names[4])
    result = books_in(filled(CARD, [BOOKS[0] | {"author": five}, *BOOKS[1:]]))
    assert result[0].values("author") == names


def test_no_value_is_invented():
    """Neither from a neighbour, nor from the page around, nor from a placeholder."""
    bare = f"<div>{HEADING}<p>by {{author}}</p><p>Price: n/a</p></div>"
    results = "<p>Free delivery over $25 since 2015</p>" + filled(CARD, BOOKS[:5]) + filled(bare, BOOKS[5:])
    result = books_in(results)
    assert {item.concept for item in result[5].items} - {None} == {"title", "author"}
    assert {item.concept for record in result[:5] for item in record.items} == {"title", "author", "price"}
    assert all(item.text in record.text for record in result for item in record.items)


def test_every_run_gives_the_same_output():
    html = page(filled(f"<div>{HEADING}<p>{{author}} / {{other}} / {{year}}</p><p>Bin: {{n}}</p><p>${{old}}</p></div>"))
    program = (
        "import annotator as a, sys; r = a.annotate(sys.stdin.buffer.read()); print(ascii([r, sorted(r.to_graph())]))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program], input=html.encode(), env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "123"
    }
    [output] = outputs
    assert b"The Salt Road" in output


def test_an_earlier_page_does_not_change_a_later_ones_records():
    before = books_in(filled(CARD))
    assert books_in(filled(f"<div>{HEADING}<p>Publisher: {{author}}</p><p>Postage: ${{price}}</p></div>"))
    assert books_in(filled(CARD)) == before


def test_page_furniture_is_not_returned_as_results():
    tip = '<div><h3><a href="/help/{n}">Search tip {n}</a></h3><p>Check the spelling, or try fewer words.</p></div>'
    assert not books_in("<p>Sorry, we found no results.</p>" + filled(tip))


def test_links_are_kept_and_made_absolute():
    result = books_in(filled(CARD), head='<link rel="canonical" href="https://shop.example/search">')
    assert [record.url for record in result] == [f"https://shop.example/book/{book['n']}" for book in BOOKS]


def test_an_isbn_keeps_its_leading_zero():
    books = [BOOKS[0] | {"isbn": "0306406152"}, *BOOKS[1:]]
    result = books_in(filled(f"<div>{HEADING}{DETAILS}<p>ISBN {{isbn}}</p></div>", books))
    assert result[0]["isbn"] == "0306406152"
    assert '"0306406152"' in result.to_graph().serialize(format="nt")


@pytest.mark.parametrize(
    "title",
    [
        "The Salt<br>Road",
        "The <b>Sal</b>t Road",
        "The <em>Salt</em> <em>Road</em>",
    ],
)
def test_a_break_parts_words_and_a_highlight_does_not(title):
    result = books_in(
        filled(f"<div>{HEADING}{{author}}<br>{{publisher}}</div>", [BOOKS[0] | {"title": title}, *BOOKS[1:]])
    )
    assert result[0].text == "The Salt Road Ines Harlow Tern Press"
    assert texts(result[0]) == {"title": "The Salt Road", "author": "Ines Harlow", "publisher": "Tern Press"}


@pytest.mark.parametrize(
    "block",
    ['{"name": "The Salt', "", "null", "[1, [2]]", '{"@type": 7, "name": {"name": []}, "author": null}', "[" * 5000],
    ids=lambda block: block[:20],
)
def test_a_broken_json_ld_block_does_not_sink_the_page(block):
    result = books_in(filled(CARD), head=f'<script type="application/ld+json">{block}</script>')
    assert result.records == books_in(filled(CARD)).records
    assert column(result, "title") == TITLES


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_chinese_page_gives_its_books(encoding):
    books = [
        ("活着", "余华", "作家出版社", "2012-8", "20.00元"),
        ("围城", "钱钟书", "人民文学出版社", "1991-2", "19.00元"),
        ("边城", "沈从文", "北岳文艺出版社", "2002-4", "12.00元"),
    ]
    results = "".join(
        f'<li><h2><a href="/b/{n}">{title}</a></h2><div>{" / ".join(rest)}</div></li>'
        for n, (title, *rest) in enumerate(books)
    )
    result = annotate(f"<title>图书搜索</title><ul>{results}</ul>".encode(encoding))
    assert list(map(texts, result)) == [dict(zip(["title", *FIELDS], book, strict=True)) for book in books]


@pytest.mark.parametrize("names", ["result title author publisher price", "x1 k9Qz css-4fa b7 _u", "a a a a a"])
def test_a_class_rename_breaks_nothing(names):
    result = books_in(filled(STYLED.format(*names.split())))
    assert list(map(texts, result)) == [
        {"title": book["title"], "author": book["author"], "publisher": book["publisher"], "price": "$" + book["price"]}
        for book in BOOKS
    ]


@pytest.mark.parametrize(
    "notice",
    [
        "Your search did not match any books.",
        "No books matched your search.",
    ],
)
def test_an_empty_result_is_explained(notice):
    assert books_in(f"<p>{notice}</p>").reason == f'the page says "{notice}"'
