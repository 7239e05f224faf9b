"""Find the records on any result page, label their values with an OWL ontology, and export RDF."""

from annotator.errors import AnnotatorError, OntologyError, PageError
from annotator.export import to_graph
from annotator.keywords import extract_keywords
from annotator.ontology import load_ontology
from annotator.ontology.model import Ontology
from annotator.pipeline import annotate, learn
from annotator.records import Item, Record, Result
from annotator.settings import Settings
from annotator.tables.questions import ask
from annotator.tables.reading import read_tables

__all__ = [
    "AnnotatorError",
    "Item",
    "Ontology",
    "OntologyError",
    "PageError",
    "Record",
    "Result",
    "Settings",
    "annotate",
    "ask",
    "extract_keywords",
    "learn",
    "load_ontology",
    "read_tables",
    "to_graph",
]
