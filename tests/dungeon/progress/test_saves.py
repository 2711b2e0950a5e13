import json
import os
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.content.content import BUILT_IN
from game.content.tiles import Pickup
from game.dungeon.progress import renumbering
from game.dungeon.progress.campaign_progress import CampaignProgress, latest_run
from game.dungeon.progress.stores.saves import stored_save
from game.dungeon.replay.files import read_replay, write_replay
from game.dungeon.replay.replay import Recording
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.versions import CURRENT
from game.dungeon.rules.world import World
from game.level.fingerprints import outline
from game.level.reachability import open_cells
from game.storage.paths import bundled
from tests.support.declaring import declared
from tests.support.rooms import campaign, cell, keys, mashing, run, until, valid
from tests.support.stores import latest_save

ROOMS = {
    0: valid(0, E5="K"),
    1: valid(1, E2="W"),
    2: valid(2, F2="W", D8="G"),
    3: valid(3, G2="W"),
}


def resume(save, edited):
    return CampaignProgress.resumed(save, edited, print).world


def corridor(numbers, looks):
    """Rooms in a row under these numbers, each with a wall in its own column."""
    doors = zip([numbers[1], *numbers], [*numbers[1:], 99], strict=False)
    rooms = zip(numbers, looks, doors, strict=True)
    return {n: valid(n, A5=back, T5=on, **{f"{look}2": "W"}) for n, look, (back, on) in rooms}


def walk_to(progress, number):
    world = progress.world
    until(world, lambda: world.number == number, "right+attack", seconds=60)
    progress.save()


@pytest.fixture
def told():
    return []


@pytest.fixture
def progress(tmp_path, told):
    progress = CampaignProgress(tmp_path, World(campaign(ROOMS), seed=1), told.append)
    walk_to(progress, 2)
    return progress


@pytest.fixture
def saved(progress, told):
    return stored_save(latest_save(print).key, BUILT_IN, told.append)


def test_a_save_goes_on_exactly_as_the_run_would_have(progress, saved):
    again = CampaignProgress.resumed(saved.read(), campaign(ROOMS), print)
    assert again.world.checkpoint == progress.world.checkpoint and again.world.kills == 1
    for controls in mashing(3, 400, attack=0.3):
        assert again.world.step(controls) == progress.world.step(controls)
    assert (again.ticks, again.world.player.at) == (progress.ticks, progress.world.player.at)


def test_time_and_deaths_add_up_over_sittings(progress, saved):
    run(progress.world, ticks=50)
    progress.world.checkpoint = replace(progress.world.checkpoint, health=1, burn=9, dose=1)
    progress.world.enter(progress.world.checkpoint)
    until(progress.world, lambda: progress.world.dead)
    progress.save()
    again = CampaignProgress.resumed(saved.read(), campaign(ROOMS), print)
    assert (again.ticks, again.deaths) == (progress.world.ticks, 1)
    assert (again.world.player.health, again.world.player.burn) == (10, 0)


def test_a_continued_run_has_a_replay_that_verifies(saved, tmp_path):
    recording = Recording(resume(saved.read(), campaign(ROOMS)))
    for controls in [keys("right")] * 150 + [keys("left")] * 700:
        recording.step(controls)
    write_replay(recording.replay(), tmp_path / "run.replay")
    replay = read_replay(tmp_path / "run.replay")
    assert replay.outcome.room < 2 and replay.rerun().agrees_with(replay)
    assert not replace(replay, resumed=None).rerun().agrees_with(replay)


def test_winning_keeps_the_best_time_and_ends_the_save(progress, saved, tmp_path):
    def win(dawdle):
        progress = CampaignProgress(tmp_path, World(campaign(ROOMS), seed=1), print)
        run(progress.world, ticks=dawdle)
        until(progress.world, lambda: progress.world.won, "right+attack", seconds=60)
        progress.finish()
        progress.save()
        return progress

    first, slower, quicker = win(60), win(200), win(0)
    assert (first.best.beaten, slower.best.beaten, quicker.best.beaten) == (True, False, True)
    assert slower.best.now == first.ticks > quicker.ticks == quicker.best.now
    assert saved.read() is None
    assert CampaignProgress(tmp_path, World(campaign(ROOMS), 1, "classic"), print).best.now is None


