"""People's names: how to tell one, and how to part a list of them."""

import re
from string import ascii_letters

from annotator.annotation.lexicon import UNSPACED, Lexicon, fold, is_unspaced
from annotator.ontology.model import Phrase

_SEPARATOR = re.compile(
    r"\s*(?:[;；、，／|]|\s[/·•+–]\s|(?<=\w)\*(?=\w)|/(?=\s)|(?<=\w{3})/(?=\w{3})|(?<=[^\x00-\xff])/)\s*"
)
_WORD = re.compile(r"[^\s,.]+\.?")
_ORIGIN = re.compile(rf"^[\[(（【〔][{UNSPACED}]{{1,5}}[\])）】〕]\s*")  # "[美]"
_LIFE = re.compile(r",?\s*[(\[]?(?:(?:b\.|d\.|ca?\.|\*)\s?)?\d{3,4}\??\s?[-–]?\s?(?:\d{2,4}|\.{2,4})?\??[)\]*]?\.?$")
_FULL_STOP = re.compile(r"[ ,](?:[^\W\d]{5,}|\S+[)\d])\. ")  # too long for an abbreviation
_OPEN_LIFE = re.compile(r",? \d{4}-(?:\d{4})? [^\W\d]+\.?$")  # and a role after it
_OTHERS = re.compile(r",? (?:[a-z]{1,3} |[&+] ?)\d{1,3} [a-z]{4,8}$")  # "and 2 more"
_TALLY = re.compile(r"^ ?\d+ ?\w{1,2}$")  # of those whom "et al." stands for
_NOTE = re.compile(r"\s*[(\[（【<]([^()\[\]（）【】<>]*)[)\]）】>]\.?$")
_SHORT_NAME = re.compile(f"[{UNSPACED}々]{{1,4}}(?: ?[{UNSPACED}々]{{1,4}})?")
_NO_JOINERS = str.maketrans("", "", "-'’")
_UNSPACED_END = re.compile(r"[,，、/／;；(（\[]")
_DIGIT = re.compile(r"\d")
_NAME_DOTS = frozenset("·•・‧")
_SPACED_END = re.compile(r"[;(\[/]| and | & ")
_PLAIN_NAME = re.compile(r"[A-Z][a-z]+ (?:[A-Z]\. )*[A-Z][a-z]+")
_MARKS = ' ¬,;:/&"“”«»-–—、，；'


def name_likeness(text: str, lexicon: Lexicon) -> tuple[float, float]:
    """Whether a text starts like a list of names: by its form, and by holding a known name or an initial."""
    if is_unspaced(text[:6]):
        if _ORIGIN.match(text):
            return 1.0, 1.0
        first = _UNSPACED_END.split(text[:40], 1)[0].strip()
        if not _NAME_DOTS.isdisjoint(first):
            return 1.0, 1.0
        if not _SHORT_NAME.fullmatch(first := first.rstrip(ascii_letters + " .-")):
            return 0.0, 0.0
        family = lexicon.family_names
        native = (first[0] in family and 2 <= len(first) <= 3) or first[:2] in family or first[:3] in family
        return float(native or 2 <= len(first) <= 4 or " " in first), float(native)
    first = _SPACED_END.split(text[:70], 1)[0]
    parts = first.split(",")
    words = _WORD.findall(parts[0])
    if len(words) < 2 or (len(parts) > 1 and len(parts[1].split()) == 1):
        words = _WORD.findall(",".join(parts[:2]))
    if len(words) > 2 and not words[-1][0].isalpha():
        words.pop()
    if words and words[-1].endswith(("...", "…")):
        words.pop()
    if not 2 <= len(words) <= 6:
        return (
            (0.3, float(fold(words[0]) in lexicon.family_names)) if len(words) == 1 and words[0].istitle() else (0, 0)
        )
    known = 0.0
    for word in words:
        folded = fold(word)
        if folded in lexicon.particles:
            continue
        if not word[0].isupper() or not (word.isalpha() or word.rstrip(".").translate(_NO_JOINERS).isalpha()):
            return 0.0, 0.0
        if folded in lexicon.function_words:
            return 0.0, 0.0
        bare = folded.rstrip(".")
        if len(bare) == 1 or bare in lexicon.given_names or bare in lexicon.family_names:
            known = 1.0
    return (1.0 if len(words) <= 4 else 0.5), known


