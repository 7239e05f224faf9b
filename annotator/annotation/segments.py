"""Cut one text into its labels and values: "ISBN: 0131474340 / Paperback / 2006" holds three values."""

import re
from enum import Enum
from typing import NamedTuple

from annotator.annotation.lexicon import EDGE_MARKS, NO_MEANING, Concepts, Lexicon, Meaning, fold, is_unspaced
from annotator.annotation.names import name_likeness, split_names
from annotator.ontology.model import Concept, Phrase, ValueType
from annotator.values import Kind, Span, money_range, scan

Hit = tuple[int, int, Meaning]

WORDY_TYPES = frozenset(
    {ValueType.TITLE, ValueType.PROSE, ValueType.PERSON, ValueType.ORGANIZATION, ValueType.PLACE}
    | {ValueType.PUBLICATION, ValueType.TERM, ValueType.TEXT}
)
# The value types that each kind of value can have.
TYPES_OF: dict[Kind | None, frozenset[ValueType]] = {
    None: WORDY_TYPES,
    Kind.MONEY: frozenset({ValueType.MONEY, ValueType.MONEY_RANGE}),
    Kind.DATE: frozenset({ValueType.DATE}),
    Kind.YEAR: frozenset({ValueType.DATE, ValueType.COUNT, ValueType.QUANTITY}),
    Kind.ISBN: frozenset({ValueType.ISBN}),
    Kind.DOI: frozenset({ValueType.DOI}),
    Kind.RATING: frozenset({ValueType.RATING}),
    Kind.PERCENT: frozenset({ValueType.RATING}),
    Kind.DURATION: frozenset({ValueType.DURATION}),
    Kind.NUMBER: frozenset(
        {ValueType.COUNT, ValueType.QUANTITY, ValueType.RATING, ValueType.MONEY, ValueType.DURATION}
    ),
    Kind.URL: frozenset(),
}

_SEPARATOR = re.compile(
    r" [-–—/·•~;→»=]+(?: |$)|^[-–—/·•~] |[|｜；;]|\. ?[-–—]+ |—| ?／|(?<=[^\x00-\xff])/|/ |\. \. | : | ?\((?![^()]*\))"
)
_COLON = re.compile(r"[:：](?!//)(?<!\d:)|(?<=\d)[:：](?!\d)")
_IMPRINT = re.compile(r" : [^:]{2,50}, \W{0,2}\w{0,5}\W{0,2}\d{4}")  # what follows the place in "Bonn : Dietz, 1973"
_DATE_NEXT = re.compile(r", \W?\d{4}")
_BRACKETED = re.compile(r"【([^【】]{1,12})】[:：]?")
_LIFE_DATES = re.compile(
    r"(?<=[^\W\d]|\.|\)), ?\d{4}\??[-–](?:\d{4}\??|\.{2,4})?(?![\d-])| ?\(\d{4}[-–](?:\d{4}|\.{2,4})?\)"
)
_FILLERS = frozenset({Phrase.NOISE, Phrase.MORE, Phrase.NO_VALUE, Phrase.ET_AL, Phrase.AND})
_BOUNDS = frozenset(",.;:|/()[]（）【】-–—·•，。：；、~©℗+★☆⭐")
_OPENERS, _CLOSERS = "([（【", ")]）】"
_TRIMMED = " ,;:|/~*·•–—-→»«=，；：、｜／"
_LABEL_GAP = " :：.#([（*-–=©"


class Role(Enum):
    VALUE = "value"
    LABEL = "label"  # describes what follows
    MARK = "mark"  # a role word or a unit, which describes what came before
    WORD = "word"  # a label or a mark with no colon, alone in its element: its neighbours decide


class Segment(NamedTuple):
    """A part of a text."""

    role: Role
    text: str
    start: int
    end: int
    kind: Kind | None = None  # of a typed value
    concepts: Concepts = ()  # those that a label or mark names
    exact: bool = True  # False for a label that only holds a known one: "Our low price"
    colon: bool = False
    hits: tuple[Hit, ...] = ()  # the ontology's phrases inside a value


