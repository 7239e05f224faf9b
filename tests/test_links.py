"""Each record's link and picture, and the address that they are relative to."""

import pytest
from small_pages import BOOKS, CARD, DETAILS, HEADING, filled, page

from annotator import AnnotatorError, annotate

SHOP = "https://shop.example"
HERE = f"{SHOP}/books/search?q=salt"
CANONICAL = '<link rel="canonical" href="https://own.example/a/list">'
RELATIVE = f'<div><h3><a href="b/{{n}}">{{title}}</a></h3><img src="c/{{n}}.jpg">{DETAILS}</div>'


def each(address):
    return [address and address.format(**book) for book in BOOKS]


def records(markup):
    return annotate(page(filled(markup)), "book", base_url=HERE)


@pytest.mark.parametrize(
    ("head", "base_url", "url", "base"),
    [
        ("", None, None, ""),
        ("", HERE, HERE, f"{SHOP}/books/"),
        ("", SHOP, SHOP, f"{SHOP}/"),
        (CANONICAL, None, "https://own.example/a/list", "https://own.example/a/"),
        (CANONICAL, HERE, HERE, f"{SHOP}/books/"),
        ('<link rel="canonical" href="/list">', None, None, ""),
        (
            '<meta property="og:url" content="https://og.example/x">',
            None,
            "https://og.example/x",
            "https://og.example/",
        ),
        ("<!-- saved from url=(0021)http://old.example/s/ -->", None, "http://old.example/s/", "http://old.example/s/"),
        ('<base href="https://base.example/v2/">', None, None, "https://base.example/v2/"),
        ('<base href="https://base.example/v2/">', HERE, HERE, "https://base.example/v2/"),
        ('<base href="/v2/">', HERE, HERE, f"{SHOP}/v2/"),
        ('<base href="/v2/">' + CANONICAL, None, "https://own.example/a/list", "https://own.example/v2/"),
        ('<base href="//base.example/">', HERE, HERE, "https://base.example/"),
        ('<base href="/one/"><base href="/two/">', HERE, HERE, f"{SHOP}/one/"),
        ('<base target="_blank">', HERE, HERE, f"{SHOP}/books/"),
        ('<base href="javascript:void(0)">', HERE, HERE, f"{SHOP}/books/"),
    ],
)
def test_the_base(head, base_url, url, base):
    result = annotate(page(filled(RELATIVE), head), "book", base_url=base_url)
    assert result.url == url
    assert [record.url for record in result] == each(base + "b/{n}")
    assert [record.image for record in result] == each(base + "c/{n}.jpg")


@pytest.mark.parametrize("base_url", ["shop.example", "/books/", "file:///pages/", "https://", "http://[", ""])
def test_a_base_url_must_be_a_web_address(base_url):
    with pytest.raises(AnnotatorError, match="must start with http"):
        annotate(page(filled(CARD)), "book", base_url=base_url)


@pytest.mark.parametrize(
    ("href", "url"),
    [
        ("/b/{n}", SHOP + "/b/{n}"),
        ("../b/{n}", SHOP + "/b/{n}"),
        ("./{n}.html#top", SHOP + "/books/{n}.html#top"),
        ("?id={n}&amp;view=full", SHOP + "/books/search?id={n}&view=full"),
        ("/b?id={n}&copy=2", SHOP + "/b?id={n}&copy=2"),
        ("//m.shop.example/b/{n}", "https://m.shop.example/b/{n}"),
        ("http://other.example/{n}", "http://other.example/{n}"),
        ("\n  /b/{n} ", SHOP + "/b/{n}"),
        ("https://other.example/b/\n{n}", "https://other.example/b/{n}"),
        ("/书/{n}", SHOP + "/书/{n}"),
        ("#/book/{n}", HERE + "#/book/{n}"),
        ("javascript:show({n})", None),
        (" JavaScript:show({n})", None),
        ("java&#9;script:show({n})", None),
        ("mailto:orders{n}@shop.example", None),
        ("data:text/plain,{n}", None),
        ("#", None),
        ("", None),
    ],
)
def test_a_links_address(href, url):
    result = records(f'<div><h3><a href="{href}">{{title}}</a></h3>{DETAILS}</div>')
    assert [record.url for record in result] == each(url)


@pytest.mark.parametrize(
    "markup",
    [
        pytest.param(f'<div><a href="/cart/{{n}}">Add to basket</a>{HEADING}{DETAILS}</div>', id="after a control"),
        pytest.param(f'<a href="/book/{{n}}"><h3>{{title}}</h3>{DETAILS}</a>', id="the record is a link"),
        pytest.param(f'<div><a href="/book/{{n}}"><h3>{{title}}</h3></a>{DETAILS}</div>', id="around the heading"),
        pytest.param(
            f'<div><a href="/book/{{n}}"><img src="/{{n}}.jpg"></a><h3>{{title}}</h3>{DETAILS}</div>', id="on the cover"
        ),
        pytest.param(
            '<div><h3><a href="javascript:void(0)">{title}</a></h3>'
            + DETAILS
            + '<a href="/book/{n}">Details</a></div>',
            id="the title runs a script",
        ),
        pytest.param(
            '<div><h3>{title}</h3><p>by <a href="/author/{n}">{author}</a></p><p>${price}</p>'
            '<a href="/book/{n}">More details</a></div>',
            id="after the author's link",
        ),
        pytest.param(
            '<div><a href="/help">Help</a><h3>{title}</h3>' + DETAILS + '<a href="/book/{n}">Details</a></div>',
            id="after a link that all records share",
        ),
    ],
)
def test_which_link_is_the_records(markup):
    assert [record.url for record in records(markup)] == each(SHOP + "/book/{n}")


COVER = SHOP + "/c/{n}.jpg"


@pytest.mark.parametrize(
    ("markup", "image"),
    [
        ("", None),
        ('<img src="/c/{n}.jpg">', COVER),
        ('<img src="//cdn.example/{n}.jpg">', "https://cdn.example/{n}.jpg"),
        ('<img src="/blank.gif" data-src="/c/{n}.jpg">', COVER),
        ('<img src="data:image/gif;base64,R0lGOD" data-original="/c/{n}.jpg">', COVER),
        ('<img src="/blank.gif" data-lazy-src="/c/{n}.jpg">', COVER),
        ('<img src="/blank.gif" width="1" height="1" data-src="/c/{n}.jpg">', COVER),
        ('<img src="/blank.gif" data-lazy-img="/c/{n}.jpg">', COVER),
        ('<img src="/blank.gif" srcset="/c/{n}.jpg 1x">', COVER),
        ('<img srcset="/c/{n}.jpg 1x, /c/{n}@2.jpg 2x">', COVER),
        ('<img src="/blank.gif"><noscript><img src="/c/{n}.jpg"></noscript>', COVER),
        ('<picture><source srcset="/c/{n}.webp"><img src="/c/{n}.jpg"></picture>', COVER),
        ('<img src="/new.png"><img src="/c/{n}.jpg">', COVER),
        ('<img src="/count?{n}" width="1" height="1"><img src="/c/{n}.jpg">', COVER),
        ('<div style="background-image: url(/c/{n}.jpg)"></div>', COVER),
        ('<img src="/buy.gif">', None),
        ('<img src="javascript:show({n})">', None),
        ('<img src="JavaScript:show({n})">', None),
    ],
)
def test_a_records_picture(markup, image):
    assert [record.image for record in records(f"<div>{markup}{HEADING}{DETAILS}</div>")] == each(image)
