"""Chinese words, in either script."""

import re
from functools import cache, lru_cache

import opencc
import rjieba
import stopwordsiso

from annotator.keywords import english, words
from annotator.keywords.words import Language, Word, commonness

_HAN = re.compile(f"[{words.HAN}]")
_PARTS = {
    **dict.fromkeys(("nr", "nrt", "nrfg", "ns", "nt", "nz", "j", "x"), words.NAME),
    **dict.fromkeys(("n", "vn", "an", "l", "ng"), words.NOUN),
    **dict.fromkeys(("a", "b"), words.ADJECTIVE),
    "v": words.PARTICIPLE,  # a verb can name an activity, or qualify a noun, with no change of form
}
_EMPTY = stopwordsiso.stopwords("zh") | set(
    "记者 编辑 责任编辑 来源 报道 表示 认为 进行 指出 介绍 问题 方面 情况 时候 相关 点击 原标题 成为 没有 需要".split()
)
_CONVERTER = opencc.OpenCC("t2s")
_DICTIONARY_MILLIONS = 60


@cache
def _simplified(character: str) -> str:
    """One for one, so that a word's place in the simplified text is its place in the page's."""
    converted: str = _CONVERTER.convert(character)
    return converted if len(converted) == 1 else character


@lru_cache(maxsize=50_000)
def _word(text: str, lemma: str, tag: str) -> Word:
    part = _PARTS.get(tag, words.STOP)
    if lemma in _EMPTY:
        part = words.STOP
    elif len(lemma) == 1 and part != words.STOP:
        part = words.NOUN if part in (words.NOUN, words.NAME) else words.STOP
    known = _SEGMENTER.has_word(lemma)
    count = _SEGMENTER.suggest_freq(lemma) if known else 0
    return Word(text, lemma, part, commonness(count / _DICTIONARY_MILLIONS), known and part != words.NAME)


def analyse(token: str) -> tuple[Word, ...]:
    if not _HAN.match(token):
        return english.analyse(token)
    found, start = [], 0
    # The segmenter's dictionary is in simplified characters.
    for lemma, tag in rjieba.tag("".join(map(_simplified, token))):
        found.append(_word(token[start : start + len(lemma)], lemma, tag))
        start += len(lemma)
    return tuple(found)


_SEGMENTER = rjieba._DEFAULT_JIEBA
CHINESE = Language("zh", analyse)
