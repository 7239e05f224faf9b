"""Column headers, which are the labels of the cells below them."""

from annotator.annotation.lexicon import Lexicon
from annotator.mining.lists import container_of, parts_of
from annotator.page import Node, Tree

_CELLS = ("td", "th")


def cells_by_column(row: Node) -> list[Node]:
    """A row's cells, each as often as it spans columns."""
    cells = []
    for cell in parts_of(row):
        if cell.tag != "#text":
            span = cell.get("colspan")
            cells += [cell] * (min(int(span), 20) if span.isascii() and span.isdigit() and len(span) < 9 else 1)
    return cells


def headers_above(row: Node, tree: Tree, lexicon: Lexicon) -> list[str]:
    """The header of each column of a list's first row: from a row of `th`, or of known labels, just above it."""
    width, container = len(cells_by_column(row)), container_of(row)
    if width < 2 or container is None:
        return []
    for index in range(row.start - 1, max(row.start - 40 - 8 * width, 0), -1):
        above = tree.nodes[index]
        if above.end > row.start or not 2 <= above.last - above.first <= 3 * width:
            continue
        if (above.tag == "tr") == (row.tag == "tr") and len(cells := cells_by_column(above)) == width:
            texts = [tree.text_of((cell,)) for cell in cells]
            known = sum(bool(lexicon.lookup(text).label) for text in set(texts))
            marked = all(cell.tag == "th" for cell in cells)
            if max(map(len, texts)) <= 40 and (marked or known >= (1 if row.tag == "tr" else 2)):
                return texts
    return []


def header_row_of(table: Node, tree: Tree) -> tuple[Node, list[str]] | None:
    """The first row of a table inside a record, with its texts, if it is all headers and rows follow."""
    for index in range(table.start + 1, min(table.start + 4, table.end)):
        row = tree.nodes[index]
        if row.tag == "tr":
            if row.end < table.end and len(row.children) > 1 and all(cell.tag == "th" for cell in row.children):
                return row, [tree.text_of((cell,)) for cell in cells_by_column(row)]
            break
    return None
