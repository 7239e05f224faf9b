"""The review page, in Chromium, against the real server process."""

import csv
import io
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from review_server import serving
from small_pages import BOOKS, HEADING, filled, page

from annotator import annotate, load_ontology
from annotator.review import Verdict, Workspace
from annotator.review.sightings import Sample, Sighting

ROOT = Path(__file__).resolve().parent.parent
expect.set_options(timeout=15_000)


def shop(details, books=BOOKS):
    return page(filled(f"<div>{HEADING}{details}<p>${{price}}</p></div>", books))


def label(text, records, values=("QZ-1", "QZ-2"), guess=None):
    key = "".join(filter(str.isalnum, text.lower()))
    samples = [Sample(values[0], f"A book. {text}: ", " In stock", "shop.html")]
    return Sighting(key, "label", records, {text: records}, {guess: records} if guess else {}, samples, list(values))


BINDINGS = ("Quarter calf", "Limp vellum", "Pigskin", "12")
QUEUE = [
    label("Penned by", 9, ("Ines Harlow", "Tom Okafor"), "author"),
    label("Shelf mark", 8),
    label("Issued through", 7, ("Quillfeather", "Saltmarsh & Daughters")),
    Sighting("slot:1", "slot", 6, samples=[Sample(BINDINGS[0])], values=list(BINDINGS)),
    label("Tell a friend", 5),
]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ws")
    with serving(folder) as address:
        yield folder, address


@pytest.fixture
def address(shared):
    return shared[1]


@pytest.fixture
def empty(shared):
    """One server does for all the tests. Decisions are undone, not deleted, as in real use."""
    with Workspace(shared[0]) as workspace:
        while workspace.count_decisions():
            workspace.undo()
        for table in ("candidates", "pages"):
            workspace._database.rows(f"DELETE FROM {table}")
        workspace._database.rows("DELETE FROM ontologies WHERE iri NOT IN (SELECT ontology FROM decisions)")
        yield workspace


@pytest.fixture
def workspace(empty):
    empty.queue(load_ontology("book"), "first", QUEUE)
    return empty


@pytest.fixture
def open_tab(browser, address):
    """No tab may meet a script error or break its content policy."""
    faults = []

    def opened(path="", at=address):
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        tab.goto(at + path)
        return tab

    with browser.new_context() as context:
        yield opened
    assert faults == []


@pytest.fixture
def tab(workspace, open_tab):
    return open_tab()


def settle(tab):
    expect(tab.locator("dialog[open], #rows[aria-busy=true]")).to_have_count(0)


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def answer(tab, key, text):
    press(tab, key)
    tab.keyboard.type(text)
    press(tab, "Enter")


def listed(tab):
    return tab.locator("#rows .wording b")


def lessons(workspace):
    return [str(each.lesson) for each in reversed(workspace.history()) if not each.undone_at]


def test_the_evidence_is_shown_and_the_next_run_knows_the_answer(empty, open_tab):
    html = shop("<p>Penned by: {author}</p>")
    annotate(html, "book", workspace=empty)
    annotate(shop("<p>PENNED BY: {author}</p>", BOOKS[:4]), "book", workspace=empty)
    tab = open_tab()
    expect(tab.locator("#evidence")).to_contain_text("in 10 records on 2 pages")
    expect(tab.locator("#evidence")).to_contain_text("PENNED BY ×4")
    expect(tab.locator("#evidence mark").first).to_have_text(annotate(html, "book")[0].items[1].text)
    answer(tab, "c", "translator")
    expect(tab.get_by_role("heading", name="The queue is clear")).to_be_visible()
    assert all("translator" in record for record in annotate(html, "book", workspace=empty))
    assert empty.history()[0].who == "reviewer"


