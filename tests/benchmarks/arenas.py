"""Rooms to measure in, and a player who never stops."""

import random
from itertools import count
from typing import NamedTuple

from game.content.tiles import FLOOR, PLAYER
from game.core.cells import Point
from game.dungeon.bot.steering import head_along, ways_to
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.reachability import flood
from tests.support.content import FIRE, SLUDGE
from tests.support.rooms import scattered

MOST_ENEMIES = 100


class Stride(NamedTuple):
    start: Point
    controls: Controls


def arena(seed, kinds):
    """Noise of walls, sludge and fire. Every enemy has a way to the player that is free of traps.

    The terrain depends on the seed alone, so that few enemies and many can be compared.
    """
    for attempt in count(1000 * seed):
        room = scattered(attempt, [], W=0.1, M=0.1, F=0.03)
        spawn_cells = list(flood(room.find(PLAYER), set(room.find(FLOOR))))[1:]
        if len(spawn_cells) >= MOST_ENEMIES and room.find(FIRE) and room.find(SLUDGE):
            break
    random.Random(seed).shuffle(spawn_cells)
    for spawn_cell, kind in zip(spawn_cells, kinds, strict=False):
        room = room.put(spawn_cell, kind)
    return room


def roaming(room, start_cell, seed, ticks):
    """A walk from one random tile to the next, taken while the room is empty.

    Both sides put their player back on it each tick. Otherwise the crowd would pin the player
    within seconds, and nobody would have a route to find.
    """
    empty = Visit(room, slain=frozenset(room.enemies))
    world = World(Campaign(), seed, playtest_at=start_cell, known={0: empty})
    plan, player, dice = world.room_state.plan, world.player, random.Random(seed)
    goals = [cell for cell in flood([start_cell], plan.floor) if room[cell] not in (FIRE, SLUDGE)]
    goal, strides = start_cell, []
    for _ in range(ticks):
        while player.cell == goal:
            goal = dice.choice(goals)
        dx, dy = head_along(ways_to(plan, (goal,)), plan, player.at)
        strides.append(Stride(player.at, Controls(dy < 0, dy > 0, dx < 0, dx > 0)))
        keep_going(world, strides[-1])
        world.step(strides[-1].controls)
    return strides


def keep_going(world, stride):
    """Nobody dies and nobody leaves, so the last tick has as much to do as the first."""
    player = world.player
    (player.x, player.y), player.health = stride.start, player.full_health
    world.room_state.opened = False
    for enemy in world.room_state.enemies:
        enemy.health = enemy.type.health
