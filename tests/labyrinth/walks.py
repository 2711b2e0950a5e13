"""Mazes drawn as text, and walks through the rules that know nothing of the generator."""

from datetime import UTC, datetime

from game.core.cells import DIRECTIONS, Cell
from game.labyrinth.maze import OBSTACLES, WORTH, Maze, Thing, toward
from game.labyrinth.results import Result
from game.labyrinth.rules import CURRENT
from game.labyrinth.run import Run

MARKS = {
    "c": Thing.COIN,
    "C": Thing.CHEST,
    "i": Thing.SPELL,
    "b": Thing.BANANA,
    "*": Thing.BOMB,
    "G": Thing.GUARD,
}
LETTERS = {way[0]: way for way in DIRECTIONS}
NOON = datetime(2026, 3, 14, 12, tzinfo=UTC)


def drawn(*rows):
    """S is the start, E the exit and # is solid. All other neighbours are joined."""
    marks = {Cell(x, y): m for y, row in enumerate(rows) for x, m in enumerate(row) if m != "#"}
    passages = {c: [toward(c, way) for way in DIRECTIONS if toward(c, way) in marks] for c in marks}
    ends = {mark: cell for cell, mark in marks.items()}
    things = {cell: MARKS[mark] for cell, mark in marks.items() if mark in MARKS}
    return Maze("small", 0, passages, ends["S"], ends["E"], things)


def step(run, way):
    """One step, and whatever slide or duel it leads to."""
    events = run.tick(way)
    while run.move:
        events += run.tick()
    return [event.name for event in events]


def walked(maze, letters, runner="linda"):
    run = Run(drawn(maze) if isinstance(maze, str) else maze, runner)
    for letter in letters:
        step(run, LETTERS[letter])
    return run


def places(run, *things):
    return {cell for cell, thing in run.things.items() if thing in things}


def routes(run, shunned, goals=()):
    """The ways to the cells in reach, as far as the nearest goal, never through the exit."""
    found, queue = {run.cell: ()}, [run.cell]
    for cell in queue:
        if cell in goals:
            break
        for way in DIRECTIONS:
            onward = toward(cell, way)
            if onward in run.maze.passages[cell] and onward not in found and onward not in shunned:
                found[onward] = (*found[cell], way)
                queue += [onward] * (onward != run.maze.exit)
    return found


def go(run, goals, shunned, take=step):
    """Walk until the nearest goal is reached, or a banana spoils the route."""
    for way in next(ways for cell, ways in routes(run, shunned, goals).items() if cell in goals):
        onward = toward(run.cell, way)
        take(run, way)
        if run.cell != onward:
            return


def finish(run, shunned, take=step):
    while not run.over:
        go(run, {run.maze.exit}, shunned, take)
    return run


def win_the_prize(run, take=step):
    """Fetch all the treasure, round every obstacle."""
    obstacles = places(run, *OBSTACLES)
    while treasure := places(run, *WORTH):
        go(run, treasure, obstacles, take)
    return finish(run, obstacles, take)


def result(nickname="Ada", time=2000, coins=0, **changes):
    usual = Result(nickname, "linda", "small", 7, time, coins, False, True, NOON, CURRENT.number, 0)
    return usual._replace(**changes)
