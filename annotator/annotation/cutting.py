"""Cut one text into its labels and values: "ISBN: 0131474340 / Paperback / 2006" holds three values."""

import re

from msgspec.structs import replace

from annotator.annotation.colons import bracketed_labels, colon_labels
from annotator.annotation.lexicon import NO_MEANING, Concepts, Lexicon, Meaning, fold
from annotator.annotation.phrases import phrase_segments
from annotator.annotation.segments import (
    COLON,
    OPENERS,
    TYPES_OF,
    Hit,
    Role,
    Segment,
    form_of,
    is_filler,
    is_prose,
    people,
    trimmed,
)
from annotator.annotation.typed import patterned_segments, typed_segments
from annotator.ontology.model import ValueType
from annotator.values import Kind, Span, money_range, scan

_PLAIN_WORDS = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*")
_LONG_NUMBER = re.compile(r"\d{5}|(?!19|20[0-2])\d{4}|\d{4}.*\d{4}")
_FORMAL = (Kind.MONEY, Kind.NUMBER, Kind.PERCENT, Kind.RATING, Kind.YEAR, Kind.DATE, Kind.DURATION)
_BAR = re.compile(r" [|·•] |｜|\. [-–—] ")
# "Novak, Jan, 1952-" holds no date.
_DATED_NAME = re.compile(r"(?<![^\s;])[^\W\d][\w'-]{1,30}, [^\W\da-z][^\d,:;]{0,30},? [(*]?\d{4}-(?:\d{4})?(?![\d-])")