def test_a_run_that_began_under_other_rules_goes_on_but_sets_no_best_time(saved):
    saved.change(lambda save: replace(save, rules=1))
    walk_to(CampaignProgress.resumed(saved.read(), campaign(ROOMS), print), 3)
    progress = CampaignProgress.resumed(saved.read(), campaign(ROOMS), print)
    until(progress.world, lambda: progress.world.won, "right")
    progress.finish()
    assert progress.world.rules is CURRENT and progress.best.now is None and not saved.read()


def test_a_fresh_start_spares_the_old_save_until_the_first_room_is_left(saved, tmp_path):
    fresh = CampaignProgress(tmp_path, World(campaign(ROOMS), seed=2), print)
    fresh.save()
    assert saved.read().checkpoint.number == 2
    walk_to(fresh, 1)
    assert saved.read().checkpoint.number == 1


def test_each_campaign_has_its_own_save_and_the_latest_is_offered(saved, tmp_path):
    other = CampaignProgress(bundled("levels"), World(campaign(ROOMS), seed=2), print)
    walk_to(other, 1)
    os.utime(saved.path, (0, 0))
    assert latest_save(print).folder == bundled("levels") and saved.read().seed == 1
    assert str(bundled("levels")) not in stored_save("bundled", BUILT_IN, print).path.read_text()
    os.utime(saved.path, (2e9, 2e9))
    assert latest_save(print).folder == tmp_path
    tmp_path.rmdir()
    assert latest_run(print)[0].folder == bundled("levels")


def test_a_forgotten_window_does_not_roll_the_save_back(progress, saved, told):
    walk_to(CampaignProgress.resumed(saved.read(), campaign(ROOMS), print), 3)
    for _ in range(2):
        progress.save()
    assert saved.read().checkpoint.number == 3 and len(told) == 1
    until(progress.world, lambda: progress.world.won, "right+attack", seconds=60)
    progress.finish()
    assert saved.read().checkpoint.number == 3 and progress.best.now


def test_a_window_saves_again_once_it_is_the_further(progress, saved):
    other = CampaignProgress.resumed(saved.read(), campaign(ROOMS), print)
    run(other.world, ticks=5)
    other.save()
    walk_to(progress, 3)
    other.save()
    assert (saved.read().checkpoint.number, saved.read().ticks) == (3, progress.ticks)


def test_a_forgotten_window_does_not_bring_back_a_run_that_was_won(progress, saved):
    other = CampaignProgress.resumed(saved.read(), campaign(ROOMS), print)
    until(other.world, lambda: other.world.won, "right+attack", seconds=60)
    other.finish()
    progress.save()
    assert saved.read() is None


def test_following_retouched_rooms_takes_work_in_step_with_their_number(monkeypatch):
    def shapes_taken(count):
        visits = {n: Visit(valid(n)) for n in range(count)}
        edited, taken = campaign({n: valid(n, C8="W") for n in range(count)}), []
        monkeypatch.setattr(renumbering, "outline", lambda room: taken.append(1) or outline(room))
        assert renumbering.numbers_now(visits, edited) == {n: n for n in range(count)}
        return len(taken)

    assert shapes_taken(40) == 2 * shapes_taken(20)


def test_an_edited_room_is_met_afresh_and_the_others_remember(saved):
    world = resume(saved.read(), campaign(ROOMS | {1: valid(1, C8="K2")}))
    visits = world.checkpoint.visits
    assert visits[1].room == valid(1, C8="K2") and not visits[1].opened
    assert visits[0].opened and visits[0].slain == {cell("E5")} and world.number == 2


THINGS = {"D5": "KEY", "E5": "GEM", "F5": "KEY", "G5": "LOCK", "G4": "LOCK"}


@pytest.mark.parametrize(
    ("edit", "gone", "keys_and_gems"),
    [
        ({}, "D5 E5 F5 G4 G5", (1, 1)),
        ({"C8": "W"}, "D5 E5 F5 G4 G5", (1, 1)),
        ({"G4": ".", "G5": ".", "H5": "LOCK"}, "D5 E5 F5", (2, 1)),
        ({"G6": "LOCK"}, "D5 E5 F5", (2, 1)),
        ({"E5": "KEY", "E6": "GEM"}, "D5 F5 G4 G5", (1, 0)),
    ],
)
def test_no_edit_costs_a_key_or_counts_a_gem_twice(tmp_path, edit, gone, keys_and_gems):
    rooms = ROOMS | {1: valid(1, **THINGS)}
    walk_to(CampaignProgress(tmp_path, World(campaign(rooms), 1), print), 2)
    edited = campaign(rooms | {1: valid(1, **THINGS | edit)})
    world = resume(latest_save(print), edited)
    assert world.checkpoint.visits[1].gone == set(map(cell, gone.split()))
    assert (world.player.inventory[Pickup.KEY], world.player.inventory[Pickup.GEM]) == keys_and_gems


