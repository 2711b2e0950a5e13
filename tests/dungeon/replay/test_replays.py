import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.dungeon.replay.files import (
    ReplayError,
    _checksum,
    keep_recent,
    read_replay,
    recent_path,
    write_replay,
)
from game.dungeon.replay.player import ReplayPlayer
from game.dungeon.replay.replay import Recording, advance
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.world import World
from tests.support.rooms import campaign, keys, mashing, scattered, valid, world_of
from tests.support.sampling import sampled

KEPT = sorted((Path(__file__).parents[2] / "fixtures" / "replays").glob("*.replay"))
OUTCOME = {"result": "left", "ticks": 1, "room": 0, "health": 1, "kills": 0, "deaths": 0}


@pytest.fixture(scope="module")
def replay():
    """Through a door, a death, a retry, and on into a generated room."""
    rooms = {0: valid(0), 1: valid(1, B2="F", B3="F", B4="F")}
    recording = Recording(World(campaign(rooms, final=7), seed=5))
    for controls in each_tick([(keys("right"), 250), (keys("up"), 330), (keys("right"), 300)]):
        recording.step(controls)
    for controls in [keys("down")] * 10 + mashing(1, 20):
        recording.step(controls)
    return recording.replay()


@pytest.fixture(scope="module")
def file(replay, tmp_path_factory):
    path = tmp_path_factory.mktemp("replays") / "run.replay"
    write_replay(replay, path)
    return path


def state(world):
    return [(b.at, b.health, b.burn) for b in (world.player, *world.room_state.enemies)]


def test_a_file_gives_back_the_same_replay_and_it_verifies(replay, file):
    assert replay.outcome.deaths == 1 and len(replay.hurts) >= 10
    assert read_replay(file) == replay and replay.rerun() == replay


def test_it_needs_neither_the_campaign_nor_the_generator(monkeypatch):
    recording = Recording(World(campaign({0: valid(0)}), seed=5))
    for _ in range(300):
        recording.step(keys("right"))
    replay = recording.replay()
    monkeypatch.setattr("game.dungeon.rules.world.generate_room", None)
    assert replay.rooms[1].generated and replay.rerun().agrees_with(replay)


@pytest.mark.parametrize("step", [0, 1, 2])
def test_altered_inputs_fail(replay, step):
    steps = replay.steps[:]
    steps[step] = (keys("down"), steps[step][1])
    assert not replace(replay, steps=steps).rerun().agrees_with(replay)


def test_a_retry_after_the_last_tick_does_not_spoil_the_outcome():
    recording = Recording(World(campaign({1: valid(1, B5="F")}), 0, number=1))
    while not recording.world.dead:
        recording.step(keys())
    recording.world.retry()
    replay = recording.replay()
    assert replay.outcome.result == "died" and replay.rerun().agrees_with(replay)


def test_seeking_either_way_shows_what_playing_through_shows(replay):
    world, states = replay.start(), {}
    for controls in each_tick(replay.steps):
        advance(world, controls)
        states[world.ticks] = state(world)
    replay_player = ReplayPlayer(replay)
    for tick in (700, 20, 361, 360, 900, 181, 600, 180):
        replay_player.seek(tick)
        assert state(replay_player.world) == states[tick]


@pytest.mark.parametrize("seed", sampled(range(6), quick=[0, 1]))
def test_a_copied_world_goes_its_own_way(seed):
    layout = scattered(seed, W=0.1, M=0.1, F=0.05)
    world, control = world_of(layout, seed), world_of(layout, seed)
    for tick, controls in enumerate(mashing(seed, 400, attack=0.3)):
        if tick % 40 == 0:
            original, world = world, world.copy()
            for other in mashing(tick, 30, attack=0.5):
                original.step(other)
        world.step(controls)
        control.step(controls)
        assert state(world) == state(control)


@given(data=st.data())
def test_any_damage_gives_a_clear_error(file, data):
    whole = file.read_bytes()
    place = data.draw(st.integers(0, len(whole) - 3))
    damaged = whole[:place] + data.draw(st.sampled_from([b"", b"#" + whole[place + 1 :]]))
    (path := file.with_name("damaged.replay")).write_bytes(damaged)
    with pytest.raises(ReplayError, match=r"damaged\.replay is damaged"):
        read_replay(path)


@pytest.mark.parametrize(
    "change",
    [
        {"start": [0, 0, 0]},
        {"start": [9, 2, 2]},
        {"difficulty": "hard"},
        {"difficulty": "easy", "rules": 1},
        {"inputs": "jump:3"},
        {"inputs": "wait:999999999"},
        {"rooms": [{"number": 0, "name": None, "generated": False, "grid": ["W"]}]},
        {"trail": [[0, 55, 1, 1]]},
        {"trail": [[10**400, 0, 1, 1]]},
        {"hurts": [[0, 0, float("nan"), 1]]},
        {"rules": 10**400},
        *({"outcome": OUTCOME | {name: 10**400}} for name in list(OUTCOME)[1:]),
        {"outcome": OUTCOME | {"ticks": -(10**400)}},
        {"outcome": None},
        {"final": "end"},
    ],
    ids=lambda change: str(change)[:100],
)
def test_nonsense_with_a_good_checksum_is_refused_too(file, tmp_path, change):
    record = json.loads(file.read_bytes()) | change
    del record["checksum"]
    (tmp_path / "odd.replay").write_text(json.dumps(record | {"checksum": _checksum(record)}))
    with pytest.raises(ReplayError, match="damaged"):
        read_replay(tmp_path / "odd.replay")


def test_a_later_format_asks_for_an_update(tmp_path):
    (tmp_path / "new.replay").write_text('{"format": "infame-replay", "version": 3}')
    with pytest.raises(ReplayError, match="later release"):
        read_replay(tmp_path / "new.replay")


def test_the_last_thirty_of_each_kind_are_kept_and_renamed_ones_spared(replay, home):
    spared = [recent_path("run"), home / "replays" / "playtest-my-best.replay"]
    for path in spared:
        write_replay(replay, path)
    paths = [home / "replays" / f"playtest-20260101-000000-{n:06}.replay" for n in range(33)]
    for path in paths:
        keep_recent(replay, path)
    assert sorted((home / "replays").iterdir()) == sorted(paths[3:] + spared)


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_the_rules_still_give_these_runs(path):
    """A release made these, so they are never recorded again."""
    replay = read_replay(path)
    assert replay.rules == (2 if path.stem.endswith("-2") else 1)
    assert replay.rerun().agrees_with(replay)
