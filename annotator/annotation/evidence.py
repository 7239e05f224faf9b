"""The cues that point from a slot to a particular concept: labels, markup, instances and patterns."""

from collections.abc import Mapping
from typing import Final

from annotator.annotation.contexts import Context
from annotator.annotation.lexicon import Concepts, Lexicon, fold
from annotator.annotation.pieces import Piece
from annotator.annotation.slots import Slot
from annotator.mining.lists import spread
from annotator.ontology.model import Concept
from annotator.page import Node
from annotator.page.tree import STYLE_TAGS
from annotator.weights import Cues

LABEL: Final = "its label names the concept"
LOOSE_LABEL: Final = "its label holds the concept's name"
LEAD_IN: Final = "the words before it name the concept"
EARLIER_LABEL: Final = "a label earlier on its line names the concept"
MARK: Final = "the role word or unit after it names the concept"
PROPERTY: Final = "microdata names the concept"
INSTANCE: Final = "it is an instance of the concept"
WORD: Final = "it holds a word of the concept"
PATTERN: Final = "it matches a pattern of the concept"
COLUMN_INSTANCES: Final = "its column holds instances of the concept"
COLUMN_WORDS: Final = "its column holds words of the concept"
NEAR_NAME: Final = "its class names the concept"
FAR_NAME: Final = "an outer class names the concept"
TOOLTIP: Final = "its tooltip or icon names the concept"
ADDRESS: Final = "its link's address names the concept"

_NAMING_ATTRIBUTES = ("class", "id", "data-testid", "data-test", "data-qa", "data-cy", "data-automation", "data-field")

Evidence = dict[Concept, Cues]


class EvidenceFinder:
    """Finds the evidence in the slots of one list."""

    def __init__(self, lexicon: Lexicon, embedded: Mapping[str, str]) -> None:
        self._lexicon = lexicon
        self._embedded = embedded
        self._hints: dict[str, Concepts] = {"": ()}
        self._markup: dict[Context, tuple[Concepts, Concepts]] = {}

    def find(self, slot: Slot, patterns: bool = True) -> Evidence:
        piece = slot.pieces[0]
        evidence: Evidence = {}

        def note(cue: str, concepts: Concepts, value: float = 1.0) -> None:
            for concept in concepts:
                evidence.setdefault(concept, {})[cue] = value

        if label := piece.label:
            printed = label.colon or label.end == 0
            note(LOOSE_LABEL if not label.exact else LABEL if printed else LEAD_IN, label.concepts)
        marked = piece.mark.concepts if piece.mark else ()
        own = (EARLIER_LABEL, piece.scope), (MARK, marked), (INSTANCE, slot.instance_of), (WORD, slot.worded_as)
        for cue, concepts in (*own, *self._from_markup(piece)):
            if concepts:
                note(cue, concepts)
        if len(slot.column.slots) > 1:
            for cue, concept, share in _column_shares(slot):
                note(cue, (concept,), share)
        sample = spread(slot.pieces, 3)
        if self._embedded:
            for each in sample:
                note(PROPERTY, self._hinted(self._embedded.get(fold(each.text), "")))
        if piece.kind is None and patterns:
            texts = [each.text for each in sample if len(each.text) < 150]
            for pattern, concept in self._lexicon.patterns:
                if matches := len(list(filter(pattern.search, texts))):
                    note(PATTERN, (concept,), max(matches / len(sample), evidence.get(concept, {}).get(PATTERN, 0)))
        return evidence

    def _from_markup(self, piece: Piece) -> list[tuple[str, Concepts]]:
        run = piece.run
        found = []
        context: Context | None = run.context
        near, levels = True, 0
        named = described = False
        while context is not None and context.model is not None and levels < 4:
            if context.parent is not None and context.parent.parent is None and levels:
                break  # the record's own names are those of the whole
            names, properties = self._names_of(context, context.model)
            if properties and not described and (near or piece.kind is not None):
                found.append((PROPERTY, properties))
                described = True
            if names:
                found.append((NEAR_NAME if near and not named else FAR_NAME, names))
                named = True
            outer = context.parent.model if context.parent else None
            wraps_only_this = (
                outer is not None and outer.last - outer.first <= context.model.last - context.model.first + 1
            )
            near = near and (wraps_only_this or context.tag in STYLE_TAGS or context.tag == "a")
            levels += not wraps_only_this
            context = context.parent
        if run.icon is not None:
            found.append((TOOLTIP, self._hinted(run.icon.get("class"))))
        if run.attribute is None:
            for node in (run.node, run.node.parent):
                if (
                    node is not None
                    and (tip := node.get("title") or node.get("aria-label"))
                    and node.last - node.first < 4
                ):
                    found.append((TOOLTIP, self._named_in(tip.replace(run.text, " "))))
        if run.link is not None:
            address = run.link.get("href")[:200]
            found.append((ADDRESS, self._hinted(address.split("/", 3)[-1] if "//" in address[:8] else address)))
        return found

    def _names_of(self, context: Context, node: Node) -> tuple[Concepts, Concepts]:
        if (known := self._markup.get(context)) is None:
            attributes = node.attributes
            names = " ".join([attributes[name] or "" for name in _NAMING_ATTRIBUTES if name in attributes])
            properties = self._hinted(stated := _property(node))
            if stated.endswith(("name", "url")):
                # A name is its scope's: the record's own, unless an outer element is a property itself.
                outer = context.parent
                while outer and outer.model and _property(outer.model) in ("", "url", "item", "itemListElement"):
                    outer = outer.parent
                if outer and outer.model:
                    properties = self._hinted(_property(outer.model))
                else:
                    properties = (self._lexicon.title,) if self._lexicon.title and "name" in stated else ()
            known = self._markup[context] = self._hinted(names), properties
        return known

    def _hinted(self, names: str) -> Concepts:
        if (concepts := self._hints.get(names)) is None:
            concepts = self._hints[names] = self._lexicon.hinted(names)
        return concepts

    def _named_in(self, tooltip: str) -> Concepts:
        hits = self._lexicon.find(fold(tooltip[:80]))
        longest = max((end - start for start, end, meaning in hits if meaning.label or meaning.after), default=0)
        return tuple(
            c for start, end, meaning in hits if end - start == longest > 1 for c in meaning.label + meaning.after
        )


def _property(node: Node) -> str:
    return (node.get("itemprop") or node.get("property")).rpartition(":")[2]


def _column_shares(slot: Slot) -> list[tuple[str, Concept, float]]:
    """How far the other pieces of a slot's column are instances of each concept, or hold its words."""
    counts: dict[tuple[str, Concept], int] = {}
    for other in slot.column.slots.values():
        if other is not slot:
            for cue, concepts in ((COLUMN_INSTANCES, other.instance_of), (COLUMN_WORDS, other.worded_as)):
                for concept in concepts:
                    counts[cue, concept] = counts.get((cue, concept), 0) + len(other.pieces)
    total = len(slot.column.pieces)
    return [(cue, concept, min(1.0, 2 * count / total)) for (cue, concept), count in counts.items()]
