"""The signs that a piece gives by what stands around it."""

import re

from annotator.annotation.contexts import STRUCK
from annotator.annotation.lexicon import Lexicon
from annotator.annotation.names import is_native_after_foreign
from annotator.annotation.pieces import RANGE_END, Piece
from annotator.values import Kind

SECOND_NAME = "is a native name after a foreign one"
_DATES = (Kind.DATE, Kind.YEAR)
_KINDS = {kind: f"reads as {kind.value}" for kind in Kind}
_YEAR = re.compile(r"\d{4}|\d\W\w+\W\d\d")
_STARS = frozenset("★☆⭐")


def neighbour_signs(piece: Piece, title: Piece | None, lexicon: Lexicon) -> list[str]:
    signs = _title_signs(piece, title) if title else []
    if piece.is_whole:
        return [*signs, "holds typed values" if any(part.kind for part in piece.overlaps) else "has several parts"]
    if len(piece.text) + 2 >= len(piece.run.text):
        signs.append("is alone in its element")
    elif piece.overlaps:
        signs.append("is a part of a long text" if len(piece.run.text) > 90 else "is a part of a text")
    if piece.continues:
        signs.append("continues a list")
        if piece.joint in ("/", "／") and is_native_after_foreign(piece.continues.text, piece.text):
            signs.append(SECOND_NAME)
    elif piece.following and piece.following.continues:
        signs.append("opens a list")
    if piece.previous:
        signs += _signs_before(piece, piece.previous, title, lexicon)
    if piece.following:
        signs += _signs_after(piece, piece.following)
    return signs + _typed_signs(piece, piece.kind) + _repeat_signs(piece) if piece.kind else signs


def _title_signs(piece: Piece, title: Piece) -> list[str]:
    run, distance = piece.run, piece.index - title.index
    signs = [
        "is just before the title" if distance in (-1, 0) else "is well before the title" if distance < 0
        else "is just after the title" if distance == 1 else "is soon after the title" if distance <= 3
        else "is well after the title" if distance <= 10 else "is far after the title"
    ]  # fmt: skip
    if run.line == title.run.line:
        signs.append("is on the title's line")
    if run.link and title.run.link and run.link.get("href") == title.run.link.get("href"):
        signs.append("links where the title does")
    if run.column.endswith(" place"):
        signs.append("is the heading")
    elif piece.kind is None and title.text[:20] in piece.text[:60] and len(piece.text) < len(title.text) + 40:
        signs.append("repeats the title")
    elif piece.kind is None and title.text.startswith(piece.text):
        signs.append("opens the title")
    return signs


def _signs_before(piece: Piece, previous: Piece, title: Piece | None, lexicon: Lexicon) -> list[str]:
    signs = []
    decimal = previous.kind is Kind.NUMBER and len(previous.text) in (3, 4) and previous.text[1] in ".,"
    if decimal or previous.kind is Kind.RATING:
        signs.append("follows a rating")
    if previous.run.line != piece.run.line:
        return signs
    if piece.joint.endswith((":", "：")):
        dated = piece.following is not None and piece.following.kind in _DATES
        placed = lexicon.is_place(previous.text) or (dated and previous.kind is None and len(previous.text) < 40)
        signs.append("follows a place and a colon" if placed else "follows a colon")
    elif piece.joint == "," and lexicon.is_place(previous.text):
        signs.append("follows a place")
    if previous.kind in _DATES:
        signs.append("follows a date")
    elif _runs_on(previous, piece):
        signs.append("runs on from other words")
    if piece.kind is Kind.NUMBER and previous.kind is None and previous is not title and not previous.run.attribute:
        signs.append("follows other words")
    return signs


def _signs_after(piece: Piece, following: Piece) -> list[str]:
    if following.run.line != piece.run.line:
        return ["is above a date"] if following.kind in _DATES else []
    if following.kind in _DATES:
        return ["precedes a date"]
    if following.joint.endswith((":", "：")):
        return ["precedes a colon"]
    return ["runs on into other words"] if _runs_on(piece, following) else []


def _runs_on(first: Piece, second: Piece) -> bool:
    return first.run is second.run and not second.joint and (first.kind is None) != (second.kind is None)


def _repeat_signs(piece: Piece) -> list[str]:
    earlier = piece.previous
    for _ in range(25):
        if earlier is None:
            break
        if earlier.kind is piece.kind and earlier.text != piece.text:
            if piece.label and earlier.label and not set(piece.label.concepts).isdisjoint(earlier.label.concepts):
                return ["is not the first of its kind", "is not the first with such a label"]
            return ["is not the first of its kind"]
        earlier = earlier.previous
    return []


def _typed_signs(piece: Piece, kind: Kind) -> list[str]:
    signs = [_KINDS[kind]]
    text, segment = piece.run.text, piece.segment
    before, after = text[: segment.start].rstrip()[-1:] or piece.joint[-1:], text[segment.end :].lstrip()[:1]
    if before in ("(", "[", "（"):
        signs.append("is in brackets")
    if kind is Kind.MONEY and ((before in ("+", "-", "−") and segment.start < 3) or after in ("/", "／")):
        signs.append("has a sign, or is by the unit")
    if kind is Kind.YEAR and (_spans_decades(piece.text) or after == "-" == text[-1]):
        signs.append("spans a lifetime")
    if not _STARS.isdisjoint(before + after):
        signs.append("is beside a star")
    if piece.joint == RANGE_END:
        signs.append("ends a range")
    if kind is Kind.DATE and not _YEAR.search(piece.text):
        signs.append("states no year")
    if kind is Kind.NUMBER:
        if text.startswith((",-", ".-", ",–"), segment.end):
            signs.append("has a dash for its cents")
        if any(each and each.kind and each.run.context.flags & STRUCK for each in (piece.previous, piece.following)):
            signs.append("is next to a struck-out number")
        whole, mark, decimals = segment.text.replace(",", ".").rpartition(".")
        if mark and len(decimals) < 3 and decimals.isdigit():
            signs.append("is a decimal up to ten" if len(whole) == 1 or whole == "10" else "is a larger decimal")
            if len(decimals) == 2:
                signs.append("has two decimals")
        else:
            signs.append("is one digit" if len(segment.text) == 1 else "is a whole number")
    return signs


def _spans_decades(text: str) -> bool:
    years = [int(year) for year in _YEAR.findall(text) if year.isdecimal()]
    return len(years) > 1 and years[1] > years[0] + 20
