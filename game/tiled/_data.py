"""A layer's data as gids, in any of Tiled's encodings. Never unpacks more than is expected."""

import base64
import sys
import zlib
from array import array
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

import zstandard

from game.level.tokens import quote
from game.tiled.errors import MapError

_GID_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def unpack(data: Element, block: Element, count: int, place: str) -> Sequence[int]:
    """The `count` gids in `block`, which is `data` itself or one of its chunks."""
    try:
        gids = _gids(data, block, count, place)
    except (ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
        raise MapError(f"The data of {place} is damaged. Save it again from Tiled.") from error
    if len(gids) != count:
        found = f"short: {len(gids)} of" if len(gids) < count else "too long: more than"
        raise MapError(f"The data of {place} is {found} {count} cells. Save it again from Tiled.")
    return gids


def _gids(data: Element, block: Element, count: int, place: str) -> Sequence[int]:
    encoding, compression = data.get("encoding", ""), data.get("compression", "")
    text = (block.text or "").strip()
    if not encoding:
        return _numbers(tile.get("gid", "0") for tile in block.iterfind("tile"))
    if encoding == "csv":
        return _numbers(text.removesuffix(",").split(",", count + 1)[: count + 1] if text else [])
    if encoding != "base64" or compression not in ("", "zlib", "gzip", "zstd"):
        raise MapError(
            f"The data of {place} is stored as {quote(f'{encoding} {compression}'.strip())}. "
            "In Tiled, set Map Properties > Tile Layer Format to CSV."
        )
    packed = base64.b64decode("".join(text.split()), validate=True)
    # One cell more than is wanted shows that there are too many.
    gids = array("I", _inflate(packed, compression, (count + 1) * _GID_BYTES))
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _numbers(texts: Iterable[str]) -> Sequence[int]:
    return array("I", map(int, texts))


def _inflate(packed: bytes, compression: str, most: int) -> bytes:
    if not compression:
        return packed[:most]
    if compression == "zstd":
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    inflater = zlib.decompressobj(_ZLIB_OR_GZIP)
    data = inflater.decompress(packed, most)
    if len(data) < most and not inflater.eof:
        raise ValueError("the stream ends before its checksum")
    return data
