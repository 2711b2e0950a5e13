import click

from game.cli.shared import needing_a_window
from game.labyrinth.result_log import ResultLog
from game.labyrinth.results import in_seconds, ranking
from game.labyrinth.tuning import RUNNERS, SIZES


@click.command()
@click.option(
    "--runner",
    type=click.Choice(list(RUNNERS), case_sensitive=False),
    help="Fonzie beats one guard. Linda is twice as fast.",
)
@click.option("--size", type=click.Choice(list(SIZES), case_sensitive=False), help="Of the maze.")
@click.option("--seed", type=int, metavar="S", help="Decides the maze.  [default: random]")
@click.option("--ranking", "listing", is_flag=True, help="Print the ranking, and open no window.")
def labyrinth(runner: str | None, size: str | None, seed: int | None, listing: bool) -> None:
    """Play Labirint Legends, the maze time trial.

    With both --runner and --size, goes straight to the maze. With --ranking, the other options
    narrow the list.
    """
    if listing:
        _print_ranking(runner, size, seed)
        return
    result_log = ResultLog()
    with needing_a_window():
        from game.ui.labyrinth.setup import SetupScreen
        from game.ui.platform.window import open_game_window

        window = open_game_window()
        setup = SetupScreen(window.close, runner, size, seed, result_log)
        setup.back_label = "Quit"
        setup.show()
        if runner and size:
            setup.start()
        window.run()
    if result_log.error_text:
        window.notify(result_log.error_text)  # Unless it has been printed already.
        raise SystemExit(1)


def _print_ranking(runner: str | None, size: str | None, seed: int | None) -> None:
    result_log = ResultLog()
    result_log.sync()
    if result_log.error_text:
        raise click.ClickException(result_log.error_text)
    results = [result for result in result_log.results if seed in (None, result.seed)]
    lines = [
        f"{win.size:6}  {win.runner:6}  {rank:4}  {in_seconds(win.score):>7}  "
        f"{in_seconds(win.final_time):>7}  {win.coins:5}  {win.seed:7}  {win.date.date()}  "
        f"{win.nickname}"
        for each_size in ([size] if size else SIZES)
        for each_runner in ([runner] if runner else RUNNERS)
        for rank, win in enumerate(ranking(results, each_size, each_runner), 1)
    ]
    heading = "size    runner  rank    score     time  coins     seed  date        nickname"
    click.echo("\n".join([heading, *lines]) if lines else "No wins yet.")
