"""When two spellings are one name."""

import unicodedata


def spelling_key(name: str) -> str:
    """The same for "Shelf mark", "SHELFMARK:", "shelf-marks" and "Shelf mark(s)"."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("(s)", "")
    key = "".join([each for each in plain if unicodedata.category(each)[0] in "LMN"])
    return key[:-1] if len(key) > 4 and key.isascii() and key[-1] == "s" and key[-2] != "s" else key
