"""CPU time from bytes to JSON lines, in bare lxml parses: annotator beside Scrapling, BeautifulSoup and parsel.

The peers are given, untimed, each page's encoding, its selectors (compiled) and which matches to skip. They take
each field's text as it stands: they do not name the fields, split a text that holds several values, type prices and
dates, resolve links or say where a value came from. Of a record that spans several siblings they read one, and
only Scrapling looks for records. Pages on which annotator finds no record are left out for all.
The wrapper is learned, untimed, from the page that it is replayed on, so our caches have seen that page's values.
"""

import argparse
import gc
import json
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from statistics import median
from typing import Any, NamedTuple

import chardet
import parsel
import scrapling
import soupsieve
from bs4 import BeautifulSoup, XMLParsedAsHTMLWarning

import annotator
from annotator.export import json_lines
from benchmarks.peer_selectors import Field, Selectors, selectors_for
from benchmarks.speed import SAMPLE_PAGE, Sample, cpu_time, parse_time, read_pages

Scraper = Callable[[bytes], str]


class Run(NamedTuple):
    parse: float
    seconds: float
    records: int
    same_count: bool  # as many records as annotator found


def scraped(records: Iterable[Any], fields: Iterable[Field], select: Callable, read: Callable) -> str:
    """The loop that every such scraper has."""
    lines = []
    for record in records:
        row = {}
        for field in fields:
            elements = select(record, field) if field.selector else [record]
            texts = [" ".join((read(each, field.attribute) or "").split()) for each in elements if each is not None]
            row[field.name] = texts if field.many else next(iter(texts), None)
        lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    return "".join(lines)


def less_strays(found: Iterable[Any], selectors: Selectors) -> list[Any]:
    return [each for index, each in enumerate(found) if index not in selectors.strays]


def select_css(record: Any, field: Field) -> Any:
    found = record.css(field.selector)
    return found if field.many else found[:1]


def with_beautifulsoup(selectors: Selectors, encoding: str) -> Scraper:
    records = soupsieve.compile(selectors.record)
    compiled = {field.name: soupsieve.compile(field.selector) for field in selectors.fields if field.selector}

    def select(record: Any, field: Field) -> Any:
        return compiled[field.name].select(record) if field.many else [compiled[field.name].select_one(record)]

    def scrape(data: bytes) -> str:
        soup = BeautifulSoup(data.decode(encoding, "replace"), "lxml", multi_valued_attributes=None)
        found = less_strays(records.select(soup), selectors)
        return scraped(found, selectors.fields, select, lambda tag, name: tag.get(name) if name else tag.get_text(" "))

    return scrape


def with_parsel(selectors: Selectors, encoding: str) -> Scraper:
    def read(element: Any, attribute: str | None) -> str | None:
        return element.attrib.get(attribute) if attribute else element.xpath("string()").get()

    def scrape(data: bytes) -> str:
        found = parsel.Selector(data.decode(encoding, "replace"), type="html").css(selectors.record)
        return scraped(less_strays(found, selectors), selectors.fields, select_css, read)

    translate_once(parsel.Selector("<p>"), selectors)
    return scrape


def with_scrapling(selectors: Selectors, encoding: str) -> Scraper:
    def read(element: Any, attribute: str | None) -> str | None:
        return element.attrib.get(attribute) if attribute else element.get_all_text(" ")

    def scrape(data: bytes) -> str:
        html = data.decode(encoding, "replace")
        if html.lstrip().startswith("<?xml"):  # Scrapling refuses text that opens so
            html = html.partition("?>")[2]
        shown = next(iter(less_strays(scrapling.Selector(html).css(selectors.record), selectors)), None)
        return scraped([] if shown is None else [shown, *shown.find_similar()], selectors.fields, select_css, read)

    translate_once(scrapling.Selector("<p>"), selectors)
    return scrape


def translate_once(empty: Any, selectors: Selectors) -> None:
    """Both libraries keep the XPath of a CSS selector, so a crawl pays for it on its first page only."""
    for selector in filter(None, [selectors.record, *(field.selector for field in selectors.fields)]):
        empty.css(selector)


def with_wrapper(page: Sample) -> Scraper:
    wrapper = annotator.learn([page.data], page.ontology)
    return lambda data: json_lines(annotator.annotate(data, page.ontology, wrapper=wrapper))


def measure(page: Sample) -> dict[str, Run]:
    """Each once, in turns. We go first, because working out the selectors needs our result."""
    kept: list[Any] = []

    def ours() -> None:
        kept.append(result := annotator.annotate(page.data, page.ontology))
        json_lines(result)

    parse, seconds = parse_time(page), cpu_time(ours)
    if not (result := kept.pop()):
        return {}
    runs = {"annotator, a site never seen": Run(parse, seconds, len(result), True)}
    encoding = chardet.detect(page.data, prefer_superset=True, max_bytes=len(page.data))["encoding"]
    selectors = selectors_for(result)
    scrapers = {
        "Scrapling, shown one record": with_scrapling(selectors, encoding),
        "BeautifulSoup, with selectors": with_beautifulsoup(selectors, encoding),
        "parsel, with selectors": with_parsel(selectors, encoding),
        "annotator, with a wrapper": with_wrapper(page),
    }
    for name, scraper in scrapers.items():
        gc.collect()  # nobody pays for another's garbage
        seconds = cpu_time(partial(lambda scrape: kept.append(scrape(page.data)), scraper))
        count = kept.pop().count("\n")
        runs[name] = Run(parse, seconds, count, count == len(result))
    gc.collect()
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", help="pages under a folder named for a built-in ontology use that one")
    try:
        pages = read_pages(parser.parse_args().folder)
    except annotator.AnnotatorError as error:
        parser.error(str(error))
    warnings.simplefilter("ignore", XMLParsedAsHTMLWarning)
    measure(Sample("warm-up", SAMPLE_PAGE.read_bytes(), annotator.load_ontology("book")))
    gc.freeze()  # the peers' collections need not go over our ontologies
    measured = [runs for page in pages if (runs := measure(page))]
    by_name = defaultdict(list)
    for runs in measured:
        for name, run in runs.items():
            by_name[name].append(run)
    print(f"{len(measured)} pages; {len(pages) - len(measured)} more have no records and are left out\n")
    print(f"{'':30}  ms a page  parses  median page  records  pages with our count")
    for name, runs in by_name.items():
        parse, seconds, records, same = map(sum, zip(*runs, strict=True))
        middle = median(run.seconds / run.parse for run in runs)
        print(
            f"{name:30} {seconds / len(runs) * 1e3:10.2f} {seconds / parse:7.1f} {middle:12.1f} {records:8} {same:21}"
        )
    print("\n" + __doc__.partition("\n\n")[2], end="")


if __name__ == "__main__":
    main()
