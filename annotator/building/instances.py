"""Option lists as a concept's known values."""

from collections import Counter
from collections.abc import Iterable, Sequence

from annotator.building.grouping import Use, word_code
from annotator.ontology.model import Instance, Name
from annotator.ontology.spelling import spelling_key

_LONGEST = 60


def instances_of(uses: Iterable[Use]) -> tuple[Instance, ...]:
    """Options of different lists are one value if they share a spelling or a code: "Petrol" and "Benzin" as petrol."""
    values: list[list[Name]] = []
    places: dict[str, int] = {}
    for survey, criterion in sorted(uses, key=lambda use: (use[0].language != "en", use[0].site)):
        codes = Counter(choice.value for choice in criterion.choices)
        filled: set[int] = set()
        for choice in criterion.choices:
            if len(choice.text) > _LONGEST or len(choice.text.encode()) < 2:  # a lone letter would match too much
                continue
            key = spelling_key(choice.text)
            code = spelling_key(word_code(choice.value)) if codes[choice.value] == 1 else ""
            place = places.get(key, places.get(code, len(values)))
            if place == len(values) or (place in filled and key not in places):
                place = len(values)
                values.append([])
            filled.add(place)
            places[key] = place
            places.setdefault(code or key, place)
            if choice.text.lower() not in [name.text.lower() for name in values[place]]:
                values[place].append(Name(choice.text, survey.language))
    return tuple(
        sorted((Instance(names[0].text, tuple(names)) for names in values), key=lambda each: each.name.lower())
    )


def without_shared(lists: Sequence[Sequence[Instance]]) -> list[tuple[Instance, ...]]:
    """A value that two concepts list tells neither."""
    owners = Counter(key for each in lists for key in {key for instance in each for key in _keys(instance)})
    return [tuple(instance for instance in each if all(owners[key] == 1 for key in _keys(instance))) for each in lists]


def _keys(instance: Instance) -> list[str]:
    return [spelling_key(name.text) for name in instance.labels]
