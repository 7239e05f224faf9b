import itertools

import pytest
from click.testing import CliRunner
from small_pages import BOOKS, DATA, TITLES, column, filled, misplaced, page

from annotator import annotate, learn
from annotator.cli import main
from annotator.page import parse_html
from annotator.wrappers import WrapperError, corrected, fits, from_json, load_wrapper, to_json

CARD = (
    '<div class="hit"><img src="/c/{n}.jpg"><h3><a href="/book/{n}">{title}</a></h3>'
    '<p class="by">by {author} and {other}</p><p class="imprint">{publisher} / {year}</p>'
    '<p>ISBN: {isbn}</p><b class="price">${price}</b></div>'
)
TERMS = '<dt><a href="/book/{n}">{title}</a></dt><dd>Author: {author}</dd><dd>Price: ${price}</dd>'
CELLS = {"Title": '<a href="/book/{n}">{title}</a>', "Author": "{author}", "Publisher": "{publisher}"}
CELLS |= {"Year": "{year}", "Price": "${price}"}


def cards(books=BOOKS, markup=CARD):
    return page(filled(markup, books))


def table(names, headed):
    head = "<tr>" + "".join(f"<th>{name}</th>" for name in names) + "</tr>"
    row = "<tr>" + "".join(f"<td>{CELLS.get(name, '{other}')}</td>" for name in names) + "</tr>"
    return page(f"<table>{head * headed}{filled(row)}</table>")


def values(result):
    return [(r.url, r.image, r.text, [(i.concept, i.text, i.value) for i in r.items if i.concept]) for r in result]


@pytest.mark.parametrize("markup", [CARD, TERMS])
@pytest.mark.parametrize("count", [1, 2])
def test_unseen_records_come_out_as_mining_gives_them_in_a_long_list(markup, count):
    wrapper = from_json(to_json(learn([cards(BOOKS[:4], markup)], "book")))
    result = annotate(cards(BOOKS[-count:], markup), wrapper=wrapper)
    assert (result.notice, misplaced(result)) == (None, [])
    assert values(result) == values(annotate(cards(BOOKS, markup), "book"))[-count:]
    assert {item.method for record in result for item in record.items} == {"wrapper"}


def test_no_results_is_no_change_but_a_blank_page_is():
    wrapper = learn([cards()], "book")
    result = annotate(page("<p>No results found.</p>"), wrapper=wrapper)
    assert (len(result), result.notice) == (0, None)
    assert "has changed" in annotate(page(""), wrapper=wrapper).notice


@pytest.mark.parametrize("change", [('"hit"', '"x"'), ("ISBN: {isbn}", ""), ("${price}", "Ask"), ("h3>", "h4>")])
def test_a_changed_site_is_noticed_or_still_read_right(change):
    changed = cards(markup=CARD.replace(*change))
    result = annotate(changed, wrapper=learn([cards()], "book"))
    assert values(result) == values(annotate(changed, "book"))
    assert result.notice or change[0] == "h3>"


SWAPS = [[{a: b, b: a}.get(name, name) for name in CELLS] for a, b in itertools.combinations(CELLS, 2)]
INSERTIONS = [[*list(CELLS)[:n], "Reader", *list(CELLS)[n:]] for n in range(5)]
REMOVALS = [[name for name in CELLS if name != gone] for gone in CELLS]


@pytest.mark.parametrize("headed", [True, False])
@pytest.mark.parametrize("names", SWAPS + INSERTIONS + REMOVALS, ids="-".join)
def test_columns_never_shift_in_silence(names, headed):
    wrapper = learn([table(CELLS, headed)], "book")
    assert annotate(table(CELLS, headed), wrapper=wrapper).notice is None
    result = annotate(table(names, headed), wrapper=wrapper)
    if result.notice is None:  # a rule that finds a year or a price follows it to its new place
        before = annotate(table(CELLS, headed), wrapper=wrapper)
        assert [sorted(each[3]) for each in values(result)] == [sorted(each[3]) for each in values(before)]
        assert not headed


def test_a_page_in_another_encoding_is_still_read():
    wrapper = learn([cards().encode()], "book")
    result = annotate(cards().replace("Salt", "Café").encode("utf-16"), wrapper=wrapper)
    assert (wrapper.encoding, result[0]["title"]) == ("utf-8", "The Café Road")


def test_a_version_1_file_is_replayed():
    assert column(annotate(cards(), wrapper=DATA / "wrapper-1.json"), "title") == TITLES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"version": 1', '"version": 2', "version 2"), ('"css"', '"ccs"', "ccs"), ('"css": "', '"css": "[[', "CSS"),
     ("{", "", "line 2"), ('"title"', '"titel"', "no concept")],
)  # fmt: skip
def test_a_wrong_edit_is_named(tmp_path, old, new, message):
    (tmp_path / "site.json").write_text((DATA / "wrapper-1.json").read_text().replace(old, new, 1))
    with pytest.raises(WrapperError, match=message):
        annotate(cards(), wrapper=tmp_path / "site.json")


def test_a_correction_holds_on_other_pages():
    seen, unseen = cards(BOOKS[:4]), cards(BOOKS[4:])
    wrapper = learn([seen], "book")
    item = next(item for item in annotate(seen, wrapper=wrapper)[0].items if item.concept == "publisher")
    cleared = corrected(wrapper, seen, item.path, item.text, None)
    assert column(annotate(unseen, wrapper=cleared), "publisher") == [None, None]
    moved = annotate(unseen, wrapper=corrected(cleared, seen, item.path, item.text, "format"))
    assert (column(moved, "format"), moved.notice) == (["Wrenfield Books", "Tern Press"], None)


def test_a_correction_finds_a_rule_for_a_value_that_had_none():
    wrapper, html = learn([cards()], "book"), cards(markup=CARD.replace("</div>", '<i class="x">{other} Jr</i></div>'))
    item = annotate(html, wrapper=wrapper)[0].items[-1]
    result = annotate(html, wrapper=corrected(wrapper, html, item.path, item.text, "translator"))
    assert (item.concept, column(result, "translator")) == (None, [book["other"] + " Jr" for book in BOOKS])


def test_the_command_names_the_pages_that_it_leaves_out(tmp_path):
    pages = {"a": cards(BOOKS[:3]), "b": cards(BOOKS[3:]), "c": table(CELLS, True), "d": page("No results found.")}
    for name, html in pages.items():
        (tmp_path / f"{name}.html").write_text(html, "utf-8")
    said = CliRunner().invoke(main, ["learn", str(tmp_path), "-o", str(tmp_path / "site.json")]).output
    assert all(words in said for words in ("c.html: another template", "d.html: no records", "100%"))
    wrapper = load_wrapper(tmp_path / "site.json")
    assert [fits(wrapper, parse_html(html)) for html in pages.values()] == [True, True, False, False]


def test_what_is_left_out_as_an_opener_can_be_a_later_part_of_a_record():
    wrapper = from_json(
        '{"version": 1, "ontology": "book", "concepts": {"title": [{"css": "a"}], "price": [{"css": "& + tr"}]},'
        '"records": {"css": "tr", "leave_out": "tr:not(:has(a))", "siblings": 2}}'
    )
    rows = filled('<tr><td><a href="/{n}">{title}</a></td></tr><tr><td>${price}</td></tr>')
    result = annotate(page(f"<table>{rows}</table>"), wrapper=wrapper)
    assert column(result, "price") == [float(book["price"]) for book in BOOKS]
