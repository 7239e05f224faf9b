"""`annotator tables` and `read_tables`: naming, output, the report and the queue."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner

import annotator
from annotator.cli import main
from annotator.review import Workspace
from annotator.review.decisions import Verdict
from annotator.values.grammars import Dimensions, Enumeration, Quantity, Range

SAMPLE = Path(__file__).resolve().parent.parent / "docs" / "examples" / "camera.html"
SCHEMA = rdflib.Namespace("https://schema.org/")
CAMERA = rdflib.Namespace("urn:deepweb-annotator:camera#")


def run(*arguments, status=0, input=None):
    result = CliRunner().invoke(main, ["tables", *map(str, arguments)], input=input, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def specification(pairs):
    rows = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in pairs.items())
    return f"<h1>Model Nine</h1><h2>Specifications</h2><table>{rows}</table>"


KETTLE = specification(
    {"Weight": "1 kg", "Dimensions": "20 x 9 cm", "Battery": "No", "Display": "LED", "Spout": "Wide"}
)


def test_a_specifications_predicates_are_named_and_its_values_typed():
    found = annotator.read_tables(SAMPLE)
    assert (found.ontology.name, found[0].subject, dict(found.candidates)) == (
        "camera",
        "Lumara Z40",
        {"Strap lugs": 1},
    )
    typed = {fact.concept: fact.typed for fact in found[0].facts}
    assert typed["resolution"] == Dimensions((2048, 1536))
    assert typed["iso"] == Range(100, 3200, "ISO")
    assert typed["weight"] == Quantity(2.5, "kg")
    assert typed["file_format"] == Enumeration(("JPEG", "RAW", "TIFF"))


def test_an_ontology_is_chosen_only_where_it_clearly_fits():
    assert annotator.read_tables(KETTLE).ontology is None
    assert annotator.read_tables(KETTLE, "camera")[0].facts[0].concept == "weight"
    book = {"Author": "Ines Harlow", "Publisher": "3M", "ISBN": "978-0-306-40615-7", "Published": "4 May 2019"}
    found = annotator.read_tables(specification(book))
    assert found.ontology.name == "book"
    assert [fact.typed for fact in found[0].facts] == [None, None, "9780306406157", "2019-05-04"]


def test_one_comma_makes_a_list_where_the_concept_takes_several_values():
    page = specification({"Colour": "Black, Silver", "Made in": "Porto, Portugal", "Weight": "1 kg", "Lens": "Fixed"})
    colours, place, *_ = annotator.read_tables(page, "camera")[0].facts
    assert (colours.typed, place.typed) == (Enumeration(("Black", "Silver")), None)


def test_annotate_never_chooses_the_camera_ontology():
    item = "<li><h2><a href=/{0}>Camera Z{0}</a></h2><p>Focal length: {0}0 mm</p><p>ISO: {0}00</p></li>"
    page = f"<title>Cameras</title><ul>{''.join(map(item.format, range(1, 6)))}</ul>"
    assert annotator.annotate(page).ontology.name != "camera"
    assert annotator.annotate(page, "camera")[0]["focal_length"] == 10


def test_json_has_an_object_for_each_table():
    lines = [json.loads(line) for line in run(SAMPLE, "-f", "jsonl").stdout.splitlines()]
    assert lines == json.loads(run(SAMPLE, "-f", "json").stdout)
    assert [(line["source"], line["index"]) for line in lines] == [(str(SAMPLE), None), (str(SAMPLE), 0)]
    fact = lines[1]["facts"][0]
    assert (fact["path"], fact["value"]) == (["Body", "Members", "Day"], "€18")
    assert fact["typed"] == {"kind": "quantity", "value": 18, "currency": "EUR"}


def test_the_table_shows_paths_values_and_concepts():
    result = run(SAMPLE)
    assert ["Sensitivity", "ISO", "100–3200", "iso"] in map(str.split, result.stdout.splitlines())
    assert result.stderr.endswith("2 tables from 1 page; 1 candidate concept seen: Strap lugs\n")


def test_csv_has_one_header_and_keeps_formulas_as_text():
    page = specification({"Weight": "1 kg", "Code": "=1+2", "Colour": "Red", "Spout": "Wide"})
    rows = list(csv.DictReader(io.StringIO(run(SAMPLE, "-", "-f", "csv", input=page).stdout)))
    assert len(rows) == 20
    assert [rows[2][key] for key in ("concept", "number", "maximum", "unit")] == ["iso", "100", "3200", "ISO"]
    assert rows[17]["value"] == "'=1+2"


@pytest.mark.parametrize(
    ("format", "syntax"), [("turtle", "turtle"), ("ntriples", "nt"), ("jsonld", "json-ld"), ("rdfxml", "xml")]
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_every_rdf_format_holds_the_same_statements(format, syntax):
    graph = rdflib.Graph().parse(data=run(SAMPLE, "-f", format).stdout, format=syntax)
    assert set(graph) == set(annotator.read_tables(SAMPLE).to_graph())
    camera = graph.value(None, SCHEMA.name, rdflib.Literal("Lumara Z40"))
    assert set(map(str, graph.objects(camera, CAMERA.file_format))) == {"JPEG", "RAW", "TIFF"}
    assert float(graph.value(graph.value(camera, SCHEMA.weight), SCHEMA.value)) == 2.5
    rate = graph.value(None, SCHEMA.name, rdflib.Literal("Body / Visitors / Week"))
    assert int(graph.value(rate, SCHEMA.value)) == 99


def test_each_column_of_a_comparison_is_a_subject():
    page = """<h1>Compare</h1><table><tr><th></th><th>Lumara Z40</th><th>Lumara Z50</th></tr>
        <tr><th>Sensor</th><td>CCD</td><td>CMOS</td></tr><tr><th>Weight</th><td>400 g</td><td>450 g</td></tr>
        <tr><th>Optical zoom</th><td>3x</td><td>5x</td></tr><tr><th>Viewfinder</th><td>No</td><td>Optical</td></tr>"""
    graph = annotator.read_tables(page, "camera").to_graph()
    sensors = {str(graph.value(each, SCHEMA.name)): str(sensor) for each, sensor in graph[: CAMERA.sensor_type]}
    assert sensors == {"Lumara Z40": "CCD", "Lumara Z50": "CMOS"}


def test_an_unknown_predicate_is_queued_once_and_a_decision_names_it(tmp_path):
    for _ in range(2):
        assert "1 candidate waiting" in run(SAMPLE, "--workspace", tmp_path).stderr
    with Workspace(tmp_path) as workspace:
        assert [(each.label, each.records) for each in workspace.candidates()] == [("Strap lugs", 1)]
        workspace.decide([Verdict(candidate="Strap lugs", action="concept", concept="lugs")], "tester")
    result = run(SAMPLE, "--workspace", tmp_path, "-f", "jsonl")
    assert json.loads(result.stdout.splitlines()[0])["facts"][-1]["concept"] == "lugs"
    assert "0 candidates waiting" in result.stderr


def test_where_no_ontology_fits_the_general_one_has_the_queue(tmp_path):
    with Workspace(tmp_path) as workspace:
        annotator.read_tables(KETTLE, workspace=workspace)
        assert "Spout" in [each.label for each in workspace.candidates("web")]


def test_a_page_with_no_tables_is_a_success_that_says_so():
    result = run("-f", "json", input="<p>Nothing here</p>")
    assert json.loads(result.stdout) == []
    assert "no tables: found no data table or specification block" in result.stderr


def test_within_keeps_the_tables_inside_its_elements():
    assert [len(annotator.read_tables(SAMPLE, within=each)) for each in ("main", "dl", "nav")] == [2, 1, 0]


@pytest.mark.parametrize(
    "mistake", [("--ontology", "cameras"), ("--within", ">>"), ("--base-url", "x"), ("-o", "x.doc"), ("--resume",)]
)
def test_a_mistake_in_the_command_line_is_status_2(mistake):
    assert "Error: " in run(SAMPLE, *mistake, status=2).stderr


def test_workers_write_the_same_file_and_a_missing_page_costs_only_itself(tmp_path):
    arguments = [SAMPLE, tmp_path / "gone.html", SAMPLE]
    command = [sys.executable, "-m", "annotator", "tables", *arguments, "-j", "2", "-o", tmp_path / "facts.csv"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "4 tables from 2 pages, 1 failed" in done.stderr
    assert (tmp_path / "facts.csv").read_bytes() == run(*arguments, "-f", "csv", status=1).stdout_bytes


def test_the_report_marks_each_value_in_the_page(tmp_path, browser):
    run(SAMPLE, "-", "--report", tmp_path, input="<p>Nothing here</p>")
    page = browser.new_page()
    page.goto((tmp_path / "index.html").as_uri())
    assert "why no tables" in page.inner_text("thead").lower()
    page.click("text=camera.html")
    marks = page.frame_locator("iframe").locator("annotator-item")
    assert marks.nth(2).inner_text() == "ISO 100–3200" and marks.nth(2).get_attribute("concept") == "iso"
    assert marks.count() == page.locator("#reasons tbody tr").count() == 16
    assert "Strap lugs" in page.inner_text("#candidates")
    page.close()
