"""Players who walk to the button and on to the exit, and never time a swing."""

from itertools import product
from statistics import fmean

from game.core.ticks import seconds
from game.dungeon.analysis.playing import longest_run
from game.dungeon.analysis.search import doses_to_come
from game.dungeon.bot.steering import HARM_TOLL, head_along, ways_to
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Departed, Hurt
from game.dungeon.rules.geometry import cell_at
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.tuning import BODY
from tests.support.content import BUTTON, FIRE, SLUDGE, TILES

NEVER, HELD = 0, 1
RATES = (HELD, 35, 45, 55, 70, 85, 120, NEVER)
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


def dash(world, target, swerve=False, swing_every=NEVER):
    """Run for room `target` until there, dead or stuck, and give each tick's events.

    The way is the quickest one clear of fire. With `swerve` it also bends round enemies.
    The attack key is down on one tick in `swing_every`.
    """
    room_state, plan, goals = world.room_state, world.room_state.plan, None
    for tick in range(longest_run(world)):
        wanted = plan.find(str(target) if room_state.opened else BUTTON)
        if wanted != goals or tick % _GLANCE == 0:
            goals = wanted
            flow = round_enemies(room_state, goals) if swerve else ways_to(plan, goals)
        dx, dy = head_along(flow, plan, world.player.at)
        attack = swing_every != NEVER and (tick + 7 * world.seed) % swing_every == 0
        events = world.step(Controls(dy < 0, dy > 0, dx < 0, dx > 0, attack))
        yield events
        if world.dead or any(isinstance(event, Departed) for event in events):
            return


def play_blind(course, seed, swing_every, swerve=False):
    """Whether a first visit is won, and the hearts lost as the bot's rating counts them."""
    crossings = course.first_crossings
    crossing = crossings[seed % len(crossings)]
    world = course.start(crossing, seed)
    ticks = dash(world, crossing.target, swerve, swing_every)
    hurt = sum(event.damage for events in ticks for event in events if isinstance(event, Hurt))
    player, doses = world.player, doses_to_come(world.player)
    won = world.number == crossing.target and player.health > doses
    return won, (min(hurt + doses, player.full_health) if won else player.full_health) / 2


def rate_blind(courses, seeds, rates):
    """The share of runs won, and the mean hearts lost."""
    runs = [play_blind(*run) for run in product(courses, seeds, rates)]
    return tuple(map(fmean, zip(*runs, strict=True)))