SHOP = declared('[tiles.WARE]\nlike = "VESSEL"\nprice = 2')
WARES = {"C5": "GEM", "D5": "GEM", "E5": "GEM", "F5": "WARE", "G5": "VESSEL"}


@pytest.mark.parametrize(
    ("edit", "purse", "hearts"),
    [
        ({}, 1, 7),
        ({"C8": "W"}, 1, 7),
        ({"F5": ".", "F6": "WARE"}, 3, 6),
        ({"G5": ".", "G6": "VESSEL"}, 1, 6),
        ({"C5": ".", "D5": ".", "C6": "GEM", "D6": "GEM"}, 0, 7),
    ],
)
def test_no_edit_gives_a_vessel_twice_or_keeps_its_price(tmp_path, edit, purse, hearts):
    def shop(wares):
        return campaign({n: valid(n, content=SHOP, **wares if n == 1 else {}) for n in range(4)})

    walk_to(CampaignProgress(tmp_path, World(shop(WARES), 1), print), 2)
    player = resume(latest_save(print), shop(WARES | edit)).player
    assert (player.inventory.purse, player.health, player.full_health) == (purse, *[2 * hearts] * 2)


WALL, PIT = ({f"G{row}": token for row in range(2, 10)} for token in ("W", "PIT"))


@pytest.mark.parametrize(
    ("number", "edit", "boots"),
    [
        (1, WALL | {"G5": "BOOTS"}, 1),
        (1, PIT | {"C2": "BOOTS"}, 1),
        (1, {"C2": "BOOTS"}, 0),
        (2, WALL | {"G5": "BOOTS"}, 0),
    ],
    ids=["in the only gap", "before a pit", "off the way", "still ahead"],
)
def test_new_boots_are_given_if_no_way_here_does_without(saved, number, edit, boots):
    world = resume(saved.read(), campaign(ROOMS | {number: valid(number, **edit)}))
    assert (world.number, world.player.inventory[Pickup.BOOTS]) == (2, boots)


def test_a_wall_painted_where_the_player_stood_moves_the_entrance(saved):
    world = resume(saved.read(), campaign(ROOMS | {2: valid(2, A5="W", B5="W", A8=1)}))
    assert (world.number, world.player.cell, world.kills) == (2, cell("B8"), 1)


def test_a_renumbered_room_is_followed(saved):
    rooms = {0: ROOMS[0], 1: ROOMS[1].put(cell("T5"), "7"), 7: ROOMS[2]}
    world = resume(saved.read(), campaign(rooms | {3: ROOMS[3].put(cell("A5"), "7")}, final=3))
    assert world.number == 7 and world.checkpoint.visits[1].opened
    assert world.checkpoint.visits[1].room.exits[cell("T5")] == 7


def test_a_shortened_campaign_steps_back_and_can_still_be_won(saved):
    world = resume(saved.read(), campaign({0: ROOMS[0], 1: ROOMS[1]}))
    assert world.number == 1
    until(world, lambda: world.won, "right")


