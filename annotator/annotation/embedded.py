"""Values that a page also states for machines, in JSON-LD or COinS. They are evidence, never a requirement."""

import json
from collections.abc import Iterator
from urllib.parse import parse_qsl

from annotator.annotation.lexicon import fold
from annotator.page import Page

_TRANSPARENT = frozenset({"name", "@value", "value"})  # "author": {"name": X} says that X is an author
_CONTAINERS = frozenset({"", "item", "itemListElement", "@graph", "mainEntity"})


def embedded_properties(page: Page) -> dict[str, str]:
    """The names of the properties that each folded text is a value of."""
    names: dict[str, dict[str, None]] = {}
    for name, value in _statements(page):
        names.setdefault(fold(" ".join(value.split())), {})[name] = None
    return {value: " ".join(each) for value, each in names.items()}


def _statements(page: Page) -> Iterator[tuple[str, str]]:
    for span in page.document.css("span.Z3988[title]") if "Z3988" in page.html else ():
        yield from (
            (key[4:], value) for key, value in parse_qsl(span.attributes["title"] or "") if key.startswith("rft.")
        )
    for element in page.document.css('script[type="application/ld+json"]') if "ld+json" in page.html else ():
        try:
            pending: list[tuple[str, object]] = [("", json.loads(element.text(), strict=False))]
        except (ValueError, RecursionError):
            continue  # a broken block says nothing, and the page is read without it
        while pending:
            name, value = pending.pop()
            if isinstance(value, dict):
                for key, inner in value.items():
                    titled = key == "name" and name in _CONTAINERS
                    pending.append(("title" if titled else name if key in _TRANSPARENT else key, inner))
            elif isinstance(value, list):
                pending += ((name, inner) for inner in value)
            elif isinstance(value, str) and 1 < len(value) < 300 and not name.startswith("@"):
                yield name, value
