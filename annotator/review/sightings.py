"""What one page gives the queue: its unknown labels, and its slots that have neither label nor concept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import Literal

from msgspec import Struct, field

from annotator.annotation.lexicon import Lexicon, fold, lexicon_of
from annotator.ontology.model import Phrase
from annotator.ontology.spelling import spelling_key
from annotator.records import Item, Record, Result
from annotator.review.unmarked import unmarked_labels

CandidateKind = Literal["label", "slot", "keyword"]
_POSITION = re.compile(r":nth-child\(\d+\)")
_DIGITS = re.compile(r"\d+")
_RANK = re.compile(r"[1-9][0-9]{0,6}")
_CONTEXT = 160  # characters kept on each side of a value


class Sample(Struct, frozen=True):
    """A value, as it stands in its record."""

    value: str
    before: str = ""
    after: str = ""
    source: str | None = None
    concept: str | None = None  # what the heuristics took it for


class Sighting(Struct):
    """One candidate on one page."""

    key: str  # the same for all its spellings
    kind: CandidateKind
    records: int = 0
    spellings: dict[str, int] = field(default_factory=dict)
    guesses: dict[str, int] = field(default_factory=dict)  # records by the concept that the heuristics gave
    samples: list[Sample] = field(default_factory=list)
    values: list[str] = field(default_factory=list)


def digest(texts: Iterable[str]) -> str:
    return blake2b("\n".join(texts).encode(errors="replace"), digest_size=12).hexdigest()


def sightings_in(result: Result) -> list[Sighting]:
    lexicon = lexicon_of(result.ontology)
    labels: dict[str, dict[int, Item]] = {}
    slots: dict[tuple[str, int], dict[int, Item]] = {}
    unmarked = unmarked_labels(result)
    described_values = {(value.path, value.text) for value in unmarked.values()}
    for index, record in enumerate(result):
        places: Counter[str] = Counter()
        for item in record.items:
            if (described := unmarked.get(item, item)).candidate:
                labels.setdefault(spelling_key(described.candidate), {}).setdefault(index, described)
            elif item.concept is None and item.label is None and (item.path, item.text) not in described_values:
                places[place := _place(item, record)] += 1
                slots.setdefault((place, places[place]), {})[index] = item
    sightings = [_sighting(key, "label", items, result) for key, items in labels.items() if _describes(items, lexicon)]
    for (place, ordinal), items in slots.items():
        if len(items) >= max(3, len(result) / 2) and _holds_values([item.text for item in items.values()], lexicon):
            sightings.append(_sighting(f"slot:{digest([place, str(ordinal)])}", "slot", items, result))
    return sightings


def keyword_sightings(keywords: Iterable[tuple[str, str]], source: str | None) -> Iterator[Sighting]:
    for keyword, sentence in keywords:
        sample = _in_context(keyword, sentence, source)
        yield Sighting(spelling_key(keyword), "keyword", 1, {keyword: 1}, samples=[sample])


def _place(item: Item, record: Record) -> str:
    """The list's place in its page and the item's in its record, which pages of one template share."""
    for index, top in enumerate(record.paths):
        if item.path.startswith(top):
            return f"{_POSITION.sub('', top)} {index} {item.path[len(top) :]}"
    return _POSITION.sub("", item.path)


def _sighting(key: str, kind: CandidateKind, items: dict[int, Item], result: Result) -> Sighting:
    examples = list({item.text: (item, result[index]) for index, item in reversed(items.items())}.values())[::-1]
    return Sighting(
        key,
        kind,
        records=len(items),
        spellings=Counter([item.candidate for item in items.values() if item.candidate]),
        guesses=Counter([item.concept for item in items.values() if item.concept]),
        samples=[_in_context(item.text, record.text, result.source, item) for item, record in examples[:3]],
        values=[item.text[:200] for item, _ in examples[:100]],
    )


def _in_context(value: str, text: str, source: str | None, item: Item | None = None) -> Sample:
    after_label = max(text.find(item.candidate), 0) if item and item.candidate else 0
    start = fold(text).find(fold(value), after_label)
    concept = item.concept if item else None
    if start < 0:  # it is in an attribute
        return Sample(value[:200], f"{text[:_CONTEXT]} ", "", source, concept)
    end = start + len(value)
    return Sample(value[:200], text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT], source, concept)


def _describes(items: dict[int, Item], lexicon: Lexicon) -> bool:
    """Whether words before values name them, and are not a control's: "Share:", "Add to: basket"."""
    label = next(iter(items.values())).candidate or ""
    if (
        not any(map(str.isalpha, label))
        or label.endswith(("?", "!"))
        or _is_excerpt(label)
        or is_control(label, lexicon)
    ):
        return False
    values = {item.text for item in items.values()}
    ranks = [int(item.text) - index for index, item in items.items() if _RANK.fullmatch(item.text)]
    if len(ranks) == len(items) > 2 and len(set(ranks)) == 1:
        return False  # it heads the column that numbers the results
    return sum(is_control(value, lexicon) for value in values) * 2 <= len(values)


def _holds_values(texts: Sequence[str], lexicon: Lexicon) -> bool:
    """Buttons have one or two wordings, and a number, an excerpt or a paragraph is nothing that can be learnt."""
    wordy = [text for text in texts if any(map(str.isalpha, text)) and len(text) < 60 and not _is_excerpt(text)]
    is_code = len(set(wordy)) == len(texts) and " " not in texts[0]
    varied = is_code or len({_DIGITS.sub("", text) for text in wordy}) > 2
    return varied and len(wordy) > 0.8 * len(texts) and not any(is_control(text, lexicon) for text in set(texts))


def _is_excerpt(text: str) -> bool:
    return text.startswith(("...", "…"))


def is_control(text: str, lexicon: Lexicon) -> bool:
    return any(
        (end - start) * 2 >= len(text) and (Phrase.NOISE in meaning.phrases or Phrase.MORE in meaning.phrases)
        for start, end, meaning in lexicon.find(fold(text[:60]))
    )
