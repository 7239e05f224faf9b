"""The words that tell a reader what a form's control is for."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from selectolax.lexbor import LexborNode

from annotator.page.facts import Page
from annotator.page.tree import INLINE_TAGS, Node
from annotator.page.visibility import is_hidden

_CONTROLS = ("input", "select", "textarea", "button")
_VISIBLE = "input:not([type=hidden i]), select, textarea"
_BOXES = ("checkbox", "radio")
_LONGEST = 80  # characters; a longer line is an explanation
_REACH = 12  # texts looked at on each side of a control


@dataclass(frozen=True, slots=True)
class Caption:
    """The texts around a control, as written."""

    label: str = ""  # the best of all that it has, down to its placeholder and title
    heading: str = ""  # the line before the label, else the legend: "Price" in "Price: from [ ]"
    legend: str = ""
    placeholder: str = ""
    title: str = ""
    after: str = ""  # what follows on its line, such as a unit


class Captions:
    """Reads the captions of one page's controls."""

    def __init__(self, page: Page, by_id: Mapping[str | None, LexborNode]) -> None:
        self._tree, self._by_id = page.tree, by_id
        self._nodes = {node.source.mem_id: node for node in page.tree.nodes}
        controls = [node for node in page.tree.nodes if node.tag in _CONTROLS and _type(node) != "hidden"]
        self._after = dict(pairwise(controls))
        self._before = {second: first for first, second in self._after.items()}
        self._breaks = {node.first for node in page.tree.nodes if node.tag in ("br", "hr")}
        self._form_starts = {node.first for node in page.tree.nodes if node.tag == "form"}
        self._labels: dict[int, Node] = {}
        self._taken: set[int] = set()  # texts that are some control's own label
        for node in page.tree.nodes:
            if node.tag == "label" and (control := self._labelled_by(node)) is not None:
                self._labels.setdefault(control.mem_id, node)
                self._taken.update(range(node.first, node.last))
        self._box_labels = {node: self._claim_beside(node) for node in controls if _type(node) in _BOXES}

    def of(self, element: LexborNode, kind: str) -> Caption:
        stated = {name: _tidy(value or "") for name, value in element.attributes.items()}
        placeholder, title = stated.get("placeholder", ""), stated.get("title", "")
        named = [self._by_id[each].text() for each in stated.get("aria-labelledby", "").split() if each in self._by_id]
        spoken = _tidy(" ".join(named)) or stated.get("aria-label", "")
        if element.tag == "button" or kind in ("submit", "image", "reset", "button"):
            face = _tidy(element.text()) if element.tag == "button" else stated.get("alt") or stated.get("value")
            picture = element.css_first("img[alt]")
            return Caption(face or spoken or _tidy((picture and picture.attributes["alt"]) or "") or title, title=title)
        node = self._nodes.get(element.mem_id)
        if kind == "hidden" or node is None:
            return Caption(spoken or placeholder or title, placeholder=placeholder, title=title)
        legend, lines = self._legend(node), self._lines_before(node)
        label = self._own_label(node) or spoken or self._box_labels.get(node, "")
        if not label and kind not in _BOXES:
            label = self._column_header(node)
            # A form's headline names the form, and a placeholder the field.
            if not label and lines and not (placeholder and _is_headline(self._tree.text_nodes[lines[0][0]])):
                label = self._text(lines.pop(0))
        heading = (self._text(lines[0]) if lines else "") or legend
        after = "" if kind in _BOXES else self._text(self._line_after(node))
        return Caption(label or legend or placeholder or title, heading, legend, placeholder, title, after)

    def _labelled_by(self, label: Node) -> LexborNode | None:
        """Authors also point `for` at a control's name, or at nothing: such a label is read as plain text."""
        target = self._by_id.get(label.get("for")) if label.get("for") else None
        if target is not None and target.tag in _CONTROLS:
            return target
        return label.source.css_first(_VISIBLE)

    def _own_label(self, node: Node) -> str:
        label = self._labels.get(node.source.mem_id)
        if label is None:
            return ""
        # In <label>Mileage <input> km</label>, the name is what comes first.
        wraps = label.first < node.first <= label.last and label.start < node.start < label.end
        indices = range(label.first, node.first if wraps else label.last)
        return self._text([index for index in indices if not self._is_aside(index, label)])

    def _claim_beside(self, box: Node) -> str:
        """A box's label follows it, on its line or in the next cell. If nothing follows the last box, it precedes."""
        if box.source.mem_id in self._labels:
            return ""
        last = box
        for _ in range(_REACH):
            following = self._after.get(last)
            if following is None or _type(following) not in _BOXES or _block(following) is not _block(box):
                break
            last = following
        lines = [self._beside(box)] if self._beside(last) else self._lines_before(box)
        line = lines[0] if lines else []
        self._taken.update(line)
        return self._text(line)

    def _beside(self, box: Node) -> list[int]:
        line, following = self._line_after(box), self._after.get(box)
        end = following.first if following else len(self._tree.texts)
        if not line and box.last < end and self._shares_row(box, box.last):
            line = [box.last]
        return [index for index in line if index not in self._taken]

    def _row(self, node: Node) -> Node | None:
        return next((each for each in node.ancestors() if each.tag == "tr"), None)

    def _lines_before(self, node: Node) -> list[list[int]]:
        """The free lines of text since the last control or the form's start, nearest first."""
        previous = self._before.get(node)
        lines: list[list[int]] = []
        for index in range(node.first - 1, max(previous.last if previous else 0, node.first - _REACH) - 1, -1):
            if index + 1 in self._form_starts and (lines or not self._shares_row(node, index)):
                break
            if index not in self._taken and not self._is_aside(index):
                if lines and lines[-1][0] == index + 1 and self._continues(index + 1):
                    lines[-1].insert(0, index)
                else:
                    lines.append([index])
        return [line for line in lines if self._text(line).strip("*:：|()") != ""]

    def _shares_row(self, node: Node, index: int) -> bool:
        row = self._row(node)
        return row is not None and row is self._row(self._tree.text_nodes[index])

    def _line_after(self, node: Node) -> list[int]:
        following = self._after.get(node)
        line: list[int] = []
        for index in range(node.last, min(following.first if following else len(self._tree.texts), node.last + _REACH)):
            if index in self._breaks or _block(self._tree.text_nodes[index]) is not _block(node):
                break
            line.append(index)
        return line

    def _continues(self, index: int) -> bool:
        before, text = self._tree.text_nodes[index - 1 : index + 1]
        starts_label = any(each.tag == "label" and each.first == index for each in text.ancestors())
        return index not in self._breaks and _block(before) is _block(text) and not starts_label

    def _column_header(self, node: Node) -> str:
        """The cell above, where a row of names stands over a row of controls."""
        row = self._row(node)
        if row is None or row.parent is None or row.first != node.first:
            return ""
        above = self._row(self._tree.text_nodes[row.first - 1]) if row.first else None
        if above is None or above.end > row.start or len(above.children) != len(row.children):
            return ""
        if len(row.children) < 2 or above.source.css_first(_VISIBLE) is not None:
            return ""
        column = next(n for n, cell in enumerate(row.children) if cell.start <= node.start < cell.end)
        return self._text(list(range(above.children[column].first, above.children[column].last)))

    def _legend(self, node: Node) -> str:
        for outer in node.ancestors():
            if outer.get("role") in ("group", "radiogroup") and outer.get("aria-label"):
                return _tidy(outer.get("aria-label"))
            for child in outer.children if outer.tag == "fieldset" else ():
                if child.tag == "legend":
                    return self._text(list(range(child.first, child.last)))
        return ""

    def _is_aside(self, index: int, within: Node | None = None) -> bool:
        """Hidden texts and links, such as "Help", name nothing. A panel that is folded away whole still has labels."""
        for outer in self._tree.text_nodes[index].ancestors():
            if outer is within or outer.last - outer.first > 2 or outer.source.css_first(_VISIBLE) is not None:
                break
            if is_hidden(outer) or (within is None and outer.tag == "a" and outer.get("href")[:1] not in "#"):
                return True
        return False

    def _text(self, indices: list[int]) -> str:
        tree = self._tree
        text = "".join([" " * tree.text_nodes[index].spaced + tree.texts[index] for index in indices]).strip()
        return text if len(text) <= _LONGEST else ""


def _block(node: Node) -> Node | None:
    return next((each for each in node.ancestors() if each.tag not in INLINE_TAGS), None)


def _is_headline(text: Node) -> bool:
    return any(each.tag in ("h1", "h2", "h3", "legend") for each in text.ancestors())


def _type(node: Node) -> str:
    return node.get("type").lower()


def _tidy(text: str) -> str:
    return " ".join(text.split())
