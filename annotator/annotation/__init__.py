"""Label the values of records with the concepts of an ontology."""

from annotator.annotation.labelling import label_records
from annotator.annotation.reading import PageReader

__all__ = ["PageReader", "label_records"]
