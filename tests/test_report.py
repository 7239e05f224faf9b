from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from annotator.export.report import ReportFolder
from annotator.export.report.render import report_html
from annotator.records import Item

FIRST = "body>p:nth-child(1)"
HOSTILE = """<!DOCTYPE html><html manifest="URL/manifest"><head><base href="URL/base/">
<link rel=stylesheet href="URL/sheet"><link rel=prefetch href="URL/prefetch"><link rel=preconnect href="URL">
<link rel=preload as=image href="URL/preload"><link rel=icon href="URL/icon">
<style>@import "URL/import"; @\\69mport url(URL/escaped-import);
@font-face { font-family: x; src: url("URL/font") } body { font-family: x; background: u\\72l(URL/escaped) }
p { background: image-set("URL/set" 1x) } a { cursor: Url(URL/cursor), auto }</style>
<style media="all{}</style><img src=URL/media>"></style>
<script src="URL/script"></script><script>document.title = "ran"; fetch("URL/fetch")</script>
</head><body background="URL/background" onload="fetch('URL/onload')"><p>The Salt Road</p>
<a id=link href="URL/link" ping="URL/ping" target=_top>link</a>
<form action="URL/form"><button id=send formaction="URL/button">send</button><input type=image src="URL/input"></form>
<img src="URL/img" onerror="fetch('URL/onerror')"><img src="relative"><img srcset="URL/srcset 1x">
<picture><source srcset="URL/source"><img alt=x></picture><video poster="URL/poster" src="URL/video"></video>
<audio src="URL/audio"></audio><iframe src="URL/iframe"></iframe><iframe srcdoc="<img src=URL/srcdoc>"></iframe>
<object data="URL/object"></object><embed src="URL/embed"><div style="background: url(URL/inline)">x</div>
<svg><image href="URL/svg"/><style>&lt;/style>&lt;img src=URL/svg-style></style>
<script>fetch("URL/svg-script")</script></svg>
<img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><image href='URL/data'/></svg>">
<math><mtext><table><mglyph><style><img src="URL/math"></style></table></mtext></math>
<noscript><img src="URL/noscript"></noscript><xmp><img src="URL/xmp"></xmp>
<div><template shadowrootmode=open><img src="URL/shadow"></template></div>
<meta http-equiv=refresh content="1;url=URL/refresh">
"""


def frame_of(result):
    return LexborHTMLParser(LexborHTMLParser(report_html(result)).css_first("iframe").attributes["srcdoc"])


def marks(result):
    return [(mark.attributes.get("concept"), mark.text()) for mark in frame_of(result).css("annotator-item")]


def test_items_are_marked_to_the_character(result_of):
    result = result_of(
        Item("author", "Ines Harlow", FIRST),
        Item("review_count", "20", FIRST),
        Item("date", "2012", FIRST),
        Item("price", "20", FIRST),
        Item(None, "<new>", FIRST),
        html="<p>by Ines\n  <b>Har</b>low / 2012 / 20 / 20 &lt;new></p>",
    )
    assert marks(result) == [
        ("author", "Ines"),
        ("author", "Har"),
        ("author", "low"),
        ("date", "2012"),
        ("review_count", "20"),
        ("price", "20"),
        (None, "<new>"),
    ]
    assert frame_of(result).body.text().strip() == "by Ines\n  Harlow / 2012 / 20 / 20 <new>"


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Das\x9d Meer", "Das Meer"),
        ("See\xadfahrt", "Seefahrt"),
        ("Salt\u200b Road", "Salt Road"),
        ("Cafe\u0301", "Café"),
        ("바다", "바다"),
    ],
)
def test_invisible_characters_and_loose_accents_do_not_hide_a_text(result_of, written, text):
    result = result_of(Item("title", text, FIRST), html=f"<p>({written})</p>")
    assert marks(result) == [("title", written)]
    assert not frame_of(result).css("[added]")


def test_a_short_text_leaves_a_longer_one_its_place(result_of):
    result = result_of(Item("review_count", "1", FIRST), Item("weight", "1.5公斤", FIRST), html="<p>共1条/1.5公斤</p>")
    assert marks(result) == [("review_count", "1"), ("weight", "1.5公斤")]
    assert not frame_of(result).css("[added]")


def test_values_from_attributes_are_shown(result_of):
    result = result_of(
        Item("title", "The Salt Road", FIRST, attribute="title"),
        Item("rating", "4 stars", "body>svg:nth-child(2)", attribute="aria-label"),
        Item("price", "$5", "body>p:nth-child(9)>b:nth-child(1)"),
        html='<p title="The Salt Road">The Salt…</p><svg aria-label="4 stars"></svg>',
    )
    assert marks(result) == [("title", "The Salt Road"), ("rating", "4 stars")]


def test_a_very_deep_page_is_copied(result_of):
    result = result_of(Item("title", "Deep", "body" + ">div:nth-child(1)" * 3000), html="<div>" * 3000 + "Deep")
    assert marks(result) == [("title", "Deep")]


