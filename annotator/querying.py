"""SPARQL over exported graphs. It reads only what it is given, and changes nothing."""

import gzip
import math
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyoxigraph as ox
from lxml import etree

from annotator.errors import AnnotatorError, PageError
from annotator.export import terms
from annotator.export.triples import page_triples
from annotator.ontology import BUILT_IN
from annotator.ontology.syntax import is_xml, xml_root
from annotator.page.markup import decode
from annotator.records import Result
from annotator.sources import STANDARD_INPUT, Source

PREFIXES = {
    **terms.PREFIXES,
    "rdf": terms.RDF,
    **{name: f"urn:deepweb-annotator:{name}#" for name in (*BUILT_IN, "common")},
}

Cell = str | int | float | bool | None
Graph = str | os.PathLike[str] | Result

_NUMBER_TYPE = re.compile(
    re.escape(terms.XSD) + r"(?i:decimal|double|float|\w*integer|(unsigned)?(long|int|short|byte))"
)
_JSON_START = re.compile(r"\s*(\{|\[\s*\{|\[\s*\]\s*$)")
_HTML_START = re.compile(rb"\W*<(!doctype html|html)", re.IGNORECASE)
_NOT_CODE = re.compile(r"""("{3}|'{3})(?:\\.|[^\\])*?\1|(["'])(?:\\.|[^\\\n])*?\2|<[^<>\s"{}]*>|#[^\r\n]*""")
# Each letter may also be written as a Unicode escape.
_SERVICE = re.compile("".join(rf"(?:{c}|\\u0*(?:{ord(c):x}|{ord(c.upper()):x}))" for c in "service"), re.IGNORECASE)
_UPDATES = "INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|COPY|MOVE|ADD"


class QueryError(AnnotatorError):
    """A query cannot be run, or its graph cannot be read."""


@dataclass(frozen=True, slots=True)
class Answer:
    """Rows of plain values. ASK gives one row, and CONSTRUCT and DESCRIBE a row for each triple."""

    columns: tuple[str, ...]
    rows: list[dict[str, Cell]]
    triples: list[ox.Triple] | None = None  # of CONSTRUCT and DESCRIBE
    truth: bool | None = None  # of ASK
    empty_graphs: tuple[str, ...] = ()  # the files that hold no triple, as a failed export leaves them

    def __iter__(self) -> Iterator[dict[str, Cell]]:
        return iter(self.rows)

    def __bool__(self) -> bool:
        return bool(self.rows) if self.truth is None else self.truth


def query(sparql: str, *graphs: Graph) -> Answer:
    """Run a query over the union of graphs: each an RDF file's path, or a result of `annotate`."""
    _check(sparql)
    store = ox.Store()
    read = [_quads(graph, number) for number, graph in enumerate(graphs, 1)]
    empty = [graph for graph, quads in zip(graphs, read, strict=True) if not quads and not isinstance(graph, Result)]
    # The store lists its newest triples first, so this keeps a plain query's rows in the files' order.
    while read:
        store.extend(reversed(read.pop()))
    try:
        answer = _answer(store.query(sparql, prefixes=PREFIXES), sparql)
    except (RuntimeError, OSError) as error:
        raise QueryError(f"the query failed: {error}") from error
    return replace(answer, empty_graphs=tuple(map(_name, empty)))


def read_query(path: str) -> str:
    try:
        return re.sub(r"\r\n?", "\n", decode(Source(path).read()))
    except AnnotatorError as error:
        raise QueryError(f"{path}: {error}") from error


def _check(sparql: str) -> None:
    """Refuse a bad query before any graph is read."""
    code = _code(sparql)
    if not code.strip():
        raise QueryError("the query is empty")
    try:
        # pyoxigraph cannot be told to stay off the network, so its own parser judges: with the word misspelt,
        # a query still parses only if that word was no keyword.
        ox.Store().query(_SERVICE.sub("zervice", sparql), prefixes=PREFIXES)
    except SyntaxError as error:
        raise QueryError(_syntax_problem(sparql, code, error.msg)) from error
    except (RuntimeError, UnicodeError) as error:
        raise QueryError(f"the query cannot be run: {error}") from error
    if _keyword("FROM", code):
        raise QueryError("FROM is not supported: leave it out, and give the graphs as files")


def _code(sparql: str) -> str:
    """The query with its strings, IRIs and comments blanked, and all else in its place."""
    return _NOT_CODE.sub(lambda found: re.sub(".", " ", found[0]), sparql)


def _keyword(words: str, code: str) -> re.Match[str] | None:
    return re.search(rf"(?<![\w?$:@-])({words})(?![\w:-])", code, re.IGNORECASE)


