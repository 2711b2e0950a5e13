"""A maze's par: the route that the search finds, played with no pause through the real rules."""

from game.core.cells import DIRECTIONS, Cell
from game.core.dice import Dice
from game.labyrinth.maze import OBSTACLES, Maze, toward
from game.labyrinth.route_search import RouteSearch
from game.labyrinth.run import Run
from game.labyrinth.stops import StopMap

_ROUNDS_PER_STOP = 25


def par_run(maze: Maze, runner: str) -> Run:
    """A finished run. Its total is the par."""
    stop_map, run = StopMap(maze, runner), Run(maze, runner)
    search = RouteSearch(stop_map, Dice.seeded("par", maze.size, maze.seed))
    for stop in search.best_route(_ROUNDS_PER_STOP * len(stop_map.stops)):
        for goal in stop.cells:
            _walk(run, goal, stop_map.steps_to(goal))
    return run


def _walk(run: Run, goal: Cell, steps: dict[Cell, int]) -> None:
    """Each step is chosen afresh, since a banana moves the runner."""
    while run.cell != goal and not run.over:
        ways = {toward(run.cell, way): way for way in DIRECTIONS if run.maze.is_open(run.cell, way)}
        clean = [cell for cell in ways if cell == goal or run.things.get(cell) not in OBSTACLES]
        run.tick(ways[min(clean, key=steps.__getitem__)])
        while run.move:
            run.tick()
