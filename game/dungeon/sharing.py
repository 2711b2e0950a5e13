"""Makes the pack that a designer sends."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game.dungeon.analysis.clear_files import clear_name, read_clears
from game.dungeon.progress.identity import id_for_sending
from game.dungeon.replay.carried import Detail
from game.dungeon.replay.files import format_replay
from game.dungeon.replay.replay import Recording, Replay
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.versions import CURRENT, RULES
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.campaign.packing import gather
from game.level.formats.packs import format_pack, is_clear
from game.storage.json_store import Report
from game.storage.paths import numbered


def make_pack(source: Path, campaign: Campaign, report: Report) -> bytes:
    """The pack of `campaign`, which was loaded from `source`. Raises `UnreadableError`."""
    files = gather(source, campaign)
    taken: set[str] = set()
    for name, clear in _clears(source, campaign, report):
        stem, _, suffix = name.rpartition(".")
        free = next(each for each in numbered(stem, f".{suffix}") if each.lower() not in taken)
        taken.add(free.lower())
        files[free] = format_replay(clear, Detail.LOOKS)
    if campaign.source.is_pack:
        return format_pack(files, campaign.source.id if campaign.source.checked else None)
    return format_pack(files, id_for_sending(source, campaign, report))


def _clears(source: Path, campaign: Campaign, report: Report) -> Iterator[tuple[str, Replay]]:
    """The clears of the campaign's current rooms, each with a file name valid on every system."""
    clears = read_clears(source, campaign.content)
    for warning in clears.warnings:
        report(warning)
    room_of: dict[str, tuple[Replay, int]] = {}
    for number, level in campaign.levels.items():
        for name, clear in clears.named(level.room).items():
            if not level.fault and (name not in room_of or number == clear.number):
                room_of[name] = clear, number
    for name, (clear, number) in sorted(room_of.items()):
        fresh = _recorded_again(clear, campaign, number)
        chosen = name != clear_name(clear) and is_clear(name)
        yield name if chosen else clear_name(fresh), fresh


def _recorded_again(clear: Replay, campaign: Campaign, number: int) -> Replay:
    """Record a clear afresh, as its copies of the title and the next room may be out of date."""
    # Its room may have been given own tokens since, which the first rules lack.
    rules = CURRENT if campaign.content.own else RULES.get(clear.rules, CURRENT)
    world = World(campaign, clear.seed, clear.difficulty, number, clear.start_cell, rules=rules)
    if clear.resumed:
        world.enter(
            replace(world.checkpoint, inventory=clear.resumed.inventory, burn=clear.resumed.burn)
        )
    recording, state = Recording(world), world.room_state
    for controls in each_tick(clear.steps):
        recording.step(controls)
        if world.dead or world.room_state is not state:
            break
    return recording.replay()
