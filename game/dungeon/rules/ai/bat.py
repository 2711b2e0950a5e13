"""Comes at the player from behind, and with a chaser at hand waits until they swing at it."""

from dataclasses import dataclass
from enum import Enum, auto

from game.content.tiles import Mover
from game.core.cells import DOWN, Point, Side
from game.dungeon.rules import tuning
from game.dungeon.rules.ai.mind import AiContext, GraphKind, Mind
from game.dungeon.rules.bodies import Enemy, Player, Stance
from game.dungeon.rules.floorplan import Floorplan
from game.dungeon.rules.geometry import ahead, bearing, distance, heading, inside
from game.dungeon.rules.pathfinding.airspace import airspace_of
from game.dungeon.rules.pathfinding.ambush import Ambush, Post, ambush
from game.dungeon.rules.sword import sword_reach

_FACING_COSINE = 0.6  # The cosine of the widest angle at which the player counts as facing it.
_AHEAD_SLACK = 0.05


class _Phase(Enum):
    STALK = auto()
    WIND_UP = auto()
    DIVE = auto()
    OVERFLY = auto()


@dataclass
class Bat(Mind):
    phase: _Phase = _Phase.STALK
    wait: int = 0
    """Ticks left in a wind-up or a dive, or until the next one."""
    aim: Point | None = None
    post: Post | None = None
    planned_for: Side = DOWN
    on_tail: bool = False
    """Whether it has got behind the player in a corridor, and so should block their retreat."""
    overhead: bool = False
    """Whether it has flown up, and so stays up until the player is out from under it."""
    kept_off: int = 0
    """Ticks for which a player who stands still has kept it from attacking."""
    lurked: int = 0
    """Ticks for which it has held back a dive that it could have made."""

    def graphs(self, me: Enemy) -> list[GraphKind]:
        return [GraphKind(me.type.mover & Mover.EVERYONE, searched=False)]

    def look_over(self, me: Enemy, plan: Floorplan) -> None:
        super().look_over(me, plan)
        airspace_of(plan, me.type.mover)

    def cancel_plans(self) -> None:
        self.phase, self.aim = _Phase.STALK, None

    def forget_way(self, me: Enemy) -> None:
        self.aim = None

    def nudged(self, me: Enemy, context: AiContext) -> None:
        if self.aim and not airspace_of(context.plan, me.type.mover).graph.clear(me.at, self.aim):
            self.aim = None

    def act(self, me: Enemy, context: AiContext) -> None:
        player = context.player
        if self.wait:
            self.wait -= 1
        stalking = self.phase is _Phase.STALK
        was_lurking, me.lurking = me.lurking, False
        if stalking or (self.phase is _Phase.DIVE and not player.pounced_on):
            me.pouncing, me.force = False, 1
        if player.stance is not Stance.STILL:
            self.kept_off = 0
        elif stalking and self._is_stuck(me, context):
            self.kept_off += 1
            if self.kept_off > context.rules.bat_patience:
                self.phase = _Phase.OVERFLY
        if self.phase is _Phase.OVERFLY:
            self._overfly(me, context)
            return
        self.overhead = self.overhead and me.overlaps(player)
        me.aloft = self.overhead and self.phase is not _Phase.DIVE
        if not stalking:
            if not _is_faced(me, player):
                self._strike(me, context)
                return
            self._break_off(context.rules.bat_rest // 2)
            if context.rules.bat_daze:
                me.daze(context.rules.bat_daze)
                me.aloft = self.overhead = True
                return
        turned = player.facing != self.planned_for
        if self.aim is None or turned or context.turn_to_plan(me):
            self.aim = self._plan(me, context)
        is_poised = not self.wait and self._can_dive(me, context)
        me.lurking = self.lurked < context.rules.bat_lurk and _has_a_chaser(context)
        is_provoked = player.swinging and not self.wait and (was_lurking or me.lurking)
        if is_provoked and self._can_dive(me, context, tuning.POUNCE_RANGE):
            self._wind_up(me, pouncing=True)
        elif is_poised and not me.lurking:
            self._wind_up(me)
        else:
            if is_poised:
                self.lurked, self.kept_off = self.lurked + 1, 0
            haste = tuning.LURK_HASTE if me.lurking else 1
            context.travel(me, [self.aim], me.type.speed * haste)

    def _wind_up(self, me: Enemy, pouncing: bool = False) -> None:
        self.phase, self.wait = _Phase.WIND_UP, tuning.WARNING if pouncing else me.type.wind_up
        self.kept_off = self.lurked = 0
        me.stance, me.lurking, me.pouncing = Stance.WINDING_UP, False, pouncing

    def _is_stuck(self, me: Enemy, context: AiContext) -> bool:
        """Whether it is close by, and not on its way round."""
        return (not self.post or me.stance is Stance.STILL) and _spots(me, context).is_near(me.at)

    def _overfly(self, me: Enemy, context: AiContext) -> None:
        """Pass over the player's head, to as far behind them as there is room."""
        player, air = context.player, airspace_of(context.plan, me.type.mover)
        me.aloft = self.overhead = True
        if player.stance is not Stance.STILL:
            self.cancel_plans()
            return
        behind = (ahead(player.at, player.facing, -far) for far in tuning.OVERFLIGHT_DISTANCES)
        perch = next((spot for spot in behind if air.is_open(player.at, spot)), player.at)
        direct = air.graph.clear(me.at, perch) and distance(me.at, player.at) <= tuning.DIVE_RANGE
        context.travel(me, [perch if direct else _spots(me, context).steer_in(me.at)])
        if me.at == perch:
            self._wind_up(me)

    def _strike(self, me: Enemy, context: AiContext) -> None:
        if self.phase is _Phase.WIND_UP:
            if me.pouncing:
                _gather_to_pounce(me, context, is_last_tick=not self.wait)
            if not self.wait:
                self.phase, self.wait = _Phase.DIVE, tuning.DIVE
            return
        speed = tuning.POUNCE_SPEED if me.pouncing else tuning.DIVE_SPEED
        stopped = context.push(me, heading(me.at, context.player.at), speed)
        me.stance = Stance.DIVING
        crashed = any(stopped) and not context.plan.sees(me.at, context.player.at)
        if crashed or me.meets(context.player) or not self.wait:
            self._break_off(context.rules.bat_rest)

    def _break_off(self, rest: int) -> None:
        self.cancel_plans()
        self.wait = rest

    def _can_dive(self, me: Enemy, context: AiContext, reach: float | None = None) -> bool:
        """It dives from its post or, if walls leave it none, from wherever it is not faced."""
        player, post = context.player, self.post
        if _is_faced(me, player):
            return False
        at, target = (me.x, me.y), (player.x, player.y)
        running = player.stance is Stance.MOVING
        reach = reach or (tuning.CHASE_DIVE_RANGE if running else tuning.DIVE_RANGE)
        if distance(at, target) > reach:
            return False
        if post:
            out, off = bearing(target, post.side, at)
            # From in front of the player, a dive would run into the blade.
            front, _ = bearing(target, player.facing, at)
            perch, _ = bearing(target, player.facing, post.perch)
            if out <= (1 if running else 2) * off or front > max(perch, 0) + _AHEAD_SLACK:
                return False
        air = airspace_of(context.plan, me.type.mover)
        return air.can_dive(at, target, not post or post.over_traps)

    def _plan(self, me: Enemy, context: AiContext) -> Point:
        player = context.player
        self.planned_for = player.facing
        spots = _spots(me, context)
        held = spots.side_held(context.chasers()) if spots.in_corridor else None
        mine = spots.side_of(me.at) if spots.in_corridor else None
        if not spots.in_corridor or mine == held:
            self.on_tail = False
        elif mine != player.facing and distance(me.at, player.at) <= tuning.TAIL_RANGE:
            self.on_tail = True
        closes_trap = held not in (None, mine)
        shuts_way = mine == player.facing and (self.on_tail or closes_trap)
        self.post = None if shuts_way else spots.best_post(me.cell, held)
        if self.post:
            return spots.steer_to(self.post, me.at)
        return self._block_corridor(me, context, spots)

    def _block_corridor(self, me: Enemy, context: AiContext, spots: Ambush) -> Point:
        player = context.player
        if not spots.is_near(me.at) or distance(me.at, player.at) > tuning.BAR_DISTANCE:
            return spots.steer_in(me.at)
        reach = sword_reach(player.sword, player.at, player.facing, tuning.SWORD_MARGIN)
        if inside(reach, me.at):
            return spots.back_off(me.at)
        poised = _is_faced(me, player) or self._can_dive(me, context)
        return me.at if poised else spots.steer_in(me.at)


def _spots(me: Enemy, context: AiContext) -> Ambush:
    air, player = airspace_of(context.plan, me.type.mover), context.player
    return ambush(air, context.known_position, player.facing, player.sword)


def _gather_to_pounce(me: Enemy, context: AiContext, is_last_tick: bool) -> None:
    """Close to a perch's distance during the shriek, so that a pounce always takes as long."""
    player = context.player
    if (spare := distance(me.at, player.at) - max(tuning.PERCH_DISTANCES)) > 0:
        context.push(me, heading(me.at, player.at), min(spare, tuning.DIVE_SPEED))
        me.stance = Stance.WINDING_UP
    if is_last_tick:
        player.pounced_on = True  # Or a late turn would let it strike from the front.
        me.force = 2 if _spots(me, context).in_corridor else 1


def _has_a_chaser(context: AiContext) -> bool:
    """Whether the player is about to meet a chaser, and is not running from it."""
    player = context.player
    at, is_still = (player.x, player.y), player.stance is Stance.STILL
    return any(
        (is_still or _is_faced(enemy, player))
        and distance((enemy.x, enemy.y), at) <= tuning.LURK_RANGE
        and context.plan.sees(enemy.at, at)
        for enemy in context.chasers()
    )


def _is_faced(me: Enemy, player: Player) -> bool:
    return player.faces(me, _FACING_COSINE)
