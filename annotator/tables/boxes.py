"""A page as nested boxes of text, without the wrappers and spacers that a reader never sees."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import TypeAlias

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.page.tree import INLINE_TAGS, MAX_DEPTH, selector_step
from annotator.tables.block_words import YES_OR_NO

Trail: TypeAlias = "tuple[Trail, str, int] | None"  # the parent's trail, a tag, and its position

_SKIPPED = frozenset("script style template noscript svg iframe nav footer img meta link del s strike".split())
_CONTROLS = frozenset({"input", "select", "textarea"})
_ROW_HOLDERS = frozenset({"tr", "thead", "tbody"})
_HELP_MARKS = frozenset("?iⓘℹ*")  # like a footnote's number, no part of the text
_BOLD = frozenset({"b", "strong", "th", "dt", "label"})
_RANKS = {f"h{rank}": rank for rank in range(1, 7)} | {"caption": 6, "summary": 6, "legend": 6}
_ASIDE_TEXT = re.compile(r"tooltip-?_*(?:text|content|body|inner)|popover-?_*(?:content|body)|material-icons", re.I)
_NUMBERED = re.compile(r"\d")  # such an id names a row, and not a kind of thing
FIGURE = re.compile(r"[-−+(]?[$€£]?\s*[\d.,\s]+[%)]?")
_SECOND_LABEL = "td ~ th, td:nth-child(3)[class], td:nth-child(3) > :is(b, strong)"
_MOST_ROWS = 500  # a longer table lists things, and does not describe one


class Box(Struct, eq=False, gc=False):
    """An element with the wrappers around it, or one line of an element's text."""

    tag: str
    raw: str
    trail: Trail
    children: "tuple[Box, ...]" = ()
    names: str = ""  # classes and ids
    style: str = ""  # equal for boxes that look alike
    block: bool = False
    bold: bool = False
    rank: int = 0  # of a heading
    linked: int = 0  # characters inside links and buttons
    controls: bool = False
    table: int | None = None  # for a cell, its table's index
    span: str = ""  # for a cell, "rows" or "columns" if it covers several

    @property
    def text(self) -> str:
        return " ".join(self.raw.split())


def steps_of(trail: Trail) -> list[str]:
    steps = []
    while trail:
        trail, tag, position = trail
        steps.append(selector_step(tag, position))
    return ["body", *reversed(steps)]


def shared_steps(trails: Iterable[Trail]) -> list[str]:
    """The way to the innermost element that holds them all."""
    levels = zip(*map(steps_of, trails), strict=False)
    return [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]


def joined(boxes: Sequence[Box], trail: Trail) -> Box:
    """Neighbouring boxes as one."""
    if len(boxes) == 1:
        return boxes[0]
    whole = Box("#line", "".join([box.raw for box in boxes]), trail, tuple(boxes))
    for box in boxes:
        whole.linked += box.linked
        whole.controls |= box.controls
        whole.block |= box.block
    return whole


def read_boxes(document: LexborHTMLParser) -> Box | None:
    tables = {table.mem_id: index for index, table in enumerate(document.css("table"))}
    return _box(document.body, "body", None, 0, tables, None) if document.body else None