@pytest.mark.parametrize(
    ("numbers", "looks", "final", "room", "displaced"),
    [
        ([0, 1, 2, 3, 4], "CDEFD", 4, 3, False),
        ([0, 1, 2, 3, 4], "CDEGF", 4, 3, True),  # Repainted, while another has its old look.
        ([0, 1, 2, 3, 4], "CFEGD", 4, 3, True),
        ([0, 3, 2, 1, 4], "CDEFD", 4, 1, False),  # Swapped.
        ([0, 1, 2, 3, 4, 5], "CHDEFD", 5, 4, False),  # A room put in, and the rest shifted.
        ([0, 1, 2, 3, 4, 5], "CHDEGD", 5, 4, True),  # The same, and repainted too.
        ([0, 1, 3, 4], "CDFD", 4, 3, False),  # The room before is taken out.
        ([0, 1, 2, 4], "CDED", 4, 4, True),  # It is taken out itself.
        ([0, 1, 2, 3, 4], "CDEFD", 1, 1, True),  # The end now comes sooner.
    ],
)
def test_a_save_in_room_3_finds_its_place_after_edits(
    tmp_path, numbers, looks, final, room, displaced
):
    walk_to(CampaignProgress(tmp_path, World(campaign(corridor(range(5), "CDEFD")), 1), print), 3)
    stored = stored_save(latest_save(print).key, BUILT_IN, print)
    before = stored.path.read_bytes()
    edited = campaign(dict(sorted(corridor(numbers, looks).items())), final)
    again = CampaignProgress.resumed(stored.read(), edited, print)
    assert (again.world.number, again.displaced) == (room, displaced)
    assert again.world.checkpoint.previous == numbers[numbers.index(room) - 1]
    run(again.world, ticks=5)
    again.save()
    assert (stored.path.read_bytes() == before) == displaced
    until(again.world, lambda: again.world.won, "right+attack", seconds=60)


def test_a_copy_that_nothing_leads_to_does_not_take_the_save(saved):
    world = resume(saved.read(), campaign(ROOMS | {2: valid(2, C8="F"), 9: ROOMS[2]}))
    assert world.number == 2


def test_a_generated_room_stays_the_same(tmp_path):
    rooms = campaign({0: valid(0), 3: valid(3)})
    progress = CampaignProgress(tmp_path, World(rooms, seed=4), print)
    walk_to(progress, 1)
    world = resume(replace(latest_save(print), seed=5), rooms)
    assert world.generated and world.checkpoint == progress.world.checkpoint


EDITS = st.dictionaries(
    st.integers(0, 5),
    st.sampled_from([None, *ROOMS.values(), valid(2, J5="."), valid(4, T5=0), valid(1, B5="W")]),
)


def test_no_edit_breaks_a_save(saved):
    save = saved.read()

    @settings(max_examples=20)
    @given(EDITS, st.none() | st.integers(0, 6))
    def holds(edits, final):
        edited = campaign({n: room for n, room in sorted((ROOMS | edits).items()) if room}, final)
        world = resume(save, edited)
        room, level = world.room_state.plan.room, edited.levels.get(world.number)
        assert world.player.cell in open_cells(room) and world.kills == 1
        assert world.generated if not (level and level.valid) else room == level.room
        assert world.number <= max(edited.final or 0, *edited.levels, 0) or not edited.levels
        run(world, "right", ticks=30)

    holds()


def changed(path, place, value):
    record = inner = json.loads(path.read_text())
    for step in place[:-1]:
        inner = inner[step]
    inner[place[-1]] = value
    return json.dumps(record).encode()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: b"",
        lambda path: path.read_bytes()[:200],
        lambda path: b"\0" * 100,
        lambda path: b"[" * 100_000,
        lambda path: changed(path, ["entrance", "health"], 0),
        lambda path: changed(path, ["entrance", "stand"], [0, 0]),
        lambda path: changed(path, ["entrance", "room"], 9),
        lambda path: changed(path, ["entrance", "visits", 0, "lit"], [[99, 0]]),
        lambda path: changed(path, ["difficulty"], "brutal"),
        lambda path: changed(path, ["ticks"], float("nan")),
        lambda path: changed(path, ["rooms", 0, "grid"], ["W,W"]),
    ],
)
def test_a_damaged_save_is_set_aside_and_reported(progress, saved, told, damage):
    for count, suffix in enumerate((".damaged", ".damaged-2"), 1):
        saved.path.write_bytes(broken := damage(saved.path))
        assert latest_save(told.append) is None
        assert str(saved.path) in told[-1] and suffix in told[-1] and len(told) == count
        progress.save()
        assert saved.path.with_name(saved.path.name + suffix).read_bytes() == broken
        assert saved.read().checkpoint.number == 2


def test_a_save_from_a_later_release_is_left_alone(progress, saved, told):
    saved.path.write_bytes(later := changed(saved.path, ["version"], 3))
    progress.save()
    progress.finish()
    assert saved.read() is None and saved.path.read_bytes() == later
    assert "later release" in told[0]


def test_a_full_disk_is_reported_and_keeps_the_old_save(progress, saved, told, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    walk_to(progress, 3)
    assert "No space left" in told[0] and saved.read().checkpoint.number == 2