def test_keys_in_quick_succession_each_decide_one_candidate(tab, workspace):
    expect(tab.locator("#suggestion")).to_contain_text("taken for author in 9 of 9 records")
    press(tab, "y", "Enter", "s", "s", "r")
    settle(tab)
    assert lessons(workspace) == [
        '"Penned by" is a sub-concept of author',
        '"Shelf mark" is the new concept shelf_mark (text)',
        '"Tell a friend" is rejected',
    ]
    expect(tab.locator("#waiting")).to_have_text("2")
    tab.reload()
    press(tab, "u", "u")
    expect(tab.locator("#evidence h2")).to_have_text("Shelf mark")
    assert len(lessons(workspace)) == 1


def test_a_key_held_down_decides_once(tab, workspace):
    for _ in range(4):
        tab.keyboard.down("r")
    settle(tab)
    assert lessons(workspace) == ['"Penned by" is rejected']


def test_a_concept_is_found_by_its_name_in_another_language(tab, workspace):
    press(tab, "j", "j")
    answer(tab, "c", "verlag")
    settle(tab)
    press(tab, "j", "r")  # the keys are back with the list
    settle(tab)
    assert lessons(workspace) == ['"Issued through" is a sub-concept of publisher', '"Tell a friend" is rejected']


def test_a_refused_name_keeps_the_dialog_open_with_the_reason(tab, workspace):
    press(tab, "j")
    answer(tab, "n", "author")
    expect(tab.locator("#creator .refusal")).to_contain_text("already has the concept author")
    tab.get_by_label("Name", exact=True).fill("stack code")
    tab.get_by_label("Its values are").select_option("term")
    tab.get_by_role("button", name="Create").click()
    settle(tab)
    assert lessons(workspace) == ['"Shelf mark" is the new concept stack_code (term)']


def test_following_a_slots_suggestion_asks_for_a_name(tab, workspace):
    listed(tab).nth(3).click()
    answer(tab, "y", "covering")
    settle(tab)
    assert workspace.history()[0].lesson.values == BINDINGS[:3]


def test_ticked_values_become_instances_and_their_label_still_waits(tab, workspace):
    press(tab, "j", "j", "i")
    expect(tab.locator("#problem")).to_contain_text("First tick the values")
    press(tab, "Space")
    answer(tab, "i", "publ")
    expect(tab.locator("#evidence .known")).to_have_text("Quillfeather ✓ publisher")
    assert lessons(workspace) == ['"Quillfeather" is an instance of publisher']
    assert workspace.count() == len(QUEUE)


def test_following_all_suggestions_leaves_what_cannot_be_followed_and_says_why(workspace, open_tab):
    workspace.queue(load_ontology("book"), "second", [label("Unlabelled", 1)])
    tab = open_tab()
    press(tab, "a", "y")
    settle(tab)
    expect(listed(tab)).to_have_text([" | ".join(BINDINGS[:3]), "Unlabelled"])
    expect(tab.locator("#problem")).to_contain_text("every record has a field called unlabelled")
    expect(tab.locator("#problem")).to_contain_text("needs a name")
    press(tab, "u")
    expect(listed(tab)).to_have_count(6)
    assert lessons(workspace) == []


@pytest.mark.parametrize(
    ("key", "typed", "actions"),
    [("c", "series", ["subconcept"] * 2), ("n", "stack", ["concept", "subconcept"]), ("r", "", ["reject"] * 2)],
)
def test_one_decision_for_many(tab, workspace, key, typed, actions):
    tab.locator(".tick").nth(1).click()
    listed(tab).nth(2).click(modifiers=["Shift"])
    expect(tab.locator("#selection")).to_contain_text("Shelf mark · Issued through")
    answer(tab, key, typed) if typed else press(tab, key)
    settle(tab)
    made = workspace.history(limit=2)[::-1]
    assert [(each.lesson.action, each.lesson.concept or "") for each in made] == [(each, typed) for each in actions]
    assert made[0].batch == made[1].batch
    expect(listed(tab)).to_have_count(3)


