"""What keyword extraction returns."""

from dataclasses import dataclass

TOP = 10
MIN_CONFIDENCE = 0.12


@dataclass(frozen=True, slots=True)
class Keyword:
    text: str  # as the page most often writes it
    confidence: float  # the estimated chance that the page's author would list it
    count: int  # with its inflected forms
    context: str  # a sentence that holds it
