"""Find a page's records by the edit distance between subtrees. This package knows nothing of ontologies."""

from annotator.mining.lists import RecordList
from annotator.mining.ranking import Choice, Miner
from annotator.mining.reader import Reader, Statements

__all__ = ["Choice", "Miner", "Reader", "RecordList", "Statements"]
