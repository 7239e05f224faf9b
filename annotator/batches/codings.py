"""Undo the codings of an HTTP body, up to a size."""

import io
import zlib
from collections.abc import Sequence

import brotli
from warcio.bufferedreaders import ChunkedDataReader

from annotator.errors import PageError
from annotator.sources import MOST_BYTES, TOO_LARGE


def decoded(body: bytes, codings: Sequence[str]) -> bytes:
    """Gzip is left to the caller, who knows it by its first bytes: crawlers often unpack it and keep the header."""
    for coding in reversed(codings):
        try:
            body, is_whole = _undone(body, coding)
        except (zlib.error, brotli.error) as error:
            raise PageError(f"its {coding} data is damaged") from error
        if len(body) > MOST_BYTES:
            raise PageError(TOO_LARGE)
        if not is_whole:
            raise PageError(f"its {coding} data is cut short")
    return body


def _undone(body: bytes, coding: str) -> tuple[bytes, bool]:
    match coding:
        case "chunked":
            return ChunkedDataReader(io.BytesIO(body)).read(), True
        case "deflate":  # servers send it with zlib's header or without
            has_header = int.from_bytes(body[:2]) % 31 == 0 and body[:1] and body[0] & 15 == zlib.DEFLATED
            inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
            return inflater.decompress(body, MOST_BYTES + 1), inflater.eof
        case "br":
            unpacker = brotli.Decompressor()
            return unpacker.process(body, output_buffer_limit=MOST_BYTES + 1), unpacker.is_finished()
        case "zstd" | "compress":
            raise PageError(f"its content encoding, {coding}, is not supported")
    return body, True  # as in a browser, which passes over "identity" and what it does not know
