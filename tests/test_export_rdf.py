import io
import json
from dataclasses import replace
from decimal import Decimal

import pyoxigraph
import pytest
import rdflib
from rdflib import PROV, RDF, RDFS, Literal, URIRef

from annotator.errors import AnnotatorError
from annotator.export import to_graph, write
from annotator.export.triples import page_triples
from annotator.ontology.model import Shape
from annotator.records import Item

SDO = rdflib.Namespace("https://schema.org/")
XSD = rdflib.Namespace("http://www.w3.org/2001/XMLSchema#")
SHOP = rdflib.Namespace("https://ontology.example/shop#")
UNLABELLED = URIRef("urn:deepweb-annotator:graph#unlabelled")
SALT = URIRef("https://books.example/b/17")
PARSERS = {
    "turtle": ("turtle", pyoxigraph.RdfFormat.TURTLE),
    "ntriples": ("nt", pyoxigraph.RdfFormat.N_TRIPLES),
    "jsonld": ("json-ld", pyoxigraph.RdfFormat.JSON_LD),
    "rdfxml": ("xml", pyoxigraph.RdfFormat.RDF_XML),
}


def written(results, format):
    stream = io.BytesIO()
    write(iter(results), stream, format)
    return stream.getvalue()


def books(graph):
    return list(graph.subjects(RDF.type, SDO.Book))


def test_the_graph_is_plain_schema_org(shop_result):
    graph = to_graph(shop_result)

    def at(path):
        return {term.toPython() for term in graph.objects(SALT, path)}

    assert SALT in books(graph)
    assert at(SDO.name) == {"The Salt Road"}
    assert at(SDO.author / SDO.name) == {"Ines Harlow", "Tom Okafor"}
    assert at(SDO.author / RDF.type) == {str(SDO.Person)}
    assert at(SDO.isbn) == {"0306406152"}
    assert at(SDO.image) == {"https://books.example/17.jpg"}
    assert at(PROV.wasDerivedFrom) == {"https://books.example/search?q=salt"}
    assert at(UNLABELLED) == at(SDO.additionalProperty / SDO.value) == {"QA76"}
    assert at(SDO.additionalProperty / SDO.name) == {"Shelf mark"}
    [offer], [rating] = graph.objects(SALT, SDO.offers), graph.objects(SALT, SDO.aggregateRating)
    assert set(graph.predicate_objects(offer)) == {
        (RDF.type, SDO.Offer),
        (SDO.price, Literal(Decimal("12.5"))),
        (SHOP.list_price, Literal(Decimal("20"))),
        (SDO.priceCurrency, Literal("USD")),
        (SDO.availability, SDO.InStock),
    }
    assert set(graph.predicate_objects(rating)) == {
        (RDF.type, SDO.AggregateRating),
        (SDO.ratingValue, Literal(Decimal("4.5"))),
        (SDO.bestRating, Literal(Decimal("5"))),
        (SDO.ratingCount, Literal(1212)),
    }


@pytest.mark.parametrize(
    ("concept", "value", "text", "datatype"),
    [
        ("date", "2008", "2008", XSD.gYear),
        ("date", "2012-08", "2012-08", XSD.gYearMonth),
        ("date", "2012-08-03", "2012-08-03", XSD.date),
        ("date", None, "as written", None),
        ("title", "1984", "1984", None),
        ("price", 0.00001, "0.00001", XSD.decimal),
        ("price", 1e21, "1000000000000000000000", XSD.decimal),
        ("price", None, "as written", None),
        ("review_count", 0, "0", XSD.integer),
        ("runtime", "PT142M", "PT2H22M", XSD.duration),
        ("runtime", "PT24H", "P1D", XSD.duration),
        ("availability", "Soon", "Soon", None),
    ],
)
def test_literals_are_typed(result_of, shop_ontology, concept, value, text, datatype):
    triples = page_triples(result_of(Item(concept, "as written", "body", value=value)))
    [literal] = [
        each.object for each in triples if each.predicate.value == shop_ontology.concept(concept).shape.property
    ]
    assert (literal.value, literal.datatype.value) == (text, str(datatype or XSD.string))


def test_currency_unit_and_maximum_stand_beside_their_own_value(result_of):
    graph = to_graph(
        result_of(
            Item("fee", "£30-40k a year", "body", value=30000, maximum=40000, currency="GBP", unit="P1Y"),
            Item("weight", "2 kg", "body", value=2, unit="kg"),
            Item("list_price", "€9", "body", value=9, currency="EUR"),
            Item("price", "$5", "body", value=5, currency="USD"),
            url=str(SALT),
        )
    )
    fee, offer = graph.value(SALT, SDO.baseSalary), graph.value(SALT, SDO.offers)
    assert [str(graph.value(fee, term)) for term in (SDO.maxValue, SDO.currency, SDO.unitText)] == [
        "40000",
        "GBP",
        "P1Y",
    ]
    assert graph.value(SALT, SHOP.weight_unit) == Literal("kg")
    assert list(graph.objects(offer, SDO.priceCurrency)) == [Literal("USD")]
    assert graph.value(offer, SHOP.list_price_currency) == Literal("EUR")


