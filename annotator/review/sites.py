"""Whether two pages are one site's. A wrapper for bare tables fits many sites, so fitting does not tell."""

import re
from urllib.parse import urlsplit

from msgspec import Struct

from annotator.page import Page

_ENDS = 30  # so many addresses at each end of a page are mostly its header's and its footer's
_LEAST_SHARED = 0.25
_VARYING = re.compile(r"^(?:https?:)?//[^/]*|[?#;].*|\d+")  # a browser that saves a page adds the host to its links


class Site(Struct, frozen=True):
    host: str  # "" if the page has no address
    addresses: frozenset[str]

    def is_like(self, sample: "Site") -> bool:
        if self.host and sample.host:
            return self.host == sample.host
        return len(self.addresses & sample.addresses) >= _LEAST_SHARED * len(sample.addresses)


def site_of(page: Page) -> Site:
    elements = page.document.css("a[href], link[href], form[action], script[src], img[src]")
    stated = (element.attributes for element in elements[:_ENDS] + elements[-_ENDS:])
    addresses = (each.get("href") or each.get("src") or each.get("action") or "" for each in stated)
    return Site(host_of(page.url), frozenset(_VARYING.sub("", each)[:200] for each in addresses) - {"", "/"})


def host_of(url: str | None) -> str:
    return (urlsplit(url or "").hostname or "").removeprefix("www.")
