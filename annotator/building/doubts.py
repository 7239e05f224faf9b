"""Doubtful labels, as the review queue takes them."""

from collections.abc import Iterator

from annotator.building.criteria import Criterion
from annotator.building.drafting import Draft
from annotator.review.sightings import Sample, Sighting, digest


def form_sightings(draft: Draft) -> Iterator[tuple[str, list[Sighting]]]:
    """Each form's digest and doubts. A form with none is given too, which takes back what an earlier build queued."""
    doubtful = {label.key for label in draft.doubtful}
    for survey in draft.surveys:
        sightings = [_sighting(each, survey.source) for each in survey.criteria if each.key in doubtful and each.shown]
        yield digest(["form", *(each.label for each in survey.criteria)]), sightings


def _sighting(criterion: Criterion, source: str) -> Sighting:
    values = [choice.text for choice in criterion.choices] or list(criterion.steps)
    samples = [Sample(value, f"{criterion.label}: ", source=source) for value in values[:3] or [""]]
    return Sighting(criterion.key, "label", 1, {criterion.label: 1}, samples=samples, values=values[:100])