class Cutter:
    """Cuts the texts of one list, each only once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._cuts: dict[str, list[Segment]] = {}
        self._kinds = {kind for kind, types in TYPES_OF.items() if types & lexicon.types} | {Kind.URL, Kind.PERCENT}

    def cut(self, text: str) -> list[Segment]:
        segments = self._cuts.get(text)
        if segments is None:
            segments = self._cuts[text] = self._cut(text)
        return segments

    def whole(self, text: str) -> Segment:
        return Segment(Role.VALUE, text, 0, len(text), hits=tuple(self._lexicon.find(fold(text[:120]))))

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
        fixed = self._colon_labels(text, hits, spans) if ":" in text or "：" in text else []
        if "【" in text:
            fixed = self._bracketed_labels(text) or fixed
        for span in spans:
            fixed += self._patterned(text, span, fixed) or self._typed(text, span, hits, fixed)
        if not fixed:
            return self._words(text, 0, len(text), hits)
        fixed.sort(key=lambda segment: segment.start)
        segments, position = [], 0
        for segment in fixed:
            if segment.start > position + 1:
                segments += self._words(text, position, segment.start, hits)
            segments.append(segment)
            position = segment.end
        return segments + self._words(text, position, len(text), hits) if position < len(text) else segments

    def _known_text(self, text: str, meaning: Meaning) -> list[Segment] | None:
        """A text that is one of the ontology's phrases, and no more."""
        bare = _trim(text, 0, len(text))
        name = text[bare[0] : bare[1]]
        if text.rstrip(" *")[-1] in ":：" or (text[0] == "【" and meaning.label):
            concepts = meaning.label + meaning.before
            return [Segment(Role.LABEL, name, 0, len(text), concepts=concepts, colon=True)] if concepts else None
        if meaning.instance:
            return [Segment(Role.VALUE, name, *bare, hits=((*bare, meaning),))]
        if text[0] in _OPENERS and (roles := _people(meaning.label + meaning.after)):
            return [Segment(Role.MARK, name, 0, len(text), concepts=roles)]
        if meaning.label or meaning.before or meaning.after:
            return [Segment(Role.WORD, name, 0, len(text), hits=((0, len(text), meaning),))]
        return [] if _is_filler(meaning) else None

    def cut_prose(self, text: str) -> list[Segment]:
        """Running text stays whole, but for a label or a date that opens it."""
        segments, start = [], 0
        if (colon := _COLON.search(text, 0, 30)) and (concepts := self._lexicon.lookup(text[: colon.start()]).label):
            if not any(concept.type is ValueType.PROSE for concept in concepts) and _COLON.search(text, colon.end()):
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
        for label in self._colon_labels(text, hits, []):
            if label.concepts:
                segments += [*self._words(text, position, label.start, hits), label]
                position = label.end
        return segments + self._words(text, position, len(text), hits)

    def _spans(self, text: str) -> list[Span]:
        spans = [span for span in scan(text) if span.kind in self._kinds]
        if spans and ValueType.MONEY_RANGE in self._lexicon.types and (wage := money_range(text)):
            others = [span for span in spans if span.end <= wage[0] or span.start >= wage[1]]
            if not any(span.kind is Kind.DATE for span in spans if span not in others):
                return sorted([*others, Span(*wage, Kind.MONEY)])
        return spans

    def _colon_labels(self, text: str, hits: list[Hit], spans: list[Span]) -> list[Segment]:
        labels: list[Segment] = []
        floor = 0
        for colon in _COLON.finditer(text):
            end = len(text[: colon.start()].rstrip(" *"))
            if any(span.start < colon.start() < span.end for span in spans):
                continue
            if end < colon.start() and any(
                hit[1] == end and hit[2].after and text[: hit[0]].rstrip()[-1:].isdigit() for hit in hits
            ):
                continue  # "126 p. : ill."
            start = max([floor, *(span.end for span in spans if span.end <= end - 3)])
            start = max([start, *(found.end() for found in _SEPARATOR.finditer(text, start, end))])
            # After another label, the words before the colon begin with that label's value.
            crowded = bool(labels) and start == floor
            start, end = _trim(text, start, end)
            floor = colon.end()
            if start < end and (label := self._label(text, start, end, hits, crowded)):
                numbered = any(label.start <= span.start < end for span in spans) and (
                    not label.concepts or end < colon.start()
                )
                if label.exact or not (numbered or (not label.concepts and _IMPRINT.match(text, end))):
                    labels.append(label._replace(end=floor))
        return labels

    def _bracketed_labels(self, text: str) -> list[Segment]:
        named = ((found, self._lexicon.lookup(found[1]).label) for found in _BRACKETED.finditer(text))
        return [
            Segment(Role.LABEL, found[1], *found.span(), None, concepts, True, True)
            for found, concepts in named
            if concepts
        ]

    def _label(self, text: str, start: int, end: int, hits: list[Hit], crowded: bool) -> Segment | None:
        meaning = self._lexicon.lookup(text[start:end])
        if concepts := meaning.label + meaning.before:
            return Segment(Role.LABEL, text[start:end], start, end, None, concepts, True, True)
        if meaning.instance and not _of_types(meaning.instance, {ValueType.PLACE}):
            return None
        inside = [hit for hit in hits if start <= hit[0] and hit[1] <= end and (hit[2].label or hit[2].before)]
        closing = [hit for hit in inside if not text[hit[1] : end].strip(" .()s/#0123456789")]
        best = max(closing or [hit for hit in inside if hit[2].label], key=lambda hit: hit[1] - hit[0], default=None)
        words = text[start:end].split(" ")
        short = len(words) <= 4 and end - start <= (10 if is_unspaced(words[-1]) else 32) and "," not in text[start:end]
        concepts = best[2].label + best[2].before if best else ()
        if best and fold(text[best[0] : best[1]]) in self._lexicon.particles:
            return None
        if best and closing and (crowded or not short):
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

    def _patterned(self, text: str, span: Span, taken: list[Segment]) -> list[Segment]:
        """An ordinal that opens what one of the ontology's patterns describes: "12. Aufl."."""
        if (
            span.kind is Kind.NUMBER
            and text[span.end : span.end + 1] == "."
            and all(each.end <= span.start for each in taken)
        ):
            for pattern, concept in self._lexicon.patterns:
                if not concept.guessed and (found := pattern.match(text[span.start : span.start + 80])):
                    end = span.start + found.end() + text.startswith(".", span.start + found.end())
                    return [Segment(Role.VALUE, text[span.start : end], span.start, end)]
        return []

    def _typed(self, text: str, span: Span, hits: list[Hit], taken: list[Segment]) -> list[Segment]:
        """A typed value with the words that describe it, unless it is only a number within a phrase."""
        start, end, kind = span
        if any(segment.start < end and start < segment.end for segment in taken):
            return []
        types = TYPES_OF[kind] | {ValueType.MONEY} if kind is Kind.PERCENT else TYPES_OF[kind]
        floor = max([0, *(segment.end for segment in taken if segment.end <= start)])
        ceiling = min([len(text), *(segment.start for segment in taken if segment.start >= end)])
        left, right = text[floor:start].rstrip(_LABEL_GAP), text[end:ceiling].lstrip(" )+-")
        label = mark = None
        for hit_start, hit_end, meaning in hits:
            if floor <= hit_start and floor + len(left) <= hit_end <= start:
                concepts = _of_types(meaning.label + meaning.before, types)
                if concepts and (label is None or hit_start < label.start):
                    label = Segment(Role.LABEL, text[hit_start:hit_end], hit_start, hit_end, None, concepts)
            elif end <= hit_start <= ceiling - len(right) and hit_end <= ceiling:
                units = meaning.after + (meaning.label if kind is Kind.NUMBER else ())
                if (concepts := _of_types(units, types)) and (mark is None or hit_end > mark.end):
                    mark = Segment(Role.MARK, text[hit_start:hit_end], hit_start, hit_end, None, concepts)
        if (
            kind is Kind.NUMBER
            and label
            and not mark
            and right[:1].islower()
            and _of_types(label.concepts, {ValueType.MONEY})
        ):
            label = None  # "Only 4 left"
        if kind in (Kind.NUMBER, Kind.YEAR, Kind.DURATION) and not (label or mark):
            before, after = text[floor:start].rstrip(" c" if kind is Kind.YEAR else " "), text[end:ceiling].lstrip(" ?")
            opens, closes = not before or before[-1] in _BOUNDS, not after or after[0] in _BOUNDS
            closes = closes or (
                kind is Kind.NUMBER and before[-1:] in "(（" and after[1:2] in ")）" and is_unspaced(after[0])
            )
            if kind is Kind.YEAR and _LIFE_DATES.search(text, max(start - 2, 0), end + 6) and floor < start - 3:
                return []
            if not (closes if kind is Kind.YEAR else opens and closes and _stands_apart(text, start, end)):
                return []
        value = Segment(Role.VALUE, text[start:end], start, end, kind)
        return [segment for segment in (label, value, mark) if segment]

    def _words(self, text: str, start: int, end: int, hits: list[Hit]) -> list[Segment]:
        """The values in a stretch that holds nothing typed."""
        segments: list[Segment] = []
        position = start
        for found in _SEPARATOR.finditer(text, start, end):
            if not _in_brackets(text, position, found.start()):
                segments += self._phrase(text, position, found.start(), hits)
                position = found.end()
        return segments + self._phrase(text, position, end, hits)

    def _phrase(self, text: str, start: int, end: int, hits: list[Hit]) -> list[Segment]:
        """One phrase, parted where a lead-in, a role word or an instance shows that it holds more."""
        start, end = _trim(text, start, end)
        if not any(map(str.isalnum, text[start:end])):
            return []
        inside = [hit for hit in hits if start <= hit[0] and hit[1] <= end + 1]
        inside.sort(key=lambda hit: (hit[0], -hit[1]))
        for hit in inside:
            if hit[0] == start and hit[2].instance:
                if hit[1] >= end:
                    break
                rest = self._lexicon.lookup(text[hit[1] : end]).instance
                if rest and set(rest).isdisjoint(hit[2].instance) and _of_types(rest, {ValueType.TERM}):
                    return [*self._phrase(text, start, hit[1], [hit]), *self._phrase(text, hit[1], end, inside)]
            if (parting := self._parting(text, start, end, hit)) is not None:
                head = self._phrase(text, start, parting.start, [h for h in inside if h[1] <= parting.start])
                if parting.role is Role.MARK and head and text[parting.start] in _OPENERS:
                    head[-1:] = self._last_name_apart(head[-1])
                return [
                    *head,
                    *[parting] * (parting.role is not Role.WORD),
                    *self._phrase(text, parting.end, end, inside),
                ]
        place, comma, rest = text[start:end].partition(", ")
        if comma and _DATE_NEXT.match(text, end) and self._lexicon.is_place(place) and not self._lexicon.is_place(rest):
            return [
                *self._phrase(text, start, start + len(place), []),
                *self._phrase(text, end - len(rest), end, inside),
            ]
        meaning = self._lexicon.lookup(text[start:end])
        if _is_filler(meaning):
            return []
        if _of_types(meaning.label, {ValueType.QUANTITY}):
            return [Segment(Role.WORD, text[start:end], start, end, hits=((start, end, meaning),))]
        return [Segment(Role.VALUE, text[start:end], start, end, hits=tuple(inside))]

    def _parting(self, text: str, start: int, end: int, hit: Hit) -> Segment | None:
        hit_start, hit_end, meaning = hit
        before, after = text[start:hit_start].rstrip(), text[hit_end:end].lstrip()
        word = text[hit_start:hit_end]
        bracketed = before[-1:] in _OPENERS and after.lstrip(".")[:1] in _CLOSERS and bool(before)
        if bracketed and (roles := _people(meaning.label + meaning.after + meaning.before)):
            return Segment(
                Role.MARK, word, start + len(before) - 1, min(end, end - len(after.lstrip(".")) + 1), None, roles
            )
        if (
            not after.strip(".")
            and before[-1:] in (",", ".")
            and (before[-1] == "," or before[-2:-1] in (")", "-", *"0123456789"))
        ):
            if (roles := _people(meaning.label)) and (word.islower() or before[-1] == "."):
                return Segment(Role.MARK, word, hit_start, end, None, roles)
        if Phrase.NO_VALUE in meaning.phrases and before[-1:] in (",", "[") and after.lstrip(".")[:1] in ("", "]", ","):
            return Segment(Role.WORD, word, hit_start, hit_end, hits=(hit,))
        if (
            meaning.after
            and (roles := _people(meaning.after))
            and (not after or after[0] in " ,，、/;(（" or text[hit_end] == " ")
        ):
            apart = not before or text[hit_start - 1] in " ,/"
            cjk = is_unspaced(word)
            closes = not after and before[-1:] in ("", ",") and not text[end:].lstrip(" .")[:1].isdigit()
            own = "가" <= word[0] <= "힣" or (word in self._lexicon.given_names and len(before) < 3)
            if (cjk and (apart or not own)) or (not cjk and closes):
                return Segment(Role.MARK, word, hit_start, hit_end, None, roles)
        if meaning.before and (leads := _of_types(meaning.before, WORDY_TYPES)):
            opens = not before or before[-1] in ",.([" or " " in word
            # "De Gruyter" and "Von Arnim, Bettina" start with a name's own particle.
            particle = fold(word) in self._lexicon.particles and (before or "," in after[:25] and after.count(" ") < 4)
            initials = word.isupper() and not after.isupper()
            if (
                opens
                and not (particle or initials)
                and (not after or not after[0].islower() or len(word) > 4 or word == "by")
            ):
                return Segment(Role.LABEL, word, hit_start, hit_end, None, leads)
            if (
                not (opens or particle)
                and word.islower()
                and len(text) < 70
                and name_likeness(after, self._lexicon)[0] == 1
                and len(word) < 4
                and word != "in"
            ):
                return Segment(Role.LABEL, word, hit_start, hit_end, None, leads, exact=False)
        if meaning.instance and _of_types(meaning.instance, {ValueType.TERM}):
            opens, closes = not before or before[-1] in ",.([", not after or after[0] in ",.)]"
            if opens and closes and (before or after) and name_likeness(text[start:end], self._lexicon) != (1, 1):
                return Segment(Role.VALUE, word, hit_start, hit_end, hits=(hit,))
        return None

    def _last_name_apart(self, names: Segment) -> list[Segment]:
        """A role in brackets is that of the last name only."""
        head, comma, last = names.text.rpartition(", ")
        if not comma or split_names(names.text, self._lexicon)[1:][-1:] != [last]:
            return [names]
        split = names.start + len(head)
        return [names._replace(text=head, end=split, hits=()), names._replace(text=last, start=split + 2, hits=())]


