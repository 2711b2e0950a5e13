"""Makes the attacks of its row's phases. It leaps over anything, so it needs no routes."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from game.content.attacks import Attack
from game.content.tiles import Mover
from game.core.cells import Cell, Point
from game.dungeon.rules import events, fire, tuning
from game.dungeon.rules.ai.mind import AiContext, GraphKind, Mind
from game.dungeon.rules.bodies import Enemy, Signal, Stance
from game.dungeon.rules.floorplan import ROOMS_KEPT, Floorplan
from game.dungeon.rules.geometry import ahead, centre, distance, heading, main_side
from game.dungeon.rules.movement import slide
from game.dungeon.rules.pathfinding.nav_graph import nav_graph
from game.level.room import find_tiles

FAN = ((1.0, 0.0), (0.9, 0.436), (0.9, -0.436))  # Cosines and sines: ahead, and 26 degrees off.
_LANDINGS_TRIED = 6
_BLOCKED = 3
"""A place with no clear run is as bad as one this many tiles too near or too far."""


class _Move(Enum):
    LEAP = auto()
    KINDLE = auto()
    """A leap from which it lands burning."""
    AIM = auto()
    CHARGE = auto()
    SLAM = auto()
    SPIT = auto()
    REST = auto()


_MOVES = {
    Attack.CHARGE: (_Move.AIM, _Move.CHARGE),
    Attack.SLAM: (_Move.SLAM,),
    Attack.VOLLEY: (_Move.SPIT,),
}


@dataclass
class Leaper(Mind):
    move: _Move = _Move.REST
    left: int = 0
    """Ticks until the move ends."""
    script: tuple[_Move, ...] = ()
    health: float = 0
    vain_attacks: int = 0
    """Attacks made since it was last wounded or set itself alight."""
    way: Point = (0.0, 0.0)
    rest: int = 0

    def graphs(self, me: Enemy) -> list[GraphKind]:
        return [GraphKind(Mover.WALKER, searched=False)]

    def begin(self, me: Enemy, context: AiContext) -> None:
        self.health, self.rest = self.health or me.health, me.type.rest

    def cancel_plans(self) -> None:
        self.move, self.left, self.script = _Move.REST, self.rest, ()

    def act(self, me: Enemy, context: AiContext) -> None:
        if me.health < self.health:
            self.left, self.script, self.vain_attacks = 0, (_Move.LEAP,), 0
        self.health = me.health
        if not self.left:
            self.move, *script = self.script or self._next_script(me, context)
            self.script, self.left = tuple(script), self._begin(me, context)
        self.left -= 1
        if me.aloft and me.signal:
            x, y = me.signal.at
            me.x, me.y = ahead((x, y), (me.x - x, me.y - y), self.left / (self.left + 1))
        elif self.move is _Move.CHARGE:
            stopped = context.push(me, self.way)
            me.stance = Stance.CHARGING
            self.left *= not (any(stopped) or me.meets(context.player))
        if not self.left:
            self._finish(me, context)

    def _next_script(self, me: Enemy, context: AiContext) -> tuple[_Move, ...]:
        phase = me.type.phases[me.phase]
        attack = _MOVES[phase.attack] * phase.repeats
        if self.vain_attacks >= phase.patience and _fires(context.plan):
            self.vain_attacks = 0
            return (_Move.KINDLE, *attack, _Move.REST)
        self.vain_attacks += 1
        placed = _Move.SLAM in attack or _misfit(me.at, context) < tuning.LEAP_SLACK
        return (*attack, _Move.REST) if placed else (_Move.LEAP, *attack, _Move.REST)

    def _begin(self, me: Enemy, context: AiContext) -> int:
        """Signal the move, and return its length."""
        player, phase = context.player, me.type.phases[me.phase]

        def signal(attack: Attack, at: Point, ticks: int, stance: Stance) -> int:
            me.signal = Signal(attack, at, context.tick, context.tick + ticks, phase.radius)
            me.stance, me.aloft = stance, stance is Stance.LEAPING
            return ticks

        if self.move is _Move.CHARGE:
            lane = me.signal.at if me.signal else me.at
            me.signal = None
            return 1 + int(distance(me.at, lane) / me.type.speed)
        self.way = heading(me.at, player.at)
        me.facing, me.stance = main_side(*self.way), Stance.STILL
        match self.move:
            case _Move.LEAP | _Move.KINDLE:
                attack = Attack.LEAP if self.move is _Move.LEAP else Attack.KINDLE
                return signal(attack, _landing(me, context), tuning.LEAP, Stance.LEAPING)
            case _Move.SLAM:
                target = centre(player.cell) if player.cell in context.plan.floor else me.at
                return signal(Attack.SLAM, target, phase.warning, Stance.LEAPING)
            case _Move.AIM:
                lane = _lane_end(me, self.way, phase.overrun, context)
                return signal(Attack.CHARGE, lane, phase.warning, Stance.WINDING_UP)
            case _Move.SPIT if distance(me.at, player.at) >= phase.least_range:
                return signal(Attack.VOLLEY, player.at, phase.warning, Stance.WINDING_UP)
        self.move, self.script = _Move.REST, ()
        return self.rest

    def _finish(self, me: Enemy, context: AiContext) -> None:
        player, plan = context.player, context.plan
        if self.move is _Move.AIM:
            return
        me.signal, me.stance = None, Stance.STILL
        if self.move is _Move.SPIT:
            x, y = self.way
            for cosine, sine in FAN:
                context.shoot(me, (x * cosine - y * sine, x * sine + y * cosine))
        if not me.aloft:
            return
        slammed = self.move is _Move.SLAM
        context.happened.append(events.Landed(me.at, slammed))
        if slammed and _in_slam(me, player.at, plan):
            context.blows.append(me)
        splashed = slammed and any(_in_slam(me, centre(cell), plan) for cell in _fires(plan))
        if splashed or self.move is _Move.KINDLE:
            context.happened += fire.catch(me)
        me.aloft = me.overlaps(player)
        if me.aloft:  # It landed on the player, so it leaps again.
            self.script = (_Move.LEAP,)


def _in_slam(me: Enemy, at: Point, plan: Floorplan) -> bool:
    return distance(me.at, at) < me.type.phases[me.phase].radius and plan.sees(me.at, at)


def _lane_end(me: Enemy, way: Point, overrun: float, context: AiContext) -> Point:
    """Where a charge ends: a little past the player, or at a wall."""
    runner, barriers = replace(me), context.plan.barriers(me.type.mover)
    for _ in range(int(4 * (distance(me.at, context.player.at) + overrun))):
        if any(slide(runner, way[0] / 4, way[1] / 4, barriers, ())):
            break
    return runner.at


def _misfit(at: Point, context: AiContext) -> float:
    """How badly a place suits an attack, which wants a clear run from a fair distance."""
    player = context.player.at
    blocked = not nav_graph(context.plan, Mover.WALKER).clear(at, player)
    return abs(distance(at, player) - tuning.LEAP_DISTANCE) + _BLOCKED * blocked


def _landing(me: Enemy, context: AiContext) -> Point:
    """Where to land, which is always a place that the player can walk to."""
    plan, player = context.plan, context.player
    ground = plan.region_of(player.cell) or (me.cell,)
    spots = [centre(cell) for cell in ground if not plan.tiles[cell].harm] or [centre(ground[0])]
    spots.sort(key=lambda spot: abs(distance(spot, player.at) - tuning.LEAP_DISTANCE))
    likely = sorted(spots[: 4 * _LANDINGS_TRIED], key=lambda spot: _misfit(spot, context))
    if _misfit(likely[0], context) >= _BLOCKED:  # Or the player could hide in a nook for good.
        likely = sorted(spots, key=lambda spot: _misfit(spot, context))
    best = _misfit(likely[0], context)
    good = [spot for spot in likely[:_LANDINGS_TRIED] if _misfit(spot, context) < best + 1]
    return context.dice.pick(good)


@lru_cache(maxsize=ROOMS_KEPT)
def _fires(plan: Floorplan) -> list[Cell]:
    return find_tiles(plan.room, lambda tile: tile.ignites)
