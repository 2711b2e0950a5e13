"""The editor reading many half-hour runs, and opening the campaign again afterwards."""

import multiprocessing
import os
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from editor.analysis.player_runs import PlayerRuns
from editor.model.drawing.session import EditSession
from editor.model.workspace import Workspace
from game.core.ticks import seconds
from game.dungeon.rules.world import World
from game.dungeon.runs.files import format_runs
from game.dungeon.runs.tries import Runs
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from tests.benchmarks.figures import FRAME, Figure, ms, percentile, scaled
from tests.benchmarks.machine import apart, resident_megabytes
from tests.support.rooms import mashing, save, zigzag
from tests.support.runs import Friend

COUNTS = (10, 100)
ROOMS, TICKS_A_ROOM = 30, seconds(60)


def runs(effort):
    """A tick's cost is the room's, so the many runs are in plain rooms, to be done in minutes."""
    with tempfile.TemporaryDirectory() as scratch:
        real = shutil.copytree(bundled("levels"), Path(scratch, "bundled"))
        plain = save(Path(scratch, "plain"), zigzag(82))
        tries = _half_an_hour(real, scaled(ROOMS, effort))
        size = f"{len(tries)} tries in {len(format_runs(Runs(tries))) / 1000:.0f} kB"
        figures = [Figure("a half-hour run", size), *apart(_read, real, tries, 1)]
        tries = _half_an_hour(plain, scaled(ROOMS, effort))
        for count in COUNTS:
            figures += apart(_read, plain, tries, scaled(count, effort))
    return figures


def _half_an_hour(folder, rooms):
    """Random keys, for a minute in each of the first rooms, with a restart every 15 seconds."""
    friend, campaign = Friend(folder.with_suffix(".home"), folder), load_campaign(folder)
    for number in [*campaign.levels][:rooms]:
        (world := World(campaign, 1, number=number)).come_in_as_the_campaign_does()
        friend.log.save()
        friend.sit(world)
        for tick, controls in enumerate(mashing(number, TICKS_A_ROOM, attack=0.2), 1):
            friend.step(controls._replace(restart=tick % seconds(15) == 0))
    return friend.log.tries()


def _read(campaign, tries, count):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INFAME_HOME"] = scratch
        folder = shutil.copytree(campaign, Path(scratch, "levels"))
        files = [Path(scratch, f"{player}.runs") for player in range(count)]
        for player, file in enumerate(files):
            # Gems spent change nothing in play, but each try is then new, and has to be played.
            spent = (replace(t.start, inventory=t.start.inventory.paying(player)) for t in tries)
            own = tuple(replace(t, start=start) for t, start in zip(tries, spent, strict=True))
            file.write_bytes(format_runs(Runs(own, player_id=f"{player:x}")))
        ticks, work = count * Runs(tries).ticks, f"{count} in {campaign.name} rooms"
        return [
            Figure(f"{work}, dropped", _measure(folder, files, ticks)),
            Figure(f"{work}, opened again", apart(_measure, folder, [], ticks)),
        ]


def _measure(folder, files, ticks):
    session = EditSession(Workspace(folder))
    while session.workspace.documents.advance_survey(with_search=True):
        pass
    size, began = resident_megabytes(os.getpid()), _cpu()
    (read := PlayerRuns(session)).add(files)
    frames, worker = [], 0
    while read.busy:
        start = time.thread_time()
        session.workspace.documents.advance_survey(with_search=True)
        read.advance()
        frames.append(time.thread_time() - start)
        if len(frames) % 300 == 30:
            sizes = (resident_megabytes(child.pid) for child in multiprocessing.active_children())
            worker = max([worker, *sizes])
        time.sleep(FRAME)
    assert sum(journey.ticks for journey in read.summary.journeys) == ticks
    return (
        f"{_cpu() - began:.1f} s of CPU, {resident_megabytes(os.getpid()) - size:+.0f} MB in the "
        f"editor, {worker:.0f} MB in a worker, and of a frame "
        f"{ms(percentile(frames, 0.99))} at 99% and {ms(max(frames))} at most"
    )


def _cpu():
    return sum(os.times()[:4])
