"""Players who only run, to the button and on to the exit, and never swing."""

from game.content.tiles import BUTTON, FIRE, SLUDGE, TILES
from game.core.ticks import seconds
from game.dungeon.bot.search import doses_to_come, longest_run
from game.dungeon.bot.steering import HARM_TOLL, head_along, ways_to
from game.dungeon.controls import Controls
from game.dungeon.events import Departed
from game.dungeon.geometry import cell_at
from game.dungeon.pathfinding.flow_field import FlowField
from game.dungeon.tuning import BODY

_TOLLS = {SLUDGE: 1 / TILES[SLUDGE].pace, FIRE: HARM_TOLL}
_ENEMY_TOLL = 12
_GLANCE = seconds(0.2)


def round_enemies(room_state, goals):
    tolls = {cell: _TOLLS.get(room_state.plan.room[cell], 1.0) for cell in room_state.plan.floor}
    edges = (-BODY / 2, BODY / 2)
    taken = {
        cell_at((e.x + dx, e.y + dy)) for e in room_state.enemies for dx in edges for dy in edges
    }
    for cell in taken.intersection(tolls):
        tolls[cell] += _ENEMY_TOLL
    return FlowField(tolls, goals)


def dash(world, target, swerve=False):
    """Run for room `target` until there, dead or stuck, and give each tick's events.

    The way is the quickest one clear of fire. With `swerve` it also bends round enemies.
    """
    room_state, plan, goals = world.room_state, world.room_state.plan, None
    for tick in range(longest_run(world)):
        wanted = plan.find(str(target) if room_state.opened else BUTTON)
        if wanted != goals or tick % _GLANCE == 0:
            goals = wanted
            flow = round_enemies(room_state, goals) if swerve else ways_to(plan, goals)
        dx, dy = head_along(flow, plan, world.player.at)
        events = world.step(Controls(up=dy < 0, down=dy > 0, left=dx < 0, right=dx > 0))
        yield events
        if world.dead or any(isinstance(event, Departed) for event in events):
            return


def hearts_lost(course, seed, swerve=False):
    """On a first visit at full health. Fire carried out counts, and being stuck is death."""
    crossings = [
        crossing
        for crossing in course.crossings
        if crossing.start_cell == course.crossings[0].start_cell
    ]
    crossing = crossings[seed % len(crossings)]
    world = course.start(crossing, seed)
    list(dash(world, crossing.target, swerve))
    left = (
        world.player.health - doses_to_come(world.player) if world.number == crossing.target else 0
    )
    return (world.player.full_health - max(left, 0)) / 2
