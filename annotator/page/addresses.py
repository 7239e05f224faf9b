"""Addresses, as a browser reads them."""

import re
from urllib.parse import urljoin, urlsplit

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_BLANKS = "".join(map(chr, range(33)))


def followable(address: str) -> str | None:
    """An address that leads to another page or a picture: no script, and no place on the same page."""
    address = address.strip(_BLANKS)
    if not address.isprintable():
        address = re.sub(r"[\t\r\n]", "", address)
    if not address or (address[0] == "#" and address[1:2] not in ("/", "!")):
        return None
    scheme = _SCHEME.match(address)
    return address if scheme is None or scheme[0].lower() in ("http:", "https:", "ftp:") else None


def joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:  # such as an unclosed bracket in the host
        return address


def is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc)