def is_native_after_foreign(first: str, second: str) -> bool:
    """In Chinese and Japanese, a transcribed name and then a native one are a work's maker and who brought it over."""
    foreign = _ORIGIN.match(first) is not None or not is_unspaced(first) or any(dot in first for dot in "·•・")
    return (
        foreign and _SHORT_NAME.fullmatch(second.partition("、")[0]) is not None and len(second.partition("、")[0]) < 4
    )


def split_names(text: str, lexicon: Lexicon) -> list[str]:
    """The names in a text, each as written, without roles, dates and "et al."."""
    if _PLAIN_NAME.fullmatch(text) or (text.count(" ") == 1 and text.replace(" ", "").isalpha() and text.istitle()):
        return [text]
    names = []
    text = _OTHERS.sub("", text) if text[-1:].islower() and any(map(str.isdigit, text[-12:])) else text
    groups = _outside_brackets(_SEPARATOR, _OPEN_LIFE.sub("", text) if "-" in text and ";" not in text else text)
    for group in groups:
        for part in _split_at_conjunctions(_trim(group, lexicon), lexicon):
            names += _split_at_commas(part, lexicon, surely_one=len(groups) > 1 and ";" in text)
    trimmed = (_trim(name, lexicon) for name in names)
    return [name for name in trimmed if any(map(str.isalpha, name)) and not _is_fragment(name)]


def _outside_brackets(separator: re.Pattern[str], text: str) -> list[str]:
    parts, start = [], 0
    for found in separator.finditer(text):
        head = text[start : found.start()]
        if sum(map(head.count, "([（")) <= sum(map(head.count, ")]）")):
            parts.append(head)
            start = found.end()
    return [*parts, text[start:]]


def _split_at_conjunctions(text: str, lexicon: Lexicon) -> list[str]:
    words = text.split(" ")
    if len(words) > 2 and Phrase.AND in lexicon.lookup(words[-1]).phrases and words[-1].islower():
        text = " ".join(words := words[:-1])
    for index in range(len(words) - 2, 0, -1):
        word = words[index]
        if word == "&" or (word.islower() and len(word) < 5 and Phrase.AND in lexicon.lookup(word).phrases):
            left, right = " ".join(words[:index]).rstrip(","), " ".join(words[index + 1 :])
            # "Smith & Sons" and "Ministry of Arts and Culture" are one name each.
            surnames = " " not in left + right and left.istitle() and right.istitle()
            if surnames and any(meaning.word for _, _, meaning in lexicon.find(fold(text))):
                break
            if surnames or min(name_likeness(left, lexicon)[0], name_likeness(right, lexicon)[0]) >= 0.5:
                return [*_split_at_conjunctions(left, lexicon), right] if index < 60 else [left, right]
    return [text]


_COMMA = re.compile(r"\s*,\s*")


def _split_at_commas(text: str, lexicon: Lexicon, surely_one: bool) -> list[str]:
    if "," not in text:
        return text.split(" ") if " " in text and _are_chinese_names(text.split(" "), lexicon) else [text]
    parts: list[str] = []
    for part in _outside_brackets(_COMMA, text):
        if parts and fold(part).rstrip(".") in lexicon.name_suffixes:
            parts[-1] += f", {part}"
        elif any(map(str.isalpha, part)) and (not parts or _trim(part, lexicon)):
            parts.append(part)
    if is_unspaced(text) and not (len(parts) == 2 and len(parts[0]) <= 2 and len(parts[1]) <= 2 and ", " in text):
        return parts
    if len(parts) == 2 and (surely_one or _is_inverted(parts[0], parts[1], lexicon)):
        return [", ".join(parts)]
    names, index = [], 0
    while index < len(parts):
        pair = (
            index + 1 < len(parts)
            and len(parts) > 2
            and _is_inverted(parts[index], parts[index + 1], lexicon)
            and (" " not in parts[index] or is_given(parts[index + 1], lexicon))
        )
        names.append(", ".join(parts[index : index + 1 + pair]))
        index += 1 + pair
    return names


