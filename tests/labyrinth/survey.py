"""Prints how par compares with simple ways of playing. Run it with `python -m`."""

from statistics import mean, pstdev
from time import process_time

import click

from game.labyrinth.generator import generate_maze
from game.labyrinth.maze import OBSTACLES
from game.labyrinth.par import par_run
from game.labyrinth.results import total_of
from game.labyrinth.tuning import RUNNERS, SIZES
from tests.labyrinth.players import SIMPLE_PLAYERS


@click.command()
@click.option("--first", default=1_000_000, help="The first seed.")
@click.option("--mazes", "count", default=200, help="Of each size.")
def survey(first, count):
    for size in SIZES:
        for runner in RUNNERS:
            began = process_time()
            pars = [par_run(generate_maze(size, first + n), runner) for n in range(count)]
            seconds = (process_time() - began) / count
            print(f"{size} {runner}: maze and par in {seconds:.2f} s of CPU")
            print(f"  par wins the prize in {sum(par.has_prize_coins for par in pars)}")
            print(f"  par crosses an obstacle in {sum(map(_crosses, pars))}")
            _compare(pars)


def _crosses(run):
    return any(c not in run.things or c in run.trail for c in run.maze.cells_of(*OBSTACLES))


def _compare(pars):
    print("  player           beaten by par  beats straight  score  its spread  total's spread")
    totals = {
        name: [total_of(play(par.maze, par.runner)) / 100 for par in pars]
        for name, play in SIMPLE_PLAYERS.items()
    }
    # A fine player, who finds par's route and runs it a fifth slower.
    totals["par, but slower"] = [total_of(par) / 100 + par.ticks / 300 for par in pars]
    for name, own in totals.items():
        scores = [total - total_of(par) / 100 for total, par in zip(own, pars, strict=True)]
        beaten = sum(score > 0 for score in scores)
        ahead = sum(a < b for a, b in zip(own, totals["straight"], strict=True))
        spreads = f"{pstdev(scores):10.1f}  {pstdev(own):14.1f}"
        print(f"  {name:15}  {beaten:13}  {ahead:14}  {mean(scores):+5.1f}  {spreads}")


if __name__ == "__main__":
    survey()
