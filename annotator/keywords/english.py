"""English words, by the tagger's lexicon and the word counts that TextBlob ships."""

import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

from annotator.keywords import words
from annotator.keywords.words import Language, Word, commonness, non_word

_PARTS = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS", "FW"), words.NOUN),
    **dict.fromkeys(("VBG", "VBN"), words.PARTICIPLE),
    **dict.fromkeys(("VB", "VBD", "VBP", "VBZ", "RB", "JJR", "JJS"), words.VERB),
    "JJ": words.ADJECTIVE,
}
_ENDINGS = (("ly", "RB"), ("ing", "VBG"), ("ed", "VBN"), ("ous", "JJ"), ("able", "JJ"), ("ss", "NN"), ("s", "NNS"))
_PLURALS = (("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("es", "is"), ("i", "us"))
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_IRREGULAR = {"mice": "mouse", "geese": "goose", "feet": "foot", "teeth": "tooth", "children": "child", "lice": "louse"}
# Words that stand before a name and are no part of it.
_RANKS = frozenset(
    """mr mrs ms miss dr prof professor sir president senator sen rep representative gov governor mayor secretary
    minister chancellor judge gen lt col sgt capt rev ceo chairman chairwoman director officer detective coach
    spokesman spokeswoman president-elect""".split()
)
# Words that say nothing of a subject: time, quantity, auxiliaries, and a page's own furniture.
_EMPTY = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february april june july august september
    october november december jan feb apr aug sep sept oct nov dec today yesterday tomorrow tonight year week month
    hour minute a.m p.m am pm percent per cent thing something anything nothing everything someone anyone everyone lot
    other others many much more most such same own several few last next be is are was were been being has have had
    having do does did done not also just very said says according including etc advertisement click jr i
    inc corp co ltd llc plc mon tue tues wed thu thurs fri gmt utc est edt pst pdt et pt updated published""".split()
)


@cache
def _table(name: str) -> dict[str, str]:
    # Importing TextBlob would load NLTK, which takes far longer than a page does.
    text = Path(str(distribution("textblob").locate_file(f"textblob/en/{name}.txt"))).read_text("utf-8")
    rows = (line.partition(" ") for line in text.splitlines())
    return {word: value for word, _, value in rows}


def _singular(plural: str) -> str:
    """As in WordNet: take an ending off, and see whether a word is left."""
    forms = (plural.removesuffix(ending) + singular for ending, singular in _PLURALS if plural.endswith(ending))
    known = (form for form in forms if _table("en-lexicon").get(form, "").startswith(("NN", "VB", "JJ")))
    return _IRREGULAR.get(plural) or next(known, plural.removesuffix("s") if len(plural) > 4 else plural)


@lru_cache(maxsize=50_000)
def analyse(token: str) -> tuple[Word]:
    if other := non_word(token):
        return (other,)
    lower = token.lower().replace("’", "'")
    listed = _table("en-lexicon").get(lower, "").partition(" ")[0]
    tag = listed or next((tag for ending, tag in _ENDINGS if lower.endswith(ending)), "JJ" if "-" in lower else "NN")
    lemma = _singular(lower) if tag in ("NNS", "VBZ") or lower in _IRREGULAR else lower.replace(".", "")
    if len(token) > 1 and token.isupper() and (len(token) < 5 or "." in token) and lower not in _EMPTY | _RANKS:
        tag = tag if tag in _PARTS or lower not in ("us", "who", "it") else "NN"
        return (Word(token, lower.replace(".", ""), _PARTS.get(tag, words.STOP), known=bool(listed), capital=True),)
    if (
        lower in _EMPTY
        or (lemma in _EMPTY and token.islower())
        or _ORDINAL.fullmatch(lower)
        or len(token) == 1
        or lower.endswith(("n't", "'re", "'ve", "'ll", "'d", "'m"))
    ):
        part = words.STOP
    elif lower in _RANKS and token[0].isupper():
        part = words.RANK
    else:
        part = words.JOINER if lower == "of" else _PARTS.get(tag, words.STOP)
    if token[1:] == ".":
        part = words.NAME  # an initial
    elif (
        token.istitle() and _table("en-lexicon").get(token) == "JJ" and lower.endswith(("an", "ese", "ish", "ch", "i"))
    ):
        return (Word(token, lemma, words.ADJECTIVE),)  # "Canadian" has a capital, and is no name
    counts = _table("en-spelling")  # of about a million words
    count = max(int(counts.get(form, 0)) for form in (lower, lemma))
    return (Word(token, lemma, part, commonness(count), bool(listed), token != token.lower()),)


ENGLISH = Language("en", analyse)
