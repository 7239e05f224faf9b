"""The queue, the decisions, and what the next run makes of them."""

import pytest
from small_pages import BOOKS, HEADING, column, filled, page

from annotator import annotate
from annotator.errors import DecisionError
from annotator.ontology.model import ValueType
from annotator.review import Verdict, Workspace


def shop(details, books=BOOKS):
    return page(filled(f"<div>{HEADING}{details}<p>${{price}}</p></div>", books))


PENNED = shop("<p>Penned by: {author}</p><p>Shelf mark: QA-{n}7</p>")


@pytest.fixture
def workspace(tmp_path):
    with Workspace(tmp_path / "ws") as opened:
        yield opened


def read(html, workspace, ontology="book"):
    return annotate(html, ontology, workspace=workspace)


def queue(workspace):
    return [(each.label, each.records, each.pages) for each in workspace.candidates()]


def test_spellings_merge_and_counts_add_up(workspace):
    read(PENNED, workspace)
    read(shop("<p>SHELFMARK： B-{n}</p>", BOOKS[:4]), workspace)
    assert queue(workspace) == [("Shelf mark", 10, 2), ("Penned by", 6, 1)]
    evidence = workspace.candidate("shelf-marks").evidence
    assert evidence.spellings == {"Shelf mark": 6, "SHELFMARK": 4}
    first = evidence.samples[0]
    assert (first.before[-12:], first.value, first.after) == ("Shelf mark: ", "QA-17", " $12.99")


def test_a_page_counts_once_however_it_was_saved(workspace):
    for copy in (PENNED, PENNED.encode("utf-16"), PENNED.replace("Quayside", "Harbour")):
        read(copy, workspace)
    assert sorted(queue(workspace)) == [("Penned by", 6, 1), ("Shelf mark", 6, 1)]


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ('<p>Share: <a href="/s/{n}">Add to basket</a></p>', []),
        ('<p><a href="/w/{n}">Tell the shop</a></p><button>Keep {n}</button>', []),
        ("<p>Running number: {n}</p>", []),
        ("<p>{reviews} loans</p>", ["loans"]),
        ('<p>Dreamt up by <a href="/p/{n}">{other}</a></p>', ["Dreamt up by"]),
        ("<p>ZQ{n}-{reviews}X</p>", ["ZQ1-212X"]),
    ],
)
def test_what_enters_the_queue(details, expected, workspace):
    read(shop("<p>by {author}</p>" + details), workspace)
    assert [each.label.partition(" | ")[0] for each in workspace.candidates()] == expected


def test_a_sub_concept_is_known_in_any_spelling_until_it_is_undone(workspace):
    read(PENNED, workspace)
    [decision] = workspace.decide([Verdict("subconcept", "penned by", "author")], who="cataloguer")
    assert (decision.who, decision.at[:2]) == ("cataloguer", "20")
    for html in (PENNED, shop("<p>Penned-By: {author}</p>")):
        item = read(html, workspace)[0].items[1]
        assert (item.concept, item.method, item.candidate) == ("author", "label", None)
    assert queue(workspace) == [("Shelf mark", 6, 1)]
    assert annotate(PENNED, "book").candidates["Penned by"] == 6

    workspace.undo(who="editor")
    assert read(PENNED, workspace).candidates["Penned by"] == 6
    assert ("Penned by", 6, 1) in queue(workspace)
    assert [(each.who, each.undone_by) for each in workspace.history()] == [("cataloguer", "editor")]


@pytest.mark.parametrize(
    ("value", "stated", "first"),
    [("QA-{n}7", None, "QA-17"), ("00{n}", None, "001"), ("{reviews}", None, 212), ("{reviews}", "text", "212"),
     ("QA76.{n} / P98 {year} | Floor: 2", None, "QA76.1 / P98 2012"),
        ("{year}-03-04", None, "2012-03-04"), ("£{n}.50", None, 1.5), ("{other}", "person", "Peter Lindqvist")],
)  # fmt: skip
def test_a_new_concept_takes_its_values_and_no_others(value, stated, first, workspace):
    html = shop(f"<p>by {{author}}</p><p>Crate: {value}</p>")
    read(html, workspace)
    workspace.decide([Verdict("concept", "Crate", "crate", stated and ValueType(stated))])
    result = read(html, workspace)
    assert (result[0]["crate"], result[0]["price"], result[0]["author"]) == (first, 12.99, "Ines Harlow")
    assert None not in column(result, "crate")
    assert "urn:deepweb-annotator:book#crate" in {str(each) for each in result.to_graph().predicates()}


def test_a_slot_is_learnt_by_its_values_and_their_form(workspace):
    read(shop("<p>by {author}</p><p>ZQ{n}-{reviews}X</p>"), workspace)
    [slot] = workspace.candidates()
    with pytest.raises(DecisionError, match="give it a name"):
        workspace.decide([Verdict("concept", slot.id)])
    workspace.decide([Verdict("concept", slot.id, "code")])
    assert read(shop("<p>by {author}</p><p>AB9-{n}Y</p>"), workspace)[0]["code"] == "AB9-1Y"


