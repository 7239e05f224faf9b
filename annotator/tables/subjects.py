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
_NAMES = "h1, h2, [itemprop=name], [class*=title i], [id*=title i], [class*=name i]"


def page_subject(document: LexborHTMLParser) -> str | None:
    """A title adds the site's name, and a heading may be a logo or a dialogue's: each checks the other."""
    site = _meta(document, "og:site_name").lower()
    titles = [title for title in (_meta(document, "og:title"), _text(document.css_first("head > title"))) if title]
    headings = [text for node in document.css("h1") if (text := _text(node)) and text.lower() != site]
    parts = [part for title in titles[:1] for part in _SEPARATOR.split(title) if part and part.lower() != site]
    # The site's name is the last part of a title, or else the shorter one.
    main = max(parts[:-1] if len(parts) > 2 else parts, key=len, default="")
    first = parts[0] if parts else ""

    def agreeing(texts: list[str], part: str) -> list[str]:
        return [text for text in texts if 3 * len(text) > len(part) and partial_ratio(text.lower(), part.lower()) > 85]

    found = agreeing(headings, first if len(first) * 2 > len(main) else main) or agreeing(headings, main)
    found = found or [text for text in agreeing(headings, first) if " " in text]
    if not found and titles:
        names = [text for node in document.css(_NAMES)[:200] if 3 < len(text := _text(node)) < 250]
        found = [text for text in names if titles[-1].lower().startswith(text.lower()) and " " in text]
        found = sorted(found, key=len)[-1:] or agreeing([name for name in names if len(name) <= len(main)], main)
    own = [text for text in headings if text not in parts]
    subject = next(iter(found or (own if len(own) == 1 and len(parts) < 2 else []) or [main or "".join(own[:1])]))
    return _SPECIFICATIONS.sub("", subject) or None


def _meta(document: LexborHTMLParser, name: str) -> str:
    node = document.css_first(f'meta[property="{name}"]')
    return " ".join((node.attrs.get("content") or "").split()) if node else ""


def _text(node: LexborNode | None) -> str:
    return " ".join(node.text(separator=" ").split()) if node else ""
