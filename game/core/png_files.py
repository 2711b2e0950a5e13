"""Reads and writes PNG files of any kind, with pypng. A file may come from anyone."""

import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO

import png

_NEEDED = (b"IHDR", b"PLTE", b"tRNS")
_LAST_FILTER = 4


class PngError(Exception):
    """The bytes are not a whole PNG file."""


def size_of(data: bytes) -> tuple[int, int]:
    """The width and height that its header gives. Raises `PngError`."""
    if len(data) < 24 or not data.startswith(png.signature + b"\0\0\0\rIHDR"):
        raise PngError
    return struct.unpack(">II", data[16:24])


def check_pixels(data: bytes) -> None:
    """Raises `PngError` unless `decode` can read it, in far less time. Limit `size_of` first."""
    _plain(data)


def decode(data: bytes) -> tuple[int, int, bytes]:
    """The width, the height, and red, green, blue and opacity for each pixel."""
    reader = png.Reader(bytes=_plain(data))
    width, height, rows, info = reader.read()
    planes, depth = info["planes"], info["bitdepth"]
    if (planes, depth) == (4, 8):
        return width, height, b"".join(map(bytes, rows))
    palette = reader.palette("force") if reader.colormap else None
    most = 2**depth - 1

    # pypng's own conversions mistake a transparent colour, and fail on an index past the palette.
    @lru_cache(maxsize=4096)
    def rgba(pixel: tuple[int, ...]) -> bytes:
        if palette is not None:
            return bytes(palette[pixel[0]] if pixel[0] < len(palette) else (0, 0, 0, 255))
        values = [round(255 * value / most) for value in pixel]
        alpha = values.pop() if info["alpha"] else 255 * (pixel != info.get("transparent"))
        return bytes([*values * (3 // len(values)), alpha])

    pixels = (zip(*[iter(row)] * planes, strict=True) for row in rows)
    return width, height, b"".join(rgba(pixel) for row in pixels for pixel in row)


def encode(width: int, height: int, rgba: bytes) -> bytes:
    file, pitch = BytesIO(), 4 * width
    rows = (rgba[y * pitch : (y + 1) * pitch] for y in range(height))
    png.Writer(width, height, greyscale=False, alpha=True, compression=9).write(file, rows)
    return file.getvalue()


@lru_cache(maxsize=128)
def _plain(data: bytes) -> bytes:
    """The file with only what gives its pixels, which unpack to just the size that it claims."""
    with _as_png_error():
        chunks = list(png.Reader(bytes=data).chunks())
        heads = [next((c for c in chunks if c[0] == name), None) for name in _NEEDED]
        packed = b"".join(body for name, body in chunks if name == b"IDAT")
        head = [chunk for chunk in heads if chunk]
        reader = png.Reader(bytes=_file([*head, (b"IDAT", b"")]))
        reader.preamble()
        if reader.colormap:
            reader.palette()
        lengths = list(_line_lengths(reader))
        lines = zlib.decompressobj().decompress(packed, sum(lengths))
    start = 0
    for length in lengths:
        if start + length > len(lines) or lines[start] > _LAST_FILTER:
            raise PngError
        start += length
    return _file([*head, (b"IDAT", zlib.compress(lines, 1)), (b"IEND", b"")])


def _line_lengths(reader: png.Reader) -> Iterator[int]:
    """Of each line of each pass, with the byte that names its filter."""
    for left, top, across, down in png.adam7 if reader.interlace else [(0, 0, 1, 1)]:
        if bits := len(range(left, reader.width, across)) * reader.planes * reader.bitdepth:
            yield from (1 + (bits + 7) // 8 for _ in range(top, reader.height, down))


def _file(chunks: list[tuple[bytes, bytes]]) -> bytes:
    file = BytesIO()
    png.write_chunks(file, chunks)
    return file.getvalue()


@contextmanager
def _as_png_error() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="error"):  # pypng only warns of chunks out of order.
            yield
    except (png.Error, zlib.error, EOFError, Warning) as error:
        raise PngError from error