def _is_filler(meaning: Meaning) -> bool:
    return bool(meaning.phrases) and not meaning.instance and not _FILLERS.isdisjoint(meaning.phrases)


def _only_labels(text: str, hits: list[Hit]) -> Concepts:
    """The concepts of a text such as "Year Language", which describes several values."""
    concepts: Concepts = ()
    position = 0
    for start, end, meaning in sorted(hits, key=lambda hit: (hit[0], -hit[1])):
        if start == position and meaning.label and not meaning.instance and text[start].isupper():
            concepts, position = concepts + meaning.label, end + 1
    return concepts if position > len(text) else ()


def is_prose(text: str) -> bool:
    if len(text) < 40:
        return False
    if is_unspaced(text[:40]) and text.count(" ") * 8 < len(text):
        return text.count("，") + text.count("。") >= 2 and text.count("：") < 3
    if len(text) < 100:
        return False
    words = text[:300].split(" ")
    return (
        sum(map(str.islower, words)) > 0.5 * len(words)
        and len(_COLON.findall(text, 0, 200)) < 3
        or len(text) > 600
        and text.count(",") * 30 < len(text)
    )


def _of_types(concepts: Concepts, types: frozenset[ValueType] | set[ValueType]) -> Concepts:
    return tuple([concept for concept in concepts if concept.type in types]) if concepts else ()


