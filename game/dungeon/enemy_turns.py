"""The enemies of a room, and their turn in a tick."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from game.dungeon import events, tuning
from game.dungeon.ai.mind import MINDS, AiContext
from game.dungeon.bodies import Enemy, Player, Stance
from game.dungeon.events import Event
from game.dungeon.floorplan import Floorplan
from game.dungeon.geometry import HALF, cell_at, centre
from game.dungeon.movement import slide
from game.dungeon.spacing import keep_apart


class EnemyTurns:
    def __init__(self, context: AiContext) -> None:
        self.context = context
        self._minds = {enemy.id: MINDS[enemy.type.mind]() for enemy in context.enemies}
        self._next_plan, self._rerouting = context.plan, 0
        self._begin()

    def copy(self, player: Player) -> "EnemyTurns":
        clone, context = copy(self), self.context
        enemies, dice = [replace(enemy) for enemy in context.enemies], replace(context.dice)
        clone.context = replace(
            context, player=player, enemies=enemies, dice=dice, arrows=context.arrows[:]
        )
        clone._minds = {enemy.id: self._minds[enemy.id].copy() for enemy in enemies}
        return clone

    def prepare(self, plan: Floorplan) -> None:
        """Build routes a little each tick, as all at once would stall a frame.

        When a way opens, enemies keep to the old plan, which is still safe, until the new is ready.
        """
        context = self.context
        if context.tick <= tuning.GRACE:
            for enemy in context.enemies:
                self._minds[enemy.id].prepare(enemy, context, context.tick / tuning.GRACE)
        if not self._rerouting:
            if plan is context.plan:
                return
            self._next_plan = plan
        self._rerouting += 1
        later = replace(context, plan=self._next_plan)
        # Each kind's first call lays out its graph, so they start on different ticks.
        kinds = {enemy.type: enemy for enemy in context.enemies}
        for turn, enemy in enumerate(kinds.values(), 2):
            if turn <= self._rerouting:
                share = (self._rerouting - turn) / (tuning.REROUTE - turn)
                self._minds[enemy.id].prepare(enemy, later, share)
        if self._rerouting == tuning.REROUTE:
            context.plan, self._rerouting = self._next_plan, 0
            self._begin()

    def take(self) -> Iterator[Event]:
        context = self.context
        context.happened, context.blows = [], []
        for enemy in context.enemies:
            mind = self._minds[enemy.id]
            if enemy.stun_ticks:
                mind.cancel_plans()
                self._reel(enemy)
                continue
            stance = enemy.stance
            mind.act(enemy, context)
            if enemy.stance is not stance:
                if enemy.stance is Stance.WINDING_UP:
                    yield events.WoundUp(enemy.at, enemy.kind)
                elif enemy.stance in (Stance.DIVING, Stance.CHARGING, Stance.LEAPING):
                    yield events.Dived(enemy.at, enemy.kind)
        yield from context.happened
        for enemy in keep_apart(context):
            self._minds[enemy.id].nudged(enemy, context)

    def _begin(self) -> None:
        for enemy in self.context.enemies:
            self._minds[enemy.id].begin(enemy, self.context)

    def _reel(self, enemy: Enemy) -> None:
        plan, (dx, dy) = self.context.plan, enemy.knock
        enemy.stun_ticks -= 1
        if enemy.stun_ticks < enemy.type.stun:
            return
        stride = enemy.type.knock_speed * plan.under(enemy.x, enemy.y).pace
        barriers = plan.barriers(enemy.type.mover)
        stopped = slide(enemy, dx * stride, dy * stride, barriers, [self.context.player])
        for is_stopped, way_x, way_y in ((stopped[0], dx, 0), (stopped[1], 0, dy)):
            if is_stopped and not enemy.type.flies and not enemy.type.warded:
                reach = (HALF + 0.01) / abs(way_x + way_y)
                brink = cell_at((enemy.x + way_x * reach, enemy.y + way_y * reach))
                if plan.tiles[brink].bottomless:
                    (enemy.x, enemy.y), enemy.health = centre(brink), 0
                    return
