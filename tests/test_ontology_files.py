"""A user's own ontology: its syntax, how little it may say, its imports and its mistakes."""

import re
from dataclasses import asdict
from pathlib import Path
from xml.sax.saxutils import escape

import pyoxigraph
import pytest

from annotator import Item
from annotator.errors import OntologyError
from annotator.ontology import BUILT_IN, load_ontology
from annotator.ontology.folder import ontology_folder
from annotator.ontology.model import Name, Phrase, Shape
from annotator.ontology.terms import ANN, OWL, RDF, RDFS, SCHEMA

DOCS = Path(__file__).parent.parent / "docs"
RECIPE = DOCS / "examples" / "recipe.ttl"
OWN = "https://example.org/wine#"
PREFIXES = f"""@prefix : <{OWN}> . @prefix ann: <{ANN}> . @prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> .
@prefix schema: <{SCHEMA}> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix dc: <http://purl.org/dc/terms/> .
@prefix common: <urn:deepweb-annotator:common#> . @prefix book: <urn:deepweb-annotator:book#> .
"""


@pytest.fixture
def load(tmp_path):
    def load(text, name="wine.ttl"):
        path = tmp_path / name
        path.write_text(PREFIXES + text if name.endswith(".ttl") else text, encoding="utf-8")
        return load_ontology(path)

    return load


def texts(names):
    return [name.text for name in names]


def kinds(ontology):
    return {concept.name: concept.type.value for concept in ontology.concepts}


def turtle(path):
    return path.read_text(encoding="utf-8")


def rdf_xml(path):
    return pyoxigraph.serialize(pyoxigraph.parse(path=path), format=pyoxigraph.RdfFormat.RDF_XML).decode()


def owl_xml(path):
    """The axioms in the order that Protégé writes: the header, then declarations, then the rest."""
    header, declarations, axioms, ontology = [], [], [], None
    declared = {OWL + "DatatypeProperty": "DataProperty", OWL + "NamedIndividual": "NamedIndividual"}
    for quad in pyoxigraph.parse(path=path):
        subject, predicate, target = quad.subject.value, quad.predicate.value, quad.object
        if isinstance(target, pyoxigraph.Literal):
            kind = f'xml:lang="{target.language}"' if target.language else f'datatypeIRI="{target.datatype.value}"'
            value = f"<Literal {kind}>{escape(target.value)}</Literal>"
        else:
            value = f"<IRI>{target.value}</IRI>"
        annotation = f'<AnnotationProperty IRI="{predicate}"/>'
        if target.value == OWL + "Ontology":
            ontology = subject
        elif predicate == OWL + "imports":
            header.append(f"<Import>{target.value}</Import>")
        elif subject == ontology:
            header.append(f"<Annotation>{annotation}{value}</Annotation>")
        elif target.value in declared:
            declarations.append(f'<Declaration><{declared[target.value]} IRI="{subject}"/></Declaration>')
        elif target.value == OWL + "FunctionalProperty":
            axioms.append(f'<FunctionalDataProperty><DataProperty IRI="{subject}"/></FunctionalDataProperty>')
        elif predicate == RDFS + "subPropertyOf":
            pair = f'<DataProperty IRI="{subject}"/><DataProperty IRI="{target.value}"/>'
            axioms.append(f"<SubDataPropertyOf>{pair}</SubDataPropertyOf>")
        else:
            axioms.append(f"<AnnotationAssertion>{annotation}<IRI>{subject}</IRI>{value}</AnnotationAssertion>")
    body = "\n".join(header + declarations + axioms).replace(f"{ontology}#", "#")
    return f'<?xml version="1.0"?>\n<Ontology xmlns="{OWL}" ontologyIRI="{ontology}">\n{body}\n</Ontology>'


@pytest.mark.parametrize("write", [turtle, rdf_xml, owl_xml])
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_every_syntax_gives_the_same_ontology(tmp_path, write, encoding, newline):
    path = tmp_path / "recipe.owl"
    path.write_text(write(RECIPE), encoding=encoding, newline=newline)
    copy, original = load_ontology(str(path)), load_ontology(RECIPE)
    assert [asdict(concept) for concept in copy.concepts] == [asdict(concept) for concept in original.concepts]
    assert (copy.name, copy.iri, copy.record_class) == ("recipe", "https://example.org/recipe", SCHEMA + "Recipe")
    assert copy.phrases == original.phrases


