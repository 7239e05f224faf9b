"""Keywords: each step, each language, the command and the queue."""

import csv
import io
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from annotator import AnnotatorError, extract_keywords
from annotator.cli import main
from annotator.keywords import english
from annotator.keywords.languages import language_of
from annotator.keywords.passages import read_passages
from annotator.keywords.ranking import candidates
from annotator.page import read_page
from annotator.review import Workspace
from annotator.weights import load_weights

MENU = (
    "<ul><li><a href=/>Home</a><li><a href=/w>Weather maps</a><li><a href=/s>Sport</a><li><a href=/c>Contact</a></ul>"
)
ARTICLE = f"""<title>Tidal turbines pass a winter in Orkney | Coast Courier</title>{MENU}<p>News</p>
<h1>Tidal turbines pass a winter in Orkney</h1>
<p>Three tidal turbines off <a href=/o>Orkney</a> ran through the winter without a fault. Dr. Ines Harlow, who leads
the trial for the European Marine Institute, said that each tidal turbine had supplied two thousand homes.</p>
<p>Harlow told the Coast Courier that the blades were the weak point. Salt water wears the blades, and divers can
reach them only at slack tide. Harlow wants to add nine tidal turbines in Orkney by 2031.</p>
<aside><p>Try Zorbex vitamins, because Zorbex keeps you young, and Zorbex costs less than you think.</p></aside>
<p>© 2030 Pelican Holdings and the other owners of Pelican Holdings.</p>"""
ELSEWHERE = {
    "zh": (
        "锂电池回收迎来快速发展_海岸新闻网",
        "随着新能源汽车的普及，锂电池回收正在成为新的产业。青岛的工厂每年处理两万吨锂电池，新能源汽车的销量还会增长。",
        {"锂电池", "新能源汽车", "青岛"},
    ),
    "zh-Hant": (
        "半導體產業在高雄擴大投資｜海岸新聞網",
        "隨著電動汽車的普及，半導體的需求不斷增加。高雄的工廠將生產用於5G設備的半導體，並且招聘兩千名工程師。",
        {"半導體", "高雄"},
    ),
    "de": (
        "Wärmepumpen im Altbau",
        "Viele ersetzen ihre Gasheizung durch eine Wärmepumpe. Auch im Altbau ist die Wärmepumpe oft billiger.",
        {"Wärmepumpe", "Altbau", "Gasheizung"},
    ),
    "fr": (
        "L'énergie solaire gagne la Bretagne",
        "En Bretagne, l'énergie solaire est partout. La Bretagne veut doubler sa production d'énergie solaire.",
        {"énergie solaire", "Bretagne"},
    ),
    "es": (
        "La sequía amenaza el aceite de oliva",
        "El precio del aceite de oliva sube en Andalucía, porque sin agua no habrá aceite de oliva en los mercados.",
        {"aceite de oliva", "Andalucía"},
    ),
    "ja": (
        "東京でロボットの展示会が開幕",
        "東京でロボットの展示会が始まりました。会場では介護を助けるロボットが注目を集めています。",
        {"ロボット", "展示会", "東京"},
    ),
    "ko": (
        "서울에서 전기차 배터리 전시회 개막",
        "서울에서 전기차 배터리를 주제로 한 전시회가 오늘 오전에 문을 열었다.",
        {"전기차 배터리", "전시회", "서울"},
    ),
    "hi": (
        "मानसून से किसानों को राहत",
        "इस साल मानसून समय पर आया और बिहार के किसानों को बड़ी राहत मिली है। यहाँ की खेती मानसून पर निर्भर है।",
        {"मानसून", "किसानों"},
    ),
}


def texts(page, **options):
    return [keyword.text for keyword in extract_keywords(page, **options)]


def passages(html):
    return [passage.text for passage in read_passages(read_page(html).tree)]


