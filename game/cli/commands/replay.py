from pathlib import Path

import click

from game.cli.shared import PATH, needing_a_window
from game.core.words import tr
from game.dungeon.replay.files import ReplayError, read_replay
from game.storage.file_kinds import JSON, REPLAY, kind_at


@click.command()
@click.argument("file", type=PATH)
@click.option("--verify", is_flag=True, help="Run the inputs again, with no window, and compare.")
def replay(file: Path, verify: bool) -> None:
    """Watch a replay, or check that its inputs still give its outcome."""
    try:
        run = read_replay(file)
    except ReplayError as error:
        kind = kind_at(file)
        message = str(error) if kind in (None, JSON, REPLAY) else f"{file}: {kind}"
        raise click.ClickException(message) from error
    if not verify:
        with needing_a_window():
            from game.ui.dungeon.screens.replay import ReplayScreen
            from game.ui.platform.desktop.host import open_window

            window = open_window()
            window.run(ReplayScreen(run, "Infame", window.close))
        return
    if not run.playable:
        message = tr(
            "{path} was made under rules {rules}, which this release does not have. "
            "Update Infame to verify it.",
            path=file,
            rules=run.rules,
        )
        raise click.ClickException(message)
    again = run.rerun()
    if not again.agrees_with(run):
        now = tr("The same, but by another way.") if again.outcome == run.outcome else again.outcome
        message = tr(
            "{path} does not verify.\nRecorded: {recorded}\nNow: {now}",
            path=file,
            recorded=run.outcome,
            now=now,
        )
        raise click.ClickException(message)
    click.echo(tr("Verified. {outcome}", outcome=run.outcome))
