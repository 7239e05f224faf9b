"""Questions about tables: the right values, or none."""

import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import annotator
from annotator.cli import main
from annotator.page import parse_html, to_html
from annotator.review import Workspace
from annotator.review.decisions import Verdict

TOUR = Path(__file__).parent / "data" / "tour.html"
QUESTION = "how much is the price of a double room for an adult"


def table(rows, caption="", title=""):
    """Rows are parted by ";" and cells by "|". The first row and the first column are headers."""
    head, *body = ([cell.strip() for cell in row.split("|")] for row in rows.split(";"))
    markup = "<tr>" + "".join(f"<th>{cell}</th>" for cell in head)
    markup += "".join(f"<tr><th>{row[0]}</th>" + "".join(f"<td>{cell}</td>" for cell in row[1:]) for row in body)
    return f"<title>{title}</title><h1>{title}</h1><table><caption>{caption}</caption>{markup}</table>"


def specifications(title, pairs):
    items = "".join("<dt>{}</dt><dd>{}</dd>".format(*pair.split(":")) for pair in pairs.split(";"))
    return f"<title>{title}</title><h1>{title}</h1><h2>Specifications</h2><dl>{items}</dl>"


PAGES = {
    "tour": TOUR,
    "camera": specifications(
        "Lumo X-100",
        "Price:$899;Shipping cost:$12;Weight:410 g;Battery weight:45 g;Optical zoom:5x;Digital zoom:4x;"
        "Wi-Fi:Yes;Colour:Black;Screen size:3 in;Dimensions:120 × 70 × 45 mm;Shutter speed:1/4000 s",
    ),
    "torch": specifications(
        "Glim torch",
        "Battery weight:20 g;Battery size code:AA;Brand compatibility:Orbis;Data port:USB;Total length with cap:9 cm",
    ),
    "kettle": specifications("Brisk kettle", "Preis:39 €;Gewicht:1,2 kg;Farbe:Rot;Leistung:2200 W;Inhalt:1,7 l"),
    "comparison": table(
        "Model|Lumo Z5|Lumo Z5 II|Orbis 7; Price|$700|$950|$820; Weight|590 g|620 g|505 g; Optical zoom|3x|4x|10x",
        title="Lumo Z5 vs Lumo Z5 II vs Orbis 7",
    ),
    "towns": table("Town|2019|2020|FY2021; Orléans|1,100|1,200|1,300; Ashby|510|520|530; Selby|71||73", "Population"),
    "ferry": table("Route|Adults|Children|Deposit; Zone 1|$8|$4|$20; Zone 2|$11||$30", "Ferry for adults and children"),
    "rooms": table("Room|Size|Beds|Rate (EUR); Non-smoking twin|24 m²|2|90; Suite|40 m²|3|150; Attic|12 m²|1|55"),
    "sizes": table("Room|Size|Beds; Twin|24 m²|2; Suite|40 m²|3; Attic|12 m²|1"),
    "plans": table("Plan|Fee|Storage; Plan B|5|10 GB; Plan C|9|50 GB; Plan D|15|90 GB"),
    "drinks": table("Drink|Sugar|Caffeine|Price; Cola|35 g|32 mg|$2; Tea|0 g|47 mg|$3; Cocoa|24 g|5 mg|$4"),
    "chinese": table("房型|成人價格|兒童價格|面積; 單人房|880|440|18; 雙人房|1,280|640|26; 套房|2,400|1,200|45"),
}
CASES = [
    ("tour", QUESTION, "32,500 / 1,430"),
    ("tour", "HOW MUCH IS A DOUBLE ROOM FOR ADULTS?", "32,500 / 1,430"),
    ("tour", "What does a single room cost in economic class?", "35,450"),
    ("tour", "Price Of A Double Room For An Adult", "32,500 / 1,430"),
    ("tour", "I'd like to know the price of a double room \udcff", "32,500 / 1,430"),
    ("tour", "Preis double room extension", "1,430"),
    ("tour", "成人双人房多少钱？", "32,500 / 1,430"),
    ("tour", "how much is an extra bed for a kid", "23,850 / 720"),
    ("tour", "what is the tour code", "DP9LAX01AB"),
    ("tour", "how much is the price of a triple room for an adult", ""),
    ("tour", "how much is the price of a double room for a senior", ""),
    ("tour", "how much is a double room for a child", ""),
    ("tour", "how heavy is an extra bed", ""),
    ("camera", "how much is it?", "$899"),
    ("camera", "cost", "$899"),
    ("camera", "how much is shipping", "$12"),
    ("camera", "how heavy is the camera", "410 g"),
    ("camera", "How much does the X100 weigh?", "410 g"),
    ("camera", "how heavy is the battery", "45 g"),
    ("camera", "what's the Lumo's color", "Black"),
    ("camera", "does it have wifi", "Yes"),
    ("camera", "zoom", "5x / 4x"),
    ("camera", "optical zoom", "5x"),
    ("camera", "how big is the screen", "3 in"),
    ("camera", "这台相机有多重", "410 g"),
    ("camera", "how heavy is the X200", ""),
    ("camera", "how heavy is the tripod", ""),
    ("camera", "Lumo X-100", ""),
    ("torch", "how long is it", "9 cm"),
    ("torch", "how heavy is the battery", "20 g"),
    ("torch", "how heavy is the torch", ""),
    ("torch", "how much is the battery", ""),
    ("torch", "how much is the data port", ""),
    ("torch", "how big is it", ""),
    ("torch", "who makes it", ""),
    ("torch", "when was it released", ""),
    ("kettle", "how heavy is the kettle", "1,2 kg"),
    ("kettle", "how much does it cost", "39 €"),
    ("kettle", "how heavy is the camera", ""),
    ("comparison", "how heavy is the Orbis 7", "505 g"),
    ("comparison", "price of the Z5", "$700"),
    ("comparison", "price of the Z5 II", "$950"),
    ("comparison", "weights", "590 g / 620 g / 505 g"),
    ("comparison", "price of the Orbis 8", ""),
    ("towns", "population of Orleans in 2020", "1,200"),
    ("towns", "how many people lived in Ashby in 2021", "530"),
    ("towns", "Ashby 2019年的人口是多少", "510"),
    ("towns", "population of Ashby in 2018", ""),
    ("towns", "population of Selby in 2020", ""),
    ("towns", "area of Ashby in 2020", ""),
    ("ferry", "child's fare in zone one", "$4"),
    ("ferry", "how much is zone 1", "$8 / $4"),
    ("ferry", "how much is the deposit for zone 2", "$30"),
    ("ferry", "child fare in zone 2", ""),
    ("ferry", "adult fare in zone 3", ""),
    ("rooms", "how much is the suite", "150"),
    ("rooms", "how many beds does the non-smoking twin have", "2"),
    ("rooms", "size of a smoking twin", ""),
    ("sizes", "how big is the attic", "12 m²"),
    ("sizes", "how much is the suite", ""),
    ("plans", "price of plan C", "9"),
    ("plans", "price of plan A", ""),
    ("drinks", "how much sugar is in cola", "35 g"),
    ("drinks", "how much is the cola", "$2"),
    ("drinks", "how much salt is in cola", ""),
    ("drinks", "which drink has the most sugar", ""),
    ("chinese", "请问双人房的成人价格是多少？", "1,280"),
    ("chinese", "小孩住套房要多少錢", "1,200"),
    ("chinese", "單人房多大", "18"),
    ("chinese", "how much is a double room for a child", "640"),
    ("chinese", "三人房多少钱", ""),
    ("chinese", "老人住双人房多少钱", ""),
]


