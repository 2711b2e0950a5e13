import json
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from game.cli.shared import PATH, json_option, open_campaign
from game.cli.terminal import echo_line, progress_stream
from game.core.generators import finish
from game.core.ticks import seconds
from game.core.words import figure, tr, trc, trn
from game.dungeon.runs.figures import RoomRuns, Summary, sum_up
from game.dungeon.runs.files import read_runs
from game.dungeon.runs.matching import require_same_campaign
from game.dungeon.runs.players import players_in
from game.dungeon.runs.playing import Ending, Results, batches, play
from game.dungeon.runs.tries import Runs, Try
from game.dungeon.runs.wording import describe_elsewhere, describe_journey
from game.storage.text import UnreadableError
from game.workers import WorkerLostError, WorkerPool

_BATCH = seconds(600)


@click.command()
@click.argument("source", type=PATH)
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
@json_option
def runs(source: Path, files: tuple[Path, ...], as_json: bool) -> None:
    """Sum up players' runs by room. A FILE is a replay, or what Send my runs wrote."""
    campaign, _ = open_campaign(source, None)
    if not campaign.levels:
        raise click.ClickException(f"{source}: {tr('It holds no level_N.csv. Check the folder.')}")
    sent: dict[str, Runs] = {}
    results: Results = {}
    for path in dict.fromkeys(files):
        try:
            found, known = read_runs(path)
            require_same_campaign(path, found, campaign)
        except UnreadableError as error:
            click.echo(error, err=True)
        else:
            sent[str(path)] = found
            results |= known
    players = finish(players_in(sent))
    results |= _play(each for one in players for each in one.tries if each.key not in results)
    summary = finish(sum_up(players, results, campaign))
    rows = [_row(number, summary.room(number)) for number in campaign.levels]
    if as_json:
        click.echo(json.dumps(_report(summary, rows), indent=2))
    else:
        _print(summary, rows)
    raise SystemExit(0 if len(sent) == len(set(files)) else 1)


def _play(tries: Iterable[Try]) -> Results:
    jobs = [partial(play, batch) for batch in batches(tries, _BATCH)]
    if len(jobs) <= 1:
        return jobs[0]() if jobs else {}
    stream = progress_stream()
    try:
        with closing(WorkerPool()) as pool:
            done = pool.run(enumerate(jobs))
            with click.progressbar(done, len(jobs), tr("Playing"), not stream, file=stream) as bar:
                return {key: result for _, results in bar for key, result in results.items()}
    except WorkerLostError as error:
        raise click.ClickException(str(error)) from error


def _row(number: int, room: RoomRuns) -> dict[str, Any]:
    return {
        "number": number,
        "players": len(room.by_player),
        "tries": len(room.tries),
        "clears": room.endings[Ending.CLEARED],
        "deaths": room.endings[Ending.DIED],
        "restarts": room.endings[Ending.RESTARTED],
        "unfinished": room.endings[Ending.UNFINISHED],
        "gave_up": len(room.stops),
        "seconds": room.seconds and round(room.seconds, 2),
        "hurt_by": {cause: round(hearts, 3) for cause, hearts in room.hurt_by.items()},
        "died_at": {cell.name: count for cell, count in room.deaths.most_common()},
        "outdated": len(room.outdated),
    }


def _report(summary: Summary, rows: list[dict[str, Any]]) -> dict[str, Any]:
    people = [
        {
            "name": each.player.name or None,
            "note": each.player.note or None,
            "files": each.player.files,
            "won": each.won,
            "stopped_in": each.stopped_in,
        }
        for each in summary.journeys
    ]
    return {
        "players": len(people),
        "levels": rows,
        "elsewhere": summary.elsewhere,
        "people": people,
    }


def _print(summary: Summary, rows: list[dict[str, Any]]) -> None:
    headings = {
        "number": tr("Level"),
        "players": tr("Players"),
        "tries": tr("Tries"),
        "clears": trc("a count of tries", "Clears"),
        "deaths": tr("Deaths"),
        "restarts": tr("Restarts"),
        "gave_up": tr("Gave up"),
        "seconds": tr("Seconds"),
        "outdated": tr("Outdated"),
    }
    echo_line(trn("{count} player", "{count} players", len(summary.journeys)))
    echo_line("  ".join([*headings.values(), tr("Hearts lost a try")]))
    for row in rows:
        shown = row | {"seconds": "-" if row["seconds"] is None else figure(row["seconds"], ".1f")}
        cells = [str(shown[key]).rjust(len(heading)) for key, heading in headings.items()]
        harm = "  ".join(f"{cause} {figure(lost, '.1f')}" for cause, lost in row["hurt_by"].items())
        echo_line("  ".join([*cells, harm]).rstrip())
    if summary.elsewhere:
        echo_line(describe_elsewhere(summary.elsewhere))
    for journey in summary.journeys:
        echo_line(f"{journey.player.label}: {describe_journey(journey)}")
        if journey.player.note:
            echo_line(f"    {journey.player.note}")
