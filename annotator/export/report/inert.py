"""What may be kept of a page's markup and CSS, so that nothing in it runs, loads or navigates."""

import re
from collections.abc import Mapping

_KEPT_TAGS = frozenset(
    """a abbr acronym address article aside b bdi bdo big blockquote body br button caption center cite code col
    colgroup data dd del details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header
    hgroup hr i img input ins kbd label legend li main mark menu nav nobr ol optgroup option p pre q rp rt ruby s
    samp section select small span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var
    wbr""".split()
)
VOID_TAGS = frozenset("br col hr img input wbr".split())
# These go with all that they hold. Any other tag that is not kept becomes a plain box.
DROPPED_TAGS = frozenset(
    """applet area audio base canvas datalist dialog embed frame frameset head iframe link map math meta noembed
    noframes noscript object script source style svg template textarea title track video""".split()
)
_BLOCK_TAGS = frozenset("dir form listing marquee plaintext search xmp".split())
_KEPT_ATTRIBUTES = frozenset(
    """align alt bgcolor border cellpadding cellspacing checked class clear color colspan dir face height hidden id
    lang nowrap open placeholder role rowspan selected size span start text valign value width""".split()
)
_INPUT_TYPES = frozenset("button checkbox hidden email number radio reset search submit text".split())
_INLINE_IMAGE = re.compile(r"data:image/(?:png|gif|jpeg|webp|avif|svg\+xml)[;,]", re.IGNORECASE)

_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})(?:\r\n|[ \t\r\n\f])?|(.))", re.DOTALL)
_RESOURCE = re.compile(r"url\([^)]*\)?|(?:image-set|image|src)(?=\()|(?<=@)import", re.IGNORECASE)


def inert_tag(tag: str) -> str:
    return tag if tag in _KEPT_TAGS else "div" if tag in _BLOCK_TAGS else "span"


def inert_attributes(tag: str, attributes: Mapping[str, str | None]) -> dict[str, str]:
    kept = {name: value or "" for name, value in attributes.items() if name in _KEPT_ATTRIBUTES}
    if style := attributes.get("style"):
        kept["style"] = inert_css(style)
    if tag == "input":
        kind = (attributes.get("type") or "text").lower()
        kept["type"] = kind if kind in _INPUT_TYPES else "button"
    if tag == "img" and _INLINE_IMAGE.match(address := attributes.get("src") or ""):
        kept["src"] = address
    return kept


def inert_css(css: str) -> str:
    """CSS that names no resource and cannot close its style element."""
    return _RESOURCE.sub("none", _ESCAPE.sub(_unescaped_letter, css)).replace("</", "<\\/")


def _unescaped_letter(escape: re.Match[str]) -> str:
    """CSS reads `u\\72l(` as `url(`."""
    character = escape[2] or chr(min(int(escape[1], 16), 0x80))
    return character if character.isascii() and (character.isalpha() or character == "-") else escape[0]
