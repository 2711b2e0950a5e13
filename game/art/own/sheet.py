"""The frames of a campaign's own sheet. Each animation is made when it is first asked for."""

from collections.abc import Callable, Collection
from functools import cached_property

from game.art.own.motions import Frames, actor_frames, centred, mirrored, tile_frames
from game.art.own.recolouring import recolourer
from game.art.picture import Picture
from game.core.cells import SIDE_NAMES
from game.core.png_files import decode
from game.core.sheets import TILE_ART, Animation, Look, SheetLayout

_TILE, _SMALL = 16, 12
_LARGE_CELL = 40
_SIDES = tuple(SIDE_NAMES.values())


class OwnSheet:
    """`names` are those of the inherited sheet's animations, and `source` gives their frames."""

    def __init__(
        self, look: Look, names: Collection[str], source: Callable[[Animation], Frames]
    ) -> None:
        self._look, self._inherited_names, self._source = look, names, source

    @cached_property
    def names(self) -> frozenset[str]:
        base, names = self._look.inherited.name, self._inherited_names
        if self._look.layout.kind == "actor":
            return frozenset({*names, *self._look.layout.lines, "icon", "small"})
        if self._look.layout.kind == "terrain":
            drawn = (line for line in self._look.layout.lines if self._terrain(line))
            return frozenset({*names, *(f"{base}_{line}" for line in drawn)})
        states = (name.removeprefix(base) for name in names if name.startswith(f"{base}_"))
        return frozenset({"tile", "small", *(f"tile{state}" for state in states)})

    def frames(self, name: str) -> Frames:
        inherited, layout, png, _ = self._look
        if layout.kind == "terrain":
            drawn = self._terrain(name.removeprefix(f"{inherited.name}_"))
            return drawn or self._source(inherited.sheet / name)
        if name == "small":
            return (_fitted(self._first, _SMALL),)
        if layout.kind == "actor":
            if name == "icon":
                return (_fitted(self._first, _TILE),) if png else self._recoloured(self._sample)
            return self._actor(name) if png else self._recoloured(inherited.sheet / name)
        if png:
            return self._tile(name.removeprefix("tile").removeprefix("_"))
        return self._recoloured(inherited.sheet / f"{inherited.name}{name.removeprefix('tile')}")

    @cached_property
    def _picture(self) -> Picture:
        return Picture(*decode(self._look.png))

    @cached_property
    def _first(self) -> Picture:
        """The frame from which whatever has not been painted is made."""
        layout = self._look.layout
        if not self._look.png:
            return self._recoloured(self._sample)[0]
        if self._picture.size == layout.size:
            lines = (self._painted(line) for line in layout.lines)
            return next(filter(None, lines), (Picture.filled(_TILE, _TILE),))[0]
        if layout.cell_width == _LARGE_CELL:
            return self._picture.resized(2 * _TILE, 2 * _TILE)
        return self._picture

    def _painted(self, line: str) -> Frames:
        if self._picture.size != self._look.layout.size:
            return ()
        return _trimmed(_painted_line(self._picture, self._look.layout, line), _TILE)

    def _actor(self, name: str) -> Frames:
        if painted := self._painted(name):
            return painted
        side = name.rpartition("_")[2]
        other = {"left": "right", "right": "left"}.get(side)
        if other and (painted := self._painted(name.removesuffix(side) + other)):
            return tuple(map(mirrored, painted))
        if name != side and side in _SIDES:
            return actor_frames(name, self._actor(side)[0])
        return actor_frames(name, mirrored(self._first) if side == "left" else self._first)

    def _tile(self, state: str) -> Frames:
        still = centred(self._first, _TILE, _TILE)
        line = state or self._look.layout.icon
        made = self._painted(line) or tile_frames(line, still, self._source(TILE_ART / "fire"))
        # A tile as it is at first is also its icon, which has to fit its cell.
        return made if state else tuple(centred(frame, _TILE, _TILE) for frame in made)

    def _terrain(self, piece: str) -> Frames:
        """Nothing for a piece that is left to the inherited theme."""
        if self._picture.size != self._look.layout.size:  # One frame is the floor, with no litter.
            bare = {"floor": (self._picture,), "floor_decoration": (Picture.filled(_TILE, _TILE),)}
            return bare.get(piece, ())
        height = _TILE // 2 if piece.startswith("wall") else _TILE
        return tuple(centred(frame, _TILE, height) for frame in self._painted(piece))

    @cached_property
    def _sample(self) -> Animation:
        sheet, name = self._look.inherited
        return sheet / (name or ("icon" if "icon" in self._inherited_names else "down"))

    def _recoloured(self, animation: Animation) -> Frames:
        made = self._source(animation)
        if colour := self._look.colour:
            sample, face = self._source(self._sample)[0], self._look.layout.kind == "actor"
            return tuple(map(recolourer(sample, colour, face), made))
        return made


def _fitted(frame: Picture, size: int) -> Picture:
    """In a square of that size, and shrunk only if it has to be."""
    if frame.size == (size, size):
        return frame
    body = frame.crop(frame.bounds() or (0, 0, 1, 1))
    scale = min(1, size / max(body.size))
    return centred(body.resized(*(max(1, round(n * scale)) for n in body.size)), size, size)


def _painted_line(sheet: Picture, layout: SheetLayout, name: str) -> Frames:
    """An animation's cells, up to the last that is not empty."""
    if name not in layout.lines:
        return ()
    width, height = layout.cell_width, layout.cell_height
    top = layout.lines.index(name) * height
    line = sheet.crop((0, top, sheet.width, top + height))
    _, _, right, _ = line.bounds() or (0, 0, 0, 0)
    return tuple(line.crop((x, 0, x + width, height)) for x in range(0, right, width))


def _trimmed(frames: Frames, size: int) -> Frames:
    """Cut to `size` each way, if none of them loses anything by it."""
    small = tuple(centred(frame, size, size) for frame in frames)
    whole = sum(sum(frame.alpha) for frame in small) == sum(sum(frame.alpha) for frame in frames)
    return small if whole else frames
