"""From a labelled piece to the texts of its items: whole, and with nothing that is not the value."""

import re
from collections.abc import Sequence

from msgspec import Struct

from annotator.annotation.lexicon import Lexicon, fold, is_unspaced
from annotator.annotation.names import split_names
from annotator.annotation.pieces import Piece
from annotator.annotation.runs import Run
from annotator.ontology.model import Concept, Phrase, ValueType
from annotator.page import Node

_ELLIPSIS = re.compile(r"\s*(?:\.{2,}|…)\s*[)\]]?$")
_LIST = re.compile(r"\s*[,，、;/／|]\s*")
_PLACE_PREFIX = re.compile(r"^[^:：]{2,40}?\s?[:：]\s*(?=\S)")
_CITATION_DETAIL = re.compile(
    r"[,.;:]?\s+(?:\(?(?:vol(?:ume)?|no|issue|pp?|pages|bd|nr)\b\.?\s*\d.*|\d+\s?[(,:].*|\d+(?:[-–]\d+)?$|\(\d+\).*)",
    re.IGNORECASE,
)
_CUT_ENDINGS = (".", "…", ")", "]")
_MAY_BE_CUT = (ValueType.TITLE, ValueType.PROSE, ValueType.ORGANIZATION, ValueType.PUBLICATION, ValueType.PLACE)


class Wording(Struct, frozen=True, eq=False):
    text: str
    node: Node
    attribute: str | None


def wordings(piece: Piece, concept: Concept, runs: Sequence[Run], lexicon: Lexicon) -> list[Wording]:
    run, text, kind = piece.run, piece.text, concept.type
    if piece.kind is not None:
        return [Wording(text, run.node, run.attribute)]
    texts = value_texts(text, concept, lexicon)
    if kind is ValueType.PROSE and texts:
        text = texts[0]
    if text.endswith(_CUT_ENDINGS) and kind in _MAY_BE_CUT and (whole := _full_form(text, run, runs, kind)):
        return [whole]
    return [Wording(each, run.node, run.attribute) for each in texts]


def value_texts(text: str, concept: Concept, lexicon: Lexicon) -> list[str]:
    """The values of a concept that a text holds: each name of a list, a publisher without its place."""
    kind = concept.type
    if concept.many and kind is ValueType.PERSON:
        return split_names(text, lexicon)
    if kind is ValueType.PROSE:
        texts = [_without_more_link(text, lexicon)]
    elif kind is ValueType.ORGANIZATION:
        texts = [_without_full_stop(_without_place(text, lexicon))]
    elif kind is ValueType.PUBLICATION:
        texts = [_CITATION_DETAIL.sub("", text)]
    elif kind in (ValueType.TERM, ValueType.TEXT) and concept.many:
        texts = _terms(text, concept, lexicon)
    else:
        texts = [text.rstrip(".。") if kind is ValueType.TERM else text]
    return [each for each in texts if each]


def _full_form(text: str, run: Run, runs: Sequence[Run], kind: ValueType) -> Wording | None:
    """The whole of a text that is cut short, if the record holds it in an attribute or a folded element."""
    cut = _ELLIPSIS.search(text, max(len(text) - 8, 0))
    if cut is None or len(stem := text[: cut.start()][:-1]) < 2:
        return None
    holders = [run.node, *(node for node in (run.link, run.node.parent) if node is not None)]
    forms = [
        Wording(" ".join(node.get(name).split()), node, name)
        for node in holders
        for name in ("title", "aria-label", "data-title")
    ]
    forms += [Wording(other.text, other.node, other.attribute) for other in runs if other is not run]
    head = stem.lstrip(".… ")[:40] if kind is ValueType.PROSE else stem
    for form in forms:
        if (
            len(form.text) > len(stem) + 1
            and form.text != text
            and (form.text.startswith(head) or (kind is ValueType.PROSE and head in form.text))
        ):
            return form
    return None


def _without_more_link(text: str, lexicon: Lexicon) -> str:
    tail = text[-30:]
    for start, end, meaning in lexicon.find(fold(tail)):
        if (
            Phrase.MORE in meaning.phrases
            and not tail[end:].strip(" .…)]»>")
            and tail[:start].rstrip(" ([").endswith((".", "…", "。"))
        ):
            return text[: len(text) - len(tail) + start].rstrip(" ([")
    return text.rstrip(" ([")


def _without_place(text: str, lexicon: Lexicon) -> str:
    """Of "London : Penguin", "London, Penguin" or "Penguin, London", the name alone."""
    if ":" in text or "：" in text:
        return _PLACE_PREFIX.sub("", text)
    place, _, rest = text.partition(" ")
    if rest and "," not in text and fold(place) in lexicon.places and not lexicon.lookup(text).instance:
        return rest if lexicon.lookup(rest).instance else text  # "London Penguin", but not "Boston Mills Press"
    if len(parts := text.split(",")) == 1:
        return text
    places = [lexicon.is_place(part) for part in parts]
    if not any(places) or all(places):
        return text
    start = places.index(False)
    return ",".join(parts[start : [*places, True].index(True, start)]).strip()


def _without_full_stop(text: str) -> str:
    last = text.rpartition(" ")[2]
    return text[:-1] if text.endswith(".") and len(last) > 5 and "." not in last[:-1] else text


def _terms(text: str, concept: Concept, lexicon: Lexicon) -> list[str]:
    if concept in lexicon.lookup(text).instance:
        return [text]
    terms = _LIST.split(text)
    return [word for term in terms for word in (term.split(" ") if is_unspaced(term) else [term])]
