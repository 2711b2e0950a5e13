"""Where the enemies stand when the player comes back to a room.

They were placed for someone who comes in by the first door, and may be right beside the last.
Moving them away gives the player time. Holding them still for longer would give free kills too.
"""

from collections.abc import Mapping
from math import inf

from game.content.enemies import EnemyType
from game.content.tiles import PLAYER, Mover
from game.core.cells import SIDES, Cell
from game.core.ticks import seconds
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.floorplan import Floorplan, floorplan_of
from game.dungeon.rules.geometry import DIAGONAL, centre, distance
from game.dungeon.rules.pathfinding.nav_graph import nav_graph
from game.level.reachability import entrances, flood, line_of_fire
from game.level.room import Room

_MARGIN = seconds(0.5)
"""The times are estimates."""


def draw_back(enemies: list[Enemy], room: Room, plan: Floorplan, entry: Cell, most: int) -> None:
    """Move each enemy that could reach `entry` sooner than on the way in, or than `most` ticks.

    It goes to the nearest place that is far enough, and only where it could have walked.
    """
    wanted = min(most, _time_on_the_way_in(room) + _MARGIN)
    taken = {enemy.cell for enemy in enemies}
    for enemy in enemies:
        home, times = enemy.cell, _times_to(entry, plan, enemy.type)
        if times.get(home, inf) >= wanted:
            continue
        taken.remove(home)
        places = flood([home], _ground(plan, enemy.type)).keys() & plan.floor - taken
        free = (cell for cell in places if not plan.tiles[cell].harm)
        _, _, cell = min(
            (max(0, wanted - times.get(cell, inf)), distance(centre(cell), centre(home)), cell)
            for cell in (home, *free)
        )
        taken.add(cell)
        enemy.x, enemy.y = centre(cell)


def _time_on_the_way_in(room: Room) -> float:
    """The ticks that the quickest enemy needs, at the entrance where that is the longest."""
    plan, rows = floorplan_of(room), room.enemies
    starts = [*room.find(PLAYER), *(way.start_cell for way in entrances(room))]

    def time_at(start: Cell) -> float:
        times = {row: _times_to(start, plan, row) for row in dict.fromkeys(rows.values())}
        return min((times[row].get(cell, inf) for cell, row in rows.items()), default=inf)

    return max(map(time_at, starts), default=inf)


def _times_to(goal: Cell, plan: Floorplan, row: EnemyType) -> Mapping[Cell, float]:
    """About how many ticks such an enemy needs to do harm at `goal`, from where it can."""
    ground = _ground(plan, row)
    if row.shoots:
        posts = [cell for side in SIDES for cell in line_of_fire(plan.room, goal, side)]
        to_a_post = flood([goal, *ground.intersection(posts)], ground)
        return {cell: steps / row.speed + row.wind_up for cell, steps in to_a_post.items()}
    return {
        cell: max(distance(centre(cell), centre(goal)), steps * DIAGONAL) / row.speed
        for cell, steps in flood([goal], ground).items()
    }


def _ground(plan: Floorplan, row: EnemyType) -> set[Cell]:
    return set(nav_graph(plan, row.mover, through_fire=Mover.BOLD in row.mover).cells)
