"""What a page says about itself: its address, its language, and what was searched for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from annotator.errors import AnnotatorError
from annotator.page.addresses import is_web_address, joined
from annotator.page.markup import parse_html
from annotator.page.tree import INPUT, Tree, build_tree

_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r'["“„«「]([^"“”«»「」]{2,60})["”“»」]')
_SAVED_FROM = re.compile(r"<!--\s*saved from url=\(\d+\)(\S+)")


@dataclass(frozen=True, slots=True, eq=False)
class Page:
    """A parsed page."""

    html: str
    document: LexborHTMLParser
    tree: Tree
    title: str
    language: str
    url: str | None  # its own address
    base: str | None  # what its links are relative to
    query_words: tuple[str, ...]  # what its search field holds, in lower case
    narrowed: bool  # the user chose a part of it

    def resolve(self, address: str) -> str:
        address = address.strip()
        if self.base is None or address.startswith(("https://", "http://")):
            return address
        return joined(self.base, address)


def read_page(html: str, base_url: str | None = None, within: str | None = None, *, bare: bool = False) -> Page:
    """Parse a page, or the parts of it that a CSS selector matches. A `bare` page's tag tree is left empty."""
    if base_url is not None and not is_web_address(base_url):
        raise AnnotatorError(f"the base URL must start with http:// or https://, which {base_url!r} does not")
    document = parse_html(html)
    stated = _head_facts(document)
    saved_from = _SAVED_FROM.search(html, 0, 1000)
    addresses = (base_url, saved_from and saved_from[1], stated.get("canonical"), stated.get("og:url"))
    url = next((address for address in addresses if address and is_web_address(address)), None)
    base = joined(url or "", stated.get("base", ""))
    root = document.root.attributes if document.root else {}
    language = root.get("lang") or root.get("xml:lang") or stated.get("content-language") or stated.get("og:locale")
    tree = build_tree([] if bare else top_elements(document, within))
    fields = document.css("input") if within else (node.source for node in tree.find(INPUT, (tree.root,)))
    return Page(
        html=html,
        document=document,
        tree=tree,
        title=stated.get("title", ""),
        language=(language or "").replace("_", "-"),
        url=url,
        base=base if is_web_address(base) else url,
        query_words=_query_words(fields) or _quoted_words(stated.get("title", "")),
        narrowed=within is not None,
    )


def _head_facts(document: LexborHTMLParser) -> dict[str, str]:
    facts: dict[str, str] = {}
    for element in document.css("title, base[href], link[rel=canonical i], meta[property], meta[http-equiv]"):
        attributes = element.attributes
        if element.tag == "title":
            facts.setdefault("title", " ".join(element.text().split()))
        else:
            name = attributes.get("property") or attributes.get("http-equiv") or attributes.get("rel") or "base"
            facts.setdefault(name.lower(), (attributes.get("href") or attributes.get("content") or "").strip())
    return facts


def _query_words(fields: Iterable[LexborNode]) -> tuple[str, ...]:
    for field in islice(fields, 200):
        attributes = field.attributes
        typed = (attributes.get("type") or "text").lower() in ("text", "search")
        if typed and (words := _telling_words(attributes.get("value") or "")):
            return words
    return ()


def _quoted_words(title: str) -> tuple[str, ...]:
    quoted = _QUOTED.search(title)
    return _telling_words(quoted[1]) if quoted else ()


def _telling_words(text: str) -> tuple[str, ...]:
    return tuple([word for word in _WORD.findall(text.lower()) if len(word.encode()) > 2 and not word.isdigit()][:6])


def top_elements(document: LexborHTMLParser, within: str | None) -> list[LexborNode]:
    body = document.body
    if body is None:
        return []
    if within is None:
        return [body]
    try:
        matches = document.css(within)
    except SelectolaxError as error:
        raise AnnotatorError(f"{within!r} is not a CSS selector") from error
    chosen = {match.mem_id: match for match in matches}
    if body.mem_id in chosen or any(match.tag == "html" for match in matches):
        return [body]
    return [match for match in chosen.values() if _is_outermost_in_body(match, chosen)]


def _is_outermost_in_body(element: LexborNode, chosen: dict[int, LexborNode]) -> bool:
    parent = element.parent
    while parent is not None and parent.tag != "body" and parent.mem_id not in chosen:
        parent = parent.parent
    return parent is not None and parent.tag == "body"