def cues_by_text(html):
    return {phrase.text: cues for phrase, cues in candidates(read_page(html))}


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["keywords", *arguments], input=input, catch_exceptions=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "tides.html").write_text(ARTICLE, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ANNOTATOR_WORKSPACE", raising=False)
    return tmp_path


def test_the_subject_comes_first():
    assert set(texts(ARTICLE, top=3)) == {"Orkney", "tidal turbines", "Ines Harlow"}


def test_furniture_and_short_forms_stay_out():
    everything = texts(ARTICLE, top=1000, min_confidence=0)
    assert {"Home", "Weather maps", "Zorbex", "Pelican Holdings", "Harlow", "2031", "said"}.isdisjoint(everything)
    assert "European Marine Institute" in everything
    assert "Coast Courier" not in texts(ARTICLE)


def test_inflected_forms_count_together_and_come_with_a_sentence():
    found = {keyword.text: keyword for keyword in extract_keywords(ARTICLE, 30, min_confidence=0)}
    assert found["tidal turbines"].count == 5  # with the title
    assert found["Salt water"].context == "Salt water wears the blades, and divers can reach them only at slack tide."
    assert found["Ines Harlow"].context.startswith("Dr. Ines Harlow, who leads")


def test_a_short_node_stays_only_before_a_long_one():
    prose = "We have baked rye bread here since the mill opened."
    assert passages(f"{MENU}<h2>Our story</h2><p>{prose}</p><p>Top</p>") == ["Our story", prose]


def test_a_row_of_links_is_a_menu_but_a_link_in_a_sentence_is_text():
    row = " | ".join(f"<a href=/>{name}</a>" for name in "Home Shop Blog Jobs Press Help Contact".split())
    html = f"<p><b>W</b>e bake <a href=/r>rye</a> bread in the old mill.</p><div>{row}</div>"
    assert passages(html) == ["We bake rye bread in the old mill."]


@pytest.mark.parametrize("wrapper", ["<div class=has-sidebar>", "<div hidden>", "<form>"])
def test_a_wrapper_of_the_whole_article_is_no_furniture(wrapper):
    assert texts(ARTICLE.replace("<h1>", f"{wrapper}<h1>")) == texts(ARTICLE)


@pytest.mark.parametrize(
    ("word", "lemma"),
    [("Apples", "apple"), ("mice", "mouse"), ("cities", "city"), ("wolves", "wolf"), ("news", "news"), ("U.S.", "us")],
)
def test_lemmas(word, lemma):
    assert english.analyse(word)[0].lemma == lemma


@pytest.mark.parametrize(
    "phrase", ["C++", "AT&T", "Node.js", "COVID-19", "Apollo 11", "Bank of England", "O'Brien", "machine learning"]
)
def test_a_phrase_stays_whole(phrase):
    assert phrase in texts(f"<p>They wrote about {phrase} at length, and we read about {phrase} with care.")


def test_each_cue_has_a_weight():
    assert set(cues_by_text(ARTICLE)["Orkney"]) == set(
        tomllib.loads((Path(__file__).parent.parent / "fitting/priors/keywords.toml").read_text("utf-8"))
    )
    assert set(load_weights("keywords")) <= set(cues_by_text(ARTICLE)["Orkney"])


@pytest.mark.parametrize(
    "cue",
    [
        "<meta name=keywords content='slack tide, cheap flights'>",
        "<meta property=article:tag content='Slack Tide'>",
        "<a rel=tag href=/t>slack tides</a>",
    ],
)
def test_a_declared_keyword_counts_only_if_the_text_holds_it(cue):
    def confidences(html):
        return {each.text: each.confidence for each in extract_keywords(html, 100, min_confidence=0)}

    declared = confidences(cue + ARTICLE)
    assert declared["slack tide"] > 3 * confidences(ARTICLE)["slack tide"]
    assert "cheap flights" not in declared


@pytest.mark.parametrize("code", ELSEWHERE)
def test_other_languages_whatever_the_page_declares(code):
    title, text, expected = ELSEWHERE[code]
    assert language_of(text, "en").code == code[:2]
    assert expected <= set(texts(f"<html lang=en><title>{title}</title><p>{text}</p>"))


def test_encodings_and_invisible_characters_change_nothing():
    title, text, _ = ELSEWHERE["zh-Hant"]
    page = f"<meta charset=big5><title>{title}</title><p>{text}</p>"
    assert extract_keywords(page.encode("big5")) == extract_keywords(page)
    assert extract_keywords(ARTICLE.replace("turbine", "tur&shy;bine")) == extract_keywords(ARTICLE)


@pytest.mark.parametrize("page", ["", MENU, "<frameset></frameset>", "<p>1 2 3 4 5 6 7 $ & £", "<p>" + "a" * 9999])
def test_a_page_with_no_text_has_no_keywords(page):
    assert extract_keywords(page) == []


def test_top_and_confidence_bound_the_list():
    assert [len(texts(ARTICLE, top=12, min_confidence=least)) for least in (0, 1)] == [12, 5]
    with pytest.raises(AnnotatorError, match="top must be"):
        extract_keywords(ARTICLE, 0)


def test_the_formats_agree():
    expected = texts(ARTICLE)
    line = json.loads(run("tides.html", "-f", "jsonl").stdout)
    assert (line["source"], line["keywords"]) == ("tides.html", expected)
    assert json.loads(run("tides.html", "-f", "json").stdout) == [line]
    assert [row["keyword"] for row in csv.DictReader(io.StringIO(run("-f", "csv", input=ARTICLE).stdout))] == expected
    table = run("tides.html")
    assert all(keyword in row for keyword, row in zip(expected, table.stdout.splitlines()[2:], strict=True))
    assert table.stderr == f"{len(expected)} keywords from 1 page\n"


def test_a_spreadsheet_gets_no_formula():
    rows = csv.DictReader(io.StringIO(run("-f", "csv", input="<p>=SUM(A1) is how one adds up the cells.").stdout))
    assert {row["context"][:2] for row in rows} == {"'="}


def test_a_page_that_fails_costs_that_page_alone(folder):
    done = run("missing.html", "tides.html", "-o", "out.jsonl")
    assert done.exit_code == 1
    assert "Error: missing.html: No such file" in done.stderr and "1 failed" in done.stderr
    assert run("missing.html", "-o", "out.jsonl").exit_code == 1
    assert json.loads((folder / "out.jsonl").read_text("utf-8"))["keywords"] == texts(ARTICLE)


def test_an_empty_result_is_explained():
    done = run("tides.html", "--within", "ul", "-f", "jsonl")
    assert (done.exit_code, json.loads(done.stdout)["keywords"]) == (0, [])
    assert "no keywords: found no running text in 'ul'" in done.stderr


@pytest.mark.parametrize(
    "options",
    ["--top 0", "-o out.ttl", "-f csv -o tides.html", "--within [", "--ontology book", "--workspace ws --ontology no"],
)
def test_a_wrong_command_line_writes_nothing(options, folder):
    assert run("tides.html", *options.split()).exit_code == 2
    assert [path.name for path in folder.iterdir()] == ["tides.html"]


@pytest.mark.parametrize("options", [[], ["--ontology", "book"]])
def test_a_workspace_queues_each_page_once(options, folder):
    (folder / "copy.html").write_text(ARTICLE + "<!-- saved again -->", "utf-8")
    done = run("tides.html", "copy.html", "--top", "3", "--workspace", "ws", *options)
    assert "3 candidates waiting for review in ws" in done.stderr
    assert ("chose the" in done.stderr) == (not options)
    with Workspace("ws") as workspace:
        queued = {(each.label, each.kind, each.pages) for each in workspace.candidates(*options[1:])}
    assert queued == {(keyword, "keyword", 1) for keyword in texts(ARTICLE, top=3)}


def process(*arguments, **variables):
    command = [sys.executable, "-X", "importtime", "-m", "annotator", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | variables, check=True)
    return done.stdout, {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_runs_agree_and_load_only_what_they_need():
    others = {"textblob", "nltk", "rjieba", "opencc", "simplemma"}
    options = ("keywords", "tides.html", "--top", "99", "--min-confidence", "0", "-f", "jsonl")
    (first, loaded), (second, _) = (process(*options, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second
    assert "stopwordsiso" in loaded and not loaded & others
    assert not process("--help")[1] & {*others, "stopwordsiso", "annotator.keywords.ranking"}