def test_a_confirmed_value_is_known_with_no_label(workspace):
    html = shop("<p>by {author}</p><p>quoin</p>")
    assert read(html, workspace)[0]["publisher"] is None
    workspace.decide([Verdict("instances", None, "publisher", values=("Quoin",))])
    assert column(read(html, workspace), "publisher") == ["quoin"] * 6


def test_an_undone_decision_brings_back_the_counts_of_pages_read_meanwhile(workspace):
    read(PENNED, workspace)
    workspace.decide([Verdict("concept", "Shelf mark", "shelf_mark")])
    read(PENNED, workspace)
    read(PENNED, workspace)
    assert queue(workspace) == [("Penned by", 6, 1)]
    workspace.undo()
    assert sorted(queue(workspace)) == [("Penned by", 6, 1), ("Shelf mark", 6, 1)]
    read(PENNED, workspace)
    assert sorted(queue(workspace)) == [("Penned by", 6, 1), ("Shelf mark", 6, 1)]


def test_a_controls_wording_can_be_rejected_though_it_was_kept_out(workspace):
    read(shop("<p>by {author}</p><p>Share: {reviews} readers</p>"), workspace)
    assert queue(workspace) == []
    [decision] = workspace.decide([Verdict("reject", "Share")])
    assert workspace.undo()[0].id == decision.id


def test_a_rejected_label_is_never_asked_again(workspace):
    read(PENNED, workspace)
    workspace.decide([Verdict("reject", "Shelf mark"), Verdict("reject", "Penned by")])
    read(shop("<p>SHELF MARKS: B-{n}</p>"), workspace)
    assert queue(workspace) == []
    assert len(workspace.undo()) == 2


@pytest.mark.parametrize(
    ("verdict", "reason"),
    [
        (Verdict("subconcept", "Publisher", "author", ontology="book"), "already a name of publisher"),
        (Verdict("concept", "Shelf mark", "Author"), "already has the concept author"),
        (Verdict("concept", "Shelf mark", "verlag"), "already a name of publisher"),
        (Verdict("concept", "Shelf mark", "shelf mark"), "as in shelf_mark"),
        (Verdict("concept", "Shelf mark", "url"), "every record has"),
        (Verdict("subconcept", "Shelf mark", "auhtor"), "did you mean author"),
        (Verdict("instances", None, "publisher", values=("Paperback",)), "already an instance of format"),
        (Verdict("instances", None, "publisher", values=("12",)), "no letters"),
        (Verdict("reject", "Shelf mrak"), "not in the queue"),
        (Verdict("reject", 99), "no candidate number 99"),
        (Verdict("reject", "Penned by"), "already decided"),
    ],
)
def test_a_refused_verdict_records_none_of_its_batch(verdict, reason, workspace):
    read(PENNED, workspace)
    with pytest.raises(DecisionError, match=reason):
        workspace.decide([Verdict("subconcept", "Penned by", "author"), verdict])
    assert (workspace.history(), workspace.count()) == ([], 2)


def test_a_concept_is_not_undone_while_a_later_decision_needs_it(workspace):
    read(PENNED, workspace)
    workspace.decide([Verdict("concept", "Shelf mark", "shelf")])
    workspace.decide([Verdict("subconcept", "Penned by", "shelf")])
    with pytest.raises(DecisionError, match="decision 2 needs that concept"):
        workspace.undo(1)
    assert [workspace.undo()[0].id, workspace.undo()[0].id] == [2, 1]
    with pytest.raises(DecisionError, match="nothing to undo"):
        workspace.undo()


def test_an_ontology_is_named_only_if_the_label_waits_in_several(workspace):
    read(PENNED, workspace)
    read(shop("<p>Shelf mark: B-{n}</p>"), workspace, "product")
    workspace.decide([Verdict("reject", "Penned by")])
    with pytest.raises(DecisionError, match="queued in book and product"):
        workspace.decide([Verdict("reject", "Shelf mark")])
    workspace.decide([Verdict("concept", "Shelf mark", ontology="product")])
    assert "shelf_mark" not in read(PENNED, workspace)[0]
    assert "shelf_mark" in read(PENNED, workspace, "product")[0]
    assert workspace.decide([Verdict("reject", "Shelf mark")])[0].ontology.endswith("book")


@pytest.mark.parametrize(
    ("details", "suggested"),
    [
        ("<p>Penned by: {author}</p>", "as author"),
        ("<p>by {author}</p><p>Translater: {other}</p>", "as translator"),
        ("<p>by {author}</p><p>Shelf mark: QA-{n}7</p>", "new shelf_mark (text)"),
        ("<p>by {author}</p><p>Times lent: {reviews}</p>", "new times_lent (count)"),
    ],
)
def test_suggestions(details, suggested, workspace):
    read(shop(details), workspace)
    assert list(map(str, workspace.suggestions(workspace.candidates()))) == [suggested]
