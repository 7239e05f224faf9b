"""The namespaces that ontology files use."""

import re

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SCHEMA = "https://schema.org/"
OURS = "urn:deepweb-annotator:"
ANN = OURS + "vocabulary#"
COMMON = OURS + "common#"

TYPE = RDF + "type"
IMPORTS = OWL + "imports"
LEARNT = ANN + "learnt"
LABELS = (RDFS + "label", SKOS + "prefLabel", SKOS + "altLabel", SKOS + "hiddenLabel")
PARENTS = (RDFS + "subPropertyOf", RDFS + "subClassOf")
EQUIVALENTS = (OWL + "equivalentProperty", OWL + "equivalentClass", SKOS + "exactMatch", SKOS + "closeMatch")

_PUBLIC = re.compile(r"https?://(schema\.org|purl\.org/(dc|ontology/bibo)|xmlns\.com/foaf|www\.w3\.org)/")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z\d])(?=[A-Z])")


def is_public(iri: str) -> bool:
    """Whether a term is from a well-known vocabulary, which ontologies align themselves with."""
    return _PUBLIC.match(iri) is not None


def local_name(iri: str) -> str:
    return re.split(r"[#/:]", iri.rstrip("#/"))[-1]


def spoken(name: str) -> str:
    """A term's name as words: "hasPrepTime" and "prep_time" are both "prep time"."""
    return _WORD_BREAK.sub(" ", name).strip().lower().removeprefix("has ")


def namespace(ontology: str) -> str:
    """What the IRIs of an ontology's new terms start with."""
    return ontology if ontology.endswith(("#", "/")) else ontology.partition("#")[0] + "#"
