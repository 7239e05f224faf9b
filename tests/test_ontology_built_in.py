"""The ontologies that we ship."""

import io
import re
import subprocess
import sys

import owlready2
import pytest
import rdflib
from lxml import etree
from rdflib import OWL, RDF, RDFS

from annotator.ontology import BUILT_IN, load_ontology
from annotator.ontology.folder import ontology_folder
from annotator.ontology.model import Phrase, Shape, ValueType

SCHEMA = "https://schema.org/"
CONCEPTS = {
    "book": "title author translator publisher date price list_price isbn format pages language rating review_count"
    " availability description",
    "product": "title price list_price brand seller condition location date rating review_count availability"
    " description",
    "paper": "title author venue date doi citation_count description",
    "job": "title company location salary employment_type date description",
    "movie": "title date director cast genre runtime rating review_count description",
    "property": "title price address bedrooms bathrooms area agent description",
    "web": "title date description",
    "camera": "title price",
}
LANGUAGES = {"en", "zh-hans", "zh-hant", "ja", "ko", "de", "fr", "es", "pt", "it", "nl", "pl", "ru"}


def texts(names):
    return {name.text.casefold() for name in names}


def with_imports(name):
    """The file and all that it imports, found as Protégé finds them."""
    catalogue = etree.parse(ontology_folder() / "catalog-v001.xml")
    files = {entry.get("name"): entry.get("uri") for entry in catalogue.iter("{*}uri")}
    graph, wanted = rdflib.Graph(), {f"urn:deepweb-annotator:{name}"}
    while wanted:
        iri = wanted.pop()
        graph.parse(ontology_folder() / files[iri])
        assert (rdflib.URIRef(iri), RDF.type, OWL.Ontology) in graph
        loaded = set(graph.subjects(RDF.type, OWL.Ontology))
        wanted = {str(other) for other in graph.objects(None, OWL.imports) if other not in loaded}
    return graph


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_has_its_domains_concepts_and_every_kind_of_phrase(name):
    ontology = load_ontology(name)
    wanted = CONCEPTS[name].split()
    assert [concept.name for concept in ontology.concepts][: len(wanted)] == wanted
    assert all(ontology.concept(concept).guessed and ontology.concept(concept).labels for concept in wanted)
    assert (ontology.name, ontology.iri) == (name, f"urn:deepweb-annotator:{name}")
    assert ontology.record_class.startswith(SCHEMA)
    assert all(ontology.phrases[phrase] for phrase in Phrase)


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_is_owl_that_other_tools_read(name):
    graph = with_imports(name)
    kinds = OWL.AnnotationProperty, OWL.DatatypeProperty, OWL.ObjectProperty
    annotations, data, links = (set(graph.subjects(RDF.type, kind)) for kind in kinds)
    used = {term for term in graph.predicates() if not str(term).startswith((str(RDF), str(RDFS), str(OWL)))}
    assert used <= annotations
    assert set(graph.objects(None, RDFS.subPropertyOf)) <= data
    assert not (annotations & data or annotations & links or data & links)

    graph.remove((None, OWL.imports, None))
    world = owlready2.World()
    world.get_ontology("urn:test:merged").load(fileobj=io.BytesIO(graph.serialize(format="xml", encoding="utf-8")))
    assert {term.iri for term in world.data_properties()} >= {concept.iri for concept in load_ontology(name).concepts}


def test_shared_wording_is_held_once():
    assert load_ontology("book") is load_ontology("book")
    book, job = load_ontology("book"), load_ontology("job")
    assert book.phrases[Phrase.FAMILY_NAME] is job.phrases[Phrase.FAMILY_NAME]
    assert book.concept("saving").labels is load_ontology("product").concept("saving").labels


def test_a_concept_gathers_from_its_shared_parent_and_its_sub_concepts():
    author = load_ontology("book").concept("author")
    assert (author.type, author.many) == (ValueType.PERSON, True)
    assert {"writer", "作者", "editor", "hrsg.", "compiler"} <= texts(author.labels)
    assert {"by", "edited by"} <= texts(author.before)
    assert {"著", "主編", "지음"} <= texts(author.after)
    assert author.shape == Shape(SCHEMA + "name", SCHEMA + "author", SCHEMA + "Person", shared=True)
    assert "author" in author.hints
    assert "name" not in author.hints


def test_prices():
    book = load_ontology("book")
    assert book.concept("price").shape == Shape(SCHEMA + "price", SCHEMA + "offers", SCHEMA + "Offer")
    assert "offers" not in book.concept("price").hints
    assert book.concept("list_price").former_of == "price"
    assert book.concept("list_price").shape.property == "urn:deepweb-annotator:book#list_price"
    assert not book.concept("shipping").guessed


@pytest.mark.parametrize(
    ("concept", "text", "name", "iri"),
    [
        ("format", "平装", "Paperback", SCHEMA + "Paperback"),
        ("format", "gebundene ausgabe", "Hardcover", SCHEMA + "Hardcover"),
        ("availability", "在庫あり", "In stock", SCHEMA + "InStock"),
        ("availability", "ausgeliehen", "On loan", SCHEMA + "OutOfStock"),
        ("language", "anglais", "English", None),
        ("publisher", "gallimard", "Gallimard", None),
    ],
)
def test_an_instance_has_one_name_for_all_its_labels(concept, text, name, iri):
    instances = load_ontology("book").concept(concept).instances
    assert [(instance.name, instance.iri) for instance in instances if text in texts(instance.labels)] == [(name, iri)]


@pytest.mark.parametrize("concept", ["author", "translator", "publisher", "date", "price", "list_price", "format"])
def test_books_are_labelled_in_many_languages(concept):
    assert {name.language for name in load_ontology("book").concept(concept).labels} >= LANGUAGES


@pytest.mark.parametrize(
    ("text", "is_edition"),
    [
        ("7th rev. ed.", True),
        ("3., überarb. Aufl.", True),
        ("2e édition", True),
        ("第2版", True),
        ("2nd Chance", False),
        ("12 Education Myths", False),
        ("320 p.", False),
    ],
)
def test_edition_statements(text, is_edition):
    assert any(re.search(pattern, text) for pattern in load_ontology("book").concept("edition").patterns) == is_edition


@pytest.mark.parametrize(
    ("text", "is_place"),
    [
        ("Toledo, OH 43125", True),
        ("Geelong VIC 3220", True),
        ("Nantes (44)", True),
        ("48149 Münster", True),
        ("Leeds LS1 4AP", True),
        ("경기 성남시", True),
        ("千葉県船橋市", True),
        ("Engineer, QA", False),
        ("Reviews (212)", False),
        ("12000 miles", False),
    ],
)
def test_places_with_a_state_district_or_postcode(text, is_place):
    assert any(re.search(pattern, text) for pattern in load_ontology("job").concept("location").patterns) == is_place


def test_a_built_in_needs_no_heavy_library():
    code = "import sys, annotator.ontology as o; o.load_ontology('book'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "pyoxigraph" in modules
    assert {"rdflib", "owlready2"}.isdisjoint(modules)
