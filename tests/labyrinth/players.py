"""Simple ways of playing a maze, which share no code with the route search."""

from itertools import combinations, pairwise

from game.core.cells import SIDE_NAMES
from game.labyrinth.maze import OBSTACLES, WORTH, Thing, distances
from game.labyrinth.results import total_of
from game.labyrinth.run import Run
from tests.labyrinth.walks import finish, go, places, step


def quickest_path(maze, shunned):
    """Of the shortest paths to the exit, the one with the most coins."""
    best, layer = {maze.start: (0, (maze.start,))}, [maze.start]
    while maze.exit not in best:
        reached = {}
        for coins, path in map(best.get, layer):
            for cell in maze.passages[path[-1]]:
                if cell not in best and cell not in shunned:
                    found = (coins + WORTH.get(maze.things.get(cell), 0), (*path, cell))
                    reached[cell] = max(found, reached.get(cell, found))
        assert reached, f"maze {maze.seed} has no such way"
        best |= reached
        layer = list(reached)
    return best[maze.exit][1]


def follow(run, path):
    ways = {a: SIDE_NAMES[b.x - a.x, b.y - a.y] for a, b in pairwise(path)}
    while not run.over:
        step(run, ways[run.cell])
    return run


def straight(maze, runner):
    """The best of the quickest ways: clean, through any one or two obstacles, or round guards."""
    obstacles = set(maze.cells_of(*OBSTACLES))
    shunned = [obstacles - set(met) for n in range(3) for met in combinations(obstacles, n)]
    paths = {quickest_path(maze, cells) for cells in (*shunned, maze.cells_of(Thing.GUARD), ())}
    runs = (follow(Run(maze, runner), path) for path in sorted(paths))
    return min((run for run in runs if run.won), key=total_of)


def gatherer(maze, runner, wanted=tuple(WORTH), enough=lambda run: False):
    """Fetches the nearest treasure again and again, round every obstacle, and then leaves."""
    run = Run(maze, runner)
    obstacles, goals = places(run, *OBSTACLES), places(run, *wanted)
    while (goals := goals & run.things.keys()) and not enough(run):
        go(run, goals, obstacles)
    return finish(run, obstacles)


def grabber(maze, runner, reach):
    """Keeps to the quickest clean way, but for treasure within `reach` steps of it."""
    run = Run(maze, runner)
    obstacles = places(run, *OBSTACLES)
    for cell in quickest_path(maze, obstacles)[:-1]:
        steps = distances(maze.passages, [cell], obstacles)
        while near := {each for each in places(run, *WORTH) if steps[each] <= reach}:
            go(run, near, obstacles)
    return finish(run, obstacles)


def near_the_way(maze, runner):
    return min((grabber(maze, runner, reach) for reach in (2, 4, 6)), key=total_of)


SIMPLE_PLAYERS = {
    "straight": straight,
    "near the way": near_the_way,
    "chests only": lambda maze, runner: gatherer(maze, runner, wanted=[Thing.CHEST]),
    "until the prize": lambda maze, runner: gatherer(maze, runner, enough=_has_prize_coins),
    "everything": gatherer,
}


def _has_prize_coins(run):
    return run.has_prize_coins
