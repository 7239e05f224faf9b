"""Results as a table, JSON, CSV or RDF."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from annotator.export.formats import FORMATS, format_for, write
from annotator.export.json import json_lines
from annotator.records import Result

if TYPE_CHECKING:
    import rdflib

__all__ = ["FORMATS", "format_for", "json_lines", "to_graph", "write"]


def to_graph(results: Result | Iterable[Result]) -> "rdflib.Graph":
    """The graph of one page or of several: the same triples that the RDF formats hold."""
    from annotator.export.graph import rdflib_graph

    return rdflib_graph([results] if isinstance(results, Result) else results)