def test_records_share_a_person_across_pages(shop_result, result_of):
    graph = to_graph([shop_result, result_of(Item("author", "Ines Harlow", "body", value="Ines Harlow"))])
    [person] = graph.subjects(SDO.name, Literal("Ines Harlow"))
    assert len(set(graph.subjects(SDO.author, person))) == 3


def test_minted_iris_never_change(shop_result):
    graph = to_graph(shop_result)
    assert not any(isinstance(term, rdflib.BNode) for term in graph.all_nodes())
    assert str(graph.value(SALT, SDO.publisher)) == "urn:deepweb-annotator:entity:0a9dda41846cf8f3a77cba20"


@pytest.mark.parametrize("url", ["https://books.example/basket", "https://books.example/search?q=salt", "b/17", None])
def test_records_with_one_link_or_the_same_content_stay_apart(shop_result, url):
    record = replace(shop_result[0], url=url)
    found = books(to_graph(replace(shop_result, records=(record, record))))
    assert [iri.rpartition(":")[0] for iri in found] == ["urn:deepweb-annotator:record"] * 2


def test_a_record_that_links_to_its_page_is_not_that_page(result_of):
    assert books(to_graph(result_of(url=str(SALT)))) == [SALT]
    assert books(to_graph(replace(result_of(url=str(SALT)), url=str(SALT)))) != [SALT]


def test_one_books_offers_on_two_pages_stay_apart(result_of):
    graph = to_graph(result_of(Item("price", "", "body", value=price), url=str(SALT)) for price in (5, 7))
    assert [len(list(graph.objects(offer, SDO.price))) for offer in graph.objects(SALT, SDO.offers)] == [1, 1]


def test_no_local_path_reaches_the_graph(result_of):
    result = result_of(url="file:///private/b.html", image="file:///private/b.png", source="/private/shop.html")
    result = replace(result, url="file:///private/shop.html")
    assert b"private" not in written([result], "ntriples")
    graph = to_graph(result)
    assert list(graph.objects(books(graph)[0], PROV.wasDerivedFrom / RDFS.label)) == [Literal("shop.html")]


@pytest.mark.parametrize(
    ("url", "term"),
    [
        ("https://a.example/a b>?q[]=100%&r=%20#x#y", URIRef("https://a.example/a%20b%3E?q%5B%5D=100%25&r=%20#x%23y")),
        ("https://a.example/书", URIRef("https://a.example/%E4%B9%A6")),
        ("../b/17", Literal("../b/17")),
        ("https://a example>/", None),
        ("javascript:go()", None),
        ("data:text/html,x", None),
    ],
)
def test_links_are_made_safe(result_of, url, term):
    graph = to_graph(result_of(url=url))
    assert graph.value(books(graph)[0], SDO.url) == term


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize("format", PARSERS)
def test_every_format_parses_back_to_the_same_graph(shop_result, result_of, format):
    text = 'a\x00\x08\x1b\x85\ufffe\u2028\r\n """ \\ <b> ]]> &amp; 𠮷'
    hostile = result_of(
        *(Item(concept, text, "body", label=text) for concept in ("title", "author", "price", None)),
        Item("runtime", "142 min", "body", value="PT142M"),
        Item("weight", "2.5 kg", "body", value=2.5, unit=text),
        url='https://a.example/> . <x> "\x00\\{}',
        image=text,
        source=text,
    )
    results = [shop_result, hostile, replace(shop_result, records=()), shop_result]
    data = written(results, format)
    rdflib_name, oxigraph_format = PARSERS[format]
    assert set(rdflib.Graph().parse(data=data, format=rdflib_name)) == set(to_graph(results))
    expected = {triple for result in results for triple in page_triples(result)}
    assert {quad.triple for quad in pyoxigraph.parse(data, oxigraph_format)} == expected
    assert len(expected) == len(to_graph(results))


@pytest.mark.parametrize("format", PARSERS)
def test_no_records_are_an_empty_graph(shop_result, format):
    assert list(pyoxigraph.parse(written([replace(shop_result, records=())], format), PARSERS[format][1])) == []


def test_json_ld_is_compact_with_its_context_inline(shop_result):
    document = json.loads(written([shop_result], "jsonld"))
    assert document["@context"]["@vocab"] == "https://schema.org/"
    assert {"@id": str(SALT), "@type": "Book", "name": "The Salt Road"}.items() <= document["@graph"][0].items()


def test_rdf_xml_refuses_a_property_that_it_cannot_name(shop_ontology, result_of):
    title = replace(shop_ontology.concept("title"), shape=Shape("https://ontology.example/17"))
    with pytest.raises(AnnotatorError, match="RDF/XML cannot name"):
        written([result_of(ontology=replace(shop_ontology, concepts=(title,)))], "rdfxml")
