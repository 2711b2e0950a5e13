"""Players who only run, to the button and on to the exit, and never swing."""

from game.bot.feet import FIRE_TOLL, head_along, ways_to
from game.bot.search import doses_to_come, longest_run
from game.dungeon.controls import Controls
from game.dungeon.events import Departed
from game.dungeon.geometry import cell_at
from game.dungeon.routes.flow import Flow
from game.dungeon.tuning import BODY, SLUDGE_PACE, seconds
from game.level._tokens import BUTTON, FIRE, SLUDGE

_TOLLS = {SLUDGE: 1 / SLUDGE_PACE, FIRE: FIRE_TOLL}
_ENEMY_TOLL = 12
_GLANCE = seconds(0.2)


def round_enemies(chamber, goals):
    tolls = {cell: _TOLLS.get(chamber.plan.room[cell], 1.0) for cell in chamber.plan.floor}
    edges = (-BODY / 2, BODY / 2)
    taken = {cell_at((e.x + dx, e.y + dy)) for e in chamber.enemies for dx in edges for dy in edges}
    for cell in taken.intersection(tolls):
        tolls[cell] += _ENEMY_TOLL
    return Flow(tolls, goals)


def dash(world, target, swerve=False):
    """Run for room `target` until there, dead or stuck, and give each tick's events.

    The way is the quickest one clear of fire. With `swerve` it also bends round enemies.
    """
    chamber, plan, goals = world.chamber, world.chamber.plan, None
    for tick in range(longest_run(world)):
        wanted = plan.find(str(target) if chamber.opened else BUTTON)
        if wanted != goals or tick % _GLANCE == 0:
            goals = wanted
            flow = round_enemies(chamber, goals) if swerve else ways_to(plan, goals)
        dx, dy = head_along(flow, plan, world.player.at)
        events = world.step(Controls(up=dy < 0, down=dy > 0, left=dx < 0, right=dx > 0))
        yield events
        if world.dead or any(isinstance(event, Departed) for event in events):
            return


def hearts_lost(course, seed, swerve=False):
    """On a first visit at full health. Fire carried out counts, and being stuck is death."""
    legs = [leg for leg in course.legs if leg.stand == course.legs[0].stand]
    leg = legs[seed % len(legs)]
    world = course.start(leg, seed)
    list(dash(world, leg.target, swerve))
    left = world.player.health - doses_to_come(world.player) if world.number == leg.target else 0
    return (world.player.full_health - max(left, 0)) / 2
