"""The HTML pages of a web archive."""

import gzip
import io
import zlib
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message
from functools import lru_cache
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParser

from annotator.sources import GZIP_MAGIC, MOST_BYTES, TOO_LARGE, Source

_HTML = ("text/html", "application/xhtml+xml")
_HTTP = StatusAndHeadersParser([], verify=False)
_CUT_SHORT = "is cut short"


class _Unpacked:
    """An archive's bytes, up to any damage. warcio's own unzipping passes over a truncated file in silence."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._stream = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
        self.fault: str | None = None
        self.failed_check = False
        self.tail = b""

    def read(self, size: int) -> bytes:
        try:
            data = b"" if self.fault else self._stream.read1(size)
        except (EOFError, OSError, zlib.error) as error:
            self.fault = _CUT_SHORT if isinstance(error, EOFError) else f"is damaged ({error})"
            self.failed_check = str(error).startswith("CRC")
            return b""
        self.tail = (self.tail + data[-4:])[-4:]
        return data


def archived_pages(path: str) -> Iterator[Source]:
    """Whatever is wrong with the archive itself comes last, as a source with a problem."""
    try:
        with open(path, "rb") as file:
            yield from _pages(path, file)
    except OSError as error:
        yield Source(path, problem=error.strerror)


def _pages(path: str, file: io.BufferedReader) -> Iterator[Source]:
    stream = _Unpacked(file)
    records = WARCIterator(stream, no_record_parse=True)
    whole = pages = position = 0
    fault = None
    try:
        for record in records:
            page = _page(path, record)
            records.read_to_end()
            if record.length is None or record.raw_stream.limit or stream.failed_check:
                fault = _CUT_SHORT
                break
            if records.err_count:
                fault = "is damaged (a record's length is wrong)"
                break
            whole += 1
            if page:
                pages += 1
                start, position = position, file.tell() if file.seekable() else 0
                yield replace(page, size=position - start)
    except ArchiveLoadFailed:
        fault = "is cut short or damaged" if whole else "does not begin as a WARC file does"
    if not fault and whole and not stream.tail.endswith((b"\r\n\r\n", b"\n\n")):
        fault = _CUT_SHORT
    if fault := stream.fault or fault:
        yield Source(path, problem=f"the archive {fault}; whole records read: {whole:,}")
    elif not pages:
        yield Source(path, problem="no HTML pages with status 200 in this archive")


def _page(path: str, record: Any) -> Source | None:
    field = record.rec_headers.get_header
    content_type, codings = record.content_type, ""
    if record.rec_type == "response":
        try:
            http = _HTTP.parse(record.raw_stream)
        except EOFError:
            return None
        if http.get_statuscode() != "200":
            return None
        content_type = http.get_header("Content-Type")
        codings = f"{http.get_header('Content-Encoding', '')} {http.get_header('Transfer-Encoding', '')}"
    elif record.rec_type != "resource":
        return None
    media_type, charset = _media_type(content_type or field("WARC-Identified-Payload-Type") or "")
    if media_type not in _HTML:
        return None
    address = field("WARC-Target-URI")
    body = record.raw_stream.read(MOST_BYTES + 1)
    if len(body) > MOST_BYTES:
        return Source(path, problem=TOO_LARGE, address=address)
    notice = "the crawler kept only the start of this page" if field("WARC-Truncated") else None
    applied = tuple(codings.lower().replace(",", " ").split())
    return Source(path, content=body, address=address, charset=charset, codings=applied, notice=notice)


@lru_cache(maxsize=256)
def _media_type(content_type: str) -> tuple[str, str | None]:
    message = Message()
    message["Content-Type"] = content_type
    return message.get_content_type(), message.get_content_charset()
