"""Finding the records: layouts, short lists, what is not a result, and the thresholds."""

import pytest
from small_pages import BOOKS, CARD, DETAILS, HEADING, TITLES, case, column, filled, menu, misplaced, page

from annotator import Settings, annotate

LINK = '<a href="/book/{n}">{title}</a>'
ROW = f"<tr><td>{LINK}</td><td>{{author}}</td><td>${{price}}</td></tr>"
FEATURED = (
    '<div class="top"><span>Editor’s choice</span><div><img src="/{n}.jpg"><div><h2>' + LINK + "</h2>" + DETAILS
    + "<p>A long walk along the old trade routes, from the coast to the desert.</p></div></div></div>"
)  # fmt: skip


def listed(markup, before="", after=""):
    return lambda books: before + filled(markup, books) + after


def in_rows(row, cell, width):
    return lambda books: "".join(row % filled(cell, books[at : at + width]) for at in range(0, len(books), width))


LAYOUTS = {
    "cards": listed(CARD),
    "list": listed(f"<li>{HEADING}{DETAILS}</li>", "<ol>", "</ol>"),
    "unclosed items": listed(f"<li>{LINK}<p>by {{author}}<p>${{price}}", "<ul>", "</ul>"),
    "grid over rows": in_rows("<div>%s</div>", CARD, 3),
    "grid with a short last row": in_rows("<div>%s</div>", CARD, 5),
    "grid in a table": lambda books: (
        "<table>" + in_rows("<tr>%s</tr>", f"<td>{HEADING}{DETAILS}</td>", 2)(books) + "</table>"
    ),
    "table": listed(ROW, "<table><tr><th>Title</th><th>Author</th><th>Price</th></tr>", "</table>"),
    "table with a plain header": listed(ROW, "<table><tr><td>Title</td><td>Author</td><td>Price</td></tr>", "</table>"),
    "two rows each": listed(
        f'<tr><td colspan="2">{LINK}</td></tr><tr><td>by {{author}}</td><td>${{price}}</td></tr>', "<table>", "</table>"
    ),
    "terms and definitions": listed(f"<dt>{LINK}</dt><dd>by {{author}}</dd><dd>${{price}}</dd>", "<dl>", "</dl>"),
    "siblings": listed(HEADING + DETAILS),
    "texts between rules": listed(LINK + "<br>by {author}<br>${price}<hr>"),
    "texts between breaks": listed(LINK + "<br>by {author}<br>${price}<br><br>"),
    "unclosed style tags": listed("<p><font size=2><b>" + LINK + "</b><br>by {author}<br>${price}</p>"),
    "no links": listed(f"<div><h3>{{title}}</h3>{DETAILS}</div>"),
}
MISSES = {("no links", 1): "with no link and no count, nothing tells a lone result from a notice"}


def assert_are(result, books):
    """Each record holds one book's title, author and price, and nothing else."""
    texts = [record.text.replace(" by ", " ") for record in result]
    assert texts == ["{title} {author} ${price}".format(**book) for book in books]


@pytest.mark.parametrize(
    ("layout", "count"), [case(MISSES, layout, count) for layout in LAYOUTS for count in (6, 2, 1, 0)]
)
def test_layouts(layout, count):
    result = annotate(page(LAYOUTS[layout](BOOKS[:count])), "book")
    assert_are(result, BOOKS[:count])
    assert not misplaced(result)


@pytest.mark.parametrize(("layout", "stated"), [case(MISSES, layout, "1 result") for layout in LAYOUTS])
def test_a_lone_result_under_its_count(layout, stated):
    assert_are(annotate(page(f"<p>{stated}</p>{LAYOUTS[layout](BOOKS[:1])}"), "book"), BOOKS[:1])


def test_results_with_neither_links_nor_prices():
    record = "<div><h3>{title}</h3><p>{other}</p><p>{author}</p><p>{pages}</p></div>"
    assert column(annotate(page(filled(record)), "book"), "title") == TITLES


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_tree_distance_agrees(layout):
    html = page(LAYOUTS[layout](BOOKS))
    assert annotate(html, "book", settings=Settings(distance="tree")) == annotate(html, "book")


