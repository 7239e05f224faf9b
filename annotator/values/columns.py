"""Typing one concept's texts together, so that each can settle what another leaves open."""

from collections.abc import Sequence

from annotator.ontology.model import ValueType
from annotator.values.date_columns import read_dates
from annotator.values.durations import read_durations
from annotator.values.identifiers import read_dois, read_isbns
from annotator.values.model import Locale, Reading
from annotator.values.money import read_prices
from annotator.values.quantities import read_counts, read_quantities
from annotator.values.ratings import read_ratings
from annotator.values.wages import read_wages

_LOCAL_READERS = {ValueType.MONEY: read_prices, ValueType.MONEY_RANGE: read_wages, ValueType.DATE: read_dates}
_READERS = {
    ValueType.DURATION: read_durations,
    ValueType.RATING: read_ratings,
    ValueType.COUNT: read_counts,
    ValueType.QUANTITY: read_quantities,
    ValueType.ISBN: read_isbns,
    ValueType.DOI: read_dois,
}


def read_column(type: ValueType, texts: Sequence[str], locale: Locale) -> list[Reading]:
    """One reading for each text. Its value is None if the text states no sure one."""
    if type in _LOCAL_READERS:
        return _LOCAL_READERS[type](texts, locale)
    if type in _READERS:
        return _READERS[type](texts)
    return [Reading(text, text) for text in texts]