def test_search_filters_and_pages(workspace, open_tab):
    workspace.queue(load_ontology("job"), "many", [label(f"Perk {n}", 1) for n in range(70)])
    tab = open_tab()
    expect(tab.locator("#pager")).to_contain_text("1–50 of 75")
    listed(tab).last.click()
    press(tab, "j")
    expect(tab.locator("#evidence h2")).to_have_text("Perk 45")
    tab.get_by_label("Ontology", exact=True).select_option(label="book")
    expect(listed(tab)).to_have_count(5)
    tab.locator("#rows").focus()
    answer(tab, "/", "limp vellum")
    expect(listed(tab)).to_have_count(1)
    tab.get_by_label("Kind").select_option("label")
    settle(tab)
    tab.reload()
    expect(tab.get_by_role("heading", name="Nothing matches")).to_be_visible()
    assert lessons(workspace) == []


def test_the_second_tab_to_decide_is_told_and_each_undoes_only_its_own(tab, open_tab, workspace):
    other = open_tab()
    press(tab, "y")
    settle(tab)
    press(other, "r")
    expect(other.locator("#problem")).to_contain_text('already decided: "Penned by" is a sub-concept of author')
    settle(other)
    press(other, "r")
    settle(other)
    press(tab, "u")
    settle(tab)
    assert lessons(workspace) == ['"Shelf mark" is rejected']
    press(tab, "u")
    expect(tab.locator("#problem")).to_contain_text("nothing to undo")


def test_deciding_while_a_run_writes_loses_nothing(workspace, open_tab, tmp_path):
    workspace.queue(load_ontology("book"), "many", [label(f"Perk {n}", 10_000) for n in range(200)])
    for number in range(150):
        (tmp_path / f"{number}.html").write_text(shop(f"<p>Bay code: Q{number}-{{n}}</p>"), "utf-8")
    tab = open_tab("?search=perk")
    command = [sys.executable, "-m", "annotator", "annotate", tmp_path, "--ontology", "book"]
    rejected = 0
    with subprocess.Popen([*command, "--workspace", workspace.folder], stdout=subprocess.DEVNULL) as run:
        while not workspace.count(search="bay code") and run.poll() is None:
            tab.wait_for_timeout(10)
        while not rejected or (run.poll() is None and rejected < 200):
            press(tab, "r")
            settle(tab)
            rejected += 1
    assert run.returncode == 0
    assert len(lessons(workspace)) == rejected
    tab.get_by_role("searchbox").fill("bay")
    expect(tab.locator("#evidence")).to_contain_text("in 900 records on 150 pages")


def test_history_says_who_and_when_and_undoes(workspace, open_tab):
    made = workspace.decide([Verdict("concept", "Shelf mark", "stack"), Verdict("reject", "Tell a friend")], "first")
    [last] = workspace.decide([Verdict("subconcept", "Issued through", "stack")], "second")
    tab = open_tab("history")
    row = tab.locator(f"#decision-{last.id}")
    expect(row).to_contain_text(re.compile(r"Issued through.*stack.*second.*\d:\d\d", re.DOTALL))
    tab.get_by_role("button", name="Undo all 2").click()
    expect(tab.locator("#problem")).to_contain_text("needs that concept")
    expect(tab.locator(f"#decision-{made[1].id}")).to_be_focused()
    row.get_by_role("button").click()
    expect(row).to_contain_text("undone by reviewer")
    tab.get_by_role("button", name="Undo all 2").click()
    expect(tab.locator("#decided")).to_have_text("0")


def test_the_ontology_marks_what_it_has_learnt(workspace, open_tab):
    confirmed = Verdict("instances", None, "publisher", values=("Quillfeather",), ontology="book")
    workspace.decide(
        [Verdict("subconcept", "Issued through", "publisher"), Verdict("concept", "Shelf mark"), confirmed]
    )
    tab = open_tab("ontology")
    expect(tab.locator(".tree > li").last).to_contain_text(re.compile(r"shelf_mark\s+new"))
    tab.locator(".tree").get_by_role("link", name="publisher", exact=True).click()
    expect(tab.locator("#names .learnt")).to_have_text(["Issued through (learnt)"])
    expect(tab.locator("#instances .learnt")).to_have_text(["Quillfeather (learnt)"])
    expect(tab.get_by_role("row", name="German")).to_contain_text("Verlag")


