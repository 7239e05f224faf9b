"""Weigh each slot against each concept that it could have."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from annotator.annotation import evidence as cue
from annotator.annotation.contexts import STRUCK
from annotator.annotation.evidence import Evidence
from annotator.annotation.neighbours import SECOND_NAME
from annotator.annotation.segments import TYPES_OF, WORDY_TYPES
from annotator.annotation.slots import Slot
from annotator.annotation.standings import RESTATES
from annotator.ontology.model import Concept, Ontology, ValueType
from annotator.records import Method
from annotator.values import Kind
from annotator.weights import Cues, load_weights, weigh

_PRINTED = (cue.LABEL, cue.MARK, cue.LEAD_IN, cue.LOOSE_LABEL)
_HARD = frozenset({*_PRINTED, cue.PROPERTY, cue.INSTANCE})
_MARKED = _HARD | {cue.NEAR_NAME}
_METHODS: dict[str, Method] = {
    **dict.fromkeys((*_PRINTED, cue.EARLIER_LABEL), "label"), cue.PROPERTY: "markup", cue.INSTANCE: "instance",
}  # fmt: skip
_OF_ANOTHER = {
    **dict.fromkeys(_PRINTED, "it is labelled as another concept"),
    cue.EARLIER_LABEL: "a label earlier on its line names another concept",
    cue.PROPERTY: "microdata names another concept",
    cue.INSTANCE: "it is an instance of another concept",
    cue.WORD: "it holds a word of another concept",
    cue.COLUMN_INSTANCES: "its column holds instances of another concept",
    cue.NEAR_NAME: "its class names another concept",
    cue.TOOLTIP: "its tooltip or icon names another concept",
}
_WHOLE_TYPES = frozenset({ValueType.PROSE, ValueType.PLACE, ValueType.PUBLICATION})
_MUTED = 0.4
_DESCRIBED = 4.0
UNGUESSED = "unguessed"


class Option(Struct, frozen=True, eq=False):
    """A concept that a slot could have. The score is in log odds against having none."""

    score: float
    concept: Concept
    family: str
    looks: Cues
    evidence: Cues
    priority: float  # the score, but a text that the page describes goes before any guess

    @property
    def method(self) -> Method:
        return next((method for name, method in _METHODS.items() if name in self.evidence), "heuristic")

    def reasons(self) -> tuple[str, ...]:
        weights = family_weights(self.family)
        cues = (self.looks | self.evidence).items()
        ranked = sorted([(-value * weights.get(name, 0.0), name) for name, value in cues if name != "base"])
        return tuple([name if name in self.evidence else f"it {name}" for weight, name in ranked[:3] if weight < -0.3])


@lru_cache(maxsize=16)
def families(ontology: Ontology) -> dict[Concept, tuple[str, bool]]:
    """The weights that each concept goes by, and whether it is the first to: that one takes an unlabelled value."""
    rating_nodes = {concept.shape.link for concept in ontology.concepts if concept.type is ValueType.RATING} - {None}
    has_people = any(concept.type is ValueType.PERSON and concept.guessed for concept in ontology.concepts)
    found: dict[Concept, tuple[str, bool]] = {}
    for concept in ontology.concepts:
        family = concept.type.value
        if not concept.guessed:
            family = UNGUESSED
        elif concept.type is ValueType.ORGANIZATION and not has_people:
            family = "maker"  # it stands where a book's author would
        elif concept.former_of:
            family = "former value"
        elif concept.type is ValueType.COUNT and concept.shape.link in rating_nodes:
            family = "count of ratings"
        found[concept] = family, all(family != other for other, _ in found.values())
    return found


@lru_cache(maxsize=32)
def family_weights(family: str) -> dict[str, float]:
    weights = load_weights("labels")
    merged: dict[str, float] = {}
    for name, weight in weights.items():
        prefix, _, own = name.partition(": ")
        if prefix == family or (prefix == "any" and family != UNGUESSED):
            merged[own] = merged.get(own, 0.0) + weight
    return merged


def options_of(
    slot: Slot, looks: Cues, evidence: Evidence, concepts: Mapping[Concept, tuple[str, bool]]
) -> Iterator[Option]:
    piece = slot.pieces[0]
    types = TYPES_OF[piece.kind]
    if piece.is_whole:
        plain = piece.label is not None and not any(part.kind for part in piece.overlaps)
        types = _WHOLE_TYPES | {ValueType.TERM, ValueType.TEXT} if plain else _WHOLE_TYPES
        if any(
            part.kind in (Kind.DATE, Kind.MONEY) or (part.kind is Kind.YEAR and part.joint) for part in piece.overlaps
        ):
            types = frozenset({ValueType.PROSE})
    against: dict[str, tuple[set[Concept], float]] = {}
    for concept, cues in evidence.items():
        for name, value in cues.items():
            # An icon is not what the label before it describes, and a label of the wrong type describes something else.
            if name in _OF_ANOTHER and not (name in _PRINTED and piece.run.attribute and piece.kind is None):
                against.setdefault(_OF_ANOTHER[name], (set(), value))[0].add(concept)
    shared = {slot.standing: 1.0} if slot.standing else {}
    if piece.label is not None and not piece.label.concepts:
        shared["it has an unknown label"] = 1.0
    after_date = piece.previous is not None and piece.previous.kind in (Kind.DATE, Kind.YEAR)
    is_cut_out = bool(piece.overlaps) and not piece.is_whole and not after_date
    look_scores: dict[str, float] = {}
    described = _described(slot, types, concepts) or _stated(piece.kind, evidence, concepts)
    for concept in [each for each in described or concepts if each.type in types or each in evidence]:
        (family, is_first), own = concepts[concept], evidence.get(concept)
        fits = concept.type in types
        if is_cut_out and concept.type is ValueType.PROSE and not (own and cue.LABEL in own):
            continue
        if (not fits or family == UNGUESSED) and (own is None or not _vouches(own, concept, slot, fits)):
            continue
        cues = shared | own if own else dict(shared)
        for name, (named, value) in against.items():
            if concept not in named:
                cues[name] = value
        if not fits:
            cues["it is not written as such values are"] = 1.0
        if concept.expected and not (evidence and _is_marked_as_kin(concept, evidence)):
            cues["most records have the concept"] = 1.0
        if is_first and slot.standing == RESTATES and concept.type is ValueType.PERSON:
            continue  # the form that the catalogue files under is the one to give
        if is_first and SECOND_NAME in looks and concept.type is ValueType.PERSON and _HARD.isdisjoint(cues):
            continue
        if not is_first and family != UNGUESSED and _MARKED.isdisjoint(cues) and SECOND_NAME not in looks:
            cues["an earlier concept has the same type"] = 1.0
        weights = family_weights(family)
        if piece.kind is None and cue.LABEL in cues and concept.type is not ValueType.TITLE:
            # Where the page says what a text is, its looks matter less.
            muted = {name: value if name == "base" else value * _MUTED for name, value in looks.items()}
            score = weigh(muted, weights) + weigh(cues, weights)
            yield Option(score, concept, family, muted, cues, score + _DESCRIBED * (cue.LABEL in cues and score > 0))
            continue
        if family not in look_scores:
            look_scores[family] = weigh(looks, weights)
        score = look_scores[family] + weigh(cues, weights)
        yield Option(score, concept, family, looks, cues, score)


def _is_marked_as_kin(concept: Concept, evidence: Evidence) -> bool:
    """Whether the page says that a value is another concept of the same type: a translator, not an author."""
    marked = [other for other, cues in evidence.items() if other.type is concept.type and not _MARKED.isdisjoint(cues)]
    return bool(marked) and concept not in marked


def _described(slot: Slot, types: frozenset[ValueType], concepts: Mapping[Concept, object]) -> list[Concept]:
    """Where a known label or role word fits a value, no heuristic may give it another concept."""
    piece = slot.pieces[0]
    label, named = piece.label, piece.mark.concepts if piece.mark else ()
    if label is not None and label.exact and (piece.kind or (label.colon and not piece.run.attribute)):
        named = named if piece.kind is None and named else named + label.concepts
    if piece.kind is Kind.MONEY and piece.run.context.flags & STRUCK:
        return [concept for concept in concepts if concept.former_of]
    if not (fitting := [concept for concept in named if concept.type in types and concept in concepts]):
        return []
    names = {concept.name for concept in fitting}
    return [each for each in concepts if each in fitting or each.former_of in names or each in slot.instance_of]


def _stated(kind: Kind | None, evidence: Evidence, concepts: Mapping[Concept, object]) -> list[Concept]:
    """Microdata on a name is as good as a label. On an amount it is not: a list price is a "price" too."""
    stated = [concept for concept, cues in evidence.items() if cue.PROPERTY in cues and concept in concepts]
    named = kind is None and all(concept.type in (ValueType.PERSON, ValueType.ORGANIZATION) for concept in stated)
    return stated if named else []


def _vouches(cues: Cues, concept: Concept, slot: Slot, fits: bool) -> bool:
    """Whether evidence is firm enough for a concept that is never guessed, or whose type the text lacks."""
    piece = slot.pieces[0]
    if fits:
        return (
            not _HARD.isdisjoint(cues)
            or cue.EARLIER_LABEL in cues
            or cue.NEAR_NAME in cues
            or cue.PATTERN in cues
            or cue.WORD in cues
        )
    if piece.is_whole:
        return False
    if cue.INSTANCE in cues:
        return True
    if concept.type in WORDY_TYPES:
        if concept.patterns and piece.kind in (Kind.YEAR, Kind.DATE):
            return False  # "Edition: 2004" states a date
        return cue.LABEL in cues and concept.type in (ValueType.TEXT, ValueType.TERM, ValueType.PLACE)
    named = (
        cue.LABEL in cues or cue.MARK in cues or cue.LEAD_IN in cues or cue.PROPERTY in cues or cue.NEAR_NAME in cues
    )
    if concept.type is ValueType.ISBN and len(piece.text) < 9:
        return False
    return named and any(map(str.isdigit, piece.text)) and len(piece.text) < 30
