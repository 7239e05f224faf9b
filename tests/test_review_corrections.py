"""Correcting a label: in the workspace, through the command, and in Chromium."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from review_server import serving
from small_pages import BOOKS, CARD, column, filled, page

from annotator import annotate
from annotator.errors import DecisionError
from annotator.review import Place, Verdict, Workspace, samples

expect.set_options(timeout=15_000)
# The name is a publisher's, which nothing on the page tells.
RECORD = """<div class="hit"><h3><a href="/book/{n}">{title}</a></h3><p class="who">{author}</p>
<p class="cost">${price}</p><p class="code">Shelf mark: QA-{n}</p></div>"""
NAME = BOOKS[0]["author"]


def shop(books=BOOKS[:4], record=RECORD, host="quay.example"):
    return page(filled(record, books), f'<link rel="canonical" href="https://{host}/search">')


def names(books):
    return [book["author"] for book in books]


def read(workspace, html):
    return annotate(html, "book", workspace=workspace)


def correct(workspace, text, concept, template=0):
    template = workspace.templates()[template]
    sample = next(iter(template.samples))
    [item] = [item for item in workspace.draft(template).result(sample)[0].items if item.text == text]
    return workspace.correct(Place(sample, item.path, item.text), concept, "desk")


def publisher_in(line):
    return next((item["text"] for item in json.loads(line)["items"] if item["concept"] == "publisher"), None)


def command(*arguments):
    line = [sys.executable, "-m", "annotator", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=True)


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "ws") as opened:
        assert column(read(opened, shop()), "author") == names(BOOKS[:4])
        yield opened


@pytest.mark.parametrize("books", [BOOKS[:4], BOOKS[3:], BOOKS[5:6]], ids=["sample", "unseen", "single"])
def test_a_correction_reaches_the_pages_of_its_template(workspace, books):
    correct(workspace, NAME, "publisher")
    for result in (read(workspace, shop(books)), annotate(shop(books), workspace=workspace)):
        assert (column(result, "publisher"), column(result, "author")) == (names(books), [None] * len(books))
        assert (column(result, "title"), result.notice) == ([book["title"] for book in books], None)


def test_a_value_after_its_printed_label_is_corrected(tmp_path):
    record = '<div><h3><a href="/book/{n}">{title}</a></h3><p>Author: <a href="/a/{n}">{author}</a></p>${price}</div>'
    with Workspace(tmp_path) as workspace:
        read(workspace, shop(record=record))
        correct(workspace, NAME, "translator")
        result = read(workspace, shop(BOOKS[3:], record))
        assert (column(result, "translator"), result[0]["author"]) == (names(BOOKS[3:]), None)


def test_the_wrapper_follows_the_decisions_in_force(workspace):
    first = correct(workspace, NAME, "publisher")
    correct(workspace, NAME, None)
    assert [item.concept for item in read(workspace, shop())[0].items if item.text == NAME] == [None]
    workspace.undo(first.id)
    assert [item.concept for item in read(workspace, shop())[0].items if item.text == NAME] == [None]
    workspace.undo()
    result = read(workspace, shop())
    assert result.records == annotate(shop(), "book").records
    assert [(each.who, bool(each.undone_at)) for each in workspace.history()] == [("desk", True)] * 2


def test_later_decisions_on_labels_reach_a_corrected_template(workspace):
    correct(workspace, NAME, "publisher")
    other = shop(BOOKS[2:]).replace("</p></div>", "</p><p>Crate: C-3</p></div>", 1)  # a label that no sample has
    read(workspace, other)
    workspace.decide([Verdict("concept", "Shelf mark", "shelf_mark"), Verdict("concept", "Crate", "crate")])
    record, book = read(workspace, other)[0], BOOKS[2]
    assert [record[name] for name in ("publisher", "shelf_mark", "crate")] == [
        book["author"],
        f"QA-{book['n']}",
        f"C-{book['n']}",
    ]


def test_no_label_holds_against_a_label_that_the_ontology_knows(workspace):
    workspace.decide([Verdict("concept", "Shelf mark", "shelf_mark")])
    correct(workspace, f"QA-{BOOKS[0]['n']}", None)
    assert column(read(workspace, shop(BOOKS[3:6])), "shelf_mark") == [None] * 3


def test_a_concept_that_a_correction_uses_cannot_be_undone_first(workspace):
    [made] = workspace.decide([Verdict("concept", "Donor", "donor", ontology="book")])
    correct(workspace, NAME, "donor")
    assert read(workspace, shop())[0]["donor"] == NAME
    with pytest.raises(DecisionError, match="needs that concept"):
        workspace.undo(made.id)


@pytest.mark.parametrize("html", [page(filled(CARD)), shop(host="other.example")], ids=["markup", "host"])
def test_other_templates_are_untouched(workspace, html):
    correct(workspace, NAME, "publisher")
    result = read(workspace, html)
    assert (result.records, result.notice) == (annotate(html, "book").records, None)
    assert [each.corrections for each in workspace.templates()] == [1, 0]


def test_pages_with_no_address_are_told_apart_by_their_links(tmp_path):
    own, unseen = page(filled(RECORD, BOOKS[:4])), page(filled(RECORD, BOOKS[5:6]))
    with Workspace(tmp_path) as workspace:
        read(workspace, own)
        correct(workspace, NAME, "publisher")
        for html in (unseen, unseen.replace('href="/', 'href="https://quay.example/')):
            assert column(read(workspace, html), "publisher") == names(BOOKS[5:6])
        other = read(workspace, own.replace('href="/', 'href="/shop/'))
        assert (column(other, "author"), other.notice) == (names(BOOKS[:4]), None)


@pytest.mark.parametrize(
    "record",
    [RECORD.replace('"who"', '"maker"'), RECORD.replace('"hit"', '"found"'), RECORD.replace("div", "article")],
    ids=["field", "record", "redesign"],
)
def test_a_changed_site_is_reported_and_can_be_corrected_again(workspace, record):
    correct(workspace, NAME, "publisher")
    changed = shop(BOOKS, record)
    result = read(workspace, changed)
    assert "corrections for quay.example were not applied" in result.notice
    assert result.records == annotate(changed, "book").records
    correct(workspace, NAME, "publisher", template=1)
    for html in (changed, shop()):
        result = read(workspace, html)
        assert (result[0]["publisher"], result.notice) == (NAME, None)


@pytest.mark.parametrize(
    ("concept", "cause"), [("author", "already"), ("nonsense", "no concept"), ("price", "cannot be read as price")]
)
def test_a_correction_that_would_do_nothing_is_refused(workspace, concept, cause):
    with pytest.raises(DecisionError, match=cause):
        correct(workspace, NAME, concept)
    assert workspace.history() == []


def test_a_value_that_is_not_on_the_sample_is_refused(workspace):
    for place, cause in [(Place(1, "p", NAME), "no longer shows"), (Place(2**70, "p", NAME), "no sample")]:
        with pytest.raises(DecisionError, match=cause):
            workspace.correct(place, "publisher")


def test_samples_are_bounded_and_corrected_templates_stay(workspace, monkeypatch):
    monkeypatch.setattr(samples, "MOST_TEMPLATES", 2)
    for start in range(3):
        read(workspace, shop(BOOKS[start:]))
    assert [len(each.samples) for each in workspace.templates()] == [2]
    correct(workspace, NAME, "publisher")
    for letter in "abc":
        read(workspace, shop(host=f"{letter}.example"))
    read(workspace, shop(host="huge.example") + f"<!--{random.Random(0).randbytes(600_000).hex()}-->")
    assert [each.name for each in workspace.templates()] == ["quay.example", "b.example", "c.example"]


def test_workers_send_samples_and_get_corrections(tmp_path):
    (pages := tmp_path / "pages").mkdir()
    parts = [BOOKS[:4], BOOKS[1:], BOOKS[2:], BOOKS[3:]]
    for number, books in enumerate(parts):
        (pages / f"{number}.html").write_text(shop(books), "utf-8")
    output = tmp_path / "out.jsonl"
    run = ["annotate", pages, "--workspace", tmp_path / "ws", "--jobs", 2, "-o", output]
    command(*run)
    with Workspace(tmp_path / "ws") as workspace:
        [template] = workspace.templates()
        assert [Path(facts.source).name for facts in template.samples.values()] == ["0.html", "1.html"]
        correct(workspace, NAME, "publisher")
    (pages / "4.html").write_text(shop(BOOKS[5:6]), "utf-8")
    (pages / "5.html").write_text(shop(BOOKS, RECORD.replace('"hit"', '"found"')), "utf-8")
    assert "5.html: the corrections for quay.example were not applied" in command(*run).stderr
    found = [publisher_in(line) for line in output.read_text("utf-8").splitlines()]
    assert found == [name for books in (*parts, BOOKS[5:6]) for name in names(books)] + [None] * len(BOOKS)
    assert "are publisher on quay.example" in command("review", "undo", "--workspace", tmp_path / "ws").stdout


@pytest.fixture
def tab(workspace, browser):
    faults = []
    with serving(workspace.folder) as address, browser.new_context() as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: faults.append(error))
        opened.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        opened.goto(address)
        opened.get_by_role("link", name="Records").click()
        yield opened
    assert faults == []


def labelled(tab, concept):
    return expect(tab.locator(f".value[data-concept='{concept}']"))


def test_a_click_corrects_a_column(workspace, tab, tmp_path):
    tab.get_by_role("button", name=NAME).first.click()
    tab.get_by_role("option", name="publisher").first.click()
    labelled(tab, "publisher").to_have_text(names(BOOKS[:4]))
    expect(tab.locator("#templates")).to_contain_text("1 correction")
    assert column(read(workspace, shop(BOOKS[4:])), "publisher") == names(BOOKS[4:])

    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download wrapper").click()
    download.value.save_as(tmp_path / "site.json")
    (tmp_path / "one.html").write_text(shop(BOOKS[5:6]), "utf-8")
    replayed = command("annotate", tmp_path / "one.html", "--wrapper", tmp_path / "site.json", "-f", "jsonl")
    assert publisher_in(replayed.stdout) == BOOKS[5]["author"]

    tab.get_by_role("link", name="History").click()
    expect(tab.locator("#decision-1")).to_contain_text(f"{NAME} corrected to publisher on quay.example book reviewer")
    tab.get_by_role("button", name="Undo").click()
    expect(tab.locator("#decision-1")).to_contain_text("undone by reviewer")
    tab.get_by_role("link", name="quay.example").click()
    labelled(tab, "author").to_have_text(names(BOOKS[:4]))


def test_the_keyboard_corrects_and_undoes(tab):
    def choose(name):
        tab.keyboard.press("Enter")
        tab.keyboard.type(name)
        tab.keyboard.press("Enter")

    expect(tab.locator(".value").first).to_be_focused()
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("ArrowRight")
    choose("price")
    expect(tab.locator("#chooser .refusal")).to_contain_text(BOOKS[1]["author"])
    tab.keyboard.press("Escape")
    choose("no label")
    expect(tab.locator("#status")).to_contain_text("have no label")
    labelled(tab, "author").to_have_count(0)
    expect(tab.locator(".value:focus")).to_have_text(BOOKS[1]["author"])
    choose("Verlag")
    labelled(tab, "publisher").to_have_text(names(BOOKS[:4]))
    tab.keyboard.press("u")
    labelled(tab, "publisher").to_have_count(0)
    tab.keyboard.press("u")
    labelled(tab, "author").to_have_text(names(BOOKS[:4]))


def test_a_page_s_text_stays_text(workspace, tab):
    read(workspace, shop(record=RECORD.replace("{title}", "{title} '&quot;&gt;&lt;img src=x&gt;"), host="b.example"))
    tab.reload()
    tab.get_by_role("link", name="b.example").click()
    tab.get_by_role("button", name="<img src=x>").first.click()
    expect(tab.locator("#chooser h2")).to_contain_text("'\"><img src=x>")
    expect(tab.locator("img")).to_have_count(0)
