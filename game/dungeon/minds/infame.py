"""L2: takes the quickest way, and goes through fire when that pays."""

from dataclasses import dataclass
from math import inf

from game.dungeon.bodies import Enemy
from game.dungeon.floorplan import Floorplan
from game.dungeon.geometry import Point, distance, nearest_in, square
from game.dungeon.minds.forecast import forecast, skirt
from game.dungeon.minds.hunter import Hunter, draw_near
from game.dungeon.minds.mind import Scene
from game.dungeon.routes.pursuit import CONTACT, pursuit
from game.dungeon.tuning import FETCH_DELIVERY, FETCH_DETOUR, SHORTCUT_GAIN
from game.level._tokens import FIRE

_POUNCE = 1.5


@dataclass
class Infame(Hunter):
    daring: bool = False
    """Whether its route was chosen in spite of fire, or for it."""

    def study(self, plan: Floorplan, share: float) -> None:
        plan.whole.survey(share)
        plan.fireless.survey(share)

    def startle(self) -> None:
        super().startle()
        self.daring = False

    def act(self, me: Enemy, scene: Scene) -> None:
        if not self.route or scene.turn_to_plan(me):
            self._plan(me, scene)
        if len(self.route) == 1:
            self._close_in(me, scene)
        scene.travel(me, self.route)

    def _close_in(self, me: Enemy, scene: Scene) -> None:
        """The scent lags a running player, so the last leg goes by sight."""
        aim = nearest_in(square(scene.player.at, CONTACT), me.at)
        ground = scene.plan.whole if self.daring and me.burn else scene.plan.fireless
        if ground.price(me.at, aim) <= max(distance(me.at, aim), _POUNCE):
            self.route = [aim]

    def _plan(self, me: Enemy, scene: Scene) -> None:
        plan = scene.plan
        at_the_fire = not plan.fireless.allows(me.at)
        if self.daring and at_the_fire and not me.burn and len(self.route) > 1:
            return  # A step from the flames, the ways round no longer compare.
        committed = plan.under(me.x, me.y) == FIRE or (self.daring and bool(me.burn))
        ways_round = pursuit(plan.fireless, scene.scent)
        safe = None if committed else ways_round.route(me.at)
        fiery = None
        if plan.whole is not plan.fireless and (self.daring or committed or not at_the_fire):
            fiery = _through_fire(me, scene, safe.cost if safe else inf)
        if committed and not fiery:
            safe = ways_round.route(me.at)
        self.daring = fiery is not None
        self.route = fiery or (safe.points if safe else draw_near(me, scene, plan.fireless))


def _through_fire(me: Enemy, scene: Scene, way_round: float) -> list[Point] | None:
    """A route through fire that pays against a way round of that cost, if there is one."""
    ways, speed = pursuit(scene.plan.whole, scene.scent), me.breed.speed
    if way_round - ways.least_cost(me.at) > SHORTCUT_GAIN * speed:
        quickest = ways.route(me.at)
        if quickest is None:
            return None
        shortcut = way_round - quickest.cost > SHORTCUT_GAIN * speed
        if shortcut and forecast(me, quickest.points, scene.plan).survives:
            return quickest.points
    if me.burn or scene.player.burn:
        return None
    fetch = ways.route_by_fire(me.at, limit=way_round + FETCH_DETOUR * speed)
    points = fetch and skirt(me.at, fetch.points, scene.scent, scene.plan.whole)
    if not points:
        return None
    run = forecast(me, points, scene.plan)
    in_time = run.caught is not None and run.ticks - run.caught <= FETCH_DELIVERY
    worth_it = run.ticks - way_round / speed <= FETCH_DETOUR
    return points if run.survives and in_time and worth_it else None
