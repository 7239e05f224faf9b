"""An inert copy of the page, with its records and items marked. It is written afresh from the tree, tag by tag."""

from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from annotator.export.report.inert import DROPPED_TAGS, VOID_TAGS, inert_attributes, inert_css, inert_tag
from annotator.export.report.places import Places, find_places
from annotator.ontology.model import Ontology, ValueType
from annotator.page import parse_html
from annotator.records import Item, Record, Result

_BLANK_IMAGE = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw=="


class MarkedPage(NamedTuple):
    styles: list[str]
    body: str


def marked_page(result: Result, colours: Mapping[str, str]) -> MarkedPage:
    tree = parse_html(result.html)
    styles = [_style_sheet(style) for style in tree.css("style:not(noscript *)")]
    leads = {lead_item(record, result.ontology): number for number, record in enumerate(result, 1)}
    body = "".join(_Copier(find_places(result, tree), colours, leads).copy(tree.body)) if tree.body else ""
    return MarkedPage(styles, body)


def _style_sheet(style: LexborNode) -> str:
    media = style.attributes.get("media")
    return inert_css(f"@media {media} {{{style.text()}}}" if media else style.text())


def lead_item(record: Record, ontology: Ontology) -> Item | None:
    """The item that stands for a record: its title, or else its first."""
    titles = {concept.name for concept in ontology.concepts if concept.type is ValueType.TITLE}
    return min(record.items, key=lambda item: item.concept not in titles, default=None)


def explanation(item: Item) -> str:
    """An item's concept and the reasons for it, in a line."""
    if item.concept is None:
        return f"unlabelled; candidate concept: {item.candidate}" if item.candidate else "unlabelled"
    confidence = "" if item.confidence is None else f" ({item.confidence:.0%})"
    return f"{item.concept}{confidence}: {'; '.join(item.evidence) or item.method}"


class _Copier:
    def __init__(self, places: Places, colours: Mapping[str, str], leads: dict[Item | None, int]) -> None:
        self._places = places
        self._colours = colours
        self._leads = leads  # the items that have yet to show their record's number

    def copy(self, top: LexborNode) -> Iterator[str]:
        """With a stack of nodes and closing tags, because pages nest deeper than Python recurses."""
        stack: list[LexborNode | str] = [top]
        while stack:
            node = stack.pop()
            if isinstance(node, str):
                yield node
            elif node.is_text_node:
                yield from self._text(node)
            elif node.tag in DROPPED_TAGS:
                yield "".join(self._chips(each) for each in node.traverse())
            elif node.is_element_node:
                tag = inert_tag(node.tag or "")
                yield self._start_tag(tag, node)
                stack.append(self._chips(node) + ("" if tag in VOID_TAGS else f"</{tag}>"))
                stack += reversed(list(node.iter(include_text=True)))

    def _start_tag(self, tag: str, node: LexborNode) -> str:
        attributes = inert_attributes(tag, node.attributes)
        if tag == "img" and "src" not in attributes:
            attributes |= {"src": _BLANK_IMAGE, "data-annotator-image": "", "title": attributes.get("alt", "")}
        if tag == "a" and "href" in node.attributes:
            attributes["data-annotator-link"] = ""
        if number := self._places.records.get(node.mem_id):
            attributes["data-annotator-record"] = str(number)
        return f"<{tag}" + "".join(f' {name}="{escape(value)}"' for name, value in attributes.items()) + ">"

    def _text(self, node: LexborNode) -> Iterator[str]:
        text, done = node.text_content or "", 0
        for start, end, item in sorted(self._places.spans.get(node.mem_id, ()), key=lambda span: span.start):
            yield escape(text[done:start]) + self._mark(item, text[start:end])
            done = end
        yield escape(text[done:])

    def _chips(self, node: LexborNode) -> str:
        """Values from attributes have no text of their own to colour, so they are shown."""
        return "".join(self._mark(item, item.text, " added") for item in self._places.elements.get(node.mem_id, ()))

    def _mark(self, item: Item, text: str, flags: str = "") -> str:
        """Our own element, which the page's selectors do not know."""
        if number := self._leads.pop(item, None):
            flags += f' number="{number}"'
        if item.concept is not None:
            flags += f' concept="{escape(item.concept)}" style="--colour:{self._colours[item.concept]}"'
        return f'<annotator-item{flags} title="{escape(explanation(item))}">{escape(text)}</annotator-item>'
