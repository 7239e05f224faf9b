"""Which language a text is in, and the words of those that have no tagger here."""

import re
from collections import Counter
from functools import cache, lru_cache

import stopwordsiso

from annotator.keywords import words
from annotator.keywords.english import ENGLISH
from annotator.keywords.words import TOKEN, Language, Word, non_word

_SAMPLE = 3000  # characters
_SCRIPTS = {"ja": re.compile(f"[{words.KANA}]"), "ko": re.compile("[가-힣]"), "zh": re.compile(f"[{words.HAN}]")}
_LEMMATISED = frozenset(
    "ar bg ca cs da de el es et fa fi fr ga gl he hi hu hy id it lt lv nl pl pt ro ru sk sl sv tr uk".split()
)
_LARGE = frozenset("ar de en es fr hi id it nl pl pt ru sv tr vi".split())
_JOINERS = {"ca": ("de",), "es": ("de", "del"), "fr": ("de", "du"), "it": ("di",), "pt": ("de", "da", "do")}
_ELIDING = ("ca", "fr", "it")
_ELISION = re.compile(r"((?:qu|[cdjlmnst]|(?:d|n|s)?[aeu]ll|un)['’])(.+)", re.IGNORECASE)
_KOREAN_PARTICLE = re.compile(r"(..+?)((?:에서|에게|으로|부터|까지|[에과와로])[는도의]?|[은는이가을를의])")
_HIRAGANA = re.compile("[\u3041-\u3096]")


def language_of(text: str, declared: str) -> Language:
    """The text decides, because templates declare English whatever they hold. The declaration breaks near ties."""
    sample = text[:_SAMPLE]
    letters = sum(map(str.isalpha, sample))
    code = next((code for code, script in _SCRIPTS.items() if len(script.findall(sample)) > letters / 8), None)
    code = code or _by_stop_words(sample, declared.partition("-")[0].lower())
    if code == "zh":
        from annotator.keywords.chinese import CHINESE

        return CHINESE
    return ENGLISH if code == "en" else _other_language(code)


def _by_stop_words(sample: str, declared: str) -> str:
    tokens = Counter(token for token in TOKEN.findall(sample.lower()) if len(token) > 1)
    votes = {code: sum(tokens[word] for word in stop.intersection(tokens)) for code, stop in _stop_words().items()}
    favourite = declared if declared in votes else "en"
    if not any(votes.values()):
        return favourite
    # Neighbours share many words, and Breton's list holds much of the French one: a small language must win clearly.
    return max(votes, key=lambda code: votes[code] * (1.5 if code == favourite else 1.2 if code in _LARGE else 1))


@cache
def _stop_words() -> dict[str, set[str]]:
    return {code: stopwordsiso.stopwords(code) for code in sorted(stopwordsiso.langs() - _SCRIPTS.keys())}


@cache
def _other_language(code: str) -> Language:
    """Whatever is no stop word is taken for a noun, and a short word for a common one."""
    import simplemma

    stop_words = stopwordsiso.stopwords(code)

    def word(text: str) -> Word:
        lower = text.lower()
        if lower in _JOINERS.get(code, ()):
            return Word(text, lower, words.JOINER)
        if lower in stop_words or len(text) == 1 or _HIRAGANA.match(text) or (code == "ko" and text.endswith("다")):
            return Word(text, lower, words.STOP)
        if code not in _LEMMATISED:
            return Word(text, lower, words.NOUN, 0.3, True, text != lower)
        lemma = simplemma.lemmatize(text, code, low_memory=True).lower()
        # Where all nouns have capitals, the rest are adjectives and verbs.
        part = words.STOP if lemma in stop_words else words.ADJECTIVE if code == "de" and text == lower else words.NOUN
        known = simplemma.is_known(text, code, low_memory=True)
        return Word(text, lemma, part, known * min(3 / len(lemma), 1.0), known, text != lower)

    @lru_cache(maxsize=50_000)
    def analyse(token: str) -> tuple[Word, ...]:
        if other := non_word(token):
            return (other,)
        if code in _ELIDING and (elided := _ELISION.fullmatch(token)):
            return Word(elided[1], elided[1].lower(), words.STOP), word(elided[2])
        if code == "ko" and (marked := _KOREAN_PARTICLE.fullmatch(token)):
            return word(marked[1]), Word(marked[2], marked[2], words.STOP)
        return (word(token),)

    return Language(code, analyse, capitals_mark_names=code != "de")
