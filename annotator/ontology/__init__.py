"""Ontologies: OWL files in, plain values out."""

from annotator.ontology.loading import BUILT_IN, FOR_RESULTS, load_ontology
from annotator.ontology.model import Ontology

__all__ = ["BUILT_IN", "FOR_RESULTS", "Ontology", "load_ontology"]
