"""Finding typed values in text, and reading them: money, dates, ratings, durations, identifiers."""

from annotator.values.columns import read_column
from annotator.values.model import Kind, Locale, Reading, Span
from annotator.values.money import is_currency
from annotator.values.scanner import scan
from annotator.values.wages import money_range

__all__ = ["Kind", "Locale", "Reading", "Span", "is_currency", "money_range", "read_column", "scan"]
