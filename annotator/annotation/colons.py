"""Find the labels that a colon, or a pair of Chinese brackets, marks inside a text."""

import re

from msgspec.structs import replace

from annotator.annotation.lexicon import Lexicon, fold, is_unspaced
from annotator.annotation.segments import COLON, SEPARATOR, Hit, Role, Segment, of_types, trimmed
from annotator.ontology.model import ValueType
from annotator.values import Span

_IMPRINT = re.compile(r" : [^:]{2,50}, \W{0,2}\w{0,5}\W{0,2}\d{4}")  # what follows the place in "Bonn : Dietz, 1973"
_BRACKETED = re.compile(r"【([^【】]{1,12})】[:：]?")


def colon_labels(text: str, hits: list[Hit], spans: list[Span], lexicon: Lexicon) -> list[Segment]:
    labels: list[Segment] = []
    floor = 0
    for colon in COLON.finditer(text):
        end = len(text[: colon.start()].rstrip(" *"))
        if any(span.start < colon.start() < span.end for span in spans):
            continue
        if end < colon.start() and any(
            hit[1] == end and hit[2].after and text[: hit[0]].rstrip()[-1:].isdigit() for hit in hits
        ):
            continue  # "126 p. : ill."
        start = max([floor, *(span.end for span in spans if span.end <= end - 3)])
        start = max([start, *(found.end() for found in SEPARATOR.finditer(text, start, end))])
        # After another label, the words before the colon begin with that label's value.
        crowded = bool(labels) and start == floor
        start, end = trimmed(text, start, end)
        floor = colon.end()
        if start < end and (label := _label(text, start, end, hits, crowded, lexicon)):
            numbered = any(label.start <= span.start < end for span in spans) and (
                not label.concepts or end < colon.start()
            )
            if label.exact or not (numbered or (not label.concepts and _IMPRINT.match(text, end))):
                labels.append(replace(label, end=floor))
    return labels


def bracketed_labels(text: str, lexicon: Lexicon) -> list[Segment]:
    named = ((found, lexicon.lookup(found[1]).label) for found in _BRACKETED.finditer(text))
    return [
        Segment(Role.LABEL, found[1], *found.span(), None, concepts, True, True)
        for found, concepts in named
        if concepts
    ]


def _label(text: str, start: int, end: int, hits: list[Hit], crowded: bool, lexicon: Lexicon) -> Segment | None:
    meaning = lexicon.lookup(text[start:end])
    if concepts := lexicon.described_by(text[start:end]):
        return Segment(Role.LABEL, text[start:end], start, end, None, concepts, True, True)
    if meaning.instance and not of_types(meaning.instance, {ValueType.PLACE}):
        return None
    inside = [hit for hit in hits if start <= hit[0] and hit[1] <= end and (hit[2].label or hit[2].before)]
    closing = [hit for hit in inside if not text[hit[1] : end].strip(" .()s/#0123456789")]
    best = max(closing or [hit for hit in inside if hit[2].label], key=lambda hit: hit[1] - hit[0], default=None)
    words = text[start:end].split(" ")
    short = len(words) <= 4 and end - start <= (10 if is_unspaced(words[-1]) else 32) and "," not in text[start:end]
    concepts = best[2].label + best[2].before if best else ()
    if best and fold(text[best[0] : best[1]]) in lexicon.particles:
        return None
    if best and closing and (crowded or not short or (". " in text[start : best[0]] and len(words) > 2)):
        return Segment(Role.LABEL, text[best[0] : end], best[0], end, None, concepts, True, True)
    if crowded:
        sentence = text.rfind(". ", start, end)
        start = sentence + 2 if sentence > 0 else end - len(words[-1])
        if len(words) == 1:
            return None
        concepts = concepts if best and best[0] >= start else ()
    elif not short:
        return None
    return Segment(Role.LABEL, text[start:end], start, end, None, concepts, False, True)
