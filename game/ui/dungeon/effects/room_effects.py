"""The visual state of one visit to a room: recent hits, corpses, particles and screen shake."""

from typing import NamedTuple

from game.content import particles
from game.content.enemies import ENEMIES
from game.content.tiles import Drawn
from game.core import colours
from game.core.cells import Point
from game.dungeon import events
from game.dungeon.bodies import WALKING, Body, Enemy, Stance
from game.dungeon.geometry import centre
from game.dungeon.room_state import RoomState
from game.ui.dungeon.effects.particles import Particles

LONG_AGO = -10_000
MOST_FALLEN = 24
_FOOTSTEP_TICKS = 14
_DUST = colours.faded(colours.TEXT, 0.4)
_SHAKE_DIRECTIONS = ((1, 1), (-1, 0), (1, -1), (0, 1), (-1, -1), (1, 0))


class Fallen(NamedTuple):
    animation: str
    at: Point
    way: Point
    """The direction in which the blow threw it."""
    tick: int
    by_fire: bool


class RoomEffects:
    """Times are ticks of `RoomView.clock`, which runs on while the rules are stopped."""

    def __init__(self, state: RoomState) -> None:
        self.state = state
        self.particles = Particles(state.number)
        self.fallen: list[Fallen] = []
        self.hit: dict[int, int] = {}
        self.lunged: dict[int, int] = {}
        self.hopped: dict[int, int] = {}
        self.opened = self.died = LONG_AGO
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
            self._show_event(event, clock, flashes)
        for body in (self.state.player, *self.state.enemies):
            if body.health > 0:
                self._trail(body, clock)

    def _show_event(self, event: events.Event, clock: int, flashes: bool) -> None:
        player, air = self.state.player, self.particles
        match event:
            case events.Struck(at, enemy, kind):
                self.hit[enemy] = clock
                air.spray(particles.SPARKS, at, 8, player.facing)
                air.spray(ENEMIES[kind].debris, at, 4, player.facing)
                if flashes:
                    air.puff("spark", at, 3)
                self._shake(clock, 2)
            case events.Slain(at, _, kind, by_fire):
                enemy_type, way = ENEMIES[kind], (0, 0) if by_fire else player.facing
                self.fallen.append(Fallen(f"{enemy_type.sheet}/death", at, way, clock, by_fire))
                del self.fallen[:-MOST_FALLEN]
                air.spray(particles.CINDERS if by_fire else enemy_type.debris, at, 6)
                if enemy_type.boss:
                    air.spray(enemy_type.debris._replace(speed=2.2, life=40), at, 16)
                    air.puff("ring", at, 4, enemy_type.route_colour or colours.TEXT, grounded=True)
                    self._shake(clock, 6)
            case events.Hurt(at, by, damage):
                self.hit[player.id] = clock
                self.lunged |= dict.fromkeys(by, clock)
                air.spray(particles.BLOOD if by else particles.CINDERS, at, 5 * damage)
                if by and flashes:
                    air.puff("claw", at, 3)
                self._shake(clock, 2 + 2 * damage if by else 2)
            case events.Ignited(at=at) | events.FirePassed(at=at):
                air.spray(particles.CINDERS, at, 8)
                air.puff("ring", _feet(at), 2, colours.GOLD, grounded=True)
            case events.Dived(at):
                air.puff("puff", at, 3, _DUST, grounded=True)
            case events.Healed(at):
                air.spray(particles.CHEER, player.at, 8)
                air.puff("ring", _feet(at), 3, colours.GREEN, grounded=True)
            case events.ExitsOpened():
                self.opened = clock
                if self.state.plan.under(*player.at).opens_exits:
                    air.puff("ring", centre(player.cell), 3, colours.GREEN, grounded=True)
                for door in self.state.plan.exits:
                    air.spray(particles.CHEER, centre(door), 6)
                self._shake(clock, 3)
            case events.Died():
                self.died = clock
                self._shake(clock, 6)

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
            if self.state.plan.under(*body.at).drawn is Drawn.AS_POOL:
                air.spray(particles.SPLASH, _feet(body.at), 3)
            elif not isinstance(body, Enemy) or body.type.boss:
                dx, dy = body.facing
                air.puff("dust", _feet((body.x - dx / 4, body.y - dy / 4)), 4, _DUST, grounded=True)

    def _shake(self, clock: int, force: int) -> None:
        if force >= self._force - (clock - self._shaken) // 2:
            self._shaken, self._force = clock, force


def _feet(at: Point) -> Point:
    return (at[0], at[1] + 0.35)
