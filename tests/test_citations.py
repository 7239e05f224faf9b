"""Records that run their values together, as catalogues and old shops print them."""

import pytest
from small_pages import page

from annotator import annotate

FIELDS = ("title", "given", "family", "publisher", "place", "year")
BOOKS = [
    ("Einführung in die Wahrscheinlichkeitstheorie", "Ulrich", "Krengel", "Vieweg", "Wiesbaden", "2005"),
    ("Der Schwarm : Roman", "Frank", "Schätzing", "Kiepenheuer & Witsch", "Köln", "2004"),
    ("Test your Vocabulary", "Peter", "Watcyn-Jones", "Longman", "Harlow", "1999"),
    ("Die Stadt der Träumenden Bücher", "Walter", "Moers", "Piper", "München", "2006"),
    ("Java 2", "Laura", "Lemay", "Sams", "Indianapolis", "2001"),
]
# The link is between « and ».
FORMS = """
«{title}»<br>/ {family}, {given}. - {place} : {publisher}, {year}
«{title}»<br>{given} {family}. - 3., überarb. Aufl. - {place} [u.a.] : {publisher}, c {year}
«{family}, {given}: {title}» - {place}: {publisher}, {year}. - 312 S. : Ill.
«{title} / {given} {family}. - {publisher}, {year}»
«{title}» [{year}]<br>{family}, {given} ¬[Verfasser]¬<br>{publisher}
«{title}»<br>{family} {given}, {publisher}, {year}, Hardcover
«{title}»<br>{given} {family}, Hardcover, {publisher}, 1st edition (March 1, {year})
«{title}»<br>{family}, {given}. {publisher}, {year}. Hardcover. Very Good.
«{title}»<br>by {given} {family}, {publisher}
«{title}»<br>by {given} {family} Paperback {publisher} {year}
«{title}»<br>{family}, {given}, 1957- author.<br>{place} : {publisher}, ©{year}.
«{title}»<br>{family}, {given} *1950-*<br>{place} : {publisher}, {year}
«{title}»<br>{given} {family}<br>Publication details: {place} {publisher} {year}
«{title} - {given} {family}»<br>{publisher} {year}
«{title} [{year}]»<br>{family}, {given}
«{title} ({family}, {given})»<br>{publisher}
«{title} (ISBN: 0131474340)»<br>{family}, {given}
«{title} by {given} {family} ({year}, Paperback)»<br>$9.95
«{family}, {given}. {title}. {year}»
«{family}, {given} - {title}»<br>{year}
{given} {family}, «{title}» ({place}: {publisher}, {year}).
"""


@pytest.mark.parametrize("form", FORMS.strip().splitlines())
def test_a_citation_is_parted(form):
    books = [dict(zip(FIELDS, book, strict=True)) for book in BOOKS]
    markup = form.replace("«", '<a href="/book/{year}">').replace("»", "</a>")
    result = annotate(page("".join(f"<div>{markup.format(**book)}</div>" for book in books)), "book")
    for record, book in zip(result, books, strict=True):
        assert record["title"] == book["title"]
        assert [set(name.replace(",", "").split()) for name in record.values("author")] == [
            {book["given"], book["family"]}
        ]
        assert record["publisher"] == (book["publisher"] if "{publisher}" in form else None)
        assert (record["date"] or "")[:4] == (book["year"] if "{year}" in form else "")


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("Rogers Cadenhead, Laura Lemay", ["Rogers Cadenhead", "Laura Lemay"]),
        ("García Márquez, Gabriel", ["García Márquez, Gabriel"]),
        ("Cervantes, Miguel De/ Grossman, Edith (TRN)/ Bloom, Harold (INT)", ["Cervantes, Miguel De"]),
        ("Walter Moers ... [Hrsg.]", ["Walter Moers"]),
        ("Walter Moers, Laura Lemay, and 2 more", ["Walter Moers", "Laura Lemay"]),
        ("Moers, Walter 1957- Verfasser", ["Moers, Walter"]),
        ("曹雪芹 高鹗", ["曹雪芹", "高鹗"]),
        ("村上 春樹", ["村上 春樹"]),
    ],
)
def test_a_list_of_names(written, authors):
    records = "".join(f'<div><a href="/{book[-1]}">{book[0]}</a><br>Author: {written}<br>$9.95</div>' for book in BOOKS)
    assert annotate(page(records), "book")[0].values("author") == authors


@pytest.mark.parametrize(
    "details",
    [
        "<td>{author} {publisher} {year}</td><td>25.00元</td>",
        "<td>{author}著 {publisher} {year}年版</td><td>25.00</td>",
    ],
)
def test_a_chinese_row(details):
    books = [
        ("围城", "钱锺书", "人民文学出版社", "1991"),
        ("万历十五年", "黄仁宇", "中华书局", "2006"),
        ("活着", "余华", "作家出版社", "2012"),
    ]
    row = '<tr><td><a href="/{year}">{title}</a></td>' + details + "</tr>"
    rows = "".join(
        row.format(title=title, author=author, publisher=publisher, year=year)
        for title, author, publisher, year in books
    )
    result = annotate(page(f"<table><tr><th>书名</th><th></th><th>定价</th></tr>{rows}</table>"), "book")
    assert [(each["title"], each["author"], each["publisher"], each["date"]) for each in result] == books
    assert [each["price"] for each in result] == [25] * 3
