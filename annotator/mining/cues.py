"""The named cues by which a list is told from menus, filters and advertisements."""

from collections.abc import Sequence

from annotator.mining.contents import build_cues, wording_cues
from annotator.mining.lists import RecordList, spread
from annotator.mining.measures import extent_cues, nesting_cues, regularity_cues
from annotator.mining.reader import Reader
from annotator.mining.surroundings import Surroundings
from annotator.page import Page
from annotator.weights import Cues


class CueFinder:
    """Finds the cues of one page's lists."""

    def __init__(self, page: Page, reader: Reader) -> None:
        self._page, self._reader = page, reader
        self._surroundings = Surroundings(page.tree, reader)

    def cues(self, candidate: RecordList, rivals: Sequence[RecordList]) -> Cues:
        tree, sample = self._page.tree, spread(candidate.records, 4)
        texts = [tree.texts_of(record)[:40] for record in sample]
        cues = {
            f"made of {candidate.kind}": 1.0,
            "count is stated": float(len(candidate.records) in self._reader.statements.counts),
            **extent_cues(candidate, tree),
            **build_cues(sample, tree),
            **wording_cues(texts, self._page.query_words),
            **self._surroundings.cues(candidate, sample),
            **nesting_cues(candidate, rivals, tree),
        }
        return _twice(cues) if candidate.kind == "single" else cues | regularity_cues(candidate, sample, tree)

    def vote(self, candidate: RecordList) -> Cues:
        """The reader's cues, which cost the most."""
        cues = self._reader.vote([self._page.tree.texts_of(record)[:40] for record in spread(candidate.records, 3)])
        return _twice(cues) if candidate.kind == "single" else cues

    def cues_for_none(self) -> Cues:
        statements = self._reader.statements
        return {
            "no results": 1.0,
            "no results, page says so": float(statements.denial is not None),
            "no results, page states a count": float(any(statements.counts)),
        }


def _twice(cues: Cues) -> Cues:
    """A lone record is told by other things than a list is, so each cue gets a second weight."""
    return cues | {f"single, {name}": value for name, value in cues.items() if value}
