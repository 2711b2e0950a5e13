"""Keeps the pictures that quads show in one large texture, and packs quads for draw.js."""

import struct
from collections.abc import Callable, Collection

from game.art.picture import Picture
from game.ui.render.quad import Quad

_PLACE = struct.Struct("4H")
_QUAD = struct.Struct("5f8s4B")
"""Its rectangle and angle, its picture's place in the atlas, and its tint."""
_SHELF_STEP = 8


class Atlas:
    """Pictures go side by side on shelves. When there is no room left, all are dropped."""

    def __init__(
        self,
        allocate: Callable[[int], object],
        upload: Callable[[int, int, int, int, bytes], object],
        size: int = 2048,
    ) -> None:
        self._allocate, self._upload, self._size = allocate, upload, size
        self.clear()

    def clear(self) -> None:
        self._allocate(self._size)
        self._places: dict[int, bytes] = {}
        """By the picture's `id`."""
        self._kept: list[Picture] = []
        """Or another picture could be given the same `id`."""
        self._shelves: dict[int, tuple[int, int]] = {}
        """Where the next picture of each height goes."""
        self._bottom = 0

    def pack(self, quads: list[Quad]) -> bytes:
        try:
            return self._pack(quads)
        except KeyError:  # Few frames have a new picture.
            self._add_all({id(quad.texture.image): quad.texture.image for quad in quads}.values())
            return self._pack(quads)

    def _pack(self, quads: list[Quad]) -> bytes:
        pack, places = _QUAD.pack, self._places
        return b"".join(
            [
                pack(x, y, width, height, angle, places[id(texture.image)], red, green, blue, alpha)
                for texture, x, y, width, height, (red, green, blue, alpha), angle, _, _ in quads
            ]
        )

    def _add_all(self, pictures: Collection[Picture]) -> None:
        was_cleared = False
        while not all(id(each) in self._places or self._add(each) for each in pictures):
            if was_cleared:  # One frame alone is too much for it.
                self._size *= 2
            self.clear()
            was_cleared = True

    def _add(self, picture: Picture) -> bool:
        width, height = picture.size
        shelf = -(-height // _SHELF_STEP) * _SHELF_STEP
        x, y = self._shelves.get(shelf, (self._size, 0))
        if x + width > self._size:
            x, y, self._bottom = 0, self._bottom, self._bottom + shelf
        if max(width, self._bottom) > self._size:
            return False
        self._upload(x, y, width, height, picture.data)
        self._shelves[shelf] = (x + width, y)
        self._places[id(picture)] = _PLACE.pack(x, y, width, height)
        self._kept.append(picture)
        return True
