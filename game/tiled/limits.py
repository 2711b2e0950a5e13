"""Limits on a map's layers, objects and tiles, which take far longer to load than its cells."""

from game.core.words import mark
from game.tiled.errors import COPY_THE_ROOM, refusal

PART_TAGS = ("group", "layer", "objectgroup", "chunk", "object", "tileset")
_MAX_PARTS = 50_000
_MAX_TILES = 100_000


def check_parts(count: int) -> None:
    if count > _MAX_PARTS:
        cause = mark("It has over {most:,} layers, chunks and objects.")
        raise refusal(cause, COPY_THE_ROOM, most=_MAX_PARTS)


def check_tiles(count: int) -> None:
    if count > _MAX_TILES:
        cause = mark("Its tilesets describe over {most:,} tiles.")
        raise refusal(cause, COPY_THE_ROOM, most=_MAX_TILES)