def test_the_worked_example():
    recipe = load_ontology(RECIPE)
    assert list(kinds(recipe)) == [
        *("title", "description", "rating", "review_count", "author"),
        *("total_time", "servings", "calories", "cuisine", "diet"),
    ]
    assert {Name("Koch", "de"), Name("Author", "en")} <= set(recipe.concept("author").labels)
    assert texts(recipe.concept("servings").after) == ["servings", "portions", "Portionen"]
    assert recipe.concept("servings").hints == ("recipeyield",)
    assert [(diet.name, diet.iri) for diet in recipe.concept("diet").instances] == [
        ("Vegetarian", SCHEMA + "VegetarianDiet"),
        ("Vegan", SCHEMA + "VeganDiet"),
    ]
    assert {"Save recipe", "Add to cart"} <= set(texts(recipe.phrases[Phrase.NOISE]))


def test_the_manual_explains_the_whole_vocabulary_and_its_examples_load(tmp_path):
    manual = turtle(DOCS / "ontologies.md")
    for term in re.findall(r"^ann:\w+", turtle(ontology_folder() / "vocabulary.ttl"), re.MULTILINE):
        assert f"`{term}`" in manual
    loaded = []
    for example in re.findall(r"```turtle\n(@prefix.*?)```", manual, re.DOTALL):
        (tmp_path / "example.ttl").write_text(example, encoding="utf-8")
        loaded.append(load_ontology(tmp_path / "example.ttl"))
    plain, extended = loaded
    assert kinds(plain) == {"title": "title", "author": "person", "totalTime": "duration", "servings": "count"}
    assert "Scribe" in texts(extended.concept("author").labels)


def test_plain_properties_are_enough(load):
    wine = load("""
        :Wine a owl:Class .
        :name a owl:DatatypeProperty ; rdfs:domain :Wine .
        :hasPrice a owl:DatatypeProperty ; rdfs:range xsd:decimal .
        :bottled a owl:DatatypeProperty ; rdfs:range xsd:gYear .
        :maker a owl:DatatypeProperty ; rdfs:subPropertyOf dc:creator .
        dc:creator a owl:DatatypeProperty .
        :notes a owl:DatatypeProperty ; owl:equivalentProperty schema:abstract .
        :p17 a owl:DatatypeProperty ; rdfs:label "Rating" .
        :grapeVariety a owl:DatatypeProperty ; skos:altLabel "Grape"@en .
        :blend rdfs:subPropertyOf :grapeVariety .
    """)
    assert wine.record_class == OWN + "Wine"
    assert kinds(wine) == {
        "name": "title",
        "hasPrice": "money",
        "bottled": "date",
        "maker": "person",
        "notes": "prose",
        "p17": "rating",
        "grapeVariety": "text",
    }
    assert [concept.name for concept in wine.concepts if concept.many] == ["maker", "grapeVariety"]
    assert set(texts(wine.concept("grapeVariety").labels)) == {"Grape", "grape variety", "blend"}
    assert "Preis" in texts(wine.concept("hasPrice").labels)
    assert wine.concept("notes").shape == Shape(SCHEMA + "abstract")
    assert wine.concept("bottled").shape == Shape(OWN + "bottled")
    assert wine.phrases[Phrase.NO_RESULTS] is load_ontology("book").phrases[Phrase.NO_RESULTS]


def test_a_record_has_one_title(load):
    wine = load(":name a owl:DatatypeProperty . :title a owl:DatatypeProperty .")
    assert kinds(wine) == {"name": "text", "title": "title"}


def test_outside_terms_may_be_the_concepts(load):
    wine = load('schema:name a owl:DatatypeProperty ; rdfs:label "Wine" . schema:sku a owl:DatatypeProperty .')
    assert kinds(wine) == {"name": "title"}


@pytest.mark.parametrize("parent", ["", "; rdfs:subClassOf :Wine", "; rdfs:subClassOf owl:Thing"])
def test_classes_as_concepts(load, parent):
    wine = load(f"""
        :Wine a owl:Class .
        :Title a owl:Class {parent} .
        :Colour a owl:Class {parent} ; rdfs:label "Colour"@en .
        :Hue a owl:Class ; rdfs:subClassOf :Colour ; rdfs:label "Farbton"@de .
        :red a owl:NamedIndividual, :Colour ; rdfs:label "Rot"@de, "Red"@en .
        :Pale_gold a :Hue .
    """)
    assert (wine.record_class, kinds(wine)) == (OWN + "Wine", {"Title": "title", "Colour": "term"})
    assert {"Colour", "Farbton"} <= set(texts(wine.concept("Colour").labels))
    assert [instance.name for instance in wine.concept("Colour").instances] == ["Red", "Pale gold"]


