"""A record's own name: the texts that could be it, and what to trim from the one that is."""

import re
from collections.abc import Callable, Container, Sequence
from itertools import pairwise

from annotator.annotation.contexts import CONTROL, HEADING, LINK
from annotator.annotation.lexicon import Lexicon, fold, is_unspaced
from annotator.annotation.names import is_given, name_likeness
from annotator.annotation.pieces import Piece
from annotator.annotation.runs import Run
from annotator.annotation.segments import Role, Segment, people
from annotator.ontology.model import Phrase, ValueType
from annotator.values import Kind, scan

_RANK = re.compile(r"[#\[]?(\d{1,4})[.):\]、]?\s+(?=\S)|(\d{1,3})[.、](?=\D)")
_RESPONSIBILITY = re.compile(r" / | ?／ ?")
_AREA = re.compile(r"\.? ?\. ?[-–—]{1,2} | -- ")
_CITED_IMPRINT = re.compile(r"(?<=\w\w)\. (?=(?:[A-Z]\. ?){0,3}[^.\d]{3,45}[ ,](?:1[5-9]|20)\d\d(?:[.,]|$))")
_LAST_BRACKETS = re.compile(r"\s*(?:[(（]([^()（）]{1,40})[)）]|\[(\d{4})\])$")
_NOTED = (Kind.YEAR, Kind.DATE, Kind.ISBN)
_AFTER_NAME = re.compile(r" [-–] |(?:(?<=\w\w)|(?<=\.))\. ")
_CLOSING_YEAR = re.compile(r"\. (?=(?:1[5-9]|20)\d\d\.?$)")
_LABEL = re.compile(r"([^:：]{1,20})[:：]\s*(?=\S)")
_NOISE, _VALUE = Phrase.NOISE, Role.VALUE  # quicker to reach
_MOST_PIECES = 12
_LATEST_EARLY = 2
_LATEST_PLAIN = 9  # a title that stands later in its record than this is a link or a heading


def title_pieces(runs: Sequence[Run], fixed: Container[str], lexicon: Lexicon, early: bool = False) -> list[Piece]:
    """Each whole run that could be a title. `fixed` holds the texts that the template prints in every record.

    With `early`, only the first few texts that are shown and the headings are offered.
    """
    pieces: list[Piece] = []
    label: Segment | None = None
    shown = 0
    for run in runs:
        if early and (run.attribute or (shown > _LATEST_EARLY and not run.context.flags & HEADING)):
            continue
        text = run.text
        if len(text) < 4 and not any(map(str.isalnum, text)):
            continue
        if len(pieces) >= _MOST_PIECES:
            break
        prominent = run.context.flags & (LINK | HEADING)
        if shown > _LATEST_PLAIN and not prominent:
            continue
        meaning = lexicon.lookup(text)
        if (meaning.label or meaning.before) and run.link is None:
            label = Segment(Role.LABEL, text.rstrip(" :："), 0, 0, None, meaning.label + meaning.before)
            continue
        if run.context.flags & CONTROL or run.attribute == "class" or (_NOISE in meaning.phrases and " " in text):
            continue
        if label is None and text in fixed and (shown > 2 or run.attribute):
            shown += run.attribute is None and len(text) > 1
            continue
        start = 0
        found = _LABEL.match(text) if ":" in text or "：" in text else None
        if found and (concepts := lexicon.lookup(found[1]).label) and (run.link is None or lexicon.title in concepts):
            label, start = Segment(Role.LABEL, found[1].strip(), 0, 0, None, concepts), found.end()
        if label is None and run.header and (concepts := lexicon.lookup(run.header).label):
            label = Segment(Role.LABEL, run.header, 0, 0, None, concepts)
        value = text[start:]
        pieces.append(Piece(run, Segment(_VALUE, value, start, len(text)), value, None, "", label, shown))
        shown += run.attribute is None and len(value) > 1 and not value[:-1].isdigit()
        if run.attribute is None:
            label = None
    return pieces


