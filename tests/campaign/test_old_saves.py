"""A run that was saved in any room of the released campaign can win the campaign as it is now."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.content.tiles import Pickup
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.bot.errands import Greed
from game.dungeon.progress.campaign_progress import CampaignProgress
from game.dungeon.progress.part_two import start_of_part_two
from game.dungeon.progress.stores.saves import Save
from game.dungeon.replay.files import read_replay
from game.dungeon.replay.replay import advance
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.world import World
from game.level.campaign.routes import Routes
from game.storage.paths import bundled
from tests.campaign.ways import BOOTS, CAMPAIGN, KING, THRONE
from tests.support.stores import SAMPLES, latest_save

FIXTURES = Path(__file__).parents[1] / "fixtures"
SIDE_WAYS = ((6, 7, 8, 10), (18, 19, 20, 22), (26, 25), (48, 37), (63, 55))
"""The rooms that the released win leaves out, and where each way joins it again."""


def released_save(number, home):
    (home / "saves").mkdir(exist_ok=True)
    sample = FIXTURES / "campaign-2-saves" / f"in-room-{number}.json"
    shutil.copy(sample, home / "saves" / "bundled.json")
    return latest_save(print)


def saves_of_the_released_win():
    """One for each room that it enters, and last the run as it was won."""
    replay = read_replay(FIXTURES / "replays" / "campaign-2.replay")
    world = replay.start()
    entered = [world.checkpoint]
    for controls in each_tick(replay.steps):
        advance(world, controls)
        if world.number != entered[-1].number:
            entered.append(world.checkpoint)
    return [Save(bundled("levels"), 0, replay.difficulty, 0, 0, each, 2) for each in entered]


def resumed(save):
    return CampaignProgress.resumed(save, CAMPAIGN, print).world


def left_for(here, target, played):
    """The run once the bot has left its room, or None if it cannot.

    `played` keeps each result, as most rooms are met alike from many saves.
    """
    visit, held = here.visits[here.number], here.inventory
    gone = frozenset(cell for cell in visit.gone if visit.room[cell] not in ("GEM", "HEART"))
    room = here.number, visit.opened, visit.lit, gone
    terms = room, here.start_cell, target, held[Pickup.KEY], held[Pickup.BOOTS]
    if terms not in played:
        world = World(CAMPAIGN, 0, "easy")
        world.enter(replace(here, visits={here.number: visit}))
        world.retry()
        run = Search(world, target, Budget(100_000), Greed.UNLOCKED).find()
        played[terms] = run and run.world.checkpoint
    after = played[terms]
    return after and replace(
        after, visits=after.visits | here.visits | {here.number: after.visits[here.number]}
    )


@pytest.mark.parametrize(("number", "boots"), [(8, 0), (18, 1)])
def test_a_save_has_the_boots_if_it_is_past_them(home, number, boots):
    world = resumed(released_save(number, home))
    assert (world.number, world.player.inventory[Pickup.BOOTS]) == (number, boots)


def test_a_winner_of_the_first_release_begins_part_two_in_boots(home):
    shutil.copy(SAMPLES / "bests-1-won.json", home / "bests.json")
    world = resumed(start_of_part_two(bundled("levels"), CAMPAIGN, "normal", print))
    assert (world.number, world.player.inventory[Pickup.BOOTS]) == (THRONE + 1, 1)


@pytest.mark.slow
def test_a_save_in_any_released_room_can_win(home, monkeypatch):
    routes = Routes.of(CAMPAIGN)
    monkeypatch.setattr(Routes, "of", lambda _: routes)  # For speed.
    *saves, won = saves_of_the_released_win()
    whole = tuple(save.checkpoint.number for save in (*saves, won))
    runs = [(save, whole[index:]) for index, save in enumerate(saves)]
    for *side, joins in SIDE_WAYS:
        rest = whole[whole.index(joins) :]
        runs += [(released_save(n, home), (*side[i:], *rest)) for i, n in enumerate(side)]
    assert {way[0] for _, way in runs} == set(range(KING + 1))
    played = {}
    for save, (number, *onward) in runs:
        here = resumed(save).checkpoint
        assert (here.number, here.inventory[Pickup.BOOTS]) == (number, number > BOOTS)
        for target in onward:
            here = left_for(here, target, played)
            assert here, f"saved in {number}, and stuck before {target}"
        assert here.won
