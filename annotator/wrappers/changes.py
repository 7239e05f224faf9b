"""Tell whether a page is still what its wrapper was learnt from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.annotation.lexicon import Lexicon, fold
from annotator.annotation.names import name_likeness
from annotator.annotation.segments import WORDY_TYPES
from annotator.ontology.model import Concept, ValueType
from annotator.wrappers.model import Usual, Wrapper
from annotator.wrappers.replay import Replayed

_SAMPLE = 6  # values of a column whose traits are looked at
_UNLIKELY = 0.005
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^\W\d]+")


def fits(wrapper: Wrapper, document: LexborHTMLParser) -> bool:
    """Whether a page has records of the wrapper's template, in that template's frame."""
    if document.css_first(wrapper.records.css) is None:
        return False
    usual = [name for name, each in wrapper.usual.items() if each.filled > 0.8 and wrapper.concepts.get(name)]
    fields = [wrapper.concepts[name][0].css.replace("&", f":is({wrapper.records.css})") or "*" for name in usual]
    return all(
        3 * sum(document.css_first(css) is not None for css in selectors) >= 2 * len(selectors)
        for selectors in (wrapper.frame, fields)
    )


def usual_of(pages: Sequence[Replayed], lexicon: Lexicon) -> dict[str, Usual]:
    usual, total = {}, sum(len(page.records) for page in pages)
    for concept in dict.fromkeys(concept for page in pages for concept in page.columns):
        columns = [page.columns.get(concept, []) for page in pages]
        if items := [item for column in columns for _, item in column]:
            # A field that one page lacks may be lacking on others too.
            filled = min(len(dict(each)) / max(len(page.records), 1) for each, page in zip(columns, pages, strict=True))
            typed = sum(item.value is not None for item in items) / len(items)
            traits = _traits([item.text for item in items[:: len(items) // 100 + 1]], concept, lexicon)
            traits = {trait: round(share, 2) for trait, share in traits.items() if share >= 0.15}
            usual[concept.name] = Usual(total, round(min(filled, 1), 2), round(typed, 2), traits)
    return usual


def changes(wrapper: Wrapper, replayed: Replayed, lexicon: Lexicon) -> Iterator[str]:
    """The signs that the site has changed, in words."""
    count = len(replayed.records)
    if not count:
        yield "no record is where it was"
        return
    if wrapper.headers and not stand_above(wrapper.headers, replayed.sheet.records[0][4]):
        yield "the columns' headers have moved"
    samples: dict[tuple[str, ...], str] = {}
    traits: dict[str, tuple[dict[str, float], dict[str, float], int]] = {}
    for concept, column in replayed.columns.items():
        if (usual := wrapper.usual.get(name := concept.name)) is None:
            continue
        filled = len(dict(column))
        if _fell(filled, count, usual.filled, usual) or (concept.type is ValueType.TITLE and 2 * filled < count):
            yield f"{name} is missing from {count - filled} of {count} records"
        typed = sum([item.value is not None for _, item in column])
        if _fell(typed, len(column), usual.typed, usual) or (column and not typed and usual.typed == 1):
            yield f"{name} no longer reads as {concept.type.replace('_', ' ')}"
        if sample := [item.text for _, item in column[:: len(column) // _SAMPLE + 1]]:
            twin = samples.setdefault(tuple(sample), name)
            if twin != name and concept.type in WORDY_TYPES and wrapper.usual[twin].traits != usual.traits:
                yield f"{twin} and {name} now take the same texts"
            now = _traits(sample, concept, lexicon)
            traits[name] = now, usual.traits, len(sample)
            for trait in ("name", f"words of {name}"):
                if trait not in now and len(sample) > 3 and _fell(0, len(sample), usual.traits.get(trait, 0), usual):
                    yield f"{name} no longer looks as it did"
    for (one, (now, then, size)), (other, (other_now, other_then, other_size)) in combinations(traits.items(), 2):
        # Negative where each column has what set the other apart.
        likeness = sum(
            (now.get(trait, 0) - other_now.get(trait, 0)) * (then.get(trait, 0) - other_then.get(trait, 0))
            for trait in sorted(then.keys() | other_then.keys())
        )
        if likeness < -0.1 - 0.6 / min(size, other_size):
            yield f"{one} and {other} seem to have changed places"
    if wrapper.spare is not None and min(replayed.spare) > wrapper.spare:
        yield "every record has a text more than it had"


def _fell(found: int, total: int, share: float, usual: Usual) -> bool:
    """Whether a share is under half of what it was, by more than chance. Few records learnt from prove little."""
    miss = 1 - share * usual.records / (usual.records + 1)
    return share >= 0.6 and 2 * found < share * total and miss ** (total - found) < _UNLIKELY


def _traits(texts: Sequence[str], concept: Concept, lexicon: Lexicon) -> dict[str, float]:
    traits = []
    for text in texts:
        if concept.type not in WORDY_TYPES:
            traits.append("like " + _LETTERS.sub("a", _DIGIT.sub("9", text[:20])))
        elif len(text) > 100:
            traits.append("long")
        else:
            traits.append("one word" if " " not in text else "short" if len(text) < 25 else "medium")
            if _DIGIT.search(text):
                traits.append("digits")
            elif min(name_likeness(text, lexicon)) == 1:
                traits.append("name")
            if text[:4].lower() == "the " or (text.isascii() and not text.istitle()):
                traits.append("phrase")
            hits = lexicon.find(fold(text))
            traits += {f"words of {each.name}" for _, _, meaning in hits for each in meaning.word + meaning.instance}
    return {trait: count / len(texts) for trait, count in Counter(traits).items()}


def text_above(opener: LexborNode) -> str:
    """The short texts just before a list's first record, where its headers are."""
    texts: list[str] = []
    for start in (opener, opener.parent):
        node, left = start, 3
        while node is not None and left and (node := node.prev) is not None:
            if node.is_element_node:
                left -= 1
                texts.insert(0, node.text()[:3000])
    return "".join("".join(texts).split())


def stand_above(headers: Sequence[str], opener: LexborNode) -> bool:
    above, place = text_above(opener), 0
    for header in headers:
        place = above.find("".join(header.split()), place) + 1
        if not place:
            return False
    return True
