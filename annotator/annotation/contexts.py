"""The place of a text within its record. Like places in different records are one object."""

import re
from collections.abc import Hashable
from typing import Final

from annotator.page import Node
from annotator.page.tree import INLINE_TAGS, STYLE_TAGS
from annotator.page.visibility import is_hidden, is_struck

LINK: Final = 1
HEADING: Final = 2
BOLD: Final = 4
ITALIC: Final = 8
SMALL: Final = 16
STRUCK: Final = 32
HIDDEN: Final = 64
CONTROL: Final = 128
TERM: Final = 256  # an element made for labels
RAISED: Final = 512
LISTED: Final = 1024
TIME: Final = 2048
TICKED: Final = 4096  # the wording of a box to tick

_FLAGS = {
    "a": LINK, "b": BOLD, "strong": BOLD, "big": BOLD, "i": ITALIC, "em": ITALIC, "cite": ITALIC, "small": SMALL,
    "button": CONTROL, "dt": TERM, "th": TERM, "label": TERM, "sup": RAISED, "sub": RAISED, "noscript": HIDDEN,
    "li": LISTED, "time": TIME, **{f"h{level}": HEADING for level in range(1, 7)},
}  # fmt: skip
_ROLES = {"heading": HEADING}
_BUTTON_NAME = re.compile(r"(?:^|[\s_-])(?:btn|button)(?:$|\s)", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")


class Context:
    """The chain of elements from a record's top down to a text."""

    __slots__ = ("block", "children", "column", "flags", "model", "names", "parent", "steps", "tag")

    def __init__(self, parent: "Context | None" = None, node: Node | None = None, cell: int = 0) -> None:
        self.parent = parent
        self.model = node  # the first element that was seen here
        self.children: dict[Hashable, Context] = {}
        self.tag = tag = node.tag if node else ""
        self.block = tag not in INLINE_TAGS
        self.names = node.get("class") if node else ""
        self.flags: int = parent.flags if parent else 0
        self.steps: tuple[str, ...] = parent.steps if parent else ()
        if node and parent:
            self._add(node, cell, top=parent.parent is None)
        # Only the last steps name a column, so a record that is wrapped once more still aligns.
        self.column: str = ">".join(self.steps[-4:])

    def _add(self, node: Node, cell: int, top: bool) -> None:
        self.flags |= _FLAGS.get(self.tag, 0)
        if top:
            self.flags &= ~(LISTED | TERM)
        elif node.attributes and is_hidden(node):
            self.flags |= HIDDEN
        if is_struck(node):
            self.flags |= STRUCK
        self.flags |= _ROLES.get(node.get("role"), 0)
        if self.names and self.tag == "a" and _BUTTON_NAME.search(self.names):
            self.flags |= CONTROL
        elif self.tag == "label" and ("for" in node.attributes or any(each.tag == "input" for each in node.children)):
            self.flags |= TICKED
        stated = node.get("itemprop") or node.get("property")
        name = "" if top else _DIGITS.sub("", self.names.lstrip().partition(" ")[0]) + stated
        if name or cell or (self.tag not in ("div", "tbody", "tr", "table") and self.tag not in STYLE_TAGS):
            self.steps = (*self.steps[-3:], f"{self.tag}{cell or ''}.{name}")
        elif self.tag in STYLE_TAGS and not self.flags & (LINK | HEADING):
            self.steps = (*self.steps[-3:], self.tag)

    def child(self, node: Node, cell: int = 0) -> "Context":
        key: Hashable
        if attributes := node.attributes:
            key = (
                node.tag, cell, attributes.get("class"), attributes.get("style"),
                attributes.get("itemprop") or attributes.get("property"), attributes.get("role"),
            )  # fmt: skip
        else:
            key = node.tag, cell
        return self.children.get(key) or self.children.setdefault(key, Context(self, node, cell))

    def release(self) -> None:
        """Undo the cycles with the contexts below, once no more are sought."""
        while self.children:
            self.children.popitem()[1].release()
