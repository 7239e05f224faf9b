"""All the data tables and specification blocks of a page, in page order and none twice."""

from collections.abc import Iterator
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.ontology import Ontology
from annotator.tables.grid import read_grid
from annotator.tables.headers import facts_of
from annotator.tables.model import Table
from annotator.tables.places import Places, page_order
from annotator.tables.recognition import is_data_table
from annotator.tables.specifications import specification_blocks
from annotator.tables.subjects import page_subject


def tables_in(document: LexborHTMLParser, ontology: Ontology | None = None) -> list[Table]:
    blocks = specification_blocks(document, ontology)
    tables = list(_data_tables(document, {block.index for block in blocks}))
    return sorted(blocks + tables, key=lambda table: page_order(table.place))


def _data_tables(document: LexborHTMLParser, taken: set[int | None]) -> Iterator[Table]:
    elements, places, subject = document.css("table"), Places(), cache(lambda: page_subject(document))
    frames = _frames(elements)
    for index, element in enumerate(elements):
        if index in taken or element.mem_id in frames:
            continue
        if is_data_table(element, grid := read_grid(element)):
            place = places.of(element)
            if facts := facts_of(grid, place):
                yield Table("table", index, place, grid.caption or subject(), tuple(facts))


def _frames(tables: list[LexborNode]) -> set[int]:
    """Whatever holds tables within tables. Passing over these layouts, we read no text more than twice."""
    holders = _ancestors(tables)
    return _ancestors([table for table in tables if table.mem_id in holders])


def _ancestors(elements: list[LexborNode]) -> set[int]:
    found: set[int] = set()
    for element in elements:
        node = element.parent
        while node is not None and node.mem_id not in found:
            found.add(node.mem_id)
            node = node.parent
    return found
