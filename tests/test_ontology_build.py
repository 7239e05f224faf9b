"""`ontology build`: from search forms to an ontology that annotates and learns."""

import json
import shutil
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner

from annotator.building import draft_ontology, survey_page, to_turtle
from annotator.cli import main
from annotator.ontology import load_ontology
from annotator.ontology.model import Name
from annotator.page import read_page

CARS = Path(__file__).resolve().parent.parent / "docs" / "examples" / "cars"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(CARS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ANNOTATOR_WORKSPACE", raising=False)


def run(line, status=0, **options):
    done = CliRunner().invoke(main, line.split(), catch_exceptions=False, **options)
    assert done.exit_code == status, done.output
    return done


def rows(line):
    return [json.loads(row) for row in run(f"{line} --format jsonl").stdout.splitlines()]


def select(label, options, name=""):
    return f"<p>{label} <select name='{name}'>{''.join(f'<option>{each}' for each in options.split('|'))}</select>"


def boxes(*labels):
    return "".join(f"<p>{label} <input>" for label in labels)


def surveyed(fields, source="site", language="en"):
    return survey_page(read_page(f"<html lang={language}><form>{fields}<p><button>Search</button></form>"), source)


def drafted(*sites):
    return draft_ontology([each for number, fields in enumerate(sites) for each in surveyed(fields, f"site{number}")])


def groups(draft):
    return {frozenset(names[0].text for names in concept.names) for concept in draft.concepts if concept.names}


def loaded(draft, name="thing"):
    Path("built.ttl").write_text(to_turtle(draft, name), "utf-8")
    return load_ontology("built.ttl")


def test_build_annotate_review_annotate():
    assert "2 candidates waiting" in run("ontology build forms -o car.ttl --workspace ws").stderr
    assert {each["label"]: each["values"] for each in rows("review list --workspace ws")} == {
        "Previous keepers": ["1", "2", "3"],
        "Schadstoffklasse": ["Euro 4", "Euro 5", "Euro 6"],
    }

    def first_car():
        record = rows("annotate results.html --ontology car.ttl --workspace ws")[0]
        return {item["concept"]: item["value"] for item in record["items"] if item.get("concept")}

    car = {"title": "Ford Focus 1.0 Titanium", "price": 9450, "year": "2019", "mileage": 41200}
    car |= {"fuel": "Petrol", "gearbox": "Manual"}
    assert first_car() == car
    run("review accept previous-keepers --new keepers --workspace ws")
    assert first_car() == car | {"keepers": 2}


def test_the_sample_forms():
    run("ontology build forms -o car.ttl")
    ontology = load_ontology("car.ttl")
    assert {concept.name: concept.type for concept in ontology.concepts} == {
        "title": "title", "make": "organization", "model": "text", "price": "money", "year": "date",
        "mileage": "quantity", "fuel": "term", "gearbox": "term", "colour": "term",
    }  # fmt: skip
    assert ontology.record_class == "https://example.org/car#Car"
    assert ontology.concept("price").shape.link == "https://schema.org/offers"
    assert ontology.concept("mileage").labels == (("Mileage", "en"), ("Odometer", "en"), ("Kilometerstand", "de"))
    fuels = {each.name: each.labels for each in ontology.concept("fuel").instances}
    assert sorted(fuels) == ["Diesel", "Electric", "Hybrid", "Petrol"]
    assert Name("Benzin", "de") in fuels["Petrol"]
    car = rdflib.Namespace("https://example.org/car#")
    assert (car.odometer, rdflib.RDFS.subPropertyOf, car.mileage) in rdflib.Graph().parse("car.ttl")


def test_the_order_of_pages_and_their_repeats_change_nothing():
    shutil.copy("forms/motormart.html", "page2.html")
    again = run("ontology build forms/wagenhof.html page2.html forms")
    assert again.stdout == run("ontology build forms").stdout
    assert "2 doubtful labels left out: Previous keepers, Schadstoffklasse" in again.stderr


def test_building_again_takes_back_what_another_site_confirms():
    run("ontology build forms -o car.ttl --workspace ws")
    Path("forms/more.html").write_text(f"<form>{boxes('Make', 'Previous Keeper(s)')}</form>")
    run("ontology build forms -o car.ttl --workspace ws --force")
    assert [(each["label"], each["records"]) for each in rows("review list --workspace ws")] == [
        ("Schadstoffklasse", 1)
    ]


@pytest.mark.parametrize(
    "form",
    [
        "<form>Name <input name=user> <input type=password></form>",
        "<form>Name <input name=name> Address <input name=email><button>Go</button></form>",
        "<form action=/cart/add>Size <select name=size><option>Small<option>Large</select></form>",
        "<form>Colour <select><option>Red<option>Blue</select><button>Add to basket</button></form>",
        "<form method=post>Name <input name=name> Title <input name=title><textarea></textarea></form>",
        "<form method=post>City <input name=city><button>Continue</button></form>",
    ],
)
def test_forms_with_another_purpose(form):
    assert survey_page(read_page(form), "site") == []


def test_a_search_inside_a_form_that_wraps_the_page():
    page = f"""<form method=post>User <input name=u><input type=password><input type=submit value=Enter>
        {boxes("Grape", "Vintage")}<input type=submit value=Find>Email <input type=email><button>Join</button></form>"""
    [survey] = survey_page(read_page(page), "site")
    assert [each.label for each in survey.criteria] == ["Grape", "Vintage"]


@pytest.mark.parametrize(
    ("fields", "labels"),
    [
        (boxes("Keywords", "Search for", "With all of the words", "Grape"), "Grape"),
        ("<input name=q placeholder='Our 3,000 wines'>", ""),
        (select("Sort by", "Title|Price") + select("", "Relevance|Price|Year") + boxes("Grape"), "Grape"),
        (select("", "10|20", "pageSize") + select("Join", "AND|OR|NOT") + select("Organic", "Yes|No"), ""),
        ("<input name=q>" + select("in", "All fields|Grape|Winery"), "Grape|Winery"),
        ("<input>" + select("", "by Title|by Author|ISBN"), "Title|Author|ISBN"),
        ("<input name=q placeholder='Title, author or ISBN'>", "Title|Author|ISBN"),
        (boxes("Min. weight (kg):", "Max. weight (kg):", "Search by grape*"), "Weight|Grape"),
        ("<p>Grape <input><table><tr><td>Length<td>from <input> m to <input> m</table>", "Grape|Length"),
        ("<p>Grape <input><fieldset><legend>Age</legend>Min <input> Max <input></fieldset>", "Grape|Age"),
        (boxes("Ships from", "Title keywords"), "Ships from|Title"),
        (select("From", "Oslo|Bergen") + select("To", "Kiel|Visby"), "From|To"),
        (select("", "Any grape|Merlot|Syrah"), "Grape"),
        ("<p>最低价格 <input><p>最高价格 <input><p>关键词 <input><p>产地：<input>", "价格|产地"),
        ("<p>Extras</p><input type=checkbox name=a> Towbar <input type=checkbox name=b> Sunroof", "Extras"),
    ],
)
def test_which_fields_describe_records(fields, labels):
    [survey] = surveyed(fields)
    assert "|".join(each.label for each in survey.criteria) == labels


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        (select("Fee", "Any|£500|£1,000"), "money"),
        (select("Vintage", "Any|1998|2005|2019"), "date"),
        (select("Engine", "1000|1600|2000|3000"), "quantity"),
        (select("Berths", "2|4|6+"), "count"),
        ("<p>Departure <input type=date>", "date"),
        (select("Range", "A3|A4|3 Series|Golf"), "term"),
        (select("Features", "Towbar|Sunroof"), "term"),
        (boxes("Cask", "Verfasser"), "text"),
    ],
)
def test_value_types(fields, kind):
    types = {concept.names[0][0].text: concept.type for concept in drafted(fields).concepts[1:]}
    assert types[surveyed(fields)[0].criteria[0].label] == kind


