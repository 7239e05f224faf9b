"""A record's values, before they have concepts."""

from collections.abc import Sequence

from annotator.annotation.lexicon import Concepts
from annotator.annotation.runs import Run
from annotator.annotation.segments import Segment

RANGE_END = "range"  # the joint before the upper end of a range


class Piece:
    """One value of a record, before it has a concept."""

    __slots__ = (
        "continues", "following", "index", "is_whole", "joint", "kind", "label", "mark", "overlaps", "previous",
        "run", "scope", "segment", "text",
    )  # fmt: skip

    def __init__(self, run: Run, segment: Segment) -> None:
        self.run = run
        self.segment = segment
        self.text = segment.text
        self.kind = segment.kind
        self.label: Segment | None = None
        self.mark: Segment | None = None
        self.scope: Concepts = ()  # what a label earlier on its line names
        self.joint = ""  # what parts it from the piece before, on its line
        self.continues: Piece | None = None  # the member before it in a list
        self.is_whole = False  # a text that is also read in parts
        self.overlaps: Sequence[Piece] = ()  # other readings of the same text
        self.previous: Piece | None = None
        self.following: Piece | None = None
        self.index = 0

    def __repr__(self) -> str:
        return f"Piece({self.text!r})"