def test_an_object_property_takes_its_ranges_individuals(load):
    wine = load("""
        :Wine a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :style ; owl:maxCardinality 1 ] .
        :Style a owl:Class . :Dry a :Style .
        :Winery a owl:Class ; rdfs:subClassOf schema:Organization .
        :style a owl:ObjectProperty ; rdfs:domain :Wine ; rdfs:range :Style .
        :madeBy a owl:ObjectProperty ; rdfs:domain :Wine ; rdfs:range :Winery .
    """)
    assert kinds(wine) == {"style": "term", "madeBy": "organization"}
    assert [instance.name for instance in wine.concept("style").instances] == ["Dry"]
    assert not wine.concept("style").many
    assert "winery" in texts(wine.concept("madeBy").labels)


def test_a_long_literal_holds_many_entries(load):
    wine = load(':grape a owl:DatatypeProperty ; ann:word """Noir |\r\n  Blanc  de\n Blancs || """@fr .')
    assert wine.concept("grape").words == (Name("Noir", "fr"), Name("Blanc de Blancs", "fr"))


def test_a_built_in_is_extended_and_stays_as_it_was(load):
    mine = load("""
        <https://example.org/wine> a owl:Ontology ; owl:imports <urn:deepweb-annotator:book> .
        book:publisher skos:altLabel "Issuing house"@en .
        :scribe a owl:DatatypeProperty ; rdfs:subPropertyOf book:author ; rdfs:label "Scribe"@en .
        :shelf a owl:DatatypeProperty .
    """)
    book = load_ontology("book")
    assert list(kinds(mine)) == [*kinds(book), "shelf"]
    assert mine.record_class == book.record_class
    assert "Issuing house" in texts(mine.concept("publisher").labels)
    assert "Scribe" in texts(mine.concept("author").labels)
    assert "Scribe" not in texts(book.concept("author").labels)


def test_local_imports_by_path_and_by_catalogue_may_form_a_cycle(load, tmp_path):
    (tmp_path / "a.ttl").write_text(PREFIXES + "<> a owl:Ontology ; owl:imports <wine.ttl> . :a a owl:ObjectProperty .")
    (tmp_path / "b c.ttl").write_text(PREFIXES + ":b a owl:DatatypeProperty .")
    (tmp_path / "catalog-v001.xml").write_text('<catalog><uri name="urn:test:b" uri="b%20c.ttl"/></catalog>')
    wine = load("<> a owl:Ontology ; owl:imports <a.ttl>, <urn:test:b> . :c a owl:DatatypeProperty .")
    assert list(kinds(wine)) == ["a", "b", "c"]


RELATIVE = {
    "wine.ttl": PREFIXES + "<#Wine> a owl:Class . <#grape> a owl:DatatypeProperty .",
    "wine.rdf": f"""<rdf:RDF xmlns:rdf="{RDF}" xmlns:owl="{OWL}">
        <owl:Class rdf:ID="Wine"/><owl:DatatypeProperty rdf:about="#grape"/></rdf:RDF>""",
    "wine.owx": f"""<Ontology xmlns="{OWL}"><Declaration><Class IRI="#Wine"/></Declaration>
        <Declaration><DataProperty IRI="#grape"/></Declaration></Ontology>""",
}
FILE = "urn:deepweb-annotator:file:"


@pytest.mark.parametrize("name", RELATIVE)
def test_relative_iris_do_not_tell_where_the_file_is(tmp_path, result_of, name):
    (tmp_path / name).write_text(RELATIVE[name])
    wine = load_ontology(tmp_path / name)
    assert (wine.iri, wine.record_class) == (FILE + name, f"{FILE}{name}#Wine")
    triples = result_of(Item("grape", "Syrah", "body"), ontology=wine).to_graph().serialize(format="nt")
    assert f'<{FILE}{name}#grape> "Syrah"' in triples
    assert tmp_path.name not in triples


@pytest.mark.parametrize(
    ("written", "iri"),
    [
        ("grape", FILE + "grape"),
        ("terms/grape", FILE + "terms/grape"),
        ("../terms.ttl#grape", FILE + "../terms.ttl#grape"),
        ("/terms/grape", FILE + "/terms/grape"),
        ("file:///terms#grape", "file:///terms#grape"),
    ],
)
def test_a_relative_iri_is_named_from_the_ontologys_folder(load, written, iri):
    assert load(f"<{written}> a owl:DatatypeProperty .").concept("grape").iri == iri


def test_files_in_other_folders_agree_on_relative_iris(load, tmp_path):
    (tmp_path / "my wines").mkdir()
    (tmp_path / "vine.ttl").write_text(PREFIXES + "<#grape> a owl:DatatypeProperty .")
    text = '<> a owl:Ontology ; owl:imports <../vine.ttl> . <../vine.ttl#grape> rdfs:label "Cépage" .'
    grape = load(text, "my wines/wine.ttl").concept("grape")
    assert grape.iri == FILE + "../vine.ttl#grape"
    assert "Cépage" in texts(grape.labels)


