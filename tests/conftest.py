"""Fixtures that several test modules share."""

import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from annotator.ontology.model import Concept, Instance, Ontology, Shape, ValueType
from annotator.records import Item, Record, Result

SCHEMA = "https://schema.org/"
SHOP = "https://ontology.example/shop#"


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def listener():
    """A server on loopback, at `listener.url`, that counts its `connections` and notes the paths of its `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def setup(self):
            server.connections += 1
            super().setup()

        def do_GET(self):
            server.requests.append(self.path)
            self.send_response(204)
            self.end_headers()

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url, server.requests, server.connections = f"http://127.0.0.1:{server.server_port}", [], 0
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def shop_ontology():
    """A concept of every shape, made by hand so that export is tested apart from the engine."""

    def concept(name, kind, term=None, link=None, node_class=None, shared=False, **others):
        shape = Shape(
            SCHEMA + term if term else SHOP + name, link and SCHEMA + link, link and SCHEMA + node_class, shared
        )
        return Concept(name, SHOP + name, ValueType(kind), shape, **others)

    in_stock = Instance("In stock", (), SCHEMA + "InStock")
    concepts = (
        concept("title", "title", "name"),
        concept("author", "person", "name", "author", "Person", shared=True, many=True),
        concept("publisher", "organization", "name", "publisher", "Organization", shared=True),
        concept("date", "date", "datePublished"),
        concept("price", "money", "price", "offers", "Offer"),
        concept("list_price", "money", None, "offers", "Offer"),
        concept("isbn", "isbn", "isbn", many=True),
        concept("rating", "rating", "ratingValue", "aggregateRating", "AggregateRating"),
        concept("review_count", "count", "ratingCount", "aggregateRating", "AggregateRating"),
        concept("availability", "term", "availability", "offers", "Offer", instances=(in_stock,)),
        concept("runtime", "duration", "duration"),
        concept("fee", "money_range", "minValue", "baseSalary", "MonetaryAmount"),
        concept("weight", "quantity"),
        concept("description", "prose", "description"),
    )
    return Ontology("shop", SHOP, SCHEMA + "Book", concepts)


@pytest.fixture(scope="session")
def result_of(shop_ontology):
    """Makes a result of one record from its items."""

    def make(*items, url=None, image=None, **others):
        record = Record(items, " ".join(item.text for item in items), ("body",), url, image)
        return Result((record,), **{"ontology": shop_ontology, **others})

    return make


@pytest.fixture(scope="session")
def shop_result(shop_ontology):
    def item(concept, text, value=None, **others):
        reasons = {"method": "label", "evidence": ("it is labelled",), "confidence": 0.9}
        return Item(concept, text, "body", value=text if value is None else value, **reasons, **others)

    salt = (
        item("title", "The Salt Road"),
        item("author", "Ines Harlow"),
        item("author", "Tom Okafor"),
        item("publisher", "Tern Press"),
        item("date", "August 2012", "2012-08"),
        item("price", "$12.50", 12.5, currency="USD"),
        item("list_price", "$20", 20, currency="USD"),
        item("isbn", "0-306-40615-2", "0306406152"),
        item("rating", "4.5 out of 5", 4.5, maximum=5),
        item("review_count", "1,212", 1212),
        item("availability", "Ships today", "In stock"),
        item("description", "A walk along the old trade routes, from the coast to the desert and back. " * 2 + "Maps."),
        Item(None, "QA76", "body", label="Shelf mark", candidate="Shelf mark"),
    )
    tides = (
        item("title", "潮汐与灯塔：一部海岸的历史（修订版）"),
        item("author", "Ines Harlow"),
        item("publisher", "海燕文艺出版社"),
        item("date", "2008年", "2008"),
        item("price", "20.00元", 20.0, currency="CNY"),
        Item(None, "新书", "body"),
    )
    records = (
        Record(
            salt,
            "The Salt Road by Ines Harlow",
            ("body",),
            "https://books.example/b/17",
            "https://books.example/17.jpg",
        ),
        Record(tides, "潮汐与灯塔", ("body",)),
    )
    return Result(records, shop_ontology, "pages/shop.html", "https://books.example/search?q=salt")
