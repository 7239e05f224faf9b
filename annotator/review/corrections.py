"""A template's wrapper is never stored: it follows from its samples, the working ontology and its corrections."""

from collections.abc import Sequence
from functools import cached_property

from annotator.annotation.segments import WORDY_TYPES
from annotator.errors import DecisionError
from annotator.ontology.model import Ontology
from annotator.pipeline import annotate
from annotator.records import Item, Result
from annotator.review.decisions import Decision, Place
from annotator.review.samples import SamplePage
from annotator.wrappers import Wrapper, WrapperError, corrected, learn_results


class Draft:
    """The samples are mined anew, so that decisions on labels reach a corrected template too."""

    def __init__(self, samples: Sequence[SamplePage], ontology: Ontology, decisions: Sequence[Decision]) -> None:
        self._samples = {sample.id: sample for sample in samples}
        self._ontology, self._decisions = ontology, decisions

    @property
    def wrapper(self) -> Wrapper:
        """Raises WrapperError if none can be learnt."""
        return self._built[0]

    @property
    def problems(self) -> list[str]:
        """Why corrections in force are not applied."""
        try:
            return self._built[1] if self._decisions else []
        except WrapperError as error:
            return [f"no correction is applied: {error}"]

    @property
    def in_force(self) -> Wrapper | None:
        """A template is mined until it is corrected."""
        try:
            return self.wrapper if self._decisions else None
        except WrapperError:
            return None

    def result(self, sample: int) -> Result:
        """As a run would give it."""
        return self._annotated(sample, self.in_force)

    def check(self, place: Place, concept: str | None) -> None:
        """Raises DecisionError unless the correction changes the value's label to the one asked for."""
        before = _items_at(place, self.result(place.sample))
        if not before:
            raise DecisionError(f'the sample no longer shows "{place.text}" there: reload the page')
        if all(item.concept == concept for item in before):
            raise DecisionError(f'"{place.text}" is labelled so already')
        try:
            after = self._annotated(place.sample, self._with(self.wrapper, place, concept))
        except WrapperError as error:
            raise DecisionError(str(error)) from error
        labels = {item.concept for item in _items_at(place, after)}
        if after.notice or not (concept in labels and _reads_as(concept, after) if concept else not any(labels)):
            raise DecisionError(
                f'"{place.text}" and the values in its place cannot be read as {concept or "unlabelled"}'
            )

    @cached_property
    def _built(self) -> tuple[Wrapper, list[str]]:
        wrapper = learn_results([self._annotated(sample, None) for sample in self._samples])
        problems = []
        for decision in self._decisions:
            assert decision.lesson.place is not None
            try:
                wrapper = self._with(wrapper, decision.lesson.place, decision.lesson.concept)
            except WrapperError as error:
                problems.append(f"decision {decision.id} ({decision.lesson}) is not applied: {error}")
        return wrapper, problems

    def _with(self, wrapper: Wrapper, place: Place, concept: str | None) -> Wrapper:
        return corrected(wrapper, self._samples[place.sample].html, place.path, place.text, concept, self._ontology)

    def _annotated(self, number: int, wrapper: Wrapper | None) -> Result:
        sample = self._samples[number]
        facts = sample.facts
        return annotate(
            sample.html,
            self._ontology,
            base_url=facts.url,
            within=facts.within,
            settings=facts.settings,
            source=facts.source,
            wrapper=wrapper,
        )


def _items_at(place: Place, result: Result) -> list[Item]:
    """A rule may take the value from an element around, or inside, the one in which mining found it."""
    same = [item for record in result for item in record.items if item.text == place.text]
    exact = [item for item in same if item.path == place.path]
    return exact or [item for item in same if item.path.startswith(place.path) or place.path.startswith(item.path)]


def _reads_as(concept: str, result: Result) -> bool:
    """Any words may be a name, but a column of prices holds at least one amount."""
    is_wordy = any(each.name == concept and each.type in WORDY_TYPES for each in result.ontology.concepts)
    return is_wordy or any(item.concept == concept and item.value is not None for each in result for item in each.items)
