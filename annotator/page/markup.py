"""From whatever a user holds to the tree that a browser would build."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import chardet
from selectolax.lexbor import LexborHTMLParser

from annotator.errors import PageError

if TYPE_CHECKING:
    from lxml.etree import _Element, _ElementTree

Markup: TypeAlias = "bytes | str | os.PathLike[str] | _Element | _ElementTree"

_BARE_TABLE_PART = re.compile(r"\s*(?:<!--[^>]*>\s*)*<(?:tr|td|th|tbody|thead)[\s>]", re.IGNORECASE)


def to_html(page: Markup) -> str:
    """The page's markup as text. A `str` is markup already, and never a path."""
    if isinstance(page, str):
        return page.removeprefix("\ufeff")
    if isinstance(page, bytes):
        return decode(page)
    if isinstance(page, os.PathLike):
        try:
            return decode(Path(page).read_bytes())
        except OSError as error:
            raise PageError(f"{os.fspath(page)}: {error.strerror}") from error
    from lxml import etree

    if not isinstance(page, etree._Element | etree._ElementTree):
        raise TypeError(f"a page is bytes, text, a path or an lxml tree, not {type(page).__name__}")
    return etree.tostring(page, method="html", encoding="unicode", with_tail=False)


def decode(data: bytes) -> str:
    if not data:
        return ""
    found = chardet.detect(data, prefer_superset=True, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data))
    if found["encoding"] is None:
        raise PageError("not a web page: it holds binary data")
    return data.decode(found["encoding"], "replace")


def parse_html(html: str) -> LexborHTMLParser:
    """The tree in which the paths of records and items resolve."""
    # Outside a table, a browser drops the tags of rows and cells.
    return LexborHTMLParser(f"<table>{html}" if _BARE_TABLE_PART.match(html) else html)
