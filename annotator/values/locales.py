"""What a page's locale settles: the currency behind a shared sign, and the order of day and month."""

from functools import lru_cache

from annotator.values.lexicon import lexicon
from annotator.values.model import Locale


@lru_cache(maxsize=256)
def currency_code(currency: str, locale: Locale) -> str | None:
    """The ISO 4217 code for one of the ontology's currencies, which may be a sign that several share."""
    individuals = lexicon().individuals
    codes = individuals[currency]["value"]
    if len(codes) == 1:
        return codes[0]
    for fact, cues in (("regions", _regions(locale)), ("languages", _languages(locale))):
        for cue in cues:
            for code in codes:
                if cue in individuals[code][fact]:
                    return code
    seen = lexicon().meaning(locale.currency_sign).get("Currency")
    return seen if seen in codes else next(iter(individuals[currency]["default"]), None)


@lru_cache(maxsize=256)
def month_comes_first(locale: Locale) -> bool | None:
    """Whether 03/04/2020 is in March. None if the locale does not say."""
    individuals = lexicon().individuals
    month_first, either = individuals["monthFirst"], individuals["eitherFirst"]
    known = {region for facts in individuals.values() for region in facts["regions"]}
    for region in _regions(locale):
        if region in known:
            return None if region in either["regions"] else region in month_first["regions"]
    language = _languages(locale)[-1]
    if language and language not in either["languages"]:
        return language in month_first["languages"]
    if locale.currency_sign and locale.currency_sign not in either["value"]:
        return locale.currency_sign in month_first["value"]
    return None


def _subtags(locale: Locale) -> list[str]:
    return locale.language.lower().replace("_", "-").split("-")


def _regions(locale: Locale) -> list[str]:
    """The host comes first, since templates say en-US all over the world."""
    labels = locale.host.lower().partition(":")[0].split(".")
    return [".".join(labels[-2:]), labels[-1], *(subtag for subtag in _subtags(locale)[1:] if len(subtag) == 2)]


def _languages(locale: Locale) -> list[str]:
    subtags = _subtags(locale)
    return ["-".join(subtags[:2]), subtags[0]]
