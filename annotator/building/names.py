"""From a field's caption, and from its name in the markup, to the bare name of what it asks for."""

import re

from annotator.building.known import is_known
from annotator.building.wording import is_word, without_first, without_last
from annotator.export.text import printable
from annotator.ontology.terms import spoken
from annotator.values import is_currency

_BRACKETED = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]")
_EXAMPLE = re.compile(r"\b(e\.\s?g\b|z\.\s?B\b|ex\s?[.:]|p\.\s?ej\b|for example).*|例如.*", re.IGNORECASE)
_MARKS = " *:：?？!.…-–—~～=<>«»|/,·•_"
_MOST_WORDS, _LONGEST = 4, 40


def tidy(text: str) -> str:
    return " ".join(printable(text).split()).strip(_MARKS)


def bare_name(caption: str, ranged: bool = True) -> str:
    """The "Mileage" of "Max. mileage (km):". Empty where the caption names nothing: "to", "Any" or a sentence."""
    text = tidy(_EXAMPLE.sub("", _BRACKETED.sub(" ", caption.replace("(s)", ""))))
    text = " ".join(word for word in text.split() if any(map(str.isalnum, word)) or not is_currency(word))
    name, _, unit = text.rpartition(" in ")
    text = name if name and len(unit) <= 3 else text
    steps = [(without_first, "lead"), (without_first, "prompt"), (without_last, "tail")]
    for strip, kind in steps + [(without_first, "bound"), (without_last, "bound")] * ranged:
        rest = tidy(strip(kind, text))
        # "Ships from" is a name as it stands, and so is a lone "Keywords".
        if is_known(rest) or not (is_known(text) if rest else kind == "tail"):
            text = rest
    is_name = sum(map(str.isalpha, text)) > 1 and len(text.split()) <= _MOST_WORDS and len(text) <= _LONGEST
    if not is_name or text[0].isdigit() or is_word("no_value", text) or (is_currency(text) and len(text) <= 3):
        return ""
    return text[0].upper() + text[1:] if text.islower() else text


def unit_in(caption: str) -> str:
    """The "km" of "Mileage (km)" and "Mileage in km"."""
    found = _BRACKETED.search(caption.replace("(s)", "")) or re.search(r" in (\S{1,3})$", tidy(caption))
    return as_unit(found[1].removeprefix("in ")) if found else ""


def as_unit(text: str) -> str:
    unit = tidy(without_last("bound", tidy(text)))
    is_unit = 0 < len(unit) <= 7 and " " not in unit and not any(map(str.isdecimal, unit))
    is_next_label = text.endswith((":", "：")) or (len(unit) > 3 and unit[0].isupper())
    return unit if is_unit and not is_next_label and not is_word("bound", unit) else ""


def markup_name(name: str) -> str:
    """The "fuel type" of "ctl00$Main$ddlFuelType" and "filter[fuel_type][]". Empty where it tells nothing."""
    words = [word.strip("0123456789") for word in spoken(re.split(r"[$:.]", name)[-1]).split()]
    text = " ".join(word for word in words if len(word) > 1 and not is_word("filler", word))
    return "" if len(text) < 3 or is_word("vague_name", text) else text
