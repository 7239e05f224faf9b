"""Each record's own link and picture."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from annotator.annotation.pieces import Piece
from annotator.mining.lists import Subtrees
from annotator.page import Node, Page
from annotator.page.addresses import followable
from annotator.page.tree import IMAGE, LINK

# Pictures that load late keep a placeholder in `src`.
_LATE_SOURCE = re.compile(r"data-(?:lazy-?)?(?:src|original|img|image|url)?(?:set)?")
_BACKGROUND = re.compile(r"""background[^;(]{0,30}url\(\s*['"]?([^'")]+)""")


def record_links(
    records: Sequence[Subtrees], titles: Sequence[Piece | None], values: Iterable[Piece], page: Page
) -> list[str | None]:
    """The title's link, or else the address that is most the record's own."""
    own = [followable(title.run.link.get("href")) if title and title.run.link else None for title in titles]
    if not all(own):
        of_values = {piece.run.link for piece in values}
        links = [_links(record, of_values, page) for record in records]
        counts = Counter([address for each in links for address in each])
        for index, each in enumerate(links):
            own[index] = own[index] or max(
                each, key=lambda address: (counts[address] == 1, each[address]), default=None
            )
    return [address and page.resolve(address) for address in own]


def _links(record: Subtrees, of_values: set[Node | None], page: Page) -> dict[str, float]:
    """How much each address stands for the whole: by its repeats, and by not being the link of one value."""
    around = [node for node in record[0].ancestors() if node.tag == "a"]
    weights: dict[str, float] = {}
    for link in (*page.tree.find(LINK, record), *around):
        if address := followable(link.get("href")):
            weights[address] = weights.get(address, 0) + (0.5 if link in of_values else 1)
    return weights


def record_images(records: Sequence[Subtrees], page: Page) -> list[str | None]:
    """Each record's first picture that is neither tiny nor, like a button or a star, in many records."""
    sources = [_pictures(record, page) for record in records]
    counts = Counter([source for each in sources for source in each])
    most = max(1, min(2, len(records) // 4))
    chosen = (next((source for source in each if counts[source] <= most), None) for each in sources)
    return [source and page.resolve(source) for source in chosen]


def _pictures(record: Subtrees, page: Page) -> list[str]:
    sources = [source for image in page.tree.find(IMAGE, record) for source in _sources(image)]
    if not sources:
        styles = [node.get("style") for node in page.tree.nodes[record[0].start : record[-1].end][:12]]
        sources = [found[1] for style in styles if "url(" in style and (found := _BACKGROUND.search(style))]
    return list(dict.fromkeys(filter(None, map(followable, sources))))


def _sources(image: Node) -> list[str]:
    names = [name for name in image.attributes if name.startswith("data-") and _LATE_SOURCE.fullmatch(name)]
    sizes = (image.get("width"), image.get("height"))
    if not any(len(size) < 3 and size.isdecimal() and int(size) < 30 for size in sizes):
        names += ["src", "srcset"]
    values = [(name, value) for name in names if len(value := image.get(name).strip()) > 1 and value != "true"]
    return [value.partition(" ")[0].rstrip(",") if name.endswith("set") else value for name, value in values]
