"""The named cues by which a page shows what it is about."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import log1p

from annotator.keywords import names
from annotator.keywords.phrases import Phrase
from annotator.keywords.statements import Statements
from annotator.keywords.tagging import Tagged, lemmas_of
from annotator.keywords.words import ADJECTIVE, JOINER, NAME, PARTICIPLE, Language
from annotator.weights import Cues


def phrase_cues(
    phrases: dict[str, Phrase], passages: list[Tagged], stated: Statements, language: Language
) -> Iterator[tuple[Phrase, Cues]]:
    def running(*texts: str) -> str:
        return f" {lemmas_of(' | '.join(texts), language)} ".replace("-", " ")

    def exactly(texts: Iterable[str]) -> set[str]:
        return {lemmas_of(text, language).strip(" ,.") for text in texts if len(text) < 60}

    main = [tagged.passage for tagged in passages if tagged.passage.main]
    title, summary, path = running(*stated.titles), running(*stated.summaries), running(stated.path)
    section, site = running(stated.section), _squashed(running(stated.site))
    title_words, path_words = set(title.split()), set(path.split())
    linked = exactly(link for passage in main if len(passage.text) > 80 for link in passage.links)
    stressed = exactly(text for passage in main for text in passage.stressed)
    declared = exactly(stated.declared)
    last_names = {full.short_form.lemmas for full in phrases.values() if full.short_form}
    adjectives = names.adjective_stems(phrases)
    covered = _covered(phrases)
    most = log1p(max((phrase.in_main for phrase in phrases.values()), default=0)) or 1.0
    length = log1p(sum(passage.tokens for passage in main) / 500)

    for key, phrase in phrases.items():
        spaced, pattern, size = f" {key} ".replace("-", " "), phrase.pattern, len(phrase.words)
        own = spaced.split()
        in_title, in_summary = spaced in title, spaced in summary
        if not (phrase.in_main or phrase.count > 1 or in_title or key in declared):
            continue
        is_name = pattern[0] == NAME and pattern[-1] in "PD"
        whole_name = is_name and phrase.in_name < phrase.count
        short = phrase.short_form
        frequency = log1p(phrase.in_main)
        spelled_out = phrases.get(names.initials(phrase)) if whole_name and size > 1 else None
        cues = {
            "a phrase": 1.0,
            "length of the text": length,
            "frequency": frequency,
            "frequency beside the commonest": frequency / most,
            "frequency of several words": frequency * (size > 1),
            "frequency on its own": log1p(phrase.whole),
            "frequency of its last name": max(log1p(short.in_main) - frequency, 0) if short else 0,
            "frequency of its adjective": log1p(adjectives[names.stem(key)]) if pattern == NAME else 0,
            "frequency of its initials": log1p(spelled_out.in_main) if spelled_out else 0,
            "stands once": phrase.count == 1 and not short,
            "outside the main text": not phrase.in_main,
            "late": log1p(phrase.position / 50),
            "in the title": in_title,
            "words in the title": sum(word in title_words for word in own) / len(own),
            "last name in the title": bool(short) and own[-1] in title_words,
            "in the summary": in_summary,
            "in the address": spaced in path,
            "words in the address": sum(word in path_words for word in own) / len(own),
            "names the section": spaced in section,
            "names the site or the writer": len(key) > 3 and _squashed(key) in site and is_name,
            "a link in the text": key in linked,
            "stressed": key in stressed,
            "declared by the page": key in declared,
            "a name": is_name,
            "a whole name of several words": whole_name and size > 1,
            "part of a name": phrase.in_name / phrase.count,
            "part of one longer phrase": covered[key] / phrase.count,
            "short for a name": key in last_names,
            "never on its own": not phrase.whole,
            "after a rank": phrase.after_rank and size > 1,
            "before a rank": phrase.before_rank / phrase.count,
            "in brackets": phrase.bracketed / phrase.count,
            "holds a joiner": (JOINER in pattern and not is_name) / phrase.count,
            "an acronym": size == 1 and phrase.words[0].text.isupper(),
            "two words": size == 2,
            "three words or more": size > 2,
            "mixes names and other words": NAME in pattern and not is_name,
            "starts with a participle": pattern[0] == PARTICIPLE,
            "ends with a participle": (size > 1 and pattern[-1] == PARTICIPLE) / phrase.count,
            "an adjective": pattern == ADJECTIVE,
            "common words": min(word.commonness for word in phrase.words),
            "one common word": phrase.words[0].commonness * (size == 1 and not is_name),
            "a name that is a common word": phrase.words[0].commonness * (pattern == NAME and phrase.words[0].known),
            "no ordinary word": not all(word.known for word in phrase.words),
        }
        yield phrase, cues


def _squashed(text: str) -> str:
    return text.replace(" ", "")


def _covered(phrases: dict[str, Phrase]) -> Counter[str]:
    """How often each phrase stands in its commonest extension by one word, where that is repeated."""
    covered: Counter[str] = Counter()
    for key, phrase in phrases.items():
        if phrase.count > 1 and " " in key:
            step = 2 if phrase.pattern[1:-1] == JOINER else 1
            for part in (key.split(" ", step)[-1], key.rsplit(" ", step)[0]):
                covered[part] = max(covered[part], phrase.count)
    return covered
