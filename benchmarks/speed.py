"""CPU time from a page's bytes to its JSON lines, as a multiple of lxml's bare parse of the same bytes."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from lxml import etree

from annotator import annotate
from annotator.errors import AnnotatorError
from annotator.export import json_lines
from annotator.ontology import FOR_RESULTS, Ontology, load_ontology
from annotator.sources import find_sources

SAMPLE_PAGE = Path(__file__).resolve().parent.parent / "result_pages" / "bookshop.html"


class Sample(NamedTuple):
    name: str
    data: bytes
    ontology: Ontology | None


def to_json_lines(data: bytes, ontology: Ontology | None) -> str:
    return json_lines(annotate(data, ontology))


def cpu_time(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def warm_up(ontologies: set[Ontology | None]) -> None:
    """Load and compile the ontologies on a page of our own, so that no measured page is seen twice."""
    data = SAMPLE_PAGE.read_bytes()
    etree.HTML(data)
    to_json_lines("<p>Déjà vu, à côté".encode("cp1252"), None)  # loads the models that tell encodings apart
    for ontology in ontologies:
        for each in [ontology] if ontology else [None, *map(load_ontology, FOR_RESULTS)]:
            to_json_lines(data, each)


def folder_ontology(path: str) -> Ontology | None:
    name = next((folder.name for folder in Path(path).resolve().parents if folder.name in FOR_RESULTS), None)
    return load_ontology(name) if name else None


def read_pages(folder: str, ontology_for: Callable[[str], Ontology | None] = folder_ontology) -> list[Sample]:
    """The folder's pages, with their ontologies warmed up."""
    pages = [Sample(source.name, source.read(), ontology_for(source.path)) for source in find_sources([folder])]
    warm_up({page.ontology for page in pages})
    return pages


def parse_time(page: Sample) -> float:
    return cpu_time(partial(etree.HTML, page.data))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="pages under a folder named for a built-in ontology use that one")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--ontology", metavar="NAME", help="use this ontology for every page")
    choice.add_argument("--detect", action="store_true", help="choose each page's ontology, and count that too")
    parser.add_argument("--slowest", type=int, default=0, metavar="N", help="list the N pages that took longest")
    options = parser.parse_args()

    try:
        given = load_ontology(options.ontology) if options.ontology else None
        pages = read_pages(options.folder, lambda path: None if options.detect else given or folder_ontology(path))
    except AnnotatorError as error:
        parser.error(str(error))

    # Once each, because a second pass would find our caches full; in turns, so that noise falls on both alike.
    timings = [
        (parse_time(page), cpu_time(partial(to_json_lines, page.data, page.ontology)), page.name) for page in pages
    ]
    parse, ours = (sum(timing[column] for timing in timings) for column in (0, 1))
    print(f"pages      {len(pages)}, of {sum(len(data) for _, data, _ in pages) / len(pages) / 1000:.0f} KB on average")
    print(f"lxml       {parse / len(pages) * 1000:.2f} ms a page")
    print(f"annotator  {ours / len(pages) * 1000:.2f} ms a page")
    print(f"multiple   {ours / parse:.1f} (the median page's: {median(each[1] / each[0] for each in timings):.1f})")
    for parse, ours, name in sorted(timings, key=lambda timing: -timing[1])[: options.slowest]:
        print(f"{ours * 1000:8.1f} ms {ours / parse:6.1f} parses  {name}")


if __name__ == "__main__":
    main()
