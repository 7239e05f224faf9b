"""SPARQL over exported graphs, from the command line and from Python."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner

from annotator.cli import main
from annotator.export import format_for, write
from annotator.querying import QueryError, query

PRICES = "SELECT ?title ?price { ?b schema:name ?title ; schema:offers/schema:price ?price } ORDER BY ?price"
ROWS = [{"title": "The Salt Road", "price": 12.5}, {"title": "潮汐与灯塔：一部海岸的历史（修订版）", "price": 20}]
GRAPHS = ["books.ttl", "books.nt", "books.jsonld", "books.rdf"]
COPY = "CONSTRUCT WHERE { ?s ?p ?o }"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, shop_result):
    monkeypatch.chdir(tmp_path)
    for name in GRAPHS:
        with open(name, "wb") as stream:
            write([shop_result], stream, format_for(name))
    for name in ("prices.rq", "prices.SPARQL", "prices.txt"):
        Path(name).write_text(PRICES)


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["query", *arguments], input=input, catch_exceptions=False)


def rows(*arguments, input=None):
    return json.loads(run(*arguments, "-f", "json", input=input).stdout)


def refusal(*arguments, input=None):
    done = run(*arguments, input=input)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    return done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        (PRICES, "books.ttl"),
        ("books.ttl", "books.nt", PRICES),
        ("prices.rq", "books.ttl"),
        ("books.ttl", "prices.SPARQL"),
        ("-q", PRICES, "books.ttl"),
        ("books.ttl", "--query", "prices.txt"),
        ("books.ttl", "-q", "-"),
    ],
)
def test_ways_to_give_the_query(arguments):
    assert rows(*arguments, input=PRICES) == ROWS


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_every_format_from_a_file_or_a_pipe(name, pack):
    Path("graph").write_bytes(data := pack(Path(name).read_bytes()))
    assert rows(PRICES, "graph") == rows(PRICES, input=data) == rows(PRICES, "-", input=data) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding):
    for name in ("books.ttl", "prices.rq"):
        Path(name).write_text(Path(name).read_text("utf-8"), encoding, newline="\r\n")
    assert rows("books.ttl", "prices.rq") == ROWS


def test_a_comment_ends_at_a_bare_carriage_return():
    Path("prices.rq").write_bytes(f"# prices\r{PRICES}".encode())
    assert rows("books.ttl", "prices.rq") == ROWS


def test_an_empty_graph_is_named():
    done = run("ASK { ?s ?p ?o }", input="")
    assert (done.stdout, done.stderr) == ("false\n", "standard input: this graph is empty\n")


def test_values_keep_their_types():
    sparql = 'SELECT * { VALUES (?n ?isbn ?yes ?none ?far) { (-3 "0306" true UNDEF "INF"^^xsd:double) } }'
    assert run(sparql, "books.ttl", "-f", "csv").stdout.split() == ["n,isbn,yes,none,far", "-3,0306,true,,INF"]
    assert rows(sparql, "books.ttl") == [{"n": -3, "isbn": "0306", "yes": True, "none": None, "far": "INF"}]


def test_ask():
    assert run("ASK { ?b a schema:Book }", "books.ttl").stdout == "true\n"
    assert rows("ASK { ?b a schema:Movie }", "books.ttl") == [{"answer": False}]
    assert not query("ASK { ?b a schema:Movie }", "books.ttl")


def test_describe_gives_rows():
    book = "https://books.example/b/17"
    name = {"subject": book, "predicate": "https://schema.org/name", "object": "The Salt Road"}
    assert name in rows(f"DESCRIBE <{book}>", "books.ttl")


@pytest.mark.parametrize("name", GRAPHS)
def test_construct_writes_a_graph(name, shop_result):
    run(COPY, "books.ttl", "-o", f"copy-{name}")
    assert set(rdflib.Graph().parse(f"copy-{name}")) == set(shop_result.to_graph())


def test_python_takes_results_and_paths(shop_result):
    assert list(query(PRICES, shop_result)) == query(PRICES, Path("books.nt")).rows == ROWS
    with pytest.raises(QueryError, match=r"gone\.ttl: No such file"):
        query(PRICES, "gone.ttl")


def test_blank_nodes_of_two_files_stay_apart():
    for name in "ab":
        Path(name).write_text(f'_:x <urn:p> "{name}" .')
    assert rows("SELECT ?s ?o { ?s ?p ?o }", "a", "b") == [{"s": "_:b1", "o": "a"}, {"s": "_:b2", "o": "b"}]


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT ?s (GROUP_CONCAT(?o) AS ?all) (BNODE() AS ?new) { ?s ?p ?o } GROUP BY ?s LIMIT 9",
        "CONSTRUCT { [] ?p ?o } { ?s ?p ?o . ?s (!<urn:none>)+ ?other }",
    ],
)
def test_every_run_gives_the_same_output(sparql):
    Path("blank.ttl").write_text('[] <urn:p> [ <urn:q> "a", "b" ], [ <urn:q> "c" ] .')
    command = [sys.executable, "-m", "annotator", "query", sparql, "books.ttl", "blank.ttl"]
    assert subprocess.check_output(command) == run(*command[4:]).stdout_bytes != b""


def test_page_text_stays_text():
    graph = r'<urn:s> <urn:p> "=1+1\u001B[2J" .'
    assert "\x1b" not in run("SELECT ?o { ?s ?p ?o }", input=graph).stdout
    assert run("SELECT ?o { ?s ?p ?o }", "-f", "csv", input=graph).stdout.splitlines()[1] == "'=1+1 [2J"
    assert "RDF/XML cannot hold" in refusal(COPY, "-f", "rdfxml", input=graph)


@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        ("SELECT ?x\n{ ?x a ?y\n ?z }", "line 3, column 6: syntax error near"),
        ("SELECT ?x\n{ ?x foaf:name ?y }", "line 2, column 6: the prefix foaf: is not declared"),
        ("SELECT ?x { ?x a ?y", "a closing } is missing"),
        ("SELECT ?x { ?x a ?y } GROUP BY ?y", "neither in GROUP BY"),
        ("SELECT (<urn:f>(1) AS ?x) {}", "<urn:f> is not supported"),
        ("DELETE WHERE { ?s ?p ?o }", "DELETE is refused"),
        ("", "the query is empty"),
    ],
)
def test_a_bad_query_gets_one_line(sparql, message):
    assert message in refusal(sparql, "books.ttl")


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (b"<urn:s> <urn:p> 1 .\n<urn:s> oops", "line 2"),
        (b"<!DOCTYPE html><p>Hello", "a page, not a graph"),
        (b'{"source": "a.html"}', "plain JSON"),
        (gzip.compress(b"<urn:s> <urn:p> 1 .", mtime=0)[:-9], "ended before"),
    ],
)
def test_a_bad_graph_gets_one_line(graph, message):
    assert message in refusal(PRICES, input=graph)


def test_mistakes_in_the_command_line():
    before = Path("books.ttl").read_bytes()
    for arguments in (["books.ttl"], [PRICES, "prices.rq", "books.ttl"], [COPY, "books.ttl", "-o", "books.ttl"]):
        assert run(*arguments).exit_code == 2
    assert Path("books.ttl").read_bytes() == before
    assert "only CONSTRUCT" in refusal(PRICES, "books.ttl", "-f", "turtle")


@pytest.mark.parametrize(
    "sparql",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { service silent<URL>{ ?s ?p ?o } }",
        "ASK { ?s ?p 1SERVICE<URL>{ ?s ?p ?o } }",
        r"ASK { \u0053ERVICE <URL> { ?s ?p ?o } }",
        "PREFIX : <URL> ASK { FILTER(1<2)SERVICE:x#>\n{ ?s ?p ?o } }",
        "SELECT * FROM <URL> { ?s ?p ?o }",
        "LOAD <URL>",
    ],
)
def test_a_query_stays_off_the_network(sparql, listener):
    refusal(sparql.replace("URL", listener.url + "/"), "books.ttl")
    assert listener.connections == 0


def test_the_word_service_is_free_to_use():
    sparql = 'SELECT ?service { VALUES ?service { "Self service" schema:Service } } # SERVICE'
    assert rows(sparql, "books.ttl") == [{"service": "Self service"}, {"service": "https://schema.org/Service"}]


def test_a_graph_fetches_nothing(listener):
    assert "never fetched" in refusal(PRICES, input=json.dumps({"@context": listener.url, "name": "x"}))
    Path("note.txt").write_text("private")
    for address in (listener.url, Path("note.txt").absolute().as_uri()):
        graph = f"""<!DOCTYPE r [<!ENTITY e SYSTEM "{address}">]><r:RDF xmlns:r="{rdflib.RDF}">
            <r:Description><r:value>&e;</r:value></r:Description></r:RDF>"""
        assert "not valid XML" in refusal(COPY, input=graph)
    assert listener.connections == 0
