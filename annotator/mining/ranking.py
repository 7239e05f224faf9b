"""Choose the page's result list, or decide that it has none."""

from dataclasses import dataclass
from functools import cache, cached_property, partial

from annotator.mining.cues import CueFinder
from annotator.mining.lists import RecordList, Subtrees, spread
from annotator.mining.proposals import promise, propose_lists, propose_singles, with_twins
from annotator.mining.reader import Reader
from annotator.mining.similarity import Comparer
from annotator.mining.strangers import without_strangers
from annotator.page import Page
from annotator.page.tree import HEADING, IMAGE, LINK
from annotator.settings import Settings
from annotator.weights import Cues, load_weights, weigh

_SHORTLIST = 10
_SINGLES = 30
# A list needs no comparison with lone records if it is this far above "no results", or this far and much of the page.
_DECISIVE, _DECISIVE_IF_LARGE = 13.0, 6.0
_SWAY = 5.0  # the most by which the reader's vote moves one list past another
_HOPELESS = 0.3  # nor does it with lists that have less than this share of its promise


@dataclass(frozen=True, slots=True)
class Choice:
    """The result list, or why there is none."""

    chosen: RecordList | None
    reason: str | None = None


class Miner:
    """Proposes one page's lists, and ranks them for a reader."""

    def __init__(self, page: Page, settings: Settings) -> None:
        self._page = page
        self._comparer = Comparer(page.tree, settings)
        self._promise = cache(partial(promise, tree=page.tree))

    @cached_property
    def lists(self) -> list[RecordList]:
        """The lists that are worth a closer look, the most promising first."""
        return sorted(propose_lists(self._comparer), key=self._promise, reverse=True)[:_SHORTLIST]

    @cached_property
    def singles(self) -> list[RecordList]:
        """Lone records, and the short lists that those make with their twins."""
        singles = sorted(propose_singles(self._comparer), key=self._promise_alone, reverse=True)[:_SINGLES]
        known = {each.key for each in self.lists}
        twins = {each.key: each for each in map(with_twins, singles) if each and each.key not in known}
        return singles + list(twins.values())

    @cached_property
    def _rivals(self) -> list[RecordList]:
        return self.lists + [each for each in self.singles if each.kind != "single"]

    def likely_records(self) -> list[Subtrees]:
        """A few records of the likeliest lists, before any reader has had a say."""
        leading = [each for each in self.lists[:2] if self._promise(each) * 2 > self._promise(self.lists[0])]
        return [record for each in leading for record in spread(each.records, 6 // len(leading))]

    def choose(self, reader: Reader) -> Choice:
        if not self._page.tree.texts:
            return Choice(None, f"the page has no text{self._elsewhere()}")
        finder, weights = CueFinder(self._page, reader), load_weights("lists")
        bar, denial = weigh(finder.cues_for_none(), weights), reader.statements.denial
        ranked, least_promise = [], 0.0
        for each in self.lists:
            if (own_promise := self._promise(each)) < least_promise:
                break
            cues = finder.cues(each, self.lists)
            ranked.append((score := weigh(cues, weights), each))
            if (
                score > bar + (_DECISIVE_IF_LARGE if cues["share of text"] > 0.3 else _DECISIVE)
                and len(each.records) > 3
            ):
                least_promise = max(least_promise, own_promise * _HOPELESS)
        if not least_promise:
            ranked += [(weigh(finder.cues(each, self._rivals), weights), each) for each in self.singles]
        if ranked:
            score, best = max(ranked, key=lambda pair: pair[0])
            close = [pair for pair in ranked if pair[0] > score - _SWAY]
            if len(close) > 1 or not least_promise:
                voted = [(own + weigh(finder.vote(each), weights), each) for own, each in close]
                score, best = max(voted, key=lambda pair: pair[0])
            if score > bar or (self._page.narrowed and denial is None):
                return Choice(without_strangers(best, self._page.tree, reader.statements))
        if denial is not None:
            return Choice(None, f'the page says "{denial}"')
        return Choice(None, f"nothing on the page looks like a list of results{self._elsewhere()}")

    def _elsewhere(self) -> str:
        document = self._page.document
        if document.css_first("frame"):
            return "; its content is in frames, each of which is a page of its own"
        return "; its content may be built by scripts" if document.css_first("script") else ""

    def options(self, reader: Reader) -> list[tuple[RecordList | None, Cues]]:
        """Every answer that `choose` weighs, with its cues."""
        finder = CueFinder(self._page, reader)
        answers = [
            (without_strangers(each, self._page.tree, reader.statements), finder.cues(each, rivals) | finder.vote(each))
            for candidates, rivals in ((self.lists, self.lists), (self.singles, self._rivals))
            for each in candidates
        ]
        return [(None, finder.cues_for_none()), *answers]

    def _promise_alone(self, candidate: RecordList) -> float:
        tree, record = self._page.tree, candidate.records[0]
        shape, length = tree.shape_of(record), tree.length(record)
        mixed = 0 < tree.link_length(record) < 0.9 * length
        signs = mixed + (LINK in shape) + 0.5 * (IMAGE in shape) + 0.5 * (HEADING in shape) + min(length, 100) / 100
        return signs + any(map(str.isdigit, tree.text_of(record))) - shape.count(LINK) / 30
