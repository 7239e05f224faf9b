"""Whether markup alone shows that an element is hidden or struck out."""

import re

from annotator.page.tree import Node

_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HIDING_CLASSES = frozenset({"hidden", "hide", "d-none", "is-hidden", "ng-hide", "invisible"})


def is_hidden(node: Node) -> bool:
    attributes = node.attributes
    if not attributes:
        return False
    if "hidden" in attributes or ((style := attributes.get("style")) and _HIDING_STYLE.search(style)):
        return True
    names = attributes.get("class")
    # "hidden md:block" and "d-none d-md-block" hide on small screens only.
    return bool(names and not _HIDING_CLASSES.isdisjoint(names.split()) and ":" not in names and "-md-" not in names)


def is_shown(node: Node) -> bool:
    return not any(is_hidden(ancestor) or ancestor.tag == "noscript" for ancestor in node.ancestors())


def is_struck(node: Node) -> bool:
    return node.tag in ("s", "del", "strike") or "line-through" in node.get("style")
