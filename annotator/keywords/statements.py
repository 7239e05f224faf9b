"""What a page says of itself to search engines and readers' apps."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from annotator.keywords.passages import Passage, clean
from annotator.page import Page

_TITLE_PARTS = re.compile(r"\s[-–—·•»]\s|\s?(?:\||｜|::|——)\s?|(?<=[\u3400-\u9fff])[_-]|_(?=[\u3400-\u9fff])")
_LIST_PARTS = re.compile(r"[,;|，、；]")
_ADDRESS = re.compile(r"//([^/?#]*)([^?#]*)")
_LONGEST = 500  # characters: what is longer is no title or summary


@dataclass(frozen=True, slots=True)
class Statements:
    titles: tuple[str, ...]
    summaries: tuple[str, ...]
    path: str  # of its address, as words
    site: str  # the names of the site and the page's writers
    section: str
    declared: tuple[str, ...]  # its own keywords and tags


def read_statements(page: Page, passages: list[Passage]) -> Statements:
    stated: dict[str, list[str]] = {}
    for element in page.document.css("meta[content]"):
        attributes = element.attributes
        name = attributes.get("name") or attributes.get("property") or attributes.get("itemprop") or ""
        stated.setdefault(name.lower(), []).append(attributes["content"] or "")

    def values(*names: str) -> list[str]:
        return [clean(value[:_LONGEST]) for name in names for value in stated.get(name, ())[:30] if value.strip()]

    title, site = _parted(clean(page.title[:_LONGEST]))
    headline = [passage.text[:_LONGEST] for passage in passages if passage.heading == "h1" and passage.tokens > 2][:1]
    titles = [title, *(_parted(each)[0] for each in values("og:title", "twitter:title")), *headline]
    address = _ADDRESS.search(unquote(page.url or "")[:_LONGEST])
    host, path = address.groups() if address else ("", "")
    lists = values("keywords", "news_keywords", "article:tag", "citation_keywords", "dc.subject")
    tags = [link.text()[:_LONGEST] for link in page.document.css("a[rel~=tag]")[:30]]
    return Statements(
        titles=tuple(dict.fromkeys(filter(None, titles))),
        summaries=tuple(dict.fromkeys(values("description", "og:description", "twitter:description"))),
        path=re.sub(r"[\W_]+", " ", path),
        site=" | ".join([*site, host, *values("og:site_name", "application-name", "author")]),
        section=" | ".join(values("article:section", "section")),
        declared=(*(part for each in lists for part in _LIST_PARTS.split(each)), *tags),
    )


def _parted(title: str) -> tuple[str, list[str]]:
    """A title's longest part is the page's own, and the others name the site."""
    longest, *others = sorted(_TITLE_PARTS.split(title), key=len, reverse=True)
    return longest, others
