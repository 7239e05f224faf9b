"""Turtle, RDF/XML and OWL/XML as triples. No parser here opens anything but the bytes that it is given."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple, cast
from urllib.parse import urljoin

from annotator.errors import OntologyError
from annotator.ontology.model import Name
from annotator.ontology.terms import OWL, RDF, XSD

if TYPE_CHECKING:
    from lxml.etree import _Element


class Typed(NamedTuple):
    """A literal that is no plain text."""

    text: str
    datatype: str


Triple = tuple[str, str, str | Name | Typed]  # a plain literal is a Name; a blank node starts with "_:"

# Turtle may also open with "<", but its IRIs hold no space.
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*<([?!]|[\w.:-]+\s)")
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_PLAIN = ("", XSD + "string", RDF + "PlainLiteral")
_AS_WRITTEN = "^^"  # before a datatype, keeps owlready2 from rewriting 12.50 as 12.5
_UNREAD_AXIOMS = """/owl:Ontology/*[self::owl:HasKey or self::owl:DatatypeDefinition or self::owl:DLSafeRule
    or starts-with(local-name(), "Negative")
    or (starts-with(local-name(), "Equivalent") or self::owl:SameIndividual) and *[not(self::owl:Annotation)][3]]"""


def read_triples(content: bytes, base: str) -> list[Triple]:
    """The content decides the syntax, since editors save all three as `.owl`."""
    if is_xml(content):
        return _xml_triples(content, base)
    return list(_rdf_triples(content.removeprefix(b"\xef\xbb\xbf"), "Turtle", base))


def unread_axioms(content: bytes) -> list[str]:
    """The kinds of axiom in an OWL/XML file that owlready2's parser passes over, wholly or in part."""
    if not is_xml(content):
        return []
    axioms = cast("list[_Element]", xml_root(content).xpath(_UNREAD_AXIOMS, namespaces={"owl": OWL}))
    return sorted({axiom.tag.partition("}")[2] for axiom in axioms})


def is_xml(content: bytes) -> bool:
    return _XML_START.match(content[:1024].replace(b"\0", b"")) is not None


def _literal(text: str, datatype: str) -> Name | Typed:
    return Name(text) if datatype in _PLAIN else Typed(text, datatype)


def _rdf_triples(content: bytes, syntax: str, base: str) -> Iterator[Triple]:
    from pyoxigraph import Literal, NamedNode, RdfFormat, parse

    try:
        for quad in parse(content, RdfFormat.TURTLE if syntax == "Turtle" else RdfFormat.RDF_XML, base_iri=base):
            subject, target = quad.subject, quad.object
            yield (
                subject.value if type(subject) is NamedNode else str(subject),
                quad.predicate.value,
                (Name(target.value, tag) if (tag := target.language) else _literal(target.value, target.datatype.value))
                if type(target) is Literal
                else (target.value if type(target) is NamedNode else str(target)),
            )
    except SyntaxError as error:
        raise OntologyError(f"not valid {syntax}: {error.msg}") from error


def xml_root(content: bytes) -> "_Element":
    from lxml import etree

    # lxml settles the encoding and the entities, so the parsers after it see plain UTF-8 with no DTD.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)  # type: ignore[arg-type]
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise OntologyError(f"not valid XML: {error.msg}") from error


def _xml_triples(content: bytes, base: str) -> list[Triple]:
    from lxml import etree

    root = xml_root(content)
    if root.tag == f"{{{OWL}}}Ontology" and not any(str(key).endswith("}about") for key in root.attrib):
        _spell_out_iris(root, base)
        for literal in root.iter(f"{{{OWL}}}Literal"):
            literal.set("datatypeIRI", _AS_WRITTEN + literal.get("datatypeIRI", ""))
        return _owl_xml_triples(etree.tostring(root))
    return list(_rdf_triples(etree.tostring(root), "RDF/XML", base))


def _spell_out_iris(root: "_Element", base: str) -> None:
    """owlready2 ignores xml:base, and needs an ontology IRI and a default prefix, which OWL/XML may leave out."""
    base = root.get(_XML_BASE) or root.get("ontologyIRI") or base

    def absolute(iri: str) -> str:
        return base.partition("#")[0] + iri if iri.startswith("#") else urljoin(base, iri)

    for element in root.iter(f"{{{OWL}}}*"):
        if element.tag in (f"{{{OWL}}}IRI", f"{{{OWL}}}Import"):
            element.text = absolute((element.text or "").strip())
        elif element.tag != f"{{{OWL}}}Prefix" and (iri := element.get("IRI")):
            element.set("IRI", absolute(iri))
    root.set("ontologyIRI", root.get("ontologyIRI") or base)
    root.insert(0, root.makeelement(f"{{{OWL}}}Prefix", {"name": "", "IRI": base}))


def _owl_xml_triples(content: bytes) -> list[Triple]:
    # The bare parser, because owlready2's own loader would fetch the imports.
    from owlready2 import OwlReadyOntologyParsingError, owlxml_2_ntriples  # type: ignore[import-untyped, unused-ignore]

    triples: list[Triple] = []

    def add_link(subject: str, predicate: str, target: str) -> None:
        if predicate == OWL + "onClass" and target.startswith(XSD):  # owlready2 takes a datatype for a class
            predicate = OWL + "onDataRange"
        triples.append((subject, predicate, target))

    def add_literal(subject: str, predicate: str, text: str, kind: str) -> None:
        literal = Name(text, kind[1:].lower()) if kind[:1] == "@" else _literal(text, kind.removeprefix(_AS_WRITTEN))
        triples.append((subject, predicate, literal))

    try:
        owlxml_2_ntriples.parse(BytesIO(content), add_link, add_literal)
    except OwlReadyOntologyParsingError as error:
        raise OntologyError(f"not valid OWL/XML: an axiom is incomplete or malformed ({error.__cause__!r})") from error
    return triples
