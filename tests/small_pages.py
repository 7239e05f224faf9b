"""Small result pages, made by filling a record's markup with the made-up books of data/books.csv."""

import csv
import re
from pathlib import Path

import pytest

from annotator.page import parse_html

DATA = Path(__file__).parent / "data"
BOOKS = list(csv.DictReader((DATA / "books.csv").read_text("utf-8").splitlines()))
TITLES = [book["title"] for book in BOOKS]
HEADING = '<h3><a href="/book/{n}">{title}</a></h3>'
DETAILS = "<p>by {author}</p><p>${price}</p>"
CARD = f"<div>{HEADING}{DETAILS}</div>"


def filled(markup, books=BOOKS):
    return "\n".join(markup.format(**book) for book in books)


def menu(names):
    return "<ul>" + "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in names.split()) + "</ul>"


def page(results, head="", aside=""):
    """A shop's page around the results, with more links in its menus than it has books."""
    return f"""<!DOCTYPE html><html lang="en"><head><title>Search</title>{head}</head><body>
<div>{menu("Home Fiction History Science Travel Children Offers Basket")}
<form action="/search"><input name="q"><button>Search</button></form></div>
<div><h1>Search results</h1><div id="results">{results}</div></div>{aside}
<div>{menu("About Contact Delivery Returns Privacy Terms Jobs")}<p>© Quayside Books</p></div></body></html>"""


def column(result, concept):
    return [record[concept] for record in result]


def known_miss(reason):
    """For a case whose expected value is right, and which the product gets wrong."""
    return pytest.mark.xfail(reason=reason, strict=True)


def case(misses, *values):
    """A case of a table, marked if `misses` says what goes wrong with it."""
    return pytest.param(*values, marks=[known_miss(misses[values])] if values in misses else [])


def misplaced(result):
    """The items whose path does not name one element, in or around their record, that holds their text."""
    tree, wrong = parse_html(result.html), []
    for record in result:
        inside = {node.mem_id for path in record.paths for node in tree.css_first(path).traverse()}
        for item in record.items:
            [element] = tree.css(item.path)
            held = element.attributes[item.attribute] if item.attribute else element.text()
            # A record of bare texts and siblings has no element of its own, so its container holds them.
            around = {node.mem_id for node in element.traverse()}
            ignored = r"[\s.]" if item.currency else r"\s"  # raised cents are given their point
            if re.sub(ignored, "", item.text) not in re.sub(ignored, "", held) or inside.isdisjoint(around):
                wrong.append(item)
    return wrong