def trim_titles(titles: Sequence[Piece], lexicon: Lexicon) -> dict[Piece, tuple[list[Run], list[Run]]]:
    """Cut from the titles what is no part of them, and return it as runs to go before and after each."""
    rests: dict[Piece, tuple[list[Run], list[Run]]] = {title: ([], []) for title in titles}

    def trim(
        find: Callable[[str], tuple[int, int] | None], name: str, least_share: float, leading: bool = False
    ) -> None:
        cuts, possible = [], len(titles)
        for title in titles:
            if cut := find(title.text):
                cuts.append((title, cut))
            elif (possible := possible - 1) < least_share * len(titles):
                return
        for title, (end, start) in cuts:
            head, tail = title.text[:end].rstrip(), title.text[start:].strip()
            title.text, rest = (tail, head) if leading else (head, tail)
            if rest:
                rests[title][not leading].insert(0, title.run.part(rest, name))

    ranks = [(title, found) for title in titles if (found := _RANK.match(title.text))]
    numbers = [int(found[1] or found[2]) for _, found in ranks]
    if len(ranks) > 0.8 * len(titles) and all(b == a + 1 for a, b in pairwise(numbers)):
        for title, found in ranks:
            if len(ranks) > 1 or numbers == [1]:
                title.text = title.text[found.end() :]
    for title in titles:
        stated = " ".join((title.run.link or title.run.node).get("title").split())
        tail = title.text[len(stated) :]
        if (
            len(stated) > 1
            and title.text.startswith(stated)
            and tail[:1] == " "
            and tail[1:2].isalnum()
            and is_unspaced(tail)
        ):
            title.text = stated  # the page's own attribute leaves out a promotional tail
            rests[title][1].append(title.run.part(tail.strip(), "tail"))
    if ValueType.PERSON in lexicon.types:
        trim(lambda text: _span(_RESPONSIBILITY.search(text, 1)), "responsibility", 0.25)
        trim(lambda text: _span(_AREA.search(text, 1)), "imprint", 0.4 * (not any(rest[1] for rest in rests.values())))
        trim(lambda text: _before_lead_in(text, lexicon), "responsibility", 0.6)
        if len(titles) > 2:
            trim(lambda text: _before_closing_name(text, lexicon), "responsibility", 0.7)
        if _open_with_names([title.text for title in titles], lexicon):
            trim(lambda text: _after_name(text, lexicon), "responsibility", 0.6, leading=True)
        trim(lambda text: _after_filed_name(text, lexicon), "responsibility", 0.6, leading=True)
        trim(lambda text: _span(_CLOSING_YEAR.search(text, 3)), "imprint", 0.8)
        trim(lambda text: _span(_CITED_IMPRINT.search(text, 3, 200)), "imprint", 0.6)
    for _ in range(2):
        trim(lambda text: _before_note(text, lexicon), "note", 0.3)
    for title in titles:
        title.text = title.text.rstrip(" /:;,=") or title.text
    return rests


def _span(found: re.Match[str] | None) -> tuple[int, int] | None:
    return found.span() if found else None


def _before_lead_in(text: str, lexicon: Lexicon) -> tuple[int, int] | None:
    for start, end, meaning in reversed(lexicon.find(fold(text))):
        may_part = (
            people(meaning.before) and start > 1 and text[start].islower() and not lexicon.lookup(text[:end]).before
        )
        if may_part and name_likeness(text[end:].strip(), lexicon)[0] == 1:
            return start, start
    return None


def _before_closing_name(text: str, lexicon: Lexicon) -> tuple[int, int] | None:
    head, dash, name = text.replace(" – ", " - ").rpartition(" - ")
    return (len(head), len(head) + 3) if dash and name_likeness(name, lexicon) == (1, 1) else None


def _open_with_names(texts: Sequence[str], lexicon: Lexicon) -> bool:
    """Whether titles read "Name: Title", and not "Title: Subtitle"."""
    heads = [text.partition(": ")[0] for text in texts if ": " in text]
    known = sum(name_likeness(head, lexicon) == (1, 1) for head in heads)
    filed = all(", " in head for head in heads)
    return known >= (1 if filed else 2) and (known * 2 > len(texts) or len(heads) == len(texts) > 3)


def _after_name(text: str, lexicon: Lexicon) -> tuple[int, int] | None:
    name, colon, _ = text.partition(": ")
    return (len(name), len(name) + 2) if colon and name_likeness(name.partition(" – ")[0], lexicon)[0] >= 0.5 else None


def _before_note(text: str, lexicon: Lexicon) -> tuple[int, int] | None:
    """A closing "(2004)", "(Paperback)", "(French)", "(ISBN …)" or "(Lee, Ann)"."""
    if text[-1:] in ")）]" and (found := _LAST_BRACKETS.search(text, 1)):
        note = found[1] or found[2]
        term = any(concept.type is ValueType.TERM for concept in lexicon.lookup(note.partition(",")[0]).instance)
        typed = any(span.kind in _NOTED and span.end - span.start + 7 > len(note) for span in scan(note))
        if term or typed or (note.count(", ") == 1 and _is_filed_name(note, lexicon)):
            return found.start(), found.start()
    return None


def _is_filed_name(text: str, lexicon: Lexicon) -> bool:
    family, comma, given = text.partition(", ")
    return bool(comma) and family.count(" ") < 2 and is_given(given, lexicon) and name_likeness(text, lexicon) == (1, 1)


def _after_filed_name(text: str, lexicon: Lexicon) -> tuple[int, int] | None:
    """As in "Lee, Ann - The Title" and "Lee, Ann. The Title"."""
    found = _AFTER_NAME.search(text, 0, 60)
    return found.span() if found and _is_filed_name(text[: found.start()], lexicon) else None
