"""The thresholds that a user may change."""

from dataclasses import dataclass
from typing import Literal

from annotator.errors import AnnotatorError


@dataclass(frozen=True, slots=True)
class Settings:
    """The defaults are what measures best: see docs/mining.md."""

    min_height: int = 1  # H: a record's least height, in levels of tags
    min_size: int = 2  # L: a record's least size, in tags and texts
    similarity: float = 0.9  # S: how alike the subtrees at the core of a list are
    distance: Literal["sequence", "tree"] = "sequence"
    min_confidence: float = 0.5  # a less certain item stays unlabelled

    def __post_init__(self) -> None:
        for name in ("similarity", "min_confidence"):
            if not 0 <= getattr(self, name) <= 1:
                raise AnnotatorError(f"{name} must be between 0 and 1, not {getattr(self, name)}")
        for name in ("min_height", "min_size"):
            if getattr(self, name) < 0:
                raise AnnotatorError(f"{name} must be 0 or more, not {getattr(self, name)}")
        if self.distance not in ("sequence", "tree"):
            raise AnnotatorError(f"distance must be 'sequence' or 'tree', not {self.distance!r}")
