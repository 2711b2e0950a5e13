"""Paints a room in play: its scenery, its bodies and the effects of recent events."""

from game.art.backdrop import FLICKERS
from game.art.rooms.scenery import backdrop_of, without_broken_walls
from game.core import colours
from game.core.cells import Point
from game.dungeon.rules import events, tuning
from game.dungeon.rules.bodies import Body
from game.dungeon.rules.room_state import RoomState
from game.level import Room
from game.level.manifest import Manifest
from game.storage.preferences.settings import Settings
from game.ui.dungeon.effects.attacks import paint_arrows, paint_signals
from game.ui.dungeon.effects.bodies import paint_bodies
from game.ui.dungeon.effects.labels import paint_overhead, paint_prices
from game.ui.dungeon.effects.painter import RoomPainter
from game.ui.dungeon.effects.poses import is_large
from game.ui.dungeon.effects.room_effects import LONG_AGO, RoomEffects
from game.ui.dungeon.effects.tiles import BEAT, paint_fixtures, paint_tiles
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.textures import BackdropTextures
from game.ui.widgets.styles import PLAY_AREA

_HURT_TICKS = 16
_HURT_BANDS = (0.6, 0.3)


class RoomView:
    def __init__(self, canvas: Canvas, manifest: Manifest) -> None:
        self.canvas, self._theme_of = canvas, manifest.theme_of
        # Two, since both rooms are seen while one slides out.
        self._backdrop, self._spare = BackdropTextures(), BackdropTextures()
        self._effects: RoomEffects | None = None
        self._previous: RoomEffects | None = None
        self.clock = 0
        self.shake = True
        self.flashes = True
        """If False, nothing flashes, blinks or flickers."""
        self.golden = False
        self.painter = RoomPainter(canvas, PLAY_AREA[:2], self.clock, self.flashes)
        """Draws on the room that was painted last."""

    def obey(self, settings: Settings) -> None:
        self.shake, self.flashes = settings.shake, settings.flashes

    def advance(self, state: RoomState, happened: list[events.Event]) -> None:
        self.clock += 1
        if self._previous:
            self._previous.particles.advance(self.clock)
        # On the tick of a departure, what happened belongs to the room that was left.
        departed = any(isinstance(event, events.Departed) for event in happened)
        self._effects_of(state).advance(self.clock, [] if departed else happened, self.flashes)

    def clear_effects(self) -> None:
        """Drop every effect, after a jump in time."""
        self._effects = self._previous = None

    def paint_room(self, room: Room, opened: bool, shift: Point = (0, 0), number: int = 0) -> None:
        """A room with nobody in it, in the theme of level `number`."""
        self._paint_backdrop(self._backdrop, room, number, shift)
        paint_fixtures(self.painter, room, opened)

    def paint(self, state: RoomState, shift: Point = (0, 0), with_player: bool = True) -> None:
        effects = self._effects_of(state)
        dx, dy = effects.shake_offset(self.clock) if self.shake else (0, 0)
        self._paint_state(self._backdrop, effects, (shift[0] + dx, shift[1] + dy), with_player)
        if with_player and 0 < state.tick < tuning.GRACE and not effects.taken[0]:
            self.painter.put("effects/pointer", state.player.at, lift=14 + state.tick // 8 % 2)
        if self.flashes:
            self._paint_hurt_border(self.clock - effects.hit.get(state.player.id, LONG_AGO))
        if state.things.lit or any(map(is_large, state.enemies)):
            self.mask((0, -1), PLAY_AREA.y)  # Light and leaps stay out of the status bar.
        if dx or dy:
            self.mask((dx, dy), max(abs(dx), abs(dy)))

    def paint_left(self, room: Room, state: RoomState, shift: Point = (0, 0)) -> None:
        """The `room` that the player has just left for `state`, as they left it."""
        self._effects_of(state)
        if self._previous and self._previous.state.room == room:
            self._paint_state(self._spare, self._previous, shift, with_player=False)
        else:
            self._paint_backdrop(self._spare, room, state.number, shift)
            paint_fixtures(self.painter, room, opened=True)

    def mask(self, way: Point, depth: float) -> None:
        """Cover what has been moved past the play area's edge along `way`."""
        x, y, width, height = PLAY_AREA
        if way[0]:
            left = x + width if way[0] > 0 else x - depth
            self.canvas.box(Rect(left, y - depth, depth, height + 2 * depth), colours.NIGHT)
        if way[1]:
            top = y + height if way[1] > 0 else y - depth
            self.canvas.box(Rect(x - depth, top, width + 2 * depth, depth), colours.NIGHT)

    def _effects_of(self, state: RoomState) -> RoomEffects:
        if self._effects is None or self._effects.state is not state:
            if self._effects and self._effects.state.number != state.number:
                self._backdrop, self._spare = self._spare, self._backdrop
            self._previous, self._effects = self._effects, RoomEffects(state)
        return self._effects

    def _paint_backdrop(
        self, backdrop: BackdropTextures, room: Room, number: int, shift: Point
    ) -> None:
        rect = Rect(PLAY_AREA.x + shift[0], PLAY_AREA.y + shift[1], *PLAY_AREA[2:])
        golden = room.content.player_sheet if self.golden else None
        self.painter = RoomPainter(self.canvas, rect[:2], self.clock, self.flashes, golden)
        flicker = self.clock // BEAT % FLICKERS if self.flashes else 0
        self.canvas.backdrop(backdrop, backdrop_of(room, self._theme_of(number)), rect, flicker)

    def _paint_state(
        self, backdrop: BackdropTextures, effects: RoomEffects, shift: Point, with_player: bool
    ) -> None:
        state = effects.state
        room = without_broken_walls(state.room, state.things.gone)
        self._paint_backdrop(backdrop, room, state.number, shift)
        paint_tiles(self.painter, effects)
        paint_prices(self.painter, state)
        paint_signals(self.painter, state)
        bodies: list[Body] = [state.player] if with_player else []
        paint_bodies(self.painter, effects, [*bodies, *state.enemies])
        paint_arrows(self.painter, state)
        if with_player:
            paint_overhead(self.painter, effects)

    def _paint_hurt_border(self, age: int) -> None:
        """A red border. Tinting the whole room would cost half a frame."""
        if age < _HURT_TICKS:
            left = 1 - age // 4 * 4 / _HURT_TICKS
            for band, opacity in enumerate(_HURT_BANDS):
                red = colours.faded(colours.RED, opacity * left)
                self.canvas.outline(PLAY_AREA.inset(2 * band), red, 2)
