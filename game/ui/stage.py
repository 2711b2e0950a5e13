"""A room in play, as pictures: its scenery, its bodies, and what events leave behind."""

from game.art import colours
from game.art.scenery import FLICKERS
from game.art.sheets import TILE
from game.dungeon import events, tuning
from game.dungeon.bodies import Body
from game.dungeon.chamber import Chamber
from game.dungeon.geometry import Point
from game.level import Room
from game.level._room import HEIGHT, WIDTH
from game.ui.canvas import Canvas
from game.ui.effects.brush import Brush
from game.ui.effects.cast import paint_cast
from game.ui.effects.fittings import BEAT, paint_fittings, paint_prints, way_in
from game.ui.effects.scene import LONG_AGO, Scene
from game.ui.rect import Rect
from game.ui.textures import Backdrop

STAGE = Rect(0, 20, WIDTH * TILE, HEIGHT * TILE)
_WOUND_TICKS = 16
_WOUND_BANDS = (0.6, 0.3)


class Stage:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        # Two, since both rooms are seen while one slides out.
        self._backdrop, self._spare = Backdrop(), Backdrop()
        self._scene: Scene | None = None
        self._left: Scene | None = None
        self.clock = 0
        self.shake = True
        self.flashes = True
        """Off, nothing flashes, blinks or flickers."""
        self._brush = self._brush_at((0, 0))

    def advance(self, chamber: Chamber | None, happened: list[events.Event]) -> None:
        self.clock += 1
        if self._left:
            self._left.particles.advance(self.clock)
        if chamber:
            # On the tick of a departure, what happened belongs to the room that was left.
            departed = any(isinstance(event, events.Departed) for event in happened)
            self._scene_of(chamber).advance(self.clock, [] if departed else happened, self.flashes)

    def forget(self) -> None:
        """Drop every effect, after a jump in time."""
        self._scene = self._left = None

    def paint_room(self, room: Room, opened: bool, shift: Point = (0, 0), number: int = 0) -> None:
        """A room with nobody in it, in the theme of level `number`."""
        self._paint_backdrop(self._backdrop, room, number, shift)
        paint_fittings(self._brush, room, opened)

    def paint(self, chamber: Chamber, shift: Point = (0, 0), with_player: bool = True) -> None:
        scene = self._scene_of(chamber)
        dx, dy = scene.jolt(self.clock) if self.shake else (0, 0)
        self._paint_scene(self._backdrop, scene, (shift[0] + dx, shift[1] + dy), with_player)
        if with_player and 0 < chamber.tick < tuning.GRACE:
            self.put("effects/pointer", chamber.player.at, lift=14 + chamber.tick // 8 % 2)
        if self.flashes:
            self._paint_wound(self.clock - scene.hit.get(chamber.player.id, LONG_AGO))
        if dx or dy:
            self.mask((dx, dy), max(abs(dx), abs(dy)))

    def paint_left(self, room: Room, chamber: Chamber, shift: Point = (0, 0)) -> None:
        """The `room` that the player has just left for `chamber`, as they left it."""
        self._scene_of(chamber)
        if self._left and self._left.chamber.plan.room == room:
            self._paint_scene(self._spare, self._left, shift, with_player=False)
        else:
            self._paint_backdrop(self._spare, room, chamber.number, shift)
            paint_fittings(self._brush, room, opened=True)

    def mask(self, way: Point, depth: float) -> None:
        """Cover what has been moved past the stage's edge along `way`."""
        x, y, width, height = STAGE
        if way[0]:
            left = x + width if way[0] > 0 else x - depth
            self._canvas.box(Rect(left, y - depth, depth, height + 2 * depth), colours.NIGHT)
        if way[1]:
            top = y + height if way[1] > 0 else y - depth
            self._canvas.box(Rect(x - depth, top, width + 2 * depth, depth), colours.NIGHT)

    def put(
        self,
        animation: str,
        at: Point,
        frame: int = 0,
        lift: float = 0,
        tint: colours.Colour = colours.WHITE,
    ) -> None:
        self._brush.put(animation, at, frame, lift, tint)

    def place(self, at: Point) -> Point:
        """Where a place in the room last painted is on the canvas."""
        return self._brush.place(at)

    def _scene_of(self, chamber: Chamber) -> Scene:
        if self._scene is None or self._scene.chamber is not chamber:
            if self._scene and self._scene.chamber.number != chamber.number:
                self._backdrop, self._spare = self._spare, self._backdrop
            self._left, self._scene = self._scene, Scene(chamber)
        return self._scene

    def _brush_at(self, shift: Point) -> Brush:
        corner = (STAGE.x + shift[0], STAGE.y + shift[1])
        return Brush(self._canvas, corner, self.clock, self.flashes)

    def _paint_backdrop(self, backdrop: Backdrop, room: Room, number: int, shift: Point) -> None:
        self._brush = self._brush_at(shift)
        flicker = self.clock // BEAT % FLICKERS if self.flashes else 0
        rect = Rect(*self._brush.corner, *STAGE[2:])
        self._canvas.backdrop(backdrop, room, rect, number, flicker)

    def _paint_scene(
        self, backdrop: Backdrop, scene: Scene, shift: Point, with_player: bool
    ) -> None:
        chamber = scene.chamber
        room, door = chamber.plan.room, way_in(chamber)
        self._paint_backdrop(backdrop, room, chamber.number, shift)
        paint_prints(self._brush, chamber)
        paint_fittings(self._brush, room, chamber.opened, scene.opened, door, chamber.tick)
        bodies: list[Body] = [chamber.player] if with_player else []
        paint_cast(self._brush, scene, [*bodies, *chamber.enemies])

    def _paint_wound(self, age: int) -> None:
        """A red edge. A wash over the whole room would cost half a frame."""
        if age < _WOUND_TICKS:
            left = 1 - age // 4 * 4 / _WOUND_TICKS
            for band, opacity in enumerate(_WOUND_BANDS):
                red = colours.faded(colours.RED, opacity * left)
                self._canvas.outline(STAGE.inset(2 * band), red, 2)
