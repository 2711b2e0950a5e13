from datetime import date
from itertools import product

import click

from game.cli.shared import needing_a_window
from game.core.dice import daily_seed
from game.core.words import mark, tr
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import Result, Table, in_seconds, ranking
from game.labyrinth.rules import RULES
from game.labyrinth.tuning import RUNNERS, SIZES

# The ranking's headings, each with its alignment and least width.
_COLUMNS = (
    (mark("size"), "<", 6),
    (mark("runner"), "<", 6),
    (mark("rank"), ">", 4),
    (mark("score"), ">", 7),
    (mark("time"), ">", 7),
    (mark("coins"), ">", 5),
    (mark("seed"), ">", 7),
    (mark("date"), "<", 10),
    (mark("nickname"), "<", 1),
)


@click.command()
@click.option(
    "--runner",
    type=click.Choice(list(RUNNERS), case_sensitive=False),
    help="Fonzie beats one guard. Linda is twice as fast.",
)
@click.option("--size", type=click.Choice(list(SIZES), case_sensitive=False), help="Of the maze.")
@click.option("--seed", type=int, metavar="S", help="Decides the maze.  [default: random]")
@click.option("--daily", is_flag=True, help="The maze of the day: today's date is the seed.")
@click.option("--ranking", "listing", is_flag=True, help="Print the ranking, and open no window.")
@click.option(
    "--rules",
    type=click.Choice(list(RULES)),
    help="With --ranking, the results of these rules.  [default: the latest with a win]",
)
def labyrinth(
    runner: str | None,
    size: str | None,
    seed: int | None,
    daily: bool,
    listing: bool,
    rules: int | None,
) -> None:
    """Play Labirint Legends, the maze time trial.

    With both --runner and --size, goes straight to the maze. With --ranking, the other options
    narrow the list.
    """
    if daily and seed is not None:
        raise click.UsageError(tr("--daily chooses the seed. Give it or --seed, not both."))
    if rules and not listing:
        message = tr("--rules goes with --ranking. A maze is run under the latest rules.")
        raise click.UsageError(message)
    if daily:
        seed = daily_seed(date.today())
    if listing:
        _print_ranking(runner, size, seed, rules)
        return
    result_log = ResultLog()
    with needing_a_window():
        from game.ui.labyrinth.setup import SetupScreen
        from game.ui.platform.desktop.host import open_game_window

        window = open_game_window()
        setup = SetupScreen(window.close, runner, size, seed, result_log)
        setup.back_label = mark("Quit")
        setup.show()
        if runner and size:
            setup.start()
        window.run()
    if result_log.error_text:
        window.notify(result_log.error_text)  # Prints it, unless that has been done already.
        raise SystemExit(1)


def _print_ranking(
    runner: str | None, size: str | None, seed: int | None, rules: int | None
) -> None:
    result_log = ResultLog()
    result_log.sync()
    if result_log.error_text:
        raise click.ClickException(result_log.error_text)
    listings: dict[int, list[tuple[int, Result]]] = {}
    sizes, runners = [size] if size else SIZES, [runner] if runner else RUNNERS
    for number, each_size, each_runner in product([rules] if rules else RULES, sizes, runners):
        if wins := ranking(result_log.results, Table(each_size, each_runner, seed, number)):
            listings.setdefault(number, []).extend(enumerate(wins, 1))
    click.echo(_listing(listings.pop(max(listings))) if listings else tr("No wins yet."))
    for number in listings:
        note = tr("Wins under earlier rules are ranked apart: add --rules {number}.", number=number)
        click.echo(note, err=True)


def _listing(rows: list[tuple[int, Result]]) -> str:
    headings = [tr(heading) for heading, _, _ in _COLUMNS]
    table = [headings, *(_cells(rank, win) for rank, win in rows)]
    formats = [
        f"{side}{max(least, *(len(row[at]) for row in table))}"
        for at, (_, side, least) in enumerate(_COLUMNS)
    ]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in table)


def _cells(rank: int, win: Result) -> list[str]:
    figures = (rank, win.score_text, in_seconds(win.final_time), win.coins, win.seed)
    return [win.size, win.runner, *map(str, figures), str(win.date.date()), win.nickname]
