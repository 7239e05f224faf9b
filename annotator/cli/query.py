"""`annotator query`: SPARQL over exported graphs."""

import os
import re
import sys
from typing import TYPE_CHECKING, BinaryIO

import click

from annotator.cli.messages import say, usage_errors
from annotator.cli.options import format_option, output_option
from annotator.cli.output import choose_format, open_output, refuse_overwriting
from annotator.errors import AnnotatorError
from annotator.export.formats import FORMATS, LISTING_FORMATS
from annotator.sources import STANDARD_INPUT, Source

if TYPE_CHECKING:
    from annotator.querying import Answer

_QUERY_SUFFIXES = (".rq", ".sparql")
_QUERY_TEXT = re.compile(r"[{\n]|^\s*(select|ask|construct|describe|prefix|base|load|clear|drop)[\s<?*]", re.IGNORECASE)


@click.command()
@click.argument("arguments", nargs=-1, metavar="QUERY [GRAPH]...")
@click.option("-q", "--query", "given", metavar="QUERY", help="The query: its text, a file, or - for standard input.")
@format_option(FORMATS)
@output_option
def query(arguments: tuple[str, ...], given: str | None, format: str | None, output: str) -> None:
    """Run a SPARQL query over exported graphs.

    QUERY is the query's text, or a .rq or .sparql file, before or after the graphs. A GRAPH is Turtle,
    N-Triples, JSON-LD or RDF/XML, gzipped or not; with none, standard input is read. The prefixes schema,
    prov, xsd, rdf, rdfs and annotator are declared already.

    \b
    Example:
      annotator query books.ttl 'SELECT ?title { ?book a schema:Book ; schema:name ?title }'
    """
    from annotator import querying

    with usage_errors():
        asked, graphs = _query_and_graphs(arguments, given)
        format = choose_format(format, output)
        refuse_overwriting(output, map(Source, [asked, *graphs]))
    answer = querying.query(asked if _is_text(asked) else querying.read_query(asked), *graphs)
    if format not in LISTING_FORMATS and answer.triples is None:
        raise AnnotatorError(f"only CONSTRUCT and DESCRIBE give {format}: choose from {', '.join(LISTING_FORMATS)}")
    with open_output(output) as stream:
        (_write_rows if format in LISTING_FORMATS else _write_graph)(answer, stream, format)
    for name in answer.empty_graphs:
        say(f"{name}: this graph is empty")
    if not answer.rows:
        say("nothing matches the query")


def _is_text(argument: str) -> bool:
    return not os.path.exists(argument) and (not argument.strip() or _QUERY_TEXT.search(argument) is not None)


def _query_and_graphs(arguments: tuple[str, ...], given: str | None) -> tuple[str, list[str]]:
    found = [each for each in arguments if each.lower().endswith(_QUERY_SUFFIXES) or _is_text(each)]
    queries = found if given is None else [given, *found]
    if len(queries) != 1:
        raise AnnotatorError("give one query: its text in quotes, a .rq or .sparql file, or any file with --query")
    graphs = list(dict.fromkeys(each for each in arguments if each not in found))
    if not graphs and sys.stdin.isatty():
        raise AnnotatorError("give a graph: a file that annotator annotate wrote, such as books.ttl")
    graphs = graphs or [STANDARD_INPUT]
    if given == STANDARD_INPUT and STANDARD_INPUT in graphs:
        raise AnnotatorError("standard input cannot hold both the query and a graph")
    return queries[0], graphs


def _write_rows(answer: "Answer", stream: BinaryIO, format: str) -> None:
    from annotator.export.listing import write_listing

    rows = answer.rows
    if format in ("table", "csv"):
        rows = [
            {name: str(cell).lower() if isinstance(cell, bool) else cell for name, cell in row.items()} for row in rows
        ]
    if format == "table" and answer.truth is not None:
        stream.write(f"{rows[0]['answer']}\n".encode())
    elif answer.columns or format != "table":
        write_listing(rows, answer.columns, stream, format)


def _write_graph(answer: "Answer", stream: BinaryIO, format: str) -> None:
    from lxml import etree
    from pyoxigraph import RdfFormat, serialize

    from annotator.export.terms import PREFIXES

    syntax = RdfFormat.from_extension(FORMATS[format].suffixes[0].lstrip("."))
    document = serialize(answer.triples or [], format=syntax, prefixes=PREFIXES) or b""
    if format == "rdfxml":
        try:  # pyoxigraph writes control characters and property names that XML cannot hold
            etree.fromstring(document)
        except etree.XMLSyntaxError as error:
            raise AnnotatorError(f"RDF/XML cannot hold this answer ({error.msg}): choose another format") from error
    stream.write(document)
    if document and not document.endswith(b"\n"):
        stream.write(b"\n")
