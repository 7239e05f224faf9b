"""What a workspace has learnt, apart from its database."""

from functools import cached_property

from msgspec import Struct

from annotator.ontology.model import Ontology
from annotator.review.decisions import Lesson
from annotator.review.evolution import evolved
from annotator.review.templates import Corrected, TemplateReader


class Knowledge(Struct, dict=True):
    """It is pickled for workers and kept as MessagePack for `--resume`, so its fields are plain values."""

    lessons: list[tuple[str, Lesson]]  # in the order of the decisions, each after its ontology's IRI
    corrected: list[Corrected] = []  # the newest template first
    sampled: dict[str, list[str]] = {}  # the digests of each template's sample pages

    def ontology(self, base: Ontology) -> Ontology:
        """The working ontology."""
        if base not in self._working:
            self._working[base] = evolved(base, [lesson for iri, lesson in self.lessons if iri == base.iri])
        return self._working[base]

    @cached_property
    def templates(self) -> TemplateReader:
        return TemplateReader(self.corrected, self.sampled)

    @cached_property
    def _working(self) -> dict[Ontology, Ontology]:
        return {}
