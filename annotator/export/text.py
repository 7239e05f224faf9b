"""Items and page text as people read them."""

import re
from collections.abc import Iterable
from decimal import Decimal

from annotator.ontology.model import Concept, ValueType
from annotator.records import Item, Record, Result

# Control characters, overrides of the writing direction, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")


def printable(text: str) -> str:
    """One line that neither a terminal nor an XML parser acts on."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text).strip()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def plain_number(number: float) -> str:
    """Digits with no exponent and no needless zeros: 20.0 is "20"."""
    return format(Decimal(repr(number)), "f").removesuffix(".0")


def concepts_present(result: Result) -> list[Concept]:
    """The concepts that some record has, in the ontology's order."""
    names = {item.concept for record in result for item in record.items}
    return [concept for concept in result.ontology.concepts if concept.name in names]


def items_by_concept(record: Record) -> dict[str | None, list[Item]]:
    groups: dict[str | None, list[Item]] = {}
    for item in record.items:
        groups.setdefault(item.concept, []).append(item)
    return groups


def shown(item: Item, concept: Concept) -> str:
    """The typed value where it is the clearer form, else the text as written."""
    match concept.type, item.value:
        case ValueType.MONEY, int() | float() as amount if item.currency and not (item.maximum or item.unit):
            whole, _, fraction = plain_number(amount).partition(".")
            fraction = f".{fraction:0<2}" if fraction or amount < 1000 else ""
            return f"{int(whole):,}{fraction} {item.currency}"
        case ValueType.RATING, int() | float() as score:
            return plain_number(score) + (f"/{plain_number(item.maximum)}" if item.maximum else "")
        case ValueType.COUNT, int() as count:
            return f"{count:,}"
        case ValueType.DATE | ValueType.ISBN | ValueType.DOI, str() as value:
            return value
    return item.text


def unlabelled_text(items: Iterable[Item]) -> str:
    """Unlabelled values in a row, each after its describing text if it has one."""
    return " | ".join(f"{item.label}: {item.text}" if item.label else item.text for item in items)