def _syntax_problem(sparql: str, code: str, message: str) -> str:
    def at(offset: int, problem: str) -> str:
        lines = sparql[:offset].split("\n")
        return f"query, line {len(lines)}, column {len(lines[-1]) + 1}: {problem}"

    if found := _keyword("SERVICE", code):
        return at(found.start(), "SERVICE is refused, because a query never goes to the network")
    if found := _keyword(_UPDATES, code):
        return at(found.start(), f"{found[0].upper()} is refused: use SELECT, ASK, CONSTRUCT or DESCRIBE")
    declared = {"_", *PREFIXES, *re.findall(r"(?i)PREFIX\s*([\w.-]*):", code)}
    for found in re.finditer(r"(?<![\w?$:-])([^\W\d][\w-]*|):[\w:-]*", code):
        if found[1] not in declared:
            return at(found.start(), f"the prefix {found[1]}: is not declared")
    if not (place := re.match(r"error at (\d+):(\d+)", message)):
        return f"query: {message.splitlines()[0]}"
    line, column = map(int, place.groups())
    offset = sum(len(each) + 1 for each in sparql.split("\n")[: line - 1]) + column - 1
    if "variable that is unbound" in message:
        return at(offset, "a selected variable is neither in GROUP BY nor in an aggregate")
    if code.count("{") > code.count("}"):
        return at(len(sparql.rstrip()), "a closing } is missing")
    # The parser reports the furthest place that it reached, which is at or just after the mistake.
    return at(offset, f"syntax error near {' '.join(sparql[max(0, offset - 25) : offset + 10].split())!r}")


def _name(path: str | os.PathLike[str]) -> str:
    return "standard input" if path == STANDARD_INPUT else Source(os.fspath(path)).name


def _quads(graph: Graph, number: int) -> list[ox.Quad]:
    if isinstance(graph, Result):
        return [ox.Quad(*triple) for triple in page_triples(graph)]
    name = _name(graph)
    blanks: dict[ox.BlankNode, ox.BlankNode] = {}

    def kept_apart(term: Any) -> Any:
        return _numbered(term, blanks, f"g{number}b") if type(term) is ox.BlankNode else term

    try:
        # Not through Source, whose limit on unpacked size suits a page but not a graph.
        data = sys.stdin.buffer.read() if graph == STANDARD_INPUT else Path(graph).read_bytes()
        parsed = _parse(data, Path(graph).absolute().as_uri())
        return [ox.Quad(kept_apart(quad.subject), quad.predicate, kept_apart(quad.object)) for quad in parsed]
    except SyntaxError as error:
        if "LoadDocumentCallback" in error.msg:
            raise QueryError(f"{name}: a remote @context is never fetched: put the context in the file") from error
        raise QueryError(f"{name}: not valid RDF: {error.msg}") from error
    except (AnnotatorError, OSError, EOFError, zlib.error) as error:
        raise QueryError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def _parse(data: bytes, base: str) -> Iterable[ox.Quad]:
    """The content decides the syntax, since standard input has no suffix."""
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    if _HTML_START.match(data):
        raise QueryError("this is a page, not a graph: export it first, with annotator annotate PAGE -o graph.ttl")
    if is_xml(data):
        return ox.parse(etree.tostring(xml_root(data)), ox.RdfFormat.RDF_XML, base_iri=base)
    try:
        text = decode(data)
    except PageError as error:
        raise QueryError("not a graph: it holds binary data") from error
    if not _JSON_START.match(text):
        return ox.parse(text, ox.RdfFormat.TURTLE, base_iri=base)  # N-Triples is a subset
    if '"' in text and not re.search(r'"@\w+"\s*:', text):
        raise QueryError("this is plain JSON, not a graph: export with --format jsonld or turtle")
    return ox.parse(text, ox.RdfFormat.JSON_LD, base_iri=base)


def _numbered(node: ox.BlankNode, seen: dict[ox.BlankNode, ox.BlankNode], stem: str) -> ox.BlankNode:
    """Parsers and queries give blank nodes random names. These are the same on every run."""
    return seen.setdefault(node, ox.BlankNode(f"{stem}{len(seen) + 1}"))


def _answer(found: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples, sparql: str) -> Answer:
    if isinstance(found, ox.QueryBoolean):
        return Answer(("answer",), [{"answer": bool(found)}], truth=bool(found))
    blanks: dict[ox.BlankNode, ox.BlankNode] = {}

    def stable(term: Any) -> Any:
        return _numbered(term, blanks, "b") if type(term) is ox.BlankNode else term

    if isinstance(found, ox.QueryTriples):
        by_subject: dict[object, list[ox.Triple]] = {}
        for triple in dict.fromkeys(found):
            by_subject.setdefault(triple.subject, []).append(ox.Triple(*map(stable, triple)))
        triples = [triple for group in by_subject.values() for triple in group]
        parts = ("subject", "predicate", "object")
        return Answer(parts, [dict(zip(parts, map(_cell, triple), strict=True)) for triple in triples], triples)
    columns = [variable.value for variable in found.variables]
    code = _code(sparql)
    if re.search(r"\*\s*(WHERE\s*)?$", code.partition("{")[0], re.IGNORECASE):  # pyoxigraph sorts those of SELECT *
        mentioned = [*re.findall(r"[?$](\w+)", code), *columns]
        columns.sort(key=mentioned.index)
    return Answer(tuple(columns), [{name: _cell(stable(row[name])) for name in columns} for row in found])


def _cell(term: object) -> Cell:
    if isinstance(term, ox.NamedNode):
        return term.value
    if not isinstance(term, ox.Literal):
        return None if term is None else str(term)
    text, datatype = term.value, term.datatype.value
    if datatype == terms.XSD + "boolean" and text in ("true", "false"):
        return text == "true"
    if _NUMBER_TYPE.fullmatch(datatype):
        with suppress(ValueError):  # what JSON has no number for stays text
            if math.isfinite(number := float(text)):
                return int(text) if text.lstrip("+-").isdecimal() else number
    return text