def _are_chinese_names(words: list[str], lexicon: Lexicon) -> bool:
    """Each is a whole name, unlike the two halves of a Japanese one."""
    return words[0] >= "\u3400" and all(
        2 <= len(word) <= 3 and word[0] in lexicon.family_names and word not in lexicon.family_names for word in words
    )


def _is_inverted(family: str, given: str, lexicon: Lexicon) -> bool:
    words = [word for word in family.split() if fold(word) not in lexicon.particles]
    if len(words) < 2 or " " not in given:
        return True
    if _is_initials(words[0]) or _is_initials(words[-1]):
        return False
    if fold(given.partition(" ")[0]) in lexicon.given_names and fold(words[0]) not in lexicon.given_names:
        surnames = all(fold(word) in lexicon.family_names for word in words)
        return surnames or family.isupper() or is_given(given, lexicon)
    return is_given(given, lexicon) and fold(words[0]) not in lexicon.given_names and "." not in family


def _is_initials(word: str) -> bool:
    return word.isupper() and (len(word) < 3 or "." in word or (len(word) == 3 and not set(word[1:]) & set("AEIOUY")))


def is_given(text: str, lexicon: Lexicon) -> bool:
    words = [fold(word).rstrip(".") for word in _WORD.findall(text.partition("(")[0])]
    return all(len(word) == 1 or word in lexicon.given_names or word in lexicon.particles for word in words)


def _trim(name: str, lexicon: Lexicon) -> str:
    if _PLAIN_NAME.fullmatch(name := name.strip(_MARKS)):
        return name
    name = _ORIGIN.sub("", name).removesuffix(" ...")  # for the names that are left out
    if ". " in name and (stop := _FULL_STOP.search(name)):
        name = name[: stop.end() - 2]
    for _ in range(3):
        before = name
        note = _NOTE.search(name) if name[-1:] in ")]）】>." else None
        if note and not _is_other_form(name[: note.start()], note[1], lexicon):
            name = name[: note.start()]
        if _DIGIT.search(name, len(name) - 8):
            name = _LIFE.sub("", name)
        name = _without_closing_words(name, lexicon)
        name = name.strip(_MARKS)
        if name == before:
            break
    last = name.rpartition(" ")[2]
    if name.endswith(".") and len(last) > 3 and "." not in last[:-1] and fold(last) not in lexicon.name_suffixes:
        return name[:-1]
    return name.removesuffix(" .")


def _is_other_form(name: str, note: str, lexicon: Lexicon) -> bool:
    """The same name in a second script, or initials spelt out, stay with it."""
    return (is_unspaced(name + note) != is_unspaced(note) or name.endswith(".")) and not lexicon.lookup(note).label


def _without_closing_words(name: str, lexicon: Lexicon) -> str:
    """Without "et al." or a degree."""
    for start, end, meaning in lexicon.find(fold(name)):
        head = name[:start]
        titled = Phrase.NAME_TITLE in meaning.phrases and (start == 0 or head.rstrip().endswith(","))
        if (titled or Phrase.ET_AL in meaning.phrases) and not _TALLY.sub("", name[end:]).strip(" .])…"):
            return head.rstrip("[(.… " if head.rstrip("[( ").endswith(("..", "…")) else "[( ")
    return name


def _is_fragment(name: str) -> bool:
    """A name that is cut off, unless its form in another script is whole."""
    return len(name) < 2 or (
        name.endswith(("...", "…"))
        and (" " not in name or not is_unspaced(name) or is_unspaced(name.rpartition(" ")[2]))
    )