def test_options_lose_their_prompts_and_counts():
    ontology = loaded(
        drafted(select("Drive", "All drives|All-wheel (12)|Front (7)|---|Other") + select("Trim", "Base 4|Sport 9"))
    )
    assert [each.name for each in ontology.concept("drive").instances] == ["All-wheel", "Front"]
    assert [each.name for each in ontology.concept("trim").instances] == ["Base", "Sport"]


def test_labels_that_only_look_alike_stay_apart():
    draft = drafted(boxes("Height", "County", "Flavour"), boxes("Weight", "Country", "Flavor"))
    assert groups(draft) == {frozenset({"Flavour", "Flavor"}), frozenset({"Weight"}), frozenset({"Country"})}
    assert [label.key for label in draft.doubtful] == ["county", "height"]


def test_two_fields_of_one_form_are_never_merged():
    shades = "Black|Grey|Red"
    draft = drafted(select("Paint", shades) + select("Upholstery", shades), select("Shade", shades))
    assert groups(draft) == set()
    assert [label.key for label in draft.doubtful] == ["paint", "shade", "upholstery"]


def test_no_name_belongs_to_two_concepts():
    ontology = loaded(
        drafted(boxes("City", "Region", "Title", "Name") + select("Hull", "Oak|Steel") + select("Mast", "Oak|Pine"))
    )
    names = [name for each in ontology.concepts for name in {label.text.lower() for label in each.labels}]
    assert len(names) == len(set(names))
    assert [each.type for each in ontology.concepts].count("title") == 1
    assert [each.name for each in ontology.concept("hull").instances] == ["Steel"]


def test_page_text_stays_text():
    values = [
        'The "Best" one',
        "Back\\slash",
        "Van | Pickup",
        "Ünï # code",
        *(f'Cask "{each * 9}"' for each in "abcdefghij"),
    ]
    ontology = loaded(
        drafted(select('Cru "m²"', "|".join(values).replace(" | ", " &#124; ")) + boxes("Image", "产区")), 'a "b" <c>'
    )
    assert sorted(each.name for concept in ontology.concepts for each in concept.instances) == sorted(values)
    assert {each.name for each in ontology.concepts} == {"title", "cru_m", "image_2", "产区"}
    assert len(rdflib.Graph().parse("built.ttl")) > 10


def test_an_existing_file_is_kept_unless_forced():
    Path("car.ttl").write_text("my edits")
    assert "--force" in run("ontology build forms -o car.ttl", 2).stderr
    assert Path("car.ttl").read_text() == "my edits"
    run("ontology build forms -o car.ttl --force --name used-car")
    assert load_ontology("car.ttl").record_class.endswith("used-car#UsedCar")
    assert "one of the inputs" in run("ontology build forms -o forms/wagenhof.html --force", 2).stderr


def test_failures():
    done = run("ontology build missing.html results.html forms -o car.ttl", 1)
    assert "Error: missing.html: No such file" in done.stderr
    assert "results.html: no search form" in done.stderr
    assert load_ontology("car.ttl").concept("fuel").instances
    assert "no search form has a field" in run("ontology build results.html -o none.ttl", 1).stderr
    assert not Path("none.ttl").exists()


def test_a_queue_needs_a_file():
    assert "give -o FILE" in run("ontology build forms --workspace ws", 2).stderr
    assert "Previous keepers" in run("ontology build forms", env={"ANNOTATOR_WORKSPACE": "ws"}).stderr
    assert not Path("ws").exists()
