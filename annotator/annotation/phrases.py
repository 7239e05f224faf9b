"""Part the stretches of a text that hold nothing typed, at separators, lead-ins, role words and instances."""

import re

from msgspec.structs import replace

from annotator.annotation.boundaries import hidden_boundary
from annotator.annotation.lexicon import Lexicon, fold, is_unspaced
from annotator.annotation.names import name_likeness, split_names
from annotator.annotation.segments import (
    CLOSERS,
    OPENERS,
    SEPARATOR,
    WORDY_TYPES,
    Hit,
    Role,
    Segment,
    is_filler,
    of_types,
    people,
    trimmed,
)
from annotator.ontology.model import Phrase, ValueType

_DATE_NEXT = re.compile(r", \W?\d{4}")


def phrase_segments(text: str, start: int, end: int, hits: list[Hit], lexicon: Lexicon) -> list[Segment]:
    segments: list[Segment] = []
    position = start
    for found in SEPARATOR.finditer(text, start, end):
        if not _in_brackets(text, position, found.start()):
            segments += _phrase(text, position, found.start(), hits, lexicon)
            position = found.end()
    return segments + _phrase(text, position, end, hits, lexicon)


def _phrase(text: str, start: int, end: int, hits: list[Hit], lexicon: Lexicon) -> list[Segment]:
    """One phrase, parted where a lead-in, a role word or an instance shows that it holds more."""
    start, end = trimmed(text, start, end)
    phrase = text[start:end]
    if not (phrase[:1].isalnum() or any(map(str.isalnum, phrase))):
        return []
    inside = hits and [hit for hit in hits if start <= hit[0] and hit[1] <= end + 1]
    if inside and (parts := _parted(text, start, end, inside, lexicon)) is not None:
        return parts
    if cut := hidden_boundary(phrase, _DATE_NEXT.match(text, end) is not None, lexicon):
        return _phrase(text, start, start + cut, hits, lexicon) + _phrase(text, start + cut, end, hits, lexicon)
    if inside:
        meaning = lexicon.lookup(phrase)
        if is_filler(meaning):
            return []
        if of_types(meaning.label, {ValueType.QUANTITY}):
            return [Segment(Role.WORD, phrase, start, end, hits=((start, end, meaning),))]
    return [Segment(Role.VALUE, phrase, start, end, hits=tuple(inside))]


def _parted(text: str, start: int, end: int, hits: list[Hit], lexicon: Lexicon) -> list[Segment] | None:
    hits.sort(key=lambda hit: (hit[0], -hit[1]))
    for hit in hits:
        if hit[0] == start and hit[2].instance:
            if hit[1] >= end:
                break
            rest = lexicon.lookup(text[hit[1] : end]).instance
            if rest and set(rest).isdisjoint(hit[2].instance) and of_types(rest, {ValueType.TERM}):
                return _phrase(text, start, hit[1], [hit], lexicon) + _phrase(text, hit[1], end, hits, lexicon)
        parting = _role_mark(text, start, end, hit, lexicon) or _lead_in_or_term(text, start, end, hit, lexicon)
        if parting is not None:
            head = _phrase(text, start, parting.start, [each for each in hits if each[1] <= parting.start], lexicon)
            if parting.role is Role.MARK and head and text[parting.start] in OPENERS:
                head[-1:] = _last_name_apart(head[-1], lexicon)
            if parting.role is not Role.WORD:
                head.append(parting)
            return head + _phrase(text, parting.end, end, hits, lexicon)
    return None


def _role_mark(text: str, start: int, end: int, hit: Hit, lexicon: Lexicon) -> Segment | None:
    """A role after a name: "(Translator)", ", editor" or "著"."""
    hit_start, hit_end, meaning = hit
    if not (roles := people(meaning.label + meaning.after + meaning.before)):
        return None
    before, word, after = text[start:hit_start].rstrip(), text[hit_start:hit_end], text[hit_end:end].lstrip()
    if before and before[-1] in OPENERS and after.lstrip(".")[:1] in CLOSERS:
        closing = min(end, end - len(after.lstrip(".")) + 1)
        return Segment(Role.MARK, word, start + len(before) - 1, closing, None, roles)
    ends_heading = before[-1:] == "." and before[-2:-1] in (")", "-", *"0123456789")
    listed = before[-1:] == "," and word.islower()
    if not after.strip(".") and (listed or ends_heading) and (roles := people(meaning.label)):
        return Segment(Role.MARK, word, hit_start, end, None, roles)
    if (roles := people(meaning.after)) and (not after or after[0] in " ,，、/;(（" or text[hit_end] == " "):
        if is_unspaced(word):
            may_be_a_part = (
                text[-1] in "。！？" or "가" <= word[0] <= "힣" or (word in lexicon.given_names and len(before) < 3)
            )
            is_mark = not before or text[hit_start - 1] in " ,/" or not may_be_a_part
            is_mark = is_mark and not (
                after[:1] in ("(", "（") and len(word) == 1 and people(lexicon.lookup(after).after)
            )
        else:
            is_mark = not after and before[-1:] in ("", ",") and not text[end:].lstrip(" .")[:1].isdigit()
        if is_mark:
            return Segment(Role.MARK, word, hit_start, hit_end, None, roles)
    return None


