"""Ontologies: OWL files in, plain values out."""

from annotator.ontology.loading import BUILT_IN, load_ontology
from annotator.ontology.model import Ontology

__all__ = ["BUILT_IN", "Ontology", "load_ontology"]