def test_the_report_shows_records_reasons_and_candidates(shop_result):
    report = LexborHTMLParser(report_html(shop_result))
    assert len(report.css("#records tbody")) == 2
    assert "12.50 USD" in report.css_first("#records").text()
    reasons = report.css_first("#reasons tbody tr").text(separator=" ").split()
    assert " ".join(reasons) == "title The Salt Road label it is labelled 90%"
    assert " ".join(report.css_first("#candidates li").text(separator=" ").split()) == "Shelf mark in 1 record QA76"
    assert len({chip.attributes["style"] for chip in report.css("#legend .chip[style]")}) == 11


def test_a_large_ontologys_concepts_get_distinct_colours(shop_ontology, result_of):
    concepts = tuple(replace(shop_ontology.concepts[0], name=f"c{number}") for number in range(40))
    items = (Item(name, "x", FIRST) for name in ("c0", "c1", "c16", "c32"))
    report = LexborHTMLParser(report_html(result_of(*items, ontology=replace(shop_ontology, concepts=concepts))))
    assert len({chip.attributes["style"] for chip in report.css("#legend .chip")}) == 4


def test_the_report_says_why_there_are_no_records(shop_result):
    report = LexborHTMLParser(report_html(replace(shop_result, records=(), reason="the page says so")))
    assert report.css_first(".notice").text() == "No records: the page says so"


def write_reports(folder, result, sources):
    reports = ReportFolder(folder)
    list(reports.writing(replace(result, source=source) for source in sources))
    return reports


def test_same_named_pages_get_their_own_reports_and_an_index(tmp_path, shop_result):
    sources = ["a/shop.html", "b/Shop.htm", "index.html", "-", "c/#?.html"]
    for _ in range(2):  # a second run replaces the first one's reports
        reports = write_reports(tmp_path, shop_result, sources)
    links = {
        link.attributes["href"]: link.text() for link in LexborHTMLParser(reports.front_page.read_bytes()).css("a")
    }
    assert links == dict(
        zip(["shop.html", "Shop-2.html", "index-2.html", "page.html", "page-2.html"], sources, strict=True)
    )
    assert {path.name for path in tmp_path.iterdir()} == {*links, "index.html"}


def test_a_report_replaces_nothing_but_a_report(tmp_path, shop_result):
    (tmp_path / "shop.html").write_text("precious")
    assert write_reports(tmp_path, shop_result, ["elsewhere/shop.html"]).front_page.name == "shop-2.html"
    assert (tmp_path / "shop.html").read_text() == "precious"
    assert not (tmp_path / "index.html").exists()


@pytest.fixture
def show(browser, tmp_path):
    context = browser.new_context()

    def open_html(html):
        path = tmp_path / "shown.html"
        path.write_text(html, "utf-8")
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_html
    context.close()


def test_the_hostile_page_does_call_out_when_opened_itself(show, listener):
    show(HOSTILE.replace("URL", listener.url))
    assert {"/script", "/import", "/escaped", "/img", "/iframe", "/svg"} <= set(listener.requests)


@pytest.mark.parametrize("alone", [False, True], ids=["whole report", "the copy without its sandbox and policy"])
def test_nothing_of_the_page_runs_or_loads(show, listener, result_of, alone):
    html = HOSTILE.replace("URL", listener.url)
    markup = f'"></iframe></title><img src="{listener.url}/text">'
    result = result_of(
        Item("title", "The Salt Road", FIRST, value=markup, evidence=(markup,)),
        Item(None, markup, FIRST, label=markup, candidate=markup),
        url=f"{listener.url}/record",
        image=f"{listener.url}/cover",
        html=html,
        source=markup,
    )
    if alone:
        copy = frame_of(result)
        copy.css_first("meta[http-equiv]").decompose()
        page = show(copy.html)
    else:
        page = show(report_html(result))
        assert page.locator("iframe").get_attribute("sandbox") == ""
        assert markup in page.locator("#candidates").inner_text()
    frame = page.frames[-1]
    assert frame.locator("#link, #send").evaluate_all("all => all.map(each => each.click()).length") == 2
    page.wait_for_timeout(1300)  # past the page's refresh
    assert frame.title() == ""
    assert frame.locator("[concept=title]").inner_text() == "The Salt Road"
    assert (listener.requests, listener.connections) == ([], 0)


def test_marks_have_the_legends_colours_whatever_the_pages_styles(show, result_of):
    html = "<style>body { display: none } p * { background: black !important }</style><p>Salt $5</p>"
    page = show(report_html(result_of(Item("title", "Salt", FIRST), Item("price", "$5", FIRST), html=html)))
    colours = "all => all.map(each => getComputedStyle(each).backgroundColor)"
    marked = page.frames[-1].locator("annotator-item")
    assert marked.first.is_visible()
    assert marked.evaluate_all(colours) == page.locator("#legend .chip").evaluate_all(colours)
    assert len(set(marked.evaluate_all(colours))) == 2
