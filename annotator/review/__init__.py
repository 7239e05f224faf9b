"""What annotation cannot name, an expert's decisions about it, and the ontology that follows from them."""

from annotator.review.decisions import Decision, Place, Verdict
from annotator.review.queue import Candidate
from annotator.review.suggestions import Suggestion
from annotator.review.workspace import Workspace

__all__ = ["Candidate", "Decision", "Place", "Suggestion", "Verdict", "Workspace"]
