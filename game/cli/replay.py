from pathlib import Path

import click

from game.cli.shared import PATH, needing_a_window
from game.dungeon.replay.files import ReplayError, read_replay


@click.command()
@click.argument("file", type=PATH)
@click.option("--verify", is_flag=True, help="Run the inputs again, with no window, and compare.")
def replay(file: Path, verify: bool) -> None:
    """Watch a replay, or check that its inputs still give its outcome."""
    try:
        run = read_replay(file)
    except ReplayError as error:
        raise click.ClickException(str(error)) from error
    if not verify:
        with needing_a_window():
            from game.ui.dungeon.replay import ReplayScreen
            from game.ui.platform.window import open_window

            window = open_window()
            window.run(ReplayScreen(run, "Infame", window.close))
        return
    if not run.playable:
        unknown = f"{file} was made under rules {run.rules}, which this release does not have."
        raise click.ClickException(f"{unknown} Update Infame to verify it.")
    again = run.rerun()
    if not again.agrees_with(run):
        now = "The same, but by another way." if again.outcome == run.outcome else again.outcome
        message = f"{file} does not verify.\nRecorded: {run.outcome}\nNow: {now}"
        raise click.ClickException(message)
    click.echo(f"Verified. {run.outcome}")