def sample_rows(table: LexborNode) -> list[list[str]]:
    """The texts of a few rows, which tell what a table is not. Nothing for a layout or a very long table."""
    rows = table.css("tr")
    if len(rows) > _MOST_ROWS or len(table.css("table")) > 1:
        return []
    picked = sorted({len(rows) * share // 7 for share in range(1, 7)}) if rows else []
    return [[text for cell in rows[at].iter() if (text := cell.text().strip())] for at in picked]


def _has_no_pairs(table: LexborNode) -> bool:
    """Data tables are the largest part of their pages, and need no closer look."""

    def is_data(row: list[str]) -> bool:
        if len(row) < 3:
            return bool(row and FIGURE.fullmatch(row[0]))
        labelled = any(text.endswith((":", "：", "?")) or len(text) > 100 for text in row)
        return not labelled and (len(row) not in (4, 6) or table.css_first(_SECOND_LABEL) is None)

    rows = sample_rows(table)
    if not rows:
        return len(table.css("table")) == 1
    if 2 * sum(sum(FIGURE.fullmatch(text) is not None for text in row) > 1 for row in rows) > len(rows) > 3:
        return True
    return len(rows) > 3 and all(map(is_data, rows)) and table.css_first("[rowspan]") is None


def _box(node: LexborNode, tag: str, trail: Trail, depth: int, tables: dict[int, int], table: int | None) -> Box | None:
    if tag == "table":
        if _has_no_pairs(node):
            return None
        table = tables.get(node.mem_id)
    lines: list[Box] = []
    run: list[Box] = []
    position, controls = 0, False
    for child in node.iter(include_text=True):
        if child.is_text_node:
            raw = child.text_content or " "
            if not raw.isspace():
                run.append(Box("#text", raw, trail))
            elif run:
                run[-1].raw += " "
        elif child.is_element_node:
            position += 1
            name = child.tag or ""
            if name in _CONTROLS:
                controls |= child.attrs.get("type") != "hidden"
            elif name not in _SKIPPED and depth < MAX_DEPTH:
                box = _box(child, name, (trail, name, position), depth + 1, tables, table)
                if run and (box.block if box else name in ("br", "hr", "p", "div")):
                    lines.append(_line(run, trail))
                    run = []
                if box:
                    (lines if box.block else run).append(box)
                elif run and child.text().isspace():
                    run[-1].raw += " "
    if lines and run:
        lines.append(_line(run, trail))
    if not (parts := lines or run or _pictured_answer(node, tag, trail)):
        return None
    box = joined(parts, trail)
    box.controls |= controls
    box.table = table if tag in ("td", "th") else box.table if tag in _ROW_HOLDERS else None
    return _wrapped(box, node, tag)


def _pictured_answer(node: LexborNode, tag: str, trail: Trail) -> list[Box]:
    """The "Yes" or "No" of a cell that shows only a tick or a cross."""
    if tag not in ("td", "dd") or (icon := node.css_first("[alt], [aria-label], [title]")) is None:
        return []
    text = icon.attrs.get("alt") or icon.attrs.get("aria-label") or icon.attrs.get("title") or ""
    return [Box("#text", text, trail)] if YES_OR_NO.fullmatch(text.lower()) else []


def _line(run: list[Box], trail: Trail) -> Box:
    line = joined(run, trail)
    line.block, line.raw = True, f" {line.raw} "
    return line


def _wrapped(box: Box, node: LexborNode, tag: str) -> Box | None:
    """The box, once it has taken on what an element around it says."""
    if (tag == "sup" and box.linked) or (tag in ("a", "button") and box.raw.strip() in _HELP_MARKS):
        return None
    classes = ""
    if attributes := node.attributes:
        classes = attributes.get("class") or ""
        explains = "tooltip" in classes and not box.children and len(box.raw.strip()) > 60
        if explains or attributes.get("role") in ("tooltip", "navigation") or _ASIDE_TEXT.search(classes):
            return None
        name = attributes.get("id") or ""
        box.names = f"{classes} {'' if _NUMBERED.search(name) else name} {box.names}"
        if tag in ("td", "th"):
            rows, columns = (attributes.get(name, "1") != "1" for name in ("rowspan", "colspan"))
            box.span = "rows" if rows else "columns" if columns else ""
    if tag in ("ul", "ol") and box.tag == "#line" and box.block:
        box.raw = "; ".join([item.raw.strip() for item in box.children])  # or the items would run together
    box.tag, box.style = tag, f"{tag}.{classes}"
    box.bold |= tag in _BOLD
    box.rank = _RANKS.get(tag, box.rank)
    if tag == "button" or (tag == "a" and "href" in attributes):
        box.linked = len(box.text)
    if tag not in INLINE_TAGS and tag not in ("label", "button"):
        box.block, box.raw = True, f" {box.raw} "
    return box
