"""Tell describing text from content where the ontology does not: by how it recurs across a list's records."""

from collections import Counter
from collections.abc import Sequence

from annotator.annotation.contexts import BOLD, CONTROL, LINK, TERM, TICKED
from annotator.annotation.cutting import Cutter
from annotator.annotation.lexicon import NO_MEANING, Lexicon
from annotator.annotation.runs import Run
from annotator.annotation.segments import Role, Segment, is_prose


class Habits:
    """How one list's records print their labels."""

    def __init__(self, records: Sequence[Sequence[Run]], cutter: Cutter, lexicon: Lexicon) -> None:
        self._cutter, self._lexicon = cutter, lexicon
        self._headers: dict[str, Segment] = {}
        sample = records[:40]
        self._size = len(sample)
        self._texts = Counter([run.text for runs in sample for run in runs])
        self.prose_columns = _prose_columns(sample[:8])
        self._label_columns = _label_columns(sample[:6], lexicon)
        self._unknown_labels: Counter[str] = Counter()
        for text, count in self._texts.items():
            if len(text) < 200 and (":" in text or "：" in text):
                for segment in cutter.cut(text):
                    if segment.role is Role.LABEL and not segment.exact:
                        self._unknown_labels[segment.text] += count

    def header_label(self, header: str) -> Segment:
        if (label := self._headers.get(header)) is None:
            concepts = self._lexicon.described_by(header)
            inside = tuple(concept for hit in self._cutter.whole(header).hits for concept in hit[2].label)
            label = self._headers[header] = Segment(Role.LABEL, header, 0, 0, None, concepts or inside, bool(concepts))
        return label

    def is_label(self, segment: Segment, run: Run) -> bool:
        """Words before a colon are a label if they recur, or are set apart as one."""
        count = self._unknown_labels[segment.text]
        alone = segment.start == 0 and segment.end >= len(run.text) - 1
        if self._lexicon.is_place(segment.text):
            return False
        if alone and run.column in self._label_columns:
            return True
        if alone and run.context.flags & (BOLD | TERM) and not run.context.flags & LINK and "," not in segment.text:
            return True
        if segment.concepts:
            return alone or count > 1 or self._size < 3
        return (count > 1 and (alone or count * 5 >= self._size) and not run.context.flags & LINK) or (
            self._size == 1 and segment.start == 0
        )

    def is_bare_label(self, segment: Segment, runs: Sequence[Run], index: int) -> bool:
        """An unknown label with no colon: in an element for labels, or the same words before changing values."""
        run = runs[index]
        if segment.kind or len(run.text) > 25 or segment.role is not Role.VALUE or index + 1 == len(runs):
            return False
        if run.context.flags & TICKED and runs[index + 1].text[:3].strip(". ").isdigit():
            return False
        following = runs[index + 1]
        if run.column in self._label_columns and following.column != run.column:
            return True
        if following.text[0] in ":：" and self._texts[run.text] * 2 > self._size and run.link is None:
            return True
        if run.attribute or run.link or run.header or self._texts[run.text] * 2 <= self._size:
            return False
        if self._lexicon.lookup(run.text) is not NO_MEANING or any(map(str.isdigit, run.text)):
            return False
        if run.context.flags & TERM:
            return run.node.tag != "label" and not following.context.flags & TERM
        pair = run.node.parent
        return (
            self._size > 2
            and self._texts[run.text] * 5 >= self._size * 4
            and self._texts[following.text] * 2 < self._size
            and pair is not None
            and (pair.first, pair.last) == (run.node.first, following.node.last)
            and pair.last - pair.first == 2
            and not run.context.flags & CONTROL
            and (run.node.tag in ("td", "b", "strong") or "label" in run.context.names)
        )


def _label_columns(records: Sequence[Sequence[Run]], lexicon: Lexicon) -> set[str]:
    """The columns that hold several known labels, so that their other texts are labels too."""
    texts: dict[str, set[str]] = {}
    for runs in records:
        for run in runs:
            if len(run.text) < 40 and run.link is None and run.attribute is None:
                texts.setdefault(run.column, set()).add(run.text)
    columns = set()
    for column, own in texts.items():
        if 2 < len(own) < 25:
            known = sum(bool(meaning.label and not meaning.instance) for meaning in map(lexicon.lookup, own))
            if known > 1 and known * 2 >= len(own) - 1:
                columns.add(column)
    return columns


def _prose_columns(records: Sequence[Sequence[Run]]) -> set[str]:
    """The columns whose longer texts are mostly running text, so that none of them should be cut."""
    votes: Counter[str] = Counter()
    for runs in records:
        for run in runs:
            if len(run.text) > 40:
                votes[run.column] += 1 if is_prose(run.text) else -2
    return {column for column, vote in votes.items() if vote > 0}