@pytest.mark.parametrize("distance", ["sequence", "tree"])
@pytest.mark.parametrize(
    ("at", "odd"),
    [
        pytest.param(0, FEATURED, id="featured first"),
        pytest.param(2, f"<div><span>Sponsored</span>{CARD}</div>", id="a level deeper"),
        pytest.param(3, f"<div>{HEADING}<p>by {{author}}</p></div>", id="no price"),
        pytest.param(5, f"<div>{HEADING}{DETAILS}<ul><li>Signed</li><li>Gift wrap</li></ul></div>", id="more details"),
        pytest.param(2, CARD + '<div><a href="/join">Join our newsletter</a></div>', id="an advert follows"),
        pytest.param(5, CARD + '<div><a href="?p=2">2</a> <a href="?p=2">Next</a></div>', id="a pager follows"),
        pytest.param(3, f"</div><h2>More results</h2><div>{CARD}", id="a second container"),
    ],
)
def test_a_list_with_an_odd_member(at, odd, distance):
    results = "".join((odd if index == at else CARD).format(**book) for index, book in enumerate(BOOKS))
    result = annotate(page(results), "book", settings=Settings(distance=distance))
    assert column(result, "title") == TITLES
    assert not any(word in record.text for record in result for word in ("newsletter", "Next", "More results"))


FURNITURE = {
    "a long menu": menu("Art Biography Business Comics Cookery Crime Drama Gardening Health Law Music Poetry Sport"),
    "facets": "<h2>Refine by</h2><ul>"
    + filled('<li><a href="?y={year}">{year}</a> <span>({reviews})</span></li>')
    + "</ul>",
    "footer columns": "".join(
        f"<div><h4>{name}</h4>{menu('News Events Shops Partners')}</div>" for name in ("Company", "Help", "Visit")
    ),
    "a form": "<form><select>" + filled("<option>{title} by {author}, ${price}</option>") + "</select></form>",
    "recently viewed": f"<aside><h2>Recently viewed</h2>{filled(CARD, BOOKS[3:])}</aside>",
    "a hidden list": f'<div style="display:none">{filled(CARD, BOOKS[2:])}</div>',
}


@pytest.mark.parametrize(("furniture", "count"), [case(MISSES, name, n) for name in FURNITURE for n in (2, 1, 0)])
def test_furniture_is_not_returned(furniture, count):
    results = ["<p>Your search did not match any books.</p>", "<p>1 result</p>", ""][count] + filled(
        CARD, BOOKS[:count]
    )
    assert_are(annotate(page(results, aside=f"<div>{FURNITURE[furniture]}</div>"), "book"), BOOKS[:count])


def test_sections_whose_records_have_no_wrapper():
    sections = "".join(f"<div><h2>Shelf {name}</h2>{filled(HEADING + DETAILS)}</div>" for name in "ABCD")
    assert_are(annotate(page(sections), "book"), BOOKS * 4)


def test_rows_with_no_table_around_them():
    assert_are(annotate(filled(ROW), "book"), BOOKS)


def test_results_deep_in_the_page():
    assert_are(annotate(page("<div>" * 150 + filled(CARD) + "</div>" * 150), "book"), BOOKS)


@pytest.mark.parametrize(
    ("setting", "found"),
    [({"min_height": 3}, True), ({"min_height": 4}, False), ({"min_size": 8}, True), ({"min_size": 9}, False)],
    ids=str,
)
def test_a_record_has_a_least_height_and_size(setting, found):
    """A card has three levels of tags, and eight tags and texts."""
    result = annotate(page(filled(CARD)), "book", settings=Settings(**setting))
    assert (column(result, "title") == TITLES) is found


@pytest.mark.parametrize(
    ("layout", "setting"),
    [
        case(MISSES, layout, setting)
        for layout in ("cards", "grid over rows", "siblings")
        for setting in ("min_height", "min_size")
    ],
)
def test_thresholds_that_nothing_meets_leave_no_records(layout, setting):
    assert not annotate(page(LAYOUTS[layout](BOOKS)), "book", settings=Settings(**{setting: 500}))


def test_a_low_similarity_lets_unlike_siblings_into_the_list():
    notice = "<div><h4>Reading group</h4><ul><li>Meets on Mondays</li><li>All are welcome</li></ul></div>"
    html = page(filled(CARD, BOOKS[:3]) + notice + filled(CARD, BOOKS[3:]))
    assert_are(annotate(html, "book"), BOOKS)
    assert len(annotate(html, "book", settings=Settings(similarity=0.1))) == 7
