"""Each record's own link and picture."""

from collections import Counter
from collections.abc import Sequence

from annotator.annotation.pieces import Piece
from annotator.mining.lists import Subtrees
from annotator.page import Node, Page
from annotator.page.tree import IMAGE, LINK

# Pictures that load late keep a placeholder in `src`.
_IMAGE_ATTRIBUTES = ("data-src", "data-original", "data-lazy-src", "data-lazy", "data-srcset", "src", "srcset")


def record_link(record: Subtrees, title: Piece | None, page: Page) -> str | None:
    """The title's link, or else the address that the record links to most often."""
    if title is not None and title.run.link is not None and (address := _address(title.run.link)):
        return page.resolve(address)
    around = (node for node in record[0].ancestors() if node.tag == "a")
    addresses = Counter(filter(None, map(_address, (*page.tree.find(LINK, record), *around))))
    return page.resolve(addresses.most_common(1)[0][0]) if addresses else None


def record_images(records: Sequence[Subtrees], page: Page) -> list[str | None]:
    """Each record's first picture that is neither tiny nor, like a button or a star, in many records."""
    sources = [list(dict.fromkeys(filter(None, map(_source, page.tree.find(IMAGE, record))))) for record in records]
    counts = Counter([source for each in sources for source in each])
    most = max(1, min(2, len(records) // 4))
    chosen = (next((source for source in each if counts[source] <= most), None) for each in sources)
    return [source and page.resolve(source) for source in chosen]


def _address(link: Node) -> str | None:
    address = link.get("href").strip()
    scheme, colon, _ = address[:12].partition(":")
    if address[:1] in ("", "#") or (colon and scheme.isalpha() and scheme.lower() not in ("http", "https", "ftp")):
        return None
    return address


def _source(image: Node) -> str | None:
    attributes = image.attributes
    for side in ("width", "height"):
        if (size := attributes.get(side)) and len(size) < 3 and size.isdecimal() and int(size) < 30:
            return None
    for name in _IMAGE_ATTRIBUTES:
        if (source := attributes.get(name)) and not (source := source.strip()).startswith(("data:", "javascript:")):
            return source.partition(" ")[0].rstrip(",") if name.endswith("srcset") else source
    return None
