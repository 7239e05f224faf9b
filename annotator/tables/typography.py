"""What the look of a cell says of its rank: indentation and bold type."""

import re

from annotator.tables.grid import Cell

_LENGTH = r"(\d*\.?\d+)(r?em|ch|%)?"
_MARGIN = re.compile(
    rf"(?:(?:padding|margin)-(?:left|inline-start)\s*:|text-indent\s*:|padding\s*:(?:\s*[\w.]+\s){{3}})\s*{_LENGTH}",
    re.IGNORECASE,
)
_LEVEL_CLASS = re.compile(r"(?:indent|level)[-_a-z]*(\d?)", re.IGNORECASE)
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_EM = 16  # pixels
_SPACES = {"\xa0": _EM / 4, "\u2002": _EM / 2, "\u2003": _EM, "\u3000": _EM}


def indent_of(cell: Cell) -> float:
    """Roughly how many pixels its text is set in by styles, classes and spaces that do not collapse."""
    child = cell.node.first_child
    if child and child.text_content == cell.text and not cell.node.attributes:
        return 0.0
    indent = 0.0
    for node in cell.node.traverse(include_text=True):
        if node.is_text_node:
            text = node.text_content or ""
            words = text.lstrip()
            indent += sum(_SPACES.get(space, 0) for space in text[: len(text) - len(words)])
            if words:
                break
        elif node.is_element_node and (attributes := node.attributes):
            for amount, unit in _MARGIN.findall(attributes.get("style") or ""):
                indent += float(amount) * (_EM if unit else 1)
            if level := _LEVEL_CLASS.search(attributes.get("class") or ""):
                indent += int(level[1] or 1) * _EM
    return indent


def is_bold(cell: Cell) -> bool:
    """Whether its text begins in bold type."""
    for node in cell.node.traverse(include_text=True):
        if node.is_element_node:
            if node.tag in ("b", "strong") or _BOLD_STYLE.search(node.attributes.get("style") or ""):
                return True
        elif (node.text_content or "").strip():
            break
    return False