def _people(concepts: Concepts) -> tuple[Concept, ...]:
    return _of_types(concepts, {ValueType.PERSON})


def _in_brackets(text: str, start: int, end: int) -> bool:
    return text.rfind("(", start, end) > text.rfind(")", start, end) and ")" in text[end:]


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Not a link in a chain such as "978-1-5" or "12/345.6"."""
    return not (text[max(start - 2, 0) : start].strip("-/.").isalnum() and text[start - 1] in "-/.") and not (
        text[end : end + 1] in ("-", "/", ".") and text[end + 1 : end + 2].isalnum()
    )


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the punctuation at its ends, and without brackets that enclose it or have lost their partner."""
    part = text[start:end]
    if part[:1].isalnum() and part[-1].isalnum():
        return start, end
    while True:
        left = (
            part.lstrip(_TRIMMED + _CLOSERS + "。").removeprefix(". ").removeprefix(".")
            if not part.startswith("..")
            else part
        )
        start += len(part) - len(left)
        bare = left.rstrip(_TRIMMED + _OPENERS).removesuffix(" .")
        opened, closed = sum(map(bare.count, _OPENERS)), sum(map(bare.count, _CLOSERS))
        if bare[:1] in _OPENERS and bare and (opened > closed or (opened == 1 and bare[-1] in _CLOSERS)):
            bare, start = bare[1:], start + 1
        elif bare[-1:] in _CLOSERS and closed > opened:
            bare = bare[:-1]
        elif len(bare) > 2 and bare[0] == bare[-1] == '"' and bare.count('"') == 2:
            bare, start = bare[1:-1], start + 1
        if bare == part:
            return start, start + len(part)
        part = bare