@pytest.mark.parametrize("write", [turtle, rdf_xml, owl_xml])
def test_a_remote_import_is_not_fetched(load, tmp_path, listener, write):
    source = tmp_path / "source.ttl"
    header = f"<https://example.org/wine> a owl:Ontology ; owl:imports <{listener.url}/more.owl> ."
    source.write_text(f"{PREFIXES} {header} :title a owl:DatatypeProperty .")
    assert kinds(load(write(source), "wine.owl")) == {"title": "title"}
    assert listener.connections == 0


def labelled_in_xml(doctype, label):
    return f"""<!DOCTYPE rdf:RDF {doctype}><rdf:RDF xmlns:rdf="{RDF}" xmlns:rdfs="{RDFS}" xmlns:owl="{OWL}">
        <owl:DatatypeProperty rdf:about="{OWN}grape"><rdfs:label>{label}</rdfs:label></owl:DatatypeProperty>
        </rdf:RDF>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_xml_has_its_own_encoding_and_entities(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + labelled_in_xml('[<!ENTITY g "Cépage">]', "&g;")
    (tmp_path / "wine.rdf").write_text(text, encoding=encoding)
    assert "Cépage" in texts(load_ontology(tmp_path / "wine.rdf").concept("grape").labels)


def test_external_entities_and_doctypes_are_not_read(load, tmp_path, listener):
    (tmp_path / "note.txt").write_text("private")
    for address in (f"{listener.url}/entity", (tmp_path / "note.txt").as_uri()):
        with pytest.raises(OntologyError, match="not valid XML"):
            load(labelled_in_xml(f'[<!ENTITY e SYSTEM "{address}">]', "&e;"), "wine.owl")
    assert kinds(load(labelled_in_xml(f'SYSTEM "{listener.url}/dtd"', "Grape"), "wine.owl")) == {"grape": "text"}
    assert listener.connections == 0


GRAPE = ":grape a owl:DatatypeProperty ;"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("wine.ttl", "", "no concepts"),
        ("wine.ttl", ":Wine a owl:Class .", "no concepts"),
        ("wine.ttl", ":grape a", "not valid Turtle: .*line 5"),
        ("wine.ttl", f'{GRAPE} ann:pattern "(a\\n" .', "grape: bad pattern"),
        ("wine.ttl", f'{GRAPE} ann:valueType "colour" .', "grape: unknown value type 'colour'.*money"),
        ("wine.ttl", f'{GRAPE} ann:guessed "no" .', "grape: ann:guessed must be true or false"),
        ("wine.ttl", f'{GRAPE} ann:property "name" .', "grape: ann:property must be an IRI"),
        ("wine.ttl", f"{GRAPE} ann:formerValueOf :vine .", "grape: ann:formerValueOf must be"),
        ("wine.ttl", f'{GRAPE} ann:hints "vine" .', "ann:hints is not in the vocabulary"),
        ("wine.ttl", f"{GRAPE} rdfs:subPropertyOf common:prize .", "common:prize is not a shared concept"),
        ("wine.ttl", f"{GRAPE} rdfs:subPropertyOf :vine . :vine rdfs:subPropertyOf :grape .", "cycle"),
        ("wine.ttl", f"{GRAPE} . <urn:test:grape> a owl:DatatypeProperty .", "2 concepts are named grape"),
        ("wine.ttl", "<> a owl:Ontology ; owl:imports <urn:deepweb-annotator:beer> .", "built-in ontologies are book"),
        ("wine.ttl", "<> a owl:Ontology ; owl:imports <gone.ttl> .", r"gone\.ttl: No such file"),
        ("wine.owl", "<?xml version='1.0'?><open>", "not valid XML"),
        ("wine.owl", f"<Ontology xmlns='{OWL}'><SubClassOf/></Ontology>", "not valid OWL/XML"),
        ("wine.owl", "<html lang='en'><p>A page</p></html>", "not valid RDF/XML"),
        ("wine.owl", "Prefix: : <urn:test:>\nOntology: <urn:test:wine>", "not valid Turtle"),
    ],
)
def test_a_mistake_is_one_line_that_names_the_file_and_the_cause(load, name, text, cause):
    with pytest.raises(OntologyError, match=cause) as raised:
        load(text, name)
    assert name in str(raised.value)
    assert "\n" not in str(raised.value)


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "binary.ttl").write_bytes(bytes(range(128, 256)))
    for path, cause in [("gone.ttl", "No such file"), ("binary.ttl", "not valid Turtle"), ("", "directory|denied")]:
        with pytest.raises(OntologyError, match=cause):
            load_ontology(tmp_path / path)


def test_an_unknown_name_lists_the_built_ins():
    with pytest.raises(OntologyError, match=f"unknown ontology 'books'.*{', '.join(BUILT_IN)}"):
        load_ontology("books")
