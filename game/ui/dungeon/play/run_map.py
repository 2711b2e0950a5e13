"""The pause screen's map: the rooms visited, what is left in each, and the doors not taken."""

from functools import lru_cache, partial
from itertools import compress, zip_longest
from typing import NamedTuple

from game.art.rooms.map_layout import explored
from game.art.rooms.room_image import minimap
from game.content.tiles import FLOOR, Opener, Pickup
from game.core import colours
from game.core.cells import Cell
from game.core.words import tr
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.known_rooms import gone_by_room, known_rooms
from game.dungeon.rules.blocks import Blocks
from game.dungeon.rules.things import Things
from game.dungeon.rules.world import World
from game.level.room import HEIGHT, WIDTH, Room
from game.level.zones import lock_sets
from game.ui.dungeon.play.titles import room_name
from game.ui.render.canvas import Canvas, Style
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture
from game.ui.widgets.menu import turned
from game.ui.widgets.screen import Hotspot
from game.ui.widgets.styles import SMALL

_PITCH = (WIDTH + 4, HEIGHT + 5)
_LINE = 10
_PICKUPS = (Pickup.GEM, Pickup.KEY, Pickup.HEART, Pickup.VESSEL)


class LeftToFind(NamedTuple):
    gems: int = 0
    keys: int = 0
    hearts: int = 0
    vessels: int = 0
    locks: int = 0
    doors: int = 0
    """Those to rooms not yet entered."""


