"""KING: charges, then slams, then spits. He leaps over anything, so he needs no routes."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from math import ceil

from game.content.tiles import Mover
from game.core.cells import Cell, Point
from game.dungeon.rules import events, fire, tuning
from game.dungeon.rules.ai.mind import AiContext, GraphKind, Mind
from game.dungeon.rules.bodies import Attack, Enemy, Signal, Stance
from game.dungeon.rules.floorplan import ROOMS_KEPT, Floorplan
from game.dungeon.rules.geometry import ahead, centre, distance, heading, main_side
from game.dungeon.rules.movement import slide
from game.dungeon.rules.pathfinding.nav_graph import nav_graph
from game.level.room import find_tiles

PHASES = 3
FAN = ((1.0, 0.0), (0.9, 0.436), (0.9, -0.436))  # Cosines and sines: ahead, and 26 degrees off.
_LANDINGS_TRIED = 6
_BLOCKED = 3
"""A place with no clear run is as bad as one this many tiles too near or too far."""


class _Move(Enum):
    LEAP = auto()
    KINDLE = auto()
    """A leap in which he calls the room's fire to himself."""
    AIM = auto()
    CHARGE = auto()
    SLAM = auto()
    SPIT = auto()
    REST = auto()


_ATTACKS = ((_Move.AIM, _Move.CHARGE), (_Move.SLAM,), (_Move.SPIT,) * 4)


def phase_of(king: Enemy) -> int:
    """From 0, by thirds of his health."""
    return PHASES - max(1, ceil(king.health * PHASES / king.type.health))


@dataclass
class King(Mind):
    move: _Move = _Move.REST
    left: int = 0
    """Ticks until the move ends."""
    script: tuple[_Move, ...] = ()
    health: float = 0
    vain_attacks: int = 0
    """Since he was last wounded or set himself alight."""
    way: Point = (0.0, 0.0)

    def graphs(self, me: Enemy) -> list[GraphKind]:
        return [GraphKind(Mover.WALKER, searched=False)]

    def begin(self, me: Enemy, context: AiContext) -> None:
        self.health = self.health or me.health

    def cancel_plans(self) -> None:
        self.move, self.left, self.script = _Move.REST, tuning.KING_REST, ()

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
        attack = _ATTACKS[phase_of(me)]
        patience = 1 if _Move.SPIT in attack else tuning.KING_PATIENCE
        if self.vain_attacks >= patience and _fires(context.plan):
            self.vain_attacks = 0
            return (_Move.KINDLE, *attack, _Move.REST)
        self.vain_attacks += 1
        placed = _Move.SLAM in attack or _misfit(me.at, context) < tuning.KING_SLACK
        return (*attack, _Move.REST) if placed else (_Move.LEAP, *attack, _Move.REST)

    def _begin(self, me: Enemy, context: AiContext) -> int:
        """Signal the move, and return its length."""
        player = context.player

        def signal(attack: Attack, at: Point, ticks: int, stance: Stance) -> int:
            me.signal = Signal(attack, at, context.tick, context.tick + ticks)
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
                return signal(attack, _landing(me, context), tuning.KING_LEAP, Stance.LEAPING)
            case _Move.SLAM:
                target = centre(player.cell) if player.cell in context.plan.floor else me.at
                return signal(Attack.SLAM, target, tuning.KING_SLAM, Stance.LEAPING)
            case _Move.AIM:
                lane = _lane_end(me, self.way, context)
                return signal(Attack.CHARGE, lane, me.type.wind_up, Stance.WINDING_UP)
            # From nearer, a fan could not be dodged.
            case _Move.SPIT if distance(me.at, player.at) >= tuning.KING_SPIT_DISTANCE:
                return signal(Attack.VOLLEY, player.at, tuning.KING_SPIT, Stance.WINDING_UP)
        self.move, self.script = _Move.REST, ()
        return tuning.KING_REST

    def _finish(self, me: Enemy, context: AiContext) -> None:
        player, plan = context.player, context.plan
        if self.move is _Move.AIM:
            return
        me.signal, me.stance = None, Stance.STILL
        if self.move is _Move.SPIT:
            x, y = self.way
            for cosine, sine in FAN:
                way = (x * cosine - y * sine, x * sine + y * cosine)
                context.shoot(me, way, tuning.KING_GLOB_SPEED)
        if not me.aloft:
            return
        slammed = self.move is _Move.SLAM
        context.happened.append(events.Landed(me.at, slammed))
        if slammed and in_slam(me.at, player.at, plan):
            context.blows.append(me)
        splashed = slammed and any(in_slam(me.at, centre(cell), plan) for cell in _fires(plan))
        if splashed or self.move is _Move.KINDLE:
            context.happened += fire.catch(me)
        me.aloft = me.overlaps(player)
        if me.aloft:  # He bounces off their head.
            self.script = (_Move.LEAP,)


def in_slam(landing: Point, at: Point, plan: Floorplan) -> bool:
    return distance(landing, at) < tuning.KING_SLAM_RADIUS and plan.sees(landing, at)


def _lane_end(me: Enemy, way: Point, context: AiContext) -> Point:
    """A little past the player, or where a wall would stop him."""
    runner, barriers = replace(me), context.plan.barriers(me.type.mover)
    for _ in range(int(4 * (distance(me.at, context.player.at) + tuning.KING_OVERRUN))):
        if any(slide(runner, way[0] / 4, way[1] / 4, barriers, ())):
            break
    return runner.at


def _misfit(at: Point, context: AiContext) -> float:
    """How badly a place suits an attack, which wants a clear run from a fair distance."""
    player = context.player.at
    blocked = not nav_graph(context.plan, Mover.WALKER).clear(at, player)
    return abs(distance(at, player) - tuning.KING_DISTANCE) + _BLOCKED * blocked


def _landing(me: Enemy, context: AiContext) -> Point:
    """Always where the player can walk to him."""
    plan, player = context.plan, context.player
    ground = plan.region_of(player.cell) or (me.cell,)
    spots = [centre(cell) for cell in ground if not plan.tiles[cell].harm] or [centre(ground[0])]
    spots.sort(key=lambda spot: abs(distance(spot, player.at) - tuning.KING_DISTANCE))
    likely = sorted(spots[: 4 * _LANDINGS_TRIED], key=lambda spot: _misfit(spot, context))
    if _misfit(likely[0], context) >= _BLOCKED:  # Or a nook would be safe from him for good.
        likely = sorted(spots, key=lambda spot: _misfit(spot, context))
    best = _misfit(likely[0], context)
    good = [spot for spot in likely[:_LANDINGS_TRIED] if _misfit(spot, context) < best + 1]
    return context.dice.pick(good)


@lru_cache(maxsize=ROOMS_KEPT)
def _fires(plan: Floorplan) -> list[Cell]:
    return find_tiles(plan.room, lambda tile: tile.ignites)
