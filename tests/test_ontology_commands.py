"""`annotator ontology show`, `export` and `check`."""

import difflib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner
from rdflib.compare import isomorphic
from test_ontology_files import OWN, PREFIXES, RECIPE, RELATIVE, owl_xml, rdf_xml, turtle
from test_review import shop

from annotator.cli import main
from annotator.ontology import BUILT_IN, load_ontology
from annotator.ontology.backtracking import slow_text
from annotator.ontology.folder import ontology_folder
from annotator.ontology.terms import OWL, XSD

ODD = ['Penned "by"', "Scribe | hand", "Pen\\name\\", "Quill\\|ink", "执笔人"]
PAGES = [shop(f"<p>{label}: {{author}}</p><p>Shelf mark: QA-{{n}}7</p>") for label in ODD]
HEADER = "<https://example.org/wine> a owl:Ontology"
TITLE = ':title a owl:DatatypeProperty ; rdfs:label "Wine" .'


def run(*arguments, status=0, **variables):
    done = CliRunner().invoke(main, arguments, env={"ANNOTATOR_WORKSPACE": None, **variables}, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def rows(*arguments, status=0):
    return [json.loads(line) for line in run(*arguments, "-f", "jsonl", status=status).stdout.splitlines()]


def write(text, name="wine.ttl"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(PREFIXES + text if name.endswith(".ttl") else text, "utf-8")
    return name


def decide(ontology, *arguments):
    run("review", *arguments, "--ontology", ontology, "--workspace", "ws")


def teach(ontology, concept="author"):
    decide(ontology, "accept", *ODD, "--as", concept)
    decide(ontology, "accept", "Shelf mark", "--new", "shelf_mark", "--type", "text")
    decide(ontology, "confirm", "Marlin | Tern", 'The "Old\\" Press', "--as", concept)
    decide(ontology, "reject", "Pass it on")


def export(*arguments):
    return run("ontology", "export", *arguments).stdout


def findings(text, *options, status=0):
    found = rows("ontology", "check", write(text), *(options or ["--no-reasoner"]), status=status)
    return {(each["severity"], each["rule"]): each["message"] for each in found}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pages").mkdir()
    for number, page in enumerate(PAGES):
        Path(f"pages/{number}.html").write_text(page, "utf-8")


@pytest.fixture
def java():
    if not shutil.which("java"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Java is not installed")


# Choosing the ontology


@pytest.mark.parametrize("name", ["show", "export", "check"])
def test_each_has_an_example_and_documented_options(name):
    command, manual = main.commands["ontology"].commands[name], turtle(RECIPE.parent.parent / "ontologies.md")
    assert f"annotator ontology {name} " in command.help
    assert [each.name for each in command.params if each.opts[0][0] == "-" and each.opts[0] not in manual] == []
    assert "unknown ontology 'books'" in run("ontology", name, "books", status=2).stderr
    assert "once" in run("ontology", name, "book", "--ontology", "job", status=2).stderr


def test_a_workspaces_only_ontology_need_not_be_named():
    assert "give an OWL file" in run("ontology", "export", status=2).stderr
    decide("web", "accept", "Penned by", "--as", "author")
    assert export("--workspace", "ws") == export("--ontology", "web", "--workspace", "ws") != export("web")
    decide("job", "reject", "Pass it on")
    assert "has job, web" in run("ontology", "show", status=2, ANNOTATOR_WORKSPACE="ws").stderr


# show


def test_show_lists_ontologies_and_concepts():
    assert [each["ontology"] for each in rows("ontology", "show")] == list(BUILT_IN)
    diet = rows("ontology", "show", str(RECIPE))[-1]
    assert list(diet.values())[:7] == ["diet", "term", "many", "schema:suitableForDiet", 1, 2, 0]
    assert "did you mean author?" in run("ontology", "show", "book", "--concept", "autor", status=2).stderr


def test_show_marks_what_is_learnt():
    teach(str(RECIPE))
    marks = {each["concept"]: each["learnt"] for each in rows("ontology", "show", "--workspace", "ws")}
    assert (marks["author"], marks["shelf_mark"], marks["title"]) == ("+7", "new concept", None)
    entries = rows("ontology", "show", "--workspace", "ws", "--concept", "Author")
    assert [each["text"] for each in entries if each["learnt"] and each["kind"] == "sub-concept"] == ODD
    assert {"kind": "sub-concept", "language": "de", "text": "Koch", "learnt": False} in entries
    table = run("ontology", "show", "--workspace", "ws", "--concept", "author").stdout.splitlines()
    assert [line.endswith("learnt") for line in table if "执笔人" in line or "Chef" in line] == [False, True]


# export


def in_syntax(convert):
    return lambda: write(convert(RECIPE), "recipe.owl")


def with_imports():
    write(f'<urn:test:b> a owl:Ontology ; ann:noise "Sip" . {TITLE} :author ann:valueType "text" .', "base/b c.ttl")
    write('<> a owl:Ontology ; owl:imports <wine.ttl> . <#vat> a owl:DatatypeProperty ; ann:word "oak" .', "base/a.ttl")
    write('<catalog><uri name="urn:test:b" uri="b%20c.ttl"/></catalog>', "base/catalog-v001.xml")
    own = ':author a owl:DatatypeProperty ; ann:valueType "person" .'
    return write(f"<> a owl:Ontology ; owl:imports <a.ttl>, <urn:test:b> . {own}", "base/wine.ttl")


def with_classes(parent):
    return lambda: write(f":Wine a owl:Class . :Title a owl:Class {parent} . :author a owl:Class {parent} .")


BASES = {
    "built-in": lambda: "book",
    "turtle": in_syntax(turtle),
    "rdf/xml": in_syntax(rdf_xml),
    "owl/xml": in_syntax(owl_xml),
    "classes": with_classes(""),
    "classes under the record": with_classes("; rdfs:subClassOf :Wine"),
    "local imports": with_imports,
    "a built-in import": lambda: write(f"{HEADER} ; owl:imports <urn:deepweb-annotator:web> . :vat a owl:Class ."),
    "outside terms": lambda: write(f'{TITLE} schema:author a owl:DatatypeProperty ; rdfs:label "Maker" .'),
    "a taken IRI": lambda: write(
        f"{HEADER} . {TITLE} :author a owl:ObjectProperty . :shelf_mark a owl:NamedIndividual ."
    ),
}


@pytest.mark.parametrize("suffix", ["ttl", "owl"])
@pytest.mark.parametrize("base", BASES)
def test_the_exported_file_annotates_as_the_workspace_does(base, suffix):
    name, file = BASES[base](), f"elsewhere/evolved.{suffix}"
    teach(name)
    Path("elsewhere").mkdir()
    export("--workspace", "ws", "-o", file)
    learning, exported = ("--ontology", name, "--workspace", "ws"), ("--ontology", file)
    records = [rows("annotate", "pages", *options) for options in (learning, exported)]
    assert [each["items"] for each in records[0]] == [each["items"] for each in records[1]]
    found = {(item["concept"], item.get("label")) for record in records[1] for item in record["items"]}
    # On a page a bar parts two fields, so labels with one are only looked for in the file.
    assert {("shelf_mark", "Shelf mark"), *(("author", label) for label in ODD if "|" not in label)} <= found
    graphs = [run("annotate", "pages", "-f", "ntriples", *options).stdout for options in (learning, exported)]
    assert graphs[0] == graphs[1]
    author = load_ontology(file).concept("author")
    assert set(ODD) <= {each.text for each in author.labels}
    assert [each.name for each in author.instances[-2:]] == ["Marlin | Tern", 'The "Old\\" Press']
    opened = rdflib.Graph().parse(file, format="turtle" if suffix == "ttl" else "xml")
    assert len(list(opened.subjects(rdflib.RDF.type, rdflib.OWL.Ontology))) == 1
    assert (None, rdflib.OWL.imports, None) not in opened
    # As the workspace's base, it learns nothing twice.
    assert export(file, "--workspace", "ws") == export(file)
    assert export(file, "--workspace", "ws", "-f", "turtle" if suffix == "ttl" else "rdfxml") == turtle(Path(file))


@pytest.mark.parametrize("name", RELATIVE)
def test_relative_iris_and_an_inferred_type_survive(name):
    base = load_ontology(write(RELATIVE[name].removeprefix(PREFIXES), name))
    decide(name, "confirm", "Syrah", "--as", "grape")
    export("--workspace", "ws", "-o", "other.ttl")
    copy = load_ontology("other.ttl")
    grape = copy.concept("grape")
    assert (copy.iri, copy.record_class, grape.iri) == (base.iri, base.record_class, base.concept("grape").iri)
    assert (grape.type, [each.name for each in grape.instances]) == ("text", ["Syrah"])


def test_a_slots_values_and_their_form_are_exported():
    Path("a.html").write_text(shop("<p>by {author}</p><p>QA-{n}7</p>"), "utf-8")
    run("annotate", "a.html", "--ontology", "book", "--workspace", "ws")
    [slot] = rows("review", "list", "--kind", "slot", "--workspace", "ws")
    decide("book", "accept", str(slot["id"]), "--new", "shelf_mark")
    export("--workspace", "ws", "-o", "mine.ttl")
    Path("b.html").write_text(shop("<p>by {author}</p><p>ZX-{n}09</p>"), "utf-8")
    items = rows("annotate", "b.html", "--ontology", "mine.ttl")[0]["items"]
    assert [item["text"] for item in items if item["concept"] == "shelf_mark"] == ["ZX-109"]


@pytest.mark.parametrize(("format", "syntax"), [("turtle", "turtle"), ("rdfxml", "xml")])
def test_the_bases_statements_are_kept_whole(format, syntax):
    write(f"""{HEADER} ; ann:recordClass :Wine ; owl:imports <urn:test:more> ;
        dc:created "2020-02-01"^^xsd:date ; rdfs:comment " two\\r\\nlines, \\"\\"\\" \\\\n <&> \\t\\""@en-GB .
        :Wine a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :title ; owl:maxCardinality 1 ] ;
            owl:disjointUnionOf ( :Red <{OWN}White.> ) ; :price 12.50 . {TITLE}""")
    copy = rdflib.Graph().parse(data=export("wine.ttl", "-f", format), format=syntax)
    copy.remove((None, rdflib.RDF.type, rdflib.OWL.AnnotationProperty))
    assert isomorphic(copy, rdflib.Graph().parse("wine.ttl"))


def test_owl_xml_keeps_its_datatypes_and_says_what_it_loses():
    axioms = f"""<DataPropertyAssertion><DataProperty IRI="#grape"/><NamedIndividual IRI="#x"/>
        <Literal datatypeIRI="{XSD}decimal">12.50</Literal></DataPropertyAssertion>
        <HasKey><Class IRI="#Wine"/><DataProperty IRI="#grape"/></HasKey></Ontology>"""
    done = run("ontology", "export", write(RELATIVE["wine.owx"].replace("</Ontology>", axioms), "wine.owx"))
    assert ':x :grape "12.50"^^xsd:decimal .' in done.stdout
    assert "HasKey axioms are not read" in done.stderr


def test_every_run_writes_the_same_bytes():
    teach(write(f"{TITLE} :author a owl:DatatypeProperty ; rdfs:domain [ owl:unionOf ( :Wine :Beer ) ] ."))
    command = [sys.executable, "-m", "annotator", "ontology", "export", "--workspace", "ws"]
    again = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert again.stdout.decode() == export("--workspace", "ws")


@pytest.mark.parametrize("format", ["turtle", "rdfxml"])
def test_a_decision_adds_a_few_lines_and_moves_none(format):
    texts = [export(str(RECIPE), "-f", format)]
    for decision in (
        ("accept", "Penned by", "--as", "author"),
        ("accept", "Oven", "--new", "oven", "--type", "text"),
        ("confirm", "Aga", "--as", "oven"),
        ("confirm", "Basque", "--as", "cuisine"),
    ):
        decide(str(RECIPE), *decision)
        texts.append(export("--workspace", "ws", "-f", format))
        changes = [line[0] for line in difflib.ndiff(*(text.splitlines() for text in texts[-2:])) if line[0] != " "]
        assert changes in [["+"] * count for count in range(1, 9)]
    decide(str(RECIPE), "undo")
    assert export("--workspace", "ws", "-f", format) == texts[-2]


def test_export_spares_its_base_the_workspace_and_shipped_files(monkeypatch):
    name = with_imports()
    teach(name)
    os.symlink(name, "link.ttl")
    for target in (name, "link.ttl", "base/a.ttl", "ws/workspace.sqlite"):
        done = run("ontology", "export", "--workspace", "ws", "-f", "turtle", "-o", target, status=2)
        assert "one of the inputs" in done.stderr
    shutil.copytree(ontology_folder(), "shipped")
    monkeypatch.setattr("annotator.ontology.loading.ontology_folder", lambda: Path("shipped"))
    assert "is shipped" in run("ontology", "export", name, "-o", "shipped/job.ttl", status=2).stderr
    assert "cannot tell the syntax" in run("ontology", "export", name, "-o", "wine.json", status=2).stderr


def test_what_xml_cannot_hold_is_refused_and_the_old_file_stays():
    Path("old.owl").write_text("old")
    done = run("ontology", "export", write(f'{TITLE} :title rdfs:comment "\\u0001" .'), "-o", "old.owl", status=1)
    assert "export as Turtle" in done.stderr
    assert Path("old.owl").read_text() == "old"


# check


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_ontologies_pass(name):
    found = rows("ontology", "check", name, "--no-reasoner")
    assert {each["rule"] for each in found} <= {"shared-name", "shared-instance"}


def test_any_shared_concepts_can_be_used_together():
    graph = rdflib.Graph().parse(ontology_folder() / "common.ttl")
    terms = sorted(graph.subjects(rdflib.RDF.type, rdflib.OWL.DatatypeProperty))
    found = findings(
        " ".join(f":{term.fragment} a owl:DatatypeProperty ; rdfs:subPropertyOf <{term}> ." for term in terms)
    )
    assert {severity for severity, _ in found} == {"warning"}


def pair(first, second, types=("person", "organization"), using="rdfs:label"):
    return TITLE + " ".join(
        f':{name} a owl:DatatypeProperty ; ann:valueType "{kind}" ; skos:altLabel "{name}" ; {using} {text} .'
        for name, kind, text in zip(("maker", "house"), types, (first, second), strict=True)
    )


@pytest.mark.parametrize(
    ("text", "severity", "rule", "words"),
    [
        (pair('"Made by"@en', '"MADE-BY:"@en-GB'), "error", "shared-name", "maker and house share"),
        (pair('"Made by"@en', '"Made by"'), "error", "shared-name", "keep each in one"),
        (pair('"Made"', '"Made"', ("text", "date")), "error", "shared-name", "keep each in one"),
        (pair('"Made"', '"Made"', ("person", "date")), "warning", "shared-name", "person or date"),
        (pair('"Editor"@en', '"Editor"@es'), "warning", "shared-name", "different languages"),
        (pair('"Grower"', '"Growers"'), "warning", "shared-name", "plural"),
        (pair('"Moss | Tern"', '"tern"', using="ann:instances"), "error", "shared-instance", '"Tern" / "tern"'),
        (pair('"TERN"', '"tern"', using="ann:instances"), "warning", "shared-instance", "acronym"),
        (f"{TITLE} :oakAge a owl:DatatypeProperty .", "warning", "no-label", 'call it "oak age"'),
        (':vat a owl:DatatypeProperty ; rdfs:label "Vat" .', "warning", "no-title", "title"),
        (pair('"A"', '"B"', ("title", "text")), "warning", "several-titles", "title and maker"),
        (f'{TITLE} :title ann:pattern "(a" .', "error", "not-loaded", "bad pattern"),
        (f'{TITLE} :title ann:pattern "x|" .', "error", "bad-pattern", "any text"),
        (f'{TITLE} :title ann:pattern "\\bx" .', "error", "bad-pattern", "backspace"),
        (f'{TITLE} :title ann:pattern "^(a+)+$" .', "error", "slow-pattern", "aaaa"),
        (f'{TITLE} :titel skos:altLabel "Cuvée" .', "warning", "unused", "titel is not declared"),
        (f"{TITLE} :Red ann:instanceOf :colour .", "warning", "unused", "colour, which is no concept"),
        (f'{TITLE} :title ann:noise "Sip" .', "warning", "unused", "belongs on the ontology"),
        (f"{TITLE} {HEADER} ; owl:imports <urn:test:more> .", "warning", "skipped-import", "urn:test:more"),
    ],
)
def test_each_fault_gives_one_finding(text, severity, rule, words):
    found = findings(text, status=int(severity == "error"))
    assert list(found) == [(severity, rule)]
    assert words in found[severity, rule]


@pytest.mark.parametrize(
    ("pattern", "is_slow"),
    [
        (r"^(\w+\s?)*$", True),
        (r"^ISBN (\d+-?)+X$", True),
        (r"(?i)^(ab|a|b)*c", True),
        (r"^([^,]+,?){1,30};", True),
        (r"^.*.*.*.*.*=", True),
        (r"^(\w+ )*\w+$", False),
        (r"^(?>\w+\s?)*$", False),
        (r"\d+ ?(?:kg|g)\b", False),
    ],
)
def test_backtracking(pattern, is_slow):
    assert (slow_text(pattern) is not None) == is_slow


def test_decisions_that_the_base_has_moved_away_from():
    teach(write(f"{HEADER} . {TITLE} :author a owl:DatatypeProperty ."))
    changed = f'{HEADER} . {TITLE} :shelf_mark a owl:DatatypeProperty ; rdfs:label "Bin" ; ann:valueType "count" .'
    found = findings(changed, "--no-reasoner", "--workspace", "ws", status=1)
    assert list(found) == [("error", "lost-concept"), ("warning", "changed-concept")]
    done = run("ontology", "export", "--workspace", "ws")
    assert "has lost author" in done.stderr
    assert "Penned" not in done.stdout


def test_a_learnt_name_that_the_base_has_since_given_away():
    decide(write(f"{HEADER} . " + pair('"A"', '"B"')), "accept", "Bottler", "--as", "maker")
    found = findings(f"{HEADER} . " + pair('"A"', '"Bottler"@en'), "--no-reasoner", "--workspace", "ws", status=1)
    assert list(found) == [("error", "shared-name")]


def test_without_java_one_line_says_so(tmp_path):
    done = run("ontology", "check", write(TITLE), PATH=str(tmp_path))
    assert (done.stdout, done.stderr) == ("", "HermiT was not run: Java is not installed\n0 errors, 0 warnings\n")


CLASSES = f"""{TITLE} :title rdfs:domain :Wine . :Wine a owl:Class . :Red a owl:Class ; rdfs:subClassOf :Wine .
    :White a owl:Class ; rdfs:subClassOf :Wine ; owl:disjointWith :Red ."""


def test_hermit_passes_a_built_in(java):
    assert "HermiT: consistent" in run("ontology", "check", "book").stderr


def test_hermit_sees_local_imports_and_fetches_no_other(java, listener):
    write(CLASSES, "colours.ttl")
    imports = f"{HEADER} ; owl:imports <colours.ttl>, <{listener.url}/more.owl> ."
    dated = ":bottled a owl:DatatypeProperty ; rdfs:range xsd:date ."
    text = f"{imports} {dated} :Rosé a owl:Class ; rdfs:subClassOf :Red, :White ."
    assert findings(text, "--reasoner", status=1)["error", "unsatisfiable"].endswith("nothing can be a Rosé")
    assert listener.connections == 0


def test_hermit_finds_a_contradiction(java):
    assert ("error", "inconsistent") in findings(f"{CLASSES} :x a :Red, :White .", "--reasoner", status=1)


def test_hermit_says_when_it_has_no_verdict(java):
    assert "stopped after" in findings(CLASSES, "--time-limit", "0.001")["warning", "no-verdict"]
    beyond = f"{CLASSES} :in a owl:ObjectProperty, owl:TransitiveProperty, <{OWL}IrreflexiveProperty> ."
    assert "Non-simple property" in findings(beyond, "--reasoner")["warning", "no-verdict"]
