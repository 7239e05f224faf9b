"""Read a record as runs: stretches of text that its markup sets apart."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from annotator.annotation.contexts import HEADING, LINK, Context
from annotator.annotation.headers import cells_by_column, header_row_of, headers_above
from annotator.annotation.lexicon import Lexicon
from annotator.annotation.segments import is_prose
from annotator.annotation.stars import drawn_rating
from annotator.mining.lists import Subtrees
from annotator.page import Node, Tree
from annotator.page.tree import STYLE_TAGS
from annotator.values import Kind, scan

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ue000-\uf8ff]")
_GAP = re.compile(r"(?<=\S\S)(?:\s+\xa0\s*|\xa0\s+|\u3000\s+)(?=\S\S)")
_TEXT_ATTRIBUTES = ("alt", "aria-label", "title", "content")
_TABLE_TAGS = frozenset({"table", "tr", "td"})
_CELL_LABELS = ("data-label", "data-th", "data-title")


class Run(Struct, eq=False, gc=False):
    """A text, with the place where it stands."""

    text: str
    node: Node  # the element that holds it
    context: Context
    column: str
    line: int
    spaced: bool
    link: Node | None
    header: str | None
    icon: Node | None = None  # an empty element or a gap just before it
    attribute: str | None = None  # where the text comes from, if it is not shown as text

    def part(self, text: str, name: str) -> "Run":
        """A part of this run, in a column of its own."""
        return replace(self, text=text, column=f"{self.column} {name}", spaced=True, header=None, icon=None)

    def __repr__(self) -> str:
        return f"Run({self.text!r})"


def clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", text)


class RunReader:
    """Reads the records of one list."""

    def __init__(self, records: Sequence[Subtrees], tree: Tree, lexicon: Lexicon) -> None:
        self._tree, self._lexicon = tree, lexicon
        self._top = Context()
        self._runs: list[Run] = []
        self._line = 0
        self._icon: Node | None = None
        self._header_rows: set[Node] = set()
        first = records[0][0]
        self._list_headers = headers_above(first, tree, lexicon) if first.tag != "#text" else []

    def read(self, records: Sequence[Subtrees]) -> list[list[Run]]:
        runs = [self._read_record(record) for record in records]
        self._top.release()
        return runs

    def _read_record(self, record: Subtrees) -> list[Run]:
        self._runs, self._line, self._icon = [], 0, None
        for top in record:
            if top is record[0] and self._list_headers and top.tag != "#text":
                self._read_row(top, self._top.child(top), None, self._list_headers)
            else:
                self._read((top,), self._styled(top, record), None, None, ())
        return self._runs

    def _styled(self, node: Node, record: Subtrees) -> Context:
        """The context that style tags give to one of a record's top nodes, less any that wrap the whole record."""
        styles = []
        while (parent := node.parent) and parent.tag in STYLE_TAGS:
            if parent.first <= record[0].first and parent.last >= record[-1].last:
                break
            styles.append(node := parent)
        context = self._top
        for style in reversed(styles[:3]):
            context = context.child(style)
        return context

    def _read(
        self, nodes: Sequence[Node], context: Context, link: Node | None, header: str | None, headers: Sequence[str]
    ) -> None:
        texts, runs = self._tree.texts, self._runs
        for node in nodes:
            tag = node.tag
            if tag == "#text":
                text = texts[node.first]
                if (text.isascii() and text.isprintable()) or (text := clean(text)):
                    assert node.parent is not None
                    run = Run(
                        text, node.parent, context, context.column, self._line, node.spaced, link, header, self._icon
                    )
                    self._icon = None
                    runs.append(run)
                    if node.gapped and not context.flags & (LINK | HEADING):
                        runs[-1:] = _parted_at_gaps(run, node)
                continue
            if tag == "br":
                self._line += 1
                continue
            inner = context.child(node, node.position if tag == "td" else 0)
            if (
                node.first == node.last
                or (len(opening := texts[node.first]) < 6 and _is_symbol(node, opening))
                or (len(opening) < 12 and "aria-label" in node.attributes and _states_a_rating(node, self._tree))
            ) and node.attributes:
                self._read_empty(node, inner, link, header)
            if not node.children:
                self._line += inner.block
            elif not inner.block:
                self._read(node.children, inner, node if tag == "a" else link, header, headers)
            elif tag in _TABLE_TAGS:
                self._read_table_part(node, inner, link, header, headers)
            else:
                self._line += 1
                self._read(node.children, inner, link, header, headers)
                self._line += 1

    def _read_table_part(
        self, node: Node, context: Context, link: Node | None, header: str | None, headers: Sequence[str]
    ) -> None:
        self._line += 1
        if node.tag == "table":
            row, headers = header_row_of(node, self._tree) or (node, ())
            self._header_rows.add(row)
        if node.tag == "tr" and headers:
            if node not in self._header_rows:
                self._read_row(node, context, link, headers)
        else:
            if node.tag == "td" and not node.attributes.keys().isdisjoint(_CELL_LABELS):
                header = next(filter(None, map(node.get, _CELL_LABELS)), header)
            self._read(node.children, context, link, header, headers)
        self._line += 1

    def _read_row(self, row: Node, context: Context, link: Node | None, headers: Sequence[str]) -> None:
        cells = cells_by_column(row)
        if len(cells) != len(headers) or len(set(cells)) != len(row.children):
            self._read(row.children, context, row if row.tag == "a" else link, None, ())
            return
        for cell, header in dict(zip(cells, headers, strict=True)).items():
            # An unknown header over a cell of many values describes none of them.
            describes = header and (cell.last - cell.first < 3 or self._lexicon.lookup(header).label)
            self._read((cell,), context, row if row.tag == "a" else link, header if describes else None, ())

    def _read_empty(self, node: Node, context: Context, link: Node | None, header: str | None) -> None:
        """An element with no text may still say something: an icon's alt, or stars drawn by a class name."""
        if node.tag == "input":
            return
        attributes = node.attributes
        for name in _TEXT_ATTRIBUTES:
            value = attributes.get(name)
            if value and len(value) < 400 and "=" not in value and (text := clean(" ".join(value.split()))):
                break
        else:
            if not context.block or context.names:
                self._icon = node
            name, text = "class", context.names
            if ("star" not in text and "rating" not in text) or drawn_rating(text) is None:
                return
        column, link = f"{context.column}@{name}", node if node.tag == "a" else link
        self._runs.append(Run(text, node, context, column, self._line, True, link, header, attribute=name))


def _parted_at_gaps(run: Run, node: Node) -> list[Run]:
    """Old pages set values apart by a few spaces that do not collapse."""
    texts = [clean(" ".join(part.split())) for part in _GAP.split(node.source.text_content or "")]
    if len(texts) == 1 or not all(texts) or is_prose(run.text):
        return [run]
    run.text = texts[0]
    parts = [run.part(text, "after a gap") for text in texts[1:]]
    for part in parts:
        part.header, part.icon = run.header, node
    return [run, *parts]


def _states_a_rating(node: Node, tree: Tree) -> bool:
    return tree.length((node,)) < 12 and any(span.kind is Kind.RATING for span in scan(node.get("aria-label")[:80]))


def _is_symbol(node: Node, text: str) -> bool:
    """Whether an element holds only a sign, such as a coloured dot or a row of stars."""
    return node.last - node.first == 1 and not text.isascii() and not text[0].isalnum()
