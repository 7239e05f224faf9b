"""Where one value ends and the next begins, when only a comma, a full stop or a space parts them."""

import re

from annotator.annotation.lexicon import Lexicon, fold
from annotator.annotation.names import is_given, name_likeness
from annotator.annotation.segments import of_types
from annotator.ontology.model import ValueType

_FULL_STOP = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=\.))\. (?=[^\W\da-z]\w)")
_BODY = {ValueType.ORGANIZATION}


def hidden_boundary(phrase: str, dated: bool, lexicon: Lexicon) -> int:
    """The position of the mark, or 0. A phrase is `dated` if a year follows it, as one does an imprint."""
    if phrase[0] >= "\u3400" and " " in phrase:
        names, _, last = phrase.rpartition(" ")
        is_body = len(last) > 3 and _has_words_of_a_body(last, lexicon) and not _has_words_of_a_body(names, lexicon)
        if is_body and name_likeness(names.partition(" ")[0], lexicon) == (1, 1):
            return len(names)  # "余华 作家出版社"
    if len(phrase) > 150 or ", " not in phrase:
        return 0
    first, _, rest = phrase.partition(", ")
    if (
        dated
        and lexicon.is_place(first)
        and not lexicon.is_place(rest)
        and not (". " in rest and is_given(rest.partition(". ")[0], lexicon))
    ):
        return len(first)  # "Leeds, Quay Press"
    if dated and (stop := _FULL_STOP.search(phrase, len(first))):
        head = phrase[: stop.start()]
        if name_likeness(head, lexicon) == (1, 1) and not _has_words_of_a_body(head, lexicon):
            return stop.start()  # "Lee, Ann. Quay Press"
    head, _, last = phrase.rpartition(", ")
    if last[:1].isdigit() and any(pattern.match(last) for pattern, concept in lexicon.patterns if not concept.guessed):
        return len(head)  # "Quay Press, 2nd edition"
    return len(head) if _is_body_after_names(head, last, dated, lexicon) else 0


def _is_body_after_names(names: str, last: str, dated: bool, lexicon: Lexicon) -> bool:
    """As in "Ann Lee, Tom Okafor, Quay Press"."""
    in_full = " " in names.partition(", ")[0]
    if not (in_full or names.count(", ") == 1) or name_likeness(names, lexicon) != (1, 1):
        return False
    if of_types(lexicon.lookup(last).instance, _BODY):
        return in_full or dated
    if _has_words_of_a_body(names, lexicon):
        return False
    if " " in last:
        return _has_words_of_a_body(last, lexicon)
    return dated and len(last) > 3 and not is_given(last, lexicon) and not lexicon.is_place(last)


def _has_words_of_a_body(text: str, lexicon: Lexicon) -> bool:
    return any(of_types(meaning.word, _BODY) for _, _, meaning in lexicon.find(fold(text)))