class Cutter:
    """Cuts the texts of one list, each only once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._cuts: dict[str, list[Segment]] = {}
        self._forms: dict[bytes, list[Segment]] = {}
        self._kinds = {kind for kind, types in TYPES_OF.items() if types & lexicon.types} | {Kind.URL, Kind.PERCENT}

    def cut(self, text: str) -> list[Segment]:
        segments = self._cuts.get(text)
        if segments is None:
            segments = self._cuts[text] = self._cut_by_form(text) if len(text) < 60 else self._cut(text)
        return segments

    def _cut_by_form(self, text: str) -> list[Segment]:
        """ "Only $12.99" is cut where "Only $34.50" was. Long numbers, but for years, depend on their digits."""
        form = form_of(text)
        if b"0" not in form or (b"0000" in form and _LONG_NUMBER.search(text)):
            return self._cut(text)
        if (model := self._forms.get(form)) is not None:
            return [replace(each, text=text[each.start : each.end]) if each.kind else each for each in model]
        segments = self._cut(text)
        if sum([form_of(each.text).count(b"0") for each in segments if each.kind in _FORMAL]) == form.count(b"0"):
            self._forms[form] = segments
        return segments

    def whole(self, text: str) -> Segment:
        return Segment(Role.VALUE, text, 0, len(text), hits=tuple(self._lexicon.find(fold(text[:120]))))

    def with_texts_whole(self, text: str, segments: list[Segment], label: Segment | None) -> list[Segment]:
        """What a label calls plain text is one value, up to the next label or bar: "QA76.73 / P98 2019"."""
        kept: list[Segment] = []
        end = 0
        for index, segment in enumerate(segments):
            if segment.start < end:
                continue
            if segment.role is Role.LABEL and segment.colon:
                label = segment
            elif label is not None and label.exact and (label.colon or label.end == 0) and _is_plain_text(label):
                labels = [each.start for each in segments[index:] if each.role is Role.LABEL and each.colon]
                bar = _BAR.search(text, segment.start)
                end = min([*labels, bar.start() if bar else len(text)])
                value = text[segment.start : end].rstrip(" ,;/")
                segment, label = replace(self.whole(value), start=segment.start, end=segment.start + len(value)), None
            else:
                label = None
            kept.append(segment)
        return kept

    def _cut(self, text: str) -> list[Segment]:
        if len(text) < 6 and not any(map(str.isalnum, text)):
            return []
        meaning = self._lexicon.lookup(text)
        if meaning is not NO_MEANING and (segments := self._known_text(text, meaning)) is not None:
            return segments
        if is_prose(text):
            return self.cut_prose(text)
        hits = self._lexicon.find(fold(text))
        if 1 < len(hits) < 6 and (concepts := _only_labels(text, hits)):
            return [Segment(Role.WORD, text, 0, len(text), hits=((0, len(text), Meaning(label=concepts)),))]
        spans = self._spans(text)
        if not hits and not spans and _PLAIN_WORDS.fullmatch(text):
            return [Segment(Role.VALUE, text, 0, len(text))]
        if not hits and len(spans) == 1 and spans[0].end - spans[0].start == len(text) and ":" not in text:
            return [Segment(Role.VALUE, text, 0, len(text), spans[0].kind)]
        fixed = colon_labels(text, hits, spans, self._lexicon) if ":" in text or "：" in text else []
        if "【" in text:
            fixed = bracketed_labels(text, self._lexicon) or fixed
        for span in spans:
            fixed += patterned_segments(text, span, fixed, self._lexicon) or typed_segments(text, span, hits, fixed)
        if not fixed:
            return phrase_segments(text, 0, len(text), hits, self._lexicon)
        fixed.sort(key=lambda segment: segment.start)
        segments, position = [], 0
        for segment in fixed:
            if segment.start > position + 1:
                segments += phrase_segments(text, position, segment.start, hits, self._lexicon)
            segments.append(segment)
            position = segment.end
        return (
            segments + phrase_segments(text, position, len(text), hits, self._lexicon)
            if position < len(text)
            else segments
        )

    def _known_text(self, text: str, meaning: Meaning) -> list[Segment] | None:
        """A text that is one of the ontology's phrases, and no more."""
        bare = trimmed(text, 0, len(text))
        name = text[bare[0] : bare[1]]
        if text.rstrip(" *")[-1] in ":：" or (text[0] == "【" and meaning.label):
            concepts = meaning.label + meaning.before
            return [Segment(Role.LABEL, name, 0, len(text), concepts=concepts, colon=True)] if concepts else None
        if meaning.instance:
            return [Segment(Role.VALUE, name, *bare, hits=((*bare, meaning),))]
        if text[0] in OPENERS and (roles := people(meaning.label + meaning.after)):
            return [Segment(Role.MARK, name, 0, len(text), concepts=roles)]
        if meaning.label or meaning.before or meaning.after:
            return [Segment(Role.WORD, name, 0, len(text), hits=((0, len(text), meaning),))]
        return [] if is_filler(meaning) else None

    def cut_prose(self, text: str) -> list[Segment]:
        """Running text stays whole, but for a label or a date that opens it."""
        segments, start = [], 0
        if (colon := COLON.search(text, 0, 30)) and (concepts := self._lexicon.lookup(text[: colon.start()]).label):
            if not any(concept.type is ValueType.PROSE for concept in concepts) and COLON.search(text, colon.end()):
                return self._cut_in_two(text)
            segments.append(
                Segment(Role.LABEL, text[: colon.start()].strip(), 0, colon.end(), None, concepts, True, True)
            )
            start = colon.end()
        for span in scan(text[:32])[:1]:
            if span.start == 0 and span.kind is Kind.DATE and text[span.end :].lstrip()[:1] in "-–—.…·|":
                segments.append(Segment(Role.VALUE, text[: span.end], 0, span.end, Kind.DATE))
                start = span.end
        start = len(text) - len(text[start:].lstrip(" :：-–—·|"))
        return [*segments, Segment(Role.VALUE, text[start:], start, len(text))]

    def _cut_in_two(self, text: str) -> list[Segment]:
        hits = self._lexicon.find(fold(text))
        segments, position = [], 0
        for label in colon_labels(text, hits, [], self._lexicon):
            if label.concepts:
                segments += [*phrase_segments(text, position, label.start, hits, self._lexicon), label]
                position = label.end
        return segments + phrase_segments(text, position, len(text), hits, self._lexicon)

    def _spans(self, text: str) -> list[Span]:
        if not (spans := scan(text)):
            return spans
        spans = [span for span in spans if span.kind in self._kinds]
        if spans and ", " in text and "-" in text:
            for name in _DATED_NAME.finditer(text):
                spans = [span for span in spans if span.end <= name.start() or span.start >= name.end()]
        if spans and ValueType.MONEY_RANGE in self._lexicon.types and (wage := money_range(text)):
            others = [span for span in spans if span.end <= wage[0] or span.start >= wage[1]]
            if not any(span.kind is Kind.DATE for span in spans if span not in others):
                return sorted([*others, Span(*wage, Kind.MONEY)])
        return spans


def _is_plain_text(label: Segment) -> bool:
    """Nothing in the ontology tells where such a value ends."""
    concept = label.concepts[0] if len(label.concepts) == 1 else None
    return (
        concept is not None
        and concept.type is ValueType.TEXT
        and not (concept.patterns or concept.words or concept.many)
    )


def _only_labels(text: str, hits: list[Hit]) -> Concepts:
    """The concepts of a text such as "Year Language", which describes several values."""
    concepts: Concepts = ()
    position = 0
    for start, end, meaning in sorted(hits, key=lambda hit: (hit[0], -hit[1])):
        if start == position and meaning.label and not meaning.instance and text[start].isupper():
            concepts, position = concepts + meaning.label, end + 1
    return concepts if position > len(text) else ()
