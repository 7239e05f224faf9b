"""Names and instances that belong to two main concepts."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product

from annotator.ontology.findings import Finding
from annotator.ontology.model import Concept, Name, Ontology, ValueType
from annotator.ontology.spelling import spelling_key

# Values of these types are told apart by their looks, from each other and from words.
_LOOKS = {ValueType.MONEY_RANGE: ValueType.MONEY} | {
    ValueType(name): ValueType(name) for name in "money date duration rating count quantity isbn doi".split()
}
# Why two concepts may share a text, if anything allows it. None is no excuse.
_Excuse = Callable[[Concept, Name, Concept, Name], str | None]


def shared_names(ontology: Ontology) -> Iterator[Finding]:
    return _shared(ontology, "name", lambda concept: concept.labels, _name_excuse)


def shared_instances(ontology: Ontology) -> Iterator[Finding]:
    def names(concept: Concept) -> list[Name]:
        return [name for instance in concept.instances for name in instance.labels]

    return _shared(ontology, "instance", names, _instance_excuse)


def _shared(
    ontology: Ontology, what: str, names: Callable[[Concept], Iterable[Name]], excuse: _Excuse
) -> Iterator[Finding]:
    """One finding for each pair of concepts and reason."""
    owners: dict[str, dict[Concept, list[Name]]] = {}
    for concept in ontology.concepts:
        for name in names(concept):
            owners.setdefault(spelling_key(name.text) or name.text, {}).setdefault(concept, []).append(name)
    texts: dict[tuple[str, str, str | None], list[str]] = {}
    for claims in owners.values():
        for first, second in combinations(claims, 2):
            cases = [(excuse(first, a, second, b), a, b) for a, b in product(claims[first], claims[second])]
            # The gravest case speaks for all the spellings.
            reason, a, b = min(cases, key=lambda case: (case[0] is not None, not _alike(case[1], case[2])))
            shown = _shown(a) if a == b else f"{_shown(a)} / {_shown(b)}"
            texts.setdefault((first.name, second.name, reason), []).append(shown)
    for (one, other, reason), shared in texts.items():
        message = f"{one} and {other} share {', '.join(shared)}: {reason or 'keep each in one of them'}"
        yield Finding("warning" if reason else "error", f"shared-{what}", message)


def _name_excuse(first: Concept, a: Name, second: Concept, b: Name) -> str | None:
    kinds = {first.type, second.type}
    if _alike(a, b) and ValueType.TEXT not in kinds and _LOOKS.get(first.type) != _LOOKS.get(second.type):
        return f"only the value decides, {first.type} or {second.type}"
    return _wording_excuse(a, b)


def _instance_excuse(first: Concept, a: Name, second: Concept, b: Name) -> str | None:
    if a.text != b.text and {a.text, b.text} == {a.text.upper(), a.text.lower()}:
        return "one is an acronym, but matching ignores case"
    return _wording_excuse(a, b)


def _wording_excuse(a: Name, b: Name) -> str | None:
    if not _alike(a, b):
        return "only a plural or a # tells them apart"
    languages = {name.language.partition("-")[0] for name in (a, b)}
    return "they are in different languages, but matching ignores language" if len(languages - {""}) == 2 else None


def _alike(a: Name, b: Name) -> bool:
    """Stricter than one spelling key: "Rating" is not "Ratings", nor "Item" "Item #". The suffix keeps the plural."""
    first, second = (spelling_key(name.text.replace("#", "no") + "x") for name in (a, b))
    return first == second


def _shown(name: Name) -> str:
    return f'"{name.text}"' + (f"@{name.language}" if name.language else "")
