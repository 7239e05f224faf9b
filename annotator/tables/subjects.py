"""What a page is about: the name on which its heading and its titles agree."""

import re

from rapidfuzz.fuzz import partial_ratio
from selectolax.lexbor import LexborHTMLParser, LexborNode

_SEPARATOR = re.compile(r"\s+[|–—·»:-]+\s+|\s*[|｜_]\s*|:\s+")
_SPECIFICATIONS = re.compile(
    r"[\s:,–-]*(?:\b(?:full |technical |tech )?(?:specs|specifications?)|technische daten|fiche technique|ficha técnica"
    r"|scheda tecnica|характеристики|规格参数|参数|の?仕様)$",
    re.IGNORECASE,
)
_HOST = re.compile(r"[\w.-]+\.[a-z]{2,}")
_NAMES = "h1, h2, [itemprop=name], [class*=title i], [id*=title i], [class*=name i]"


def page_subject(document: LexborHTMLParser) -> str | None:
    """A title adds the site's name, and a heading may be a logo or a dialogue's: each checks the other."""
    site = _meta(document, "og:site_name").lower()
    title = _meta(document, "og:title") or _text(document.css_first("head > title"))
    parts = [part for part in _SEPARATOR.split(title) if part and part.lower() != site and not _HOST.fullmatch(part)]
    # The site's name is the last of several parts, or else much the shorter one.
    longest = max(parts[:-1] if len(parts) > 2 else parts, key=len, default="")
    main = parts[0] if parts and 2 * len(parts[0]) > len(longest) else longest
    headings = [text for node in document.css("h1") if (text := _text(node)) and text.lower() != site]
    found = _agreeing(headings, main) or _agreeing(headings, longest if len(parts) == 2 else main)
    found = found or [text for text in _agreeing(headings, "".join(parts[:1])) if " " in text]
    if not found and main:
        names = [text for node in document.css(_NAMES)[:200] if len(text := _text(node)) <= len(title)]
        found = [text for text in names if len(text) >= len(main) and text.lower().startswith(main.lower())]
    if not found and len(own := [text for text in headings if text not in parts]) == 1:
        found = own
    return _SPECIFICATIONS.sub("", next(iter(found), main or "".join(headings[:1]))[:500]) or None


def _agreeing(texts: list[str], part: str) -> list[str]:
    return [text for text in texts if 3 * len(text) > len(part) and partial_ratio(text.lower(), part.lower()) > 85]


def _meta(document: LexborHTMLParser, name: str) -> str:
    node = document.css_first(f'meta[property="{name}"]')
    return " ".join((node.attrs.get("content") or "").split()) if node else ""


def _text(node: LexborNode | None) -> str:
    return " ".join(node.text(separator=" ").split()) if node else ""