@pytest.mark.parametrize(("page", "question", "values"), CASES)
def test_a_question_gets_its_values_or_none(page, question, values):
    assert " / ".join(answer.value for answer in annotator.ask(question, PAGES[page])) == values


def ask(*arguments, **options):
    return CliRunner().invoke(main, ["ask", *map(str, arguments)], **options)


def test_an_answer_has_its_path_source_and_place():
    answer = annotator.ask(QUESTION, TOUR)[0]
    assert [header.lower() for header in answer.path] == ["adult", "price", "double room", "economic class"]
    assert answer.source == str(TOUR)
    assert parse_html(to_html(TOUR)).css_first(answer.place).text(strip=True) == "32,500"


def test_every_format_has_the_answers():
    lines = [json.loads(line) for line in ask(QUESTION, TOUR, "-f", "jsonl").stdout.splitlines()]
    assert [(each["value"], each["source"]) for each in lines] == [("32,500", str(TOUR)), ("1,430", str(TOUR))]
    assert json.loads(ask(QUESTION, TOUR, "-f", "json").stdout) == lines
    rows = csv.DictReader(io.StringIO(ask(QUESTION, TOUR, "-f", "csv").stdout))
    assert [row["path"] for row in rows] == [" | ".join(each["path"]) for each in lines]
    shown = ask(QUESTION, input=TOUR.read_bytes()).stdout
    assert [line.split()[0] for line in shown.splitlines()[2:]] == ["32,500", "1,430"]


def test_no_answer_is_said_and_is_no_error():
    result = ask("price of a triple room", TOUR, "-f", "json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
    assert "found no answer" in result.stderr


def test_each_page_answers_and_a_missing_one_costs_only_itself(tmp_path):
    for name in ("camera", "kettle"):
        (tmp_path / f"{name}.html").write_text(PAGES[name], "utf-8")
    result = ask("weight", tmp_path / "gone.html", tmp_path, "-f", "json")
    assert [each["value"] for each in json.loads(result.stdout)] == ["410 g", "1,2 kg"]
    assert result.exit_code == 1
    assert "gone.html" in result.stderr


@pytest.mark.parametrize(
    ("question", "cause"), [("", "names nothing"), ("what is it?", "names nothing"), ("tour.html", "comes first")]
)
def test_a_question_that_is_none_is_refused(question, cause):
    result = ask(question, TOUR)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_an_ontology_gives_other_names(tmp_path):
    (tmp_path / "food.ttl").write_text(
        """@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <urn:food#sugar> a owl:DatatypeProperty ; rdfs:label "Sugar"@en, "Zucker"@de ."""
    )
    assert annotator.ask("Zucker in tea", PAGES["drinks"]) == []
    assert ask("Zucker in tea", "--ontology", tmp_path / "food.ttl", input=PAGES["drinks"]).stdout.count("0 g") == 1


def test_a_workspace_gives_the_names_that_an_expert_taught(tmp_path):
    page = table("Parcel|Heft|Zone; Small|2 kg|1; Medium|5 kg|2; Large|9 kg|3")
    assert annotator.ask("how heavy is the medium", page) == []
    with Workspace(tmp_path) as workspace:
        workspace.decide([Verdict("subconcept", "Heft", concept="weight", ontology="camera")])
    assert "5 kg" in ask("how heavy is the medium", "--workspace", tmp_path, input=page).stdout
