"""When two spellings are one name."""

import re
import unicodedata

_MARKS = re.compile(r"\(s\)|[^\w\u0900-\u0e7f]|_")  # the vowel signs of Indic scripts and Thai are no marks


def spelling_key(name: str) -> str:
    """The same for "Shelf mark", "SHELFMARK:", "shelf-marks" and "Shelf mark(s)"."""
    key = _MARKS.sub("", unicodedata.normalize("NFKC", name).casefold())
    return key[:-1] if len(key) > 4 and key.isascii() and key[-1] == "s" and key[-2] != "s" else key