class RunMap:
    def __init__(self, world: World, gems: Gems) -> None:
        self._world = world
        self._gems = gems
        content = world.campaign.content
        tiles = (*map(content.tile_giving, _PICKUPS), content.tile_opened_by(Opener.KEY))
        self._icons = [tile.small_icon for tile in tiles]
        """One for each field of `LeftToFind` but the doors."""
        self._rooms, self._gone = known_rooms(world), gone_by_room(world)
        self._spots, self._links = explored(self._rooms)
        self.left = {number: self._left_in(number) for number in self._rooms}
        self.looked_at = world.number
        """The room that the map is centred on, and that the line above it tells of."""

    def look_round(self, step: int) -> None:
        """Go to the next room in which something is left, or back to the player's."""
        stops = {self._world.number, self.looked_at}
        rooms = [number for number, left in self.left.items() if any(left) or number in stops]
        self.looked_at = turned(rooms, self.looked_at, step)

    def paint(self, canvas: Canvas, space: Rect) -> list[Hotspot]:
        head, space = space.cut_top(_LINE)
        space, foot = space.cut_top(-_LINE)
        frames = self._frames(space, 2)
        if len(frames) < len(self._spots):
            frames = self._frames(space, 1)
        for number, frame in frames.items():
            for target, side in self._links[number].items():
                if target in frames:
                    colour = colours.MUTED if side else colours.BLUE  # Stairs have no side.
                    canvas.line(frame.centre, frames[target].centre, colour, 1)
        for number, frame in frames.items():
            self._paint_room(canvas, number, frame)
        self._paint_lines(canvas, head.inset(2, 0), foot.inset(2, 0))
        seen = (number for number in frames if number in self._rooms)
        return [Hotspot(frames[n], partial(setattr, self, "looked_at", n)) for n in seen]

    def _left_in(self, number: int) -> LeftToFind:
        things = Things(self._rooms[number], self._gone[number])
        gems, keys, hearts, vessels = (len(things.left(p)) for p in _PICKUPS)
        locks = [each for each in lock_sets(self._rooms[number]) if each[0] not in things.gone]
        doors = self._links[number].keys() - self._rooms.keys()
        return LeftToFind(gems, keys, hearts, vessels, len(locks), len(doors))

    def _paint_room(self, canvas: Canvas, number: int, frame: Rect) -> None:
        if number not in self._rooms:
            canvas.bordered_box(frame, colours.NIGHT, colours.HOVER)
            canvas.text("?", frame.centre, SMALL, colours.GOLD, "centre")
            return
        room, is_here = self._rooms[number], number == self._world.number
        blocks = self._world.room_state.blocks if is_here else None
        canvas.image(_texture(room, self._gone[number], blocks), frame)
        zoom = frame.width / WIDTH
        if number in (self._world.number, self.looked_at):
            colour = colours.TEXT if is_here else colours.GOLD
            canvas.outline(frame.inset(-1), colour)
        sprites = list(compress(self._icons, self.left[number]))
        for place, sprite in enumerate(sprites):
            x = frame.centre[0] + (place - (len(sprites) - 1) / 2) * (3 + 3 * zoom)
            canvas.sprite(sprite, (x, frame.bottom - 1), zoom=0.25 + zoom / 4)
        if is_here:
            x, y = self._world.player.at
            canvas.box(Rect(frame.x + x * zoom, frame.y + y * zoom, 0, 0).inset(-1), colours.WHITE)

    def _paint_lines(self, canvas: Canvas, head: Rect, foot: Rect) -> None:
        number = self.looked_at
        name = room_name(self._world.campaign.manifest, number)
        if any(any(left) for n, left in self.left.items() if n != self._world.number):
            name = f"< {name} >"
        end, style = self._paint_counts(canvas, head, self.left[number], name)
        canvas.text(name, (head.x, head.centre[1]), style, max_width=end - head.x)
        in_all = LeftToFind(*map(sum, zip(*self.left.values(), strict=True)))
        unseen = len(self._spots) - len(self._rooms)  # Two doors may lead to the same room.
        label, total = tr("Left to find:") * any(in_all), self._gems.total
        gems = tr("Treasure {found} of {total}", found=self._gems.found(self._world), total=total)
        gems *= bool(total)
        end, style = self._paint_counts(canvas, foot, in_all._replace(doors=unseen), gems + label)
        canvas.text(label, (end, foot.centre[1]), style, colours.MUTED, "right")
        canvas.text(gems, (foot.x, foot.centre[1]), style, colours.MUTED)

    def _paint_counts(
        self, canvas: Canvas, line: Rect, left: LeftToFind, beside: str
    ) -> tuple[float, Style]:
        """Paint each count at the right of `line`, in a style that leaves room for `beside`.

        Returns the x just before them, and that style.
        """
        x, y, counts = line.right, line.centre[1], [str(count) for count in left if count]
        style = canvas.grown(SMALL, line.width - 13 * len(counts) - 6, beside + "".join(counts))
        for sprite, count in reversed(list(zip_longest(self._icons, left))):
            if count:
                x -= canvas.text(str(count), (x, y), style, align="right") + 6
                if sprite:
                    canvas.sprite(sprite, (x, y), zoom=0.75)
                else:
                    canvas.text("?", (x + 1, y), style, colours.GOLD, "centre")
                x -= 7
        return x, style

    def _frames(self, space: Rect, zoom: int) -> dict[int, Rect]:
        """A rect for each room that fits, with the one looked at as central as it can be."""
        corner = []
        for axis in (0, 1):
            places = [spot[axis] for spot in self._spots.values()]
            pitch, span = _PITCH[axis] * zoom, max(places) - min(places) + 1
            shown = min(span, int(space[2 + axis] // pitch))
            first = self._spots[self.looked_at][axis] - shown // 2
            first = max(min(places), min(first, max(places) - shown + 1))
            corner.append(round(space.centre[axis] - (first + shown / 2) * pitch))
        across, down = (pitch * zoom for pitch in _PITCH)
        inner = space.inset(across / 2 - 1, down / 2 - 1)
        frames = {}
        for number, (x, y) in self._spots.items():
            plot = Rect(corner[0] + x * across, corner[1] + y * down, across, down)
            if inner.holds(plot.centre):
                frames[number] = plot.centred(WIDTH * zoom, HEIGHT * zoom)
        return frames


@lru_cache(maxsize=128)
def _texture(room: Room, gone: frozenset[Cell], blocks: Blocks | None) -> Texture:
    """Blocks that are down show as floor. Without `blocks`, they stand as on entering."""
    blocks = blocks or Blocks.as_painted(room)
    # One behind an unbroken crack has been replaced by wall, and must stay so.
    down = (cell for cell in blocks.cells - blocks.up if room.tile_at(cell).swaps)
    return Texture(minimap(room.with_values(dict.fromkeys((*gone, *down), FLOOR))))