def _lead_in_or_term(text: str, start: int, end: int, hit: Hit, lexicon: Lexicon) -> Segment | None:
    hit_start, hit_end, meaning = hit
    if not (meaning.phrases or meaning.before or meaning.instance):
        return None
    before, word, after = text[start:hit_start].rstrip(), text[hit_start:hit_end], text[hit_end:end].lstrip()
    if Phrase.NO_VALUE in meaning.phrases and before[-1:] in (",", "[") and after.lstrip(".")[:1] in ("", "]", ","):
        return Segment(Role.WORD, word, hit_start, hit_end, hits=(hit,))
    opens = not before or before[-1] in ",.(["
    if leads := of_types(meaning.before, WORDY_TYPES):
        # "De Gruyter" and "Von Arnim, Bettina" start with a name's own particle.
        particle = fold(word) in lexicon.particles and (before or _is_filed_surname(word, after))
        initials = word.isupper() and not after.isupper()
        if opens or " " in word:
            if not (particle or initials) and (not after[:1].islower() or len(word) > 4 or word == "by"):
                return Segment(Role.LABEL, word, hit_start, hit_end, None, leads)
        elif not particle and _may_lead_from_within(word, before, text) and name_likeness(after, lexicon)[0] == 1:
            return Segment(Role.LABEL, word, hit_start, hit_end, None, leads, exact=False)
    closes = not after or after[0] in ",.)]"
    counted = before.isdigit() and not after  # "10 Cassettes"
    set_apart = (opens and closes and (before or after)) or (
        counted and len(before) < 3 and word[0].isupper() and word[-1] != "."
    )
    if not set_apart and len(word) > 7 and word.istitle() and after[:1].isupper():  # "Ann Lee Paperback Quay Press"
        named = bool(before) and " " in before and name_likeness(before, lexicon) == (1, 1)
        set_apart = (named or not before) and bool(of_types(lexicon.lookup(after).instance, {ValueType.ORGANIZATION}))
    if set_apart and of_types(meaning.instance, {ValueType.TERM}) and not _is_one_name(text[start:end], word, lexicon):
        return Segment(Role.VALUE, word, hit_start, hit_end, hits=(hit,))
    return None


def _is_one_name(phrase: str, word: str, lexicon: Lexicon) -> bool:
    """Whether a term is half of a name, as in "Bound, Peter"."""
    others = phrase.replace(word, "").strip(" ,")
    return "," not in others and name_likeness(others, lexicon) != (1, 1) and name_likeness(phrase, lexicon) == (1, 1)


def _is_filed_surname(particle: str, after: str) -> bool:
    surname, comma, given = after.partition(",")
    return bool(comma) and len(surname) < 25 and given.count(" ") < 4 and (particle[0].isupper() or " " not in surname)


def _may_lead_from_within(word: str, before: str, text: str) -> bool:
    """A title may run on into "by X", but "with notes by X" names someone else."""
    return not before[:1].islower() and word.islower() and len(word) < 4 and word != "in" and len(text) < 70


def _last_name_apart(names: Segment, lexicon: Lexicon) -> list[Segment]:
    """A role in brackets is that of the last name only."""
    head, comma, last = names.text.rpartition(", ")
    if not comma or split_names(names.text, lexicon)[1:][-1:] != [last]:
        return [names]
    split = names.start + len(head)
    return [replace(names, text=head, end=split, hits=()), replace(names, text=last, start=split + 2, hits=())]


def _in_brackets(text: str, start: int, end: int) -> bool:
    return text.rfind("(", start, end) > text.rfind(")", start, end) and ")" in text[end:]
