"""A map's tilesets, embedded or in files of their own. Their images are never opened."""

from bisect import bisect_right
from pathlib import Path
from xml.etree.ElementTree import Element

from game.tiled._xml import Files, whole

TOKEN_PROPERTY = "name"
"""Tiled's own CSV export writes this property in place of a tile's id."""
VERBATIM_PROPERTY = "verbatim"
"""Marks a tile whose name is no token, but was in the room that was exported."""


class Tileset:
    def __init__(self, node: Element) -> None:
        self.node = node
        self.tiles = {whole(tile, "id"): tile for tile in node.iterfind("tile")}


class Tilesets:
    def __init__(self, root: Element, path: Path, files: Files) -> None:
        self._first_gids: dict[Element, int] = {}
        self._starting_at: dict[int, Tileset] = {}
        read: dict[Element, Tileset] = {}
        for node in root.iterfind("tileset"):
            first = whole(node, "firstgid", least=1)
            if source := node.get("source"):
                _, node = files.follow(path, source, "tileset")
            if node not in read:
                read[node] = Tileset(node)
            self._first_gids[node] = first
            self._starting_at[first] = read[node]
        self._starts = sorted(self._starting_at)

    def first_gid(self, node: Element) -> int | None:
        return self._first_gids.get(node)

    def find(self, gid: int) -> tuple[Element, Element]:
        """The `<tileset>` and `<tile>` of a gid. Each is bare if the map says nothing of it."""
        index = bisect_right(self._starts, gid)
        if not index:
            return Element("tileset"), Element("tile")
        first = self._starts[index - 1]
        tileset = self._starting_at[first]
        return tileset.node, tileset.tiles.get(gid - first, Element("tile"))
