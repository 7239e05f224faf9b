"""Join the runs that a reader takes as one: highlighted words, wrapped lines, and prices in several elements."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from annotator.annotation.contexts import HEADING, HIDDEN, LINK, RAISED, STRUCK, Context
from annotator.annotation.lexicon import Lexicon, fold, is_unspaced
from annotator.annotation.runs import Run
from annotator.annotation.segments import form_of, is_prose
from annotator.page import Node
from annotator.page.tree import INLINE_TAGS, STYLE_TAGS
from annotator.values import Kind, is_currency, scan

_HIGHLIGHT_NAME = re.compile(
    r"high_?-?light|hilite|hlight|match|keyword|kwic|search-?_?(term|hit|word)|\bhit\b|\bhl\b", re.I
)
_WHOLE_AMOUNT = re.compile(r"\d[\d.,' ]*")
_CENTS = re.compile(r"[.,]\d{0,2}\D{0,4}|[.,][-–]+\D{0,4}")
_SENTENCE_MARKS = ".,;!?…)”'’。，、"


class Joiner:
    """Joins the runs of one list's records."""

    def __init__(self, records: Sequence[Sequence[Run]], query_words: Sequence[str], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._highlights = {" ".join(query_words), *query_words}
        self._marking: dict[Context, bool] = {}
        self._number_glues: dict[Hashable, str | None] = {}
        # A short text that recurs inside running text is a search word, however it is marked.
        embedded: Counter[str] = Counter()
        for runs in records[:30]:
            for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
                if before.node is after.node is not run.node and self._is_embedded(before, run, after):
                    embedded[fold(run.text)] += 1
        self._highlights.update(text for text, count in embedded.items() if count > 1)

    def _is_embedded(self, before: Run, run: Run, after: Run) -> bool:
        return (
            before.line == after.line
            and run.link is before.link
            and run.attribute is None
            and len(run.text) < 30
            and any(map(str.isalpha, run.text[:3]))
            and run.text[-1] not in ":："
            and after.text[0] not in ":："
            and (before.text[-1].isalpha() or after.text[0].isalpha())
            and before.text[-1] not in ":："
            and not self._lexicon.lookup(run.text).label
        )

    def join(self, runs: list[Run]) -> list[Run]:
        joined: list[Run] = []
        last: Run | None = None  # the latest run, before it was joined
        open_text = False  # the joined run ends in a highlight, so its element's text may go on
        for index, run in enumerate(runs):
            glue = None
            if last is not None and run.attribute is None and last.attribute is None:
                whole = joined[-1]
                if run.line == last.line:
                    glue = self._glue_number(whole, run) if whole.text[-1].isdigit() or run.text[0].isdigit() else None
                    if glue is None and (last.link is run.link or len(whole.text) > 18):
                        following = runs[index + 1] if index + 1 < len(runs) else None
                        glue, open_text = self._glue_words(whole, last, run, following, open_text)
                elif (run.node is whole.node and run.line == last.line + 1 and _wraps(whole, run.text)) or (
                    len(run.text) < 6 and is_currency(run.text) and _WHOLE_AMOUNT.fullmatch(whole.text)
                ):
                    glue = " "
            if glue is None:
                joined.append(run)
                open_text = False
            else:
                _extend(joined[-1], run, glue)
            last = run
        return joined

    def _glue_number(self, whole: Run, run: Run) -> str | None:
        """Texts that differ only in their digits are glued alike."""
        key = form_of(whole.text), form_of(run.text), whole.context, run.context, run.spaced, whole.link is run.link
        if key not in self._number_glues:
            self._number_glues[key] = _number_glue(whole, run)
        return self._number_glues[key]

    def _glue_words(
        self, whole: Run, last: Run, run: Run, following: Run | None, open_text: bool
    ) -> tuple[str | None, bool]:
        glue = " " if run.spaced else ""
        one, other = last.context, run.context
        if (one.flags ^ other.flags) & (STRUCK | HIDDEN):
            return None, False
        if run.node is last.node and run.icon is None:  # parted by a comment or a script
            return glue, False
        if last.link is not run.link:
            resumes = following is not None and following.node is last.node and following.line == run.line
            in_sentence = last.text[-1].islower() and whole.text.count(" ") > 3
            prose = resumes and in_sentence and following is not None and len(following.text) > 20
            prose = prose and (whole.text.count(" ") > 6 or is_prose(f"{whole.text} {following and following.text}"))
            return (glue, prose) if prose or (open_text and last.link is not None) else (None, False)
        if (
            whole.text[-1] in ":："
            and not other.flags & (LINK | HEADING)
            and len(whole.text) < 30
            and (whole.text[-2:-1] != " " or self._lexicon.lookup(whole.text).label)
        ):
            return None, False
        owner = _owner(run.node) if other.flags & (LINK | HEADING) else None
        if owner is not None and owner is _owner(last.node) and (owner.tag in INLINE_TAGS or not run.spaced):
            return glue, False
        if _is_plain(last.node) or _is_plain(run.node):
            within = _holds(whole.node, run.node) and len(whole.text.encode()) > 70 and is_prose(whole.text + run.text)
            goes_on = _holds(run.node, last.node) and run.text[0].islower() and len(run.text) > 30
            if (within and run.text[-1] not in ":：") or (
                goes_on and not self._lexicon.lookup(run.text.split()[0]).before
            ):
                return glue, within
        if open_text and _holds(run.node, last.node):
            return glue, False
        if self._is_highlight(run) and (_holds(last.node, run.node) or self._is_highlight(last)):
            return glue, True
        if self._is_highlight(last) and _holds(run.node, last.node):
            return glue, False
        if following is not None and following.node is last.node and _is_plain(run.node):
            mid_sentence = last.text[-1].isalpha() and following.text[0].islower()
            if mid_sentence and self._is_embedded(last, run, following):
                return glue, True
        if not run.spaced and last.text[-1].isalpha() and other.flags & RAISED:
            return "", True
        if len(whole.text) + len(run.text) < 25 and self._lexicon.lookup(whole.text + glue + run.text).instance:
            return glue, False
        if run.link is not None and run.text[0] == ":":
            return " ", False
        return None, False

    def _is_highlight(self, run: Run) -> bool:
        context = run.context
        if context.block or context.tag == "a":
            return False
        if (marking := self._marking.get(context)) is None:
            marking = self._marking[context] = context.tag == "mark" or bool(_HIGHLIGHT_NAME.search(context.names))
        if len(run.text) > 40:
            return False
        return (
            marking
            or run.text in ("...", "…")
            or fold(run.text).removesuffix("s") in self._highlights
            or fold(run.text) in self._highlights
        )


def _is_plain(node: Node) -> bool:
    return node.tag in STYLE_TAGS or not node.get("class")


def _owner(node: Node) -> Node:
    while node.tag in STYLE_TAGS and node.parent is not None:
        node = node.parent
    return node


def _holds(outer: Node, inner: Node) -> bool:
    return outer.first <= inner.first and inner.last <= outer.last


def _wraps(whole: Run, following: str) -> bool:
    """Whether a break only wraps a linked heading, or running text."""
    line = whole.text
    if whole.context.flags & HEADING and whole.link is not None:
        return True
    if len(line) < (30 if is_unspaced(line) else 60) or ":" in following[:25] or "：" in following[:10]:
        return False
    return line.count(" ") > 7 and (following[0].islower() or (line[-1].islower() and len(following) > 60))


def _number_glue(whole: Run, run: Run) -> str | None:
    left, right = whole.text, run.text
    left_digit, right_digit = left[-1].isdigit(), right[0].isdigit()
    if (whole.context.flags ^ run.context.flags) & (STRUCK | HIDDEN):
        return None
    if left_digit and right_digit:
        cents = len(right) >= 2 and right[1].isdigit() and (len(right) == 2 or is_currency(right[2:].strip()))
        priced = len(right) > 2 or run.context.flags & RAISED or any(s.kind is Kind.MONEY for s in scan(left[-16:]))
        return "." if cents and priced and not re.search(r"[.,]\d\d$|%", left) and len(left) < 16 else None
    if left_digit and _CENTS.fullmatch(right) and (not run.spaced or right[1:2].isdigit() or len(right) == 1):
        return "" if right[1:2].isdigit() or right == "." or not right[1:].strip(" -–") else None
    if right_digit and left[-1] in ".," and left[-2:-1].isdigit() and len(right) < 7 and not right[2:3].isdigit():
        return ""
    if min(len(left), len(right)) > 12 or (whole.link is not run.link and not is_currency(min(left, right, key=len))):
        return None
    glue, tail = " " if run.spaced else "", left[-20:]
    if any(span.kind is Kind.MONEY and span.end == len(tail) for span in scan(tail)):
        return "" if len(right) == 2 and right.isdigit() and not re.search(r"[.,]\d\d\b", tail) else None
    crossing = (span for span in scan(tail + glue + right[:20]) if span.start < len(tail) < span.end)
    return glue if any(span.kind is not Kind.NUMBER for span in crossing) else None


def _extend(whole: Run, run: Run, glue: str) -> None:
    whole.text += glue + run.text
    while not _holds(whole.node, run.node) and whole.node.parent is not None:
        whole.node = whole.node.parent
        if whole.context.parent is not None:
            struck = whole.context.flags & STRUCK and not whole.context.parent.flags & STRUCK
            if not struck:
                whole.context = whole.context.parent
                whole.column = whole.context.column
