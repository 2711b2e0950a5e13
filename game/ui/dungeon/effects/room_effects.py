"""The visual state of one visit to a room: recent hits, corpses, particles and screen shake."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from game.content import particles
from game.content.tiles import Drawn, Opener, Pickup
from game.core import colours
from game.core.cells import SIDE_NAMES, Cell, Point, opposite
from game.core.sheets import Animation, Sheet
from game.dungeon.rules import events
from game.dungeon.rules.bodies import WALKING, Body, Enemy, Player, Stance
from game.dungeon.rules.geometry import centre, distance
from game.dungeon.rules.room_state import RoomState
from game.ui.dungeon.effects.particles import Particles

LONG_AGO = -10_000
MOST_FALLEN = 24
_FOOTSTEP_TICKS = 14
_DUST = colours.faded(colours.TEXT, 0.4)
_SMOKE = colours.faded(colours.FAINT, 0.7)
_MOST_DUSTY = 6
_MOST_AFTERIMAGES = 8
_SHAKE_DIRECTIONS = ((1, 1), (-1, 0), (1, -1), (0, 1), (-1, -1), (1, 0))


class Fallen(NamedTuple):
    animation: Animation
    at: Point
    way: Point
    """The direction in which the blow threw it."""
    tick: int
    by_fire: bool
    brink: Point | None = None
    """Where it last stood, if it fell into a pit."""


class Afterimage(NamedTuple):
    """Where a body was during a dash or a dodge."""

    animation: Animation
    at: Point
    colour: colours.Colour
    tick: int


class RoomEffects:
    """Times are ticks of `RoomView.clock`, which runs on while the rules are stopped."""

    def __init__(self, state: RoomState) -> None:
        self.state, self.content = state, state.room.content
        self.particles = Particles(state.number)
        self.fallen: deque[Fallen] = deque(maxlen=MOST_FALLEN)
        self.afterimages: deque[Afterimage] = deque(maxlen=_MOST_AFTERIMAGES)
        self.hit: dict[int, int] = {}
        self.lunged: dict[int, int] = {}
        self.hopped: dict[int, int] = {}
        self.blocked: dict[int, int] = {}
        self.shot: dict[int, int] = {}
        self.landed: dict[int, int] = {}
        self.changed: dict[Cell, int] = {}
        self.taken = ("", LONG_AGO)
        """The token of the last pickup to keep, and when it was taken."""
        self.pressed = self.opened = self.thrown = self.died = LONG_AGO
        self._last_tick = state.tick
        self._last_places: dict[int, Point] = {}
        self._shaken, self._force = LONG_AGO, 0

    def shake_offset(self, clock: int) -> Point:
        """How far screen shake moves the room, in whole pixels."""
        # It moves every other tick, since each move redraws the whole room.
        beat = (clock - self._shaken) // 2
        reach = max(0, (self._force - beat + 1) // 2)
        dx, dy = _SHAKE_DIRECTIONS[beat % len(_SHAKE_DIRECTIONS)]
        return (dx * reach, dy * reach)

    def advance(self, clock: int, happened: list[events.Event], flashes: bool) -> None:
        self.particles.advance(clock)
        for event in happened:
            self._show_fight(event, clock, flashes)
            self._show_shots_and_leaps(event, clock)
            self._show_tiles(event, clock)
            self._show_fixtures(event, clock)
        if self._last_tick != self.state.tick:
            self._last_tick = self.state.tick
            self._show_dashes(happened, clock)
        self._last_places = {enemy.id: enemy.at for enemy in self.state.enemies}
        for arrow in self.state.arrows if clock % 4 == 0 else ():
            if arrow.burning:
                self.particles.spray(particles.EMBERS, arrow.at, 1)
        for body in (self.state.player, *self.state.enemies):
            if body.health > 0:
                self._trail(body, clock)

    def _show_fight(self, event: events.Event, clock: int, flashes: bool) -> None:
        player, air = self.state.player, self.particles
        match event:
            case events.Struck(at, enemy, kind):
                self.hit[enemy] = clock
                air.spray(particles.SPARKS, at, 8, player.facing)
                air.spray(self.content.enemies[kind].debris, at, 4, player.facing)
                if flashes:
                    air.puff("spark", at, 3)
                self._shake(clock, 2)
            case events.Blocked(at, enemy):
                self.blocked[enemy] = clock
                between = ((at[0] + player.x) / 2, (at[1] + player.y) / 2)
                air.spray(particles.STEEL._replace(size=1), between, 6, opposite(player.facing))
                air.puff("clang", between, 4)
                self._shake(clock, 1)
            case events.Pierced(at, enemy, kind):
                self.hit[enemy] = clock
                air.spray(self.content.enemies[kind].debris, at, 5)
            case events.Slain(at, enemy, kind, into_a_pit=True):
                brink = self._last_places.get(enemy, at)
                falling = self.content.enemies[kind].sheet / "hurt"
                self.fallen.append(Fallen(falling, at, (0, 0), clock, False, brink))
                air.puff("puff", _feet(brink), 3, _DUST, grounded=True)
            case events.Slain(at, _, kind, by_fire):
                enemy_type, way = self.content.enemies[kind], (0, 0) if by_fire else player.facing
                self.fallen.append(Fallen(enemy_type.sheet / "death", at, way, clock, by_fire))
                air.spray(particles.CINDERS if by_fire else enemy_type.debris, at, 6)
                if enemy_type.burst:
                    air.spray(enemy_type.debris._replace(speed=2.2, life=40), at, 16)
                    air.puff("ring", at, 4, enemy_type.burst, grounded=True)
                    self._shake(clock, 6)
            case events.Hurt(at, by, damage, by_fire=by_fire):
                self.hit[player.id] = clock
                self.lunged |= dict.fromkeys(by, clock)
                air.spray(particles.CINDERS if by_fire else particles.BLOOD, at, 5 * damage)
                if by and flashes:
                    air.puff("claw", at, 3)
                self._shake(clock, 2 if by_fire else 2 + 2 * damage)
            case events.Ignited(at=at) | events.FirePassed(at=at):
                air.spray(particles.CINDERS, at, 8)
                air.puff("ring", _feet(at), 2, colours.GOLD, grounded=True)
            case events.WoundUp(at) if is_a_pounce(event, self.state.enemies):
                air.puff("ring", at, 3, colours.GOLD)
            case events.Dived(at) | events.Dodged(at):
                air.puff("puff", at, 3, _DUST, grounded=True)
            case events.Healed(at):
                air.spray(particles.CHEER, player.at, 8)
                air.puff("ring", _feet(at), 3, colours.GREEN, grounded=True)
            case events.Died():
                self.died = clock
                self._shake(clock, 6)
            case events.Restarted():
                air.puff("puff", player.at, 4)

    def _show_shots_and_leaps(self, event: events.Event, clock: int) -> None:
        air = self.particles
        match event:
            case events.Shot() if enemy := source_of(event, self.state.enemies):
                self.shot[enemy.id] = clock
            case events.ArrowCut(at, kind) | events.ArrowStopped(at, kind):
                if self.content.enemies[kind].projectile.pointed:
                    air.puff("snap", at, 4)
                else:
                    air.spray(self.content.enemies[kind].debris, at, 4)
                if isinstance(event, events.ArrowCut):
                    air.spray(particles.SPARKS, at, 6, self.state.player.facing)
            case events.Landed(at, slammed):
                if enemy := source_of(event, self.state.enemies):
                    self.landed[enemy.id] = clock
                for side in (-1, 1):
                    air.puff("puff", (at[0] + side, at[1] + 0.4), 3, _DUST, grounded=True)
                if slammed:
                    air.puff("shock", at, 3, grounded=True)
                    air.spray(particles.STEEL._replace(speed=2.2), at, 12)
                self._shake(clock, 6 if slammed else 2)

    def _show_tiles(self, event: events.Event, clock: int) -> None:
        player, air = self.state.player, self.particles
        match event:
            case events.Taken(cell, kind):
                self.taken = (kind, clock)
                air.spray(particles.GLITTER, centre(cell), 10)
                if self.content.tile_of(kind).pickup in (Pickup.BOOTS, Pickup.VESSEL):
                    air.spray(particles.WARMTH._replace(speed=1.6), centre(cell), 16)
                    air.puff("shock", centre(cell), 4, colours.GOLD, grounded=True)
            case events.Lit(cell, kind):
                air.spray(particles.CINDERS, centre(cell), 5)
                if self.content.tile_of(kind).stays_lit:
                    air.puff("ring", _feet(centre(cell)), 3, colours.GOLD, grounded=True)
            case events.Opened(cells, kind) if self.content.tile_of(kind).secret:
                self.changed |= dict.fromkeys(cells, clock)
                for cell in cells[:_MOST_DUSTY]:
                    air.spray(particles.RUBBLE, centre(cell), 8, player.facing)
                    air.puff("puff", centre(cell), 6, _DUST)
                self._shake(clock, 4)
            case events.Opened(cells, kind):
                self.changed |= dict.fromkeys(cells, clock)
                burnt = self.content.tile_of(kind).opened_by is Opener.FIRE
                for cell in cells[:_MOST_DUSTY]:
                    air.spray(particles.SPLINTERS if burnt else particles.GLITTER, centre(cell), 4)
                    if burnt:
                        air.puff("puff", centre(cell), 5, _SMOKE)
                if not burnt:
                    self._shake(clock, 2)
            case events.PressedInVain():
                self.pressed = clock
                for door in self.state.plan.exits:
                    air.puff("clang", centre(door), 6)
            case events.ExitsOpened():
                self.opened = clock
                if self.pressed == LONG_AGO and self.state.plan.under(*player.at).opens_exits:
                    self.pressed = clock
                    air.puff("ring", centre(player.cell), 3, colours.GREEN, grounded=True)
                for door in self.state.plan.exits:
                    air.spray(particles.CHEER, centre(door), 6)
                self._shake(clock, 3)

    def _show_fixtures(self, event: events.Event, clock: int) -> None:
        player, air = self.state.player, self.particles
        match event:
            case events.Read(cell):
                air.spray(particles.GLITTER, centre(cell), 4)
            case events.Rested(cell):
                air.spray(particles.EMBERS, centre(cell), 6)
                air.spray(particles.WARMTH, player.at, 14)
                air.puff("ring", _feet(player.at), 4, colours.GOLD, grounded=True)
            case events.Thrown(cell):
                self.thrown = clock
                air.spray(particles.SPARKS, centre(cell), 8)
                air.puff("ring", _feet(centre(cell)), 2, grounded=True)
            case events.BlocksMoved(rose, sank):
                self.changed |= dict.fromkeys(rose + sank, clock)
                for cell in rose[:_MOST_DUSTY]:
                    air.puff("dust", _feet(centre(cell)), 4, _DUST)
                self._shake(clock, 1)

    def _show_dashes(self, happened: list[events.Event], clock: int) -> None:
        player, air = self.state.player, self.particles
        if any(isinstance(event, events.Dashed) for event in happened):
            air.puff("puff", _feet(player.at), 3, _DUST, grounded=True)
        if player.dash and self.state.tick % 2:
            self._leave_afterimage(player, self.content.player_sheet, colours.BLUE, clock)
        for enemy in self.state.enemies if self.state.tick % 4 == 0 else ():
            if enemy.stance is Stance.DODGING:
                self._leave_afterimage(enemy, enemy.type.sheet, colours.VIOLET, clock)
        if dash_comes_back(player):
            air.spray(particles.MIST._replace(size=1, life=16), _feet(player.at), 8)

    def _leave_afterimage(
        self, body: Body, sheet: Sheet, colour: colours.Colour, clock: int
    ) -> None:
        self.afterimages.append(Afterimage(sheet / SIDE_NAMES[body.facing], body.at, colour, clock))

    def _trail(self, body: Body, clock: int) -> None:
        """Emit the sparks, splashes and dust that follow a body."""
        air, beat = self.particles, clock + 5 * body.id
        if body.burn and beat % 6 == 0:
            air.spray(particles.EMBERS, (body.x, body.y - 0.4), 1)
        if body.stance is Stance.HOPPING:
            self.hopped.setdefault(body.id, clock)
            return
        landed = self.hopped.pop(body.id, None) is not None
        if body.stance is Stance.DIVING and beat % 3 == 0:
            air.puff("dust", body.at, 3, _DUST, grounded=True)
        elif landed or (body.stance in WALKING and beat % _FOOTSTEP_TICKS == 0):
            if (under := self.state.plan.under(*body.at)).drawn is Drawn.AS_POOL:
                air.spray(particles.SPLASH.tinted(under.tint), _feet(body.at), 3)
            elif not isinstance(body, Enemy) or body.type.raises_dust:
                dx, dy = body.facing
                air.puff("dust", _feet((body.x - dx / 4, body.y - dy / 4)), 4, _DUST, grounded=True)

    def _shake(self, clock: int, force: int) -> None:
        if force >= self._force - (clock - self._shaken) // 2:
            self._shaken, self._force = clock, force


def dash_comes_back(player: Player) -> bool:
    """Whether this is the last tick of the rest after a dash."""
    return player.dash_rest == 1 and player.health > 0


def freeze_ticks(happened: list[events.Event], state: RoomState) -> int:
    """How long the rules wait after a tick's events, to give a blow weight."""
    return max((_freeze_after(event, state) for event in happened), default=0)


def _freeze_after(event: events.Event, state: RoomState) -> int:
    match event:
        case events.Slain(kind=kind) if state.room.content.enemies[kind].burst:
            return 10
        case events.Hurt(by_fire=False):
            return 5
        case events.Struck() | events.Blocked():
            return 3
    return 0


def source_of(
    event: events.WoundUp | events.Dived | events.Shot | events.Landed, enemies: Sequence[Enemy]
) -> Enemy | None:
    """The enemy that caused an event. It is the nearest, as it may have been nudged since."""
    return min(enemies, key=lambda enemy: distance(enemy.at, event.at), default=None)


def is_a_pounce(event: events.WoundUp, enemies: Sequence[Enemy]) -> bool:
    return bool((enemy := source_of(event, enemies)) and enemy.pouncing)


def _feet(at: Point) -> Point:
    return (at[0], at[1] + 0.35)
