"""A record's values, before they have concepts."""

from collections.abc import Sequence

from msgspec import Struct

from annotator.annotation.lexicon import Concepts
from annotator.annotation.runs import Run
from annotator.annotation.segments import Segment
from annotator.ontology.model import ValueType
from annotator.values import Kind

RANGE_END = "range"  # the joint before the upper end of a range


class Piece(Struct, eq=False):
    """One value of a record. A struct, because a page makes hundreds."""

    run: Run
    segment: Segment
    text: str
    kind: Kind | None
    joint: str = ""  # what parts it from the piece before, on its line
    label: Segment | None = None
    index: int = 0
    mark: Segment | None = None
    scope: Concepts = ()  # what a label earlier on its line names
    continues: "Piece | None" = None  # the member before it in a list
    is_whole: bool = False  # a text that is also read in parts
    overlaps: Sequence["Piece"] = ()  # other readings of the same text
    previous: "Piece | None" = None
    following: "Piece | None" = None

    @property
    def is_worded_as_a_body(self) -> bool:
        """Whether it is a known organization, or holds a word such as "Press"."""
        for start, end, meaning in self.segment.hits:
            concepts = meaning.word + (meaning.instance if end - start >= len(self.text) - 1 else ())
            if any(concept.type is ValueType.ORGANIZATION for concept in concepts):
                return True
        return False

    def __repr__(self) -> str:
        return f"Piece({self.text!r})"