def test_the_sheet_goes_out_and_comes_back(tab, workspace):
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download sheet").click()
    header, *rows = csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert len(rows) == len(QUEUE)

    def upload(*decisions):
        for row, decision in zip(rows, decisions, strict=False):
            row[header.index("decision")] = decision
        csv.writer(text := io.StringIO(), delimiter=";").writerows([header, *rows])
        with tab.expect_file_chooser() as chooser:
            tab.get_by_role("button", name="Upload filled sheet").click()
        chooser.value.set_files({"name": "q.csv", "mimeType": "text/csv", "buffer": text.getvalue().encode("utf-16")})

    upload("yes", "perhaps")
    expect(tab.locator("#problem")).to_contain_text("Nothing was recorded from q.csv. Row 3")
    upload("yes", "reject")
    expect(tab.locator("#status")).to_have_text("q.csv: 2 decisions recorded")
    assert lessons(workspace) == ['"Penned by" is a sub-concept of author', '"Shelf mark" is rejected']


def test_page_text_stays_text(empty, open_tab, listener):
    markup = f"'\"></template><img src={listener.url}/x>"
    sighting = Sighting("x", "label", 1, {markup: 1}, {}, [Sample(markup, markup, markup, markup)], [markup])
    empty.queue(load_ontology("book"), "page", [sighting])
    tab = open_tab()
    expect(tab.locator("#evidence mark")).to_have_text(markup)
    tab.locator(".values input").check()
    answer(tab, "i", "publisher")
    settle(tab)
    answer(tab, "c", "publisher")
    expect(tab.locator("#status")).to_contain_text(f'"{markup}" is a sub-concept')
    for shown in (tab, open_tab("history"), open_tab("ontology?concept=publisher")):
        expect(shown.locator("body")).to_contain_text(markup)
        expect(shown.locator("img")).to_have_count(0)
    assert listener.connections == 0


def test_a_screen_reader_is_told_the_current_candidate_and_letter_keys_can_be_turned_off(tab, workspace):
    queue = tab.get_by_role("listbox", name="Candidates")
    expect(queue).to_be_focused()
    press(tab, "ArrowDown", "Space")
    option = queue.get_by_role("option", selected=True)
    expect(option).to_have_accessible_name(re.compile("Shelf mark.*suggested: new concept 8.* records"))
    expect(queue).to_have_attribute("aria-activedescendant", option.get_attribute("id"))
    press(tab, "?")
    tab.get_by_label("Letter keys are on").uncheck()
    press(tab, "Escape", "r")
    settle(tab)
    assert lessons(workspace) == []


def test_a_new_workspace_a_stopped_server_and_a_restarted_one(open_tab, tmp_path):
    with serving(tmp_path) as address:
        expect(open_tab("history", address).get_by_text("No decisions yet")).to_be_visible()
        expect(open_tab("ontology", address).get_by_text("No ontology yet")).to_be_visible()
        expect(open_tab("nowhere", address).get_by_text("Back to the queue")).to_be_visible()
        tab = open_tab("", address)
        expect(tab.get_by_text("Nothing to review yet")).to_be_visible()
        with Workspace(tmp_path) as workspace:
            workspace.queue(load_ontology("book"), "first", QUEUE)
        expect(listed(tab)).to_have_count(5)
    press(tab, "r")
    expect(tab.locator("#problem")).to_contain_text("The server does not answer")
    settle(tab)
    with serving(tmp_path, urlsplit(address).port):
        press(tab, "r")
        expect(tab.locator("#problem")).to_contain_text("reload it")
        expect(listed(tab)).to_have_count(5)


def test_an_ontology_file_that_has_gone_does_not_stop_the_others(workspace, open_tab, tmp_path):
    file = Path(shutil.copy(ROOT / "docs/examples/recipe.ttl", tmp_path))
    workspace.queue(load_ontology(file), "page", [label("Oven", 99)])
    file.unlink()
    tab = open_tab()
    expect(tab.locator(".notice")).to_contain_text("recipe.ttl")
    expect(listed(tab)).to_have_count(5)
