"""The enemies of a room, and their turn in a tick."""

from copy import copy
from dataclasses import replace

from game.content.tiles import Mover
from game.core.compiling import mypyc_attr
from game.dungeon.rules import events, tuning
from game.dungeon.rules.ai.mind import MINDS, AiContext
from game.dungeon.rules.bodies import Enemy, Player, Stance
from game.dungeon.rules.crowd import Crowd
from game.dungeon.rules.events import Event
from game.dungeon.rules.floorplan import Floorplan, Plans
from game.dungeon.rules.geometry import HALF, cell_at, centre, distance, heading, main_side
from game.dungeon.rules.movement import cells_under, slide
from game.dungeon.rules.rerouting import Rerouting
from game.dungeon.rules.spacing import keep_apart
from game.level.room import NEIGHBOURS

_RUSHING = (Stance.DIVING, Stance.CHARGING, Stance.LEAPING)


@mypyc_attr(serializable=True)
class EnemyTurns:
    def __init__(self, context: AiContext, plans: Plans) -> None:
        self.context = context
        self._minds = {enemy.id: MINDS[enemy.type.mind]() for enemy in context.enemies}
        self._plans = plans
        """The room as it stands. Routes are over `context.plan`, which may be less open."""
        kinds = (kind for e in context.enemies for kind in self._minds[e.id].graphs(e))
        self._routes = Rerouting(list(dict.fromkeys(kinds)), plans)
        front, walkers = context.rules.crowd_front, sum(m.follows() for m in self._minds.values())
        self._crowd = Crowd(front) if front is not None and walkers > front else None
        self._begin()

    def copy(self, player: Player) -> "EnemyTurns":
        clone, context = copy(self), self.context
        enemies, dice = [replace(enemy) for enemy in context.enemies], replace(context.dice)
        clone.context = replace(
            context, player=player, enemies=enemies, dice=dice, arrows=context.arrows[:]
        )
        clone._routes = copy(self._routes)
        clone._minds = {enemy.id: self._minds[enemy.id].copy() for enemy in enemies}
        clone._crowd = self._crowd.copy(enemies) if self._crowd else None
        return clone

    def prepare(self, plans: Plans) -> None:
        context = self.context
        if self._routes.prepare(plans, context.tick):
            context.plan = self._routes.plan
            self._begin()
            if self._crowd:
                self._crowd.start_afresh()
            for enemy in context.enemies if self._routes.narrowed else ():
                self._minds[enemy.id].forget_way(enemy)
        self._plans = plans
        if context.tick <= tuning.GRACE:
            for enemy in context.enemies:
                self._minds[enemy.id].idle(enemy, context)
                if enemy.id % tuning.GRACE == context.tick - 1:  # One at a time.
                    for plan in plans.settled:
                        self._minds[enemy.id].look_over(enemy, plan)

    def plan_ahead(self) -> None:
        """Start a third of the searches a tick before the enemies wake, to spread the work."""
        for enemy in self.context.enemies[::3]:
            self._minds[enemy.id].plan_ahead(enemy, self.context)

    def take(self, happened: list[Event]) -> None:
        context, minds = self.context, self._minds
        context.begin_turns()
        acting = self._crowd.move(context, minds) if self._crowd else context.enemies
        astray = self._astray(acting) if self._plans.settled else []
        for enemy in acting:
            mind = minds[enemy.id]
            if enemy.stun_ticks:
                mind.cancel_plans()
                self._reel(enemy, self._plans.now if enemy in astray else context.plan)
                continue
            if enemy in astray:
                mind.cancel_plans()
                self._step_off(enemy)
                continue
            stance = enemy.stance
            mind.act(enemy, context)
            if enemy.stance is not stance:
                if enemy.stance is Stance.WINDING_UP:
                    happened.append(events.WoundUp(enemy.at, enemy.kind))
                elif enemy.stance in _RUSHING:
                    happened.append(events.Dived(enemy.at, enemy.kind))
        happened += context.happened
        if len(acting) > 1 and context.rules.spacing:
            for enemy in keep_apart(acting, context, astray):
                minds[enemy.id].nudged(enemy, context)

    def _begin(self) -> None:
        for enemy in self.context.enemies:
            self._minds[enemy.id].begin(enemy, self.context)

    def _astray(self, enemies: list[Enemy]) -> list[Enemy]:
        """The enemies on a block that waits to rise, which routes already count as a wall."""
        if self._plans.now is self.context.plan:
            return []
        air, leaping = self.context.plan.open_to(Mover.FLYER), Stance.LEAPING
        return [
            enemy
            for enemy in enemies
            if enemy.stance is not leaping and not cells_under(enemy.at) <= air
        ]

    def _step_off(self, enemy: Enemy) -> None:
        """Head for the nearest cell that will stay open. One that is shut in stands still."""
        mover, floor = enemy.type.mover, self._plans.now
        staying = self.context.plan.open_to(mover)
        near = [cell for cell in (enemy.cell, *NEIGHBOURS[enemy.cell]) if cell in staying]
        enemy.daze(0)
        if not near:
            return
        goal = min(
            near,
            key=lambda cell: (
                bool(mover & floor.tiles[cell].shunned_by),
                distance(enemy.at, centre(cell)),
                cell,
            ),
        )
        (dx, dy), stride = heading(enemy.at, centre(goal)), enemy.type.speed
        enemy.stance, enemy.facing = Stance.MOVING, main_side(dx, dy)
        slide(enemy, dx * stride, dy * stride, floor.barriers(mover), [self.context.player])

    def _reel(self, enemy: Enemy, plan: Floorplan) -> None:
        dx, dy = enemy.knock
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
