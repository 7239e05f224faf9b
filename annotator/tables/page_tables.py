"""All the data tables and specification blocks of a page, in page order and none twice."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from annotator.ontology import Ontology
from annotator.tables.grid import read_grid
from annotator.tables.headers import facts_of
from annotator.tables.model import Fact, Table
from annotator.tables.places import Places, page_order
from annotator.tables.recognition import is_data_table
from annotator.tables.specifications import specification_blocks
from annotator.tables.subjects import page_subject


def tables_in(document: LexborHTMLParser, ontology: Ontology | None = None) -> list[Table]:
    lists: list[Table] = []
    by_index: dict[int, Table] = {}
    for block in specification_blocks(document, ontology):
        if block.index is None:
            lists.append(block)
        elif earlier := by_index.get(block.index):
            by_index[block.index] = replace(earlier, facts=earlier.facts + block.facts)
        else:
            by_index[block.index] = block
    for index, table in _data_tables(document):
        by_index[index] = _fuller_reading(by_index[index], table) if index in by_index else table
    return sorted([*by_index.values(), *lists], key=lambda table: page_order(table.place))


def _data_tables(document: LexborHTMLParser) -> Iterator[tuple[int, Table]]:
    elements, places, subject = document.css("table"), Places(), cache(lambda: page_subject(document))
    frames = _frames(elements)
    for index, element in enumerate(elements):
        if element.mem_id not in frames and is_data_table(element, grid := read_grid(element)):
            place = places.of(element)
            if facts := facts_of(grid, place):
                yield index, Table("table", index, place, grid.caption or subject(), tuple(facts))


def _fuller_reading(block: Table, table: Table) -> Table:
    """One element, read both ways. A sound block stands, and gains the grid's headers."""
    if _is_fragment(block, table) or _is_false_comparison(block, table):
        return table
    paths = {(fact.path[-1:], fact.value): fact.path for fact in table.facts}
    if len(paths) < len(table.facts):
        return block  # a repeated statement could take the headers of its twin

    def with_longer_path(fact: Fact) -> Fact:
        return replace(fact, path=max(fact.path, paths.get((fact.path[-1:], fact.value), ()), key=len))

    return replace(block, facts=tuple(map(with_longer_path, block.facts)))


def _is_fragment(block: Table, table: Table) -> bool:
    stated = {text for fact in block.facts for text in (*fact.path, fact.value)}
    covered = sum(fact.value in stated for fact in table.facts)
    return 2 * max(len(block.facts), covered) < len(table.facts)


def _is_false_comparison(block: Table, table: Table) -> bool:
    """Its columns seemed to be products, but the grid finds headers among their values."""
    headers = {text for fact in table.facts for text in fact.path}
    return 4 * sum(fact.subject is not None and fact.value in headers for fact in block.facts) > len(block.facts)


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
