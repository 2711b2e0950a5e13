from pathlib import Path

import pytest

from game.content.tiles import Opener
from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import course, courses
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.rating import rate_player
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.bot.fire_range import LONGEST_CARRY, fire_range
from game.dungeon.bot.orders import Orders
from game.dungeon.bot.players import REGULAR
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.events import Hurt
from game.level.formats.level_file import Level
from tests.support.puzzles import mirror_images, puzzle, solved_puzzle
from tests.support.rooms import campaign, grid, valid
from tests.support.witness import Witness


def column(letter, value, **gaps):
    return {f"{letter}{row}": value for row in range(2, 10)} | gaps


def onward(room, difficulty="normal"):
    whole = course(Level(Path(), 1, room), difficulty)
    return whole._replace(crossings=whole.crossings[:1])


def corridor(picture):
    return grid(picture, rest="W", at="B5", A5=0, T5=2, B2="K")


def harm_in(replay):
    world = replay.start()
    events = (event for controls in each_tick(replay.steps) for event in world.step(controls))
    return [event.cause for event in events if isinstance(event, Hurt)]


@pytest.mark.parametrize("count", [12, pytest.param(300, marks=pytest.mark.slow)])
def test_a_puzzles_own_solution_wins_it_for_no_more_than_the_harm_allowed(count):
    for seed in range(count):
        allowed = (5, 0, 2, 7)[seed % 4]
        built = solved_puzzle(seed, allowed)
        witness = Witness(built)
        assert Level(Path(), 1, built.room).valid and witness.world.number == 2
        assert len(witness.harms) <= built.harm <= allowed and not witness.world.player.burn


def test_some_puzzles_leave_the_quickest_carrier_only_a_few_ticks():
    rooms = [built.room for built in map(solved_puzzle, range(100)) if built.harm == 5]
    carries = [
        fire_range(room, room.find("F")).get(brazier, 0)
        for room in rooms
        for brazier in room.find("BRAZIER")
    ]
    assert sum(ticks > LONGEST_CARRY - 12 for ticks in carries) >= 2


@pytest.mark.parametrize("count", [3, pytest.param(60, marks=pytest.mark.slow)])
def test_it_proves_puzzles_that_are_solvable_by_construction(count):
    """The benchmarks try 300 others."""
    proofs = [prove_room(onward(puzzle(seed)), ticks=40_000) for seed in range(500, 500 + count)]
    assert sum(proof.verdict == "proved" for proof in proofs) == count
    assert all(replay.rerun().agrees_with(replay) for p in proofs[:8] for replay in p.replays)


NO_MARGIN = {
    "fire goes aslant across a hall": grid(
        **column("P", "GATE"), A5=0, T5=2, C2="F", M9="BRAZIER", R5="B", S9="K"
    ),
    "fire goes round a wall and through sludge, and then down a fuse": grid(
        """
        CRATE CRATE CRATE BRAZIER PIT . . . . . . . . . W
        CRATE PIT PIT PIT PIT . . . . . . . . . W
        . . . . . M . . . . . . . . W
        . . . W . M . . . . . . . . GATE . B
        . . . W . M . . . . . . . . W
        . . . W . M . . . . . . . . W
        . F . W . M . . BRAZIER . . . . . W
        . . . W . M . . . . . . . . W . K
        """,
        A5=0,
        T5=2,
    ),
    "an enemy in the way is spared, to take the first of two fires": grid(
        """
        . . K3 . . . . . . . . . . F B W W W
        . . . . . . . . . . . . . . W W W W
        . W W W W W W W W W W W W W W W W W
        . . . . . . . . . . . . . . . . . .
        W W W W W W W W W W W W W W W W W F
        . . . . . . . . . . . . . . . . . .
        . W W W W W W W W W W W W W W W W W
        . . . . . . . . . . . . . . . . . .
        """,
        A2=0,
        T9=2,
    ),
}


@pytest.mark.parametrize("room", NO_MARGIN.values(), ids=NO_MARGIN)
def test_a_room_with_no_margin_is_soon_proved_in_every_mirror_image(room):
    for seed, image in enumerate(mirror_images(room)):
        assert prove_room(onward(image), seed, ticks=6_000).verdict == "proved"


def test_an_archer_who_shoots_in_time_with_the_spikes_does_not_hold_it_up_for_ever():
    for spikes in ("SPIKES SPIKES", "SPIKES2 SPIKES2"):
        room = corridor(f". . . . . . {spikes} . . . . . . ARCHER . B .")
        assert rate_player(onward(room), REGULAR, range(2)).clear_rate == 1


@pytest.mark.parametrize("picture", ["F BRAZIER", "F CRATE BRAZIER"])
def test_it_lights_what_is_beside_a_flame_without_catching_fire_again(picture):
    room = grid(picture, at="E4", **column("P", "GATE"), A5=0, T5=2, R5="B", S9="K")
    [replay] = prove_room(onward(room)).replays
    assert "F" not in harm_in(replay)


@pytest.mark.parametrize("count", [3, pytest.param(40, marks=pytest.mark.slow)])
def test_under_orders_it_fetches_a_key_spares_a_lock_and_comes_back(count):
    for seed in range(count):
        assert obeys_orders(seed), seed


def obeys_orders(seed):
    """A spare key and a lock that guards nothing are put on the way to the button."""
    room = puzzle(seed)
    [button], doors = room.find("B"), [tuple(room.find(door)) for door in "20"]
    near = [c for c in room.find("") if c.x == button.x and 2 < c.y < 7 and c.y != doors[0][0].y]
    decoy = button._replace(y=1)
    deeds = [tuple(room.find(token)) for token in ("KEY", "LOCK")]
    room = room.put(near[0], "KEY").put(decoy, "LOCK")
    locks = [tuple(c for c in deeds[1] if c.x == x) for x in {lock.x for lock in deeds[1]}]
    order = [*((key,) for key in deeds[0]), *locks, (near[0],)]
    order.sort(key=lambda cells: abs(cells[0].x - doors[1][0].x))
    whole = course(Level(Path(), 1, room), "normal")
    there, back = whole.crossings
    orders = Orders(doors[0], tuple(order))
    if not (run := Search(whole.start(there, 0), 2, Budget(60_000), orders=orders).find()):
        return False
    start = whole.start(back, 0, run.world.checkpoint)
    assert start.room_state.things.left(Opener.KEY) == [decoy]
    return Search(start, 0, Budget(60_000), orders=Orders(doors[1])).find() is not None


@pytest.mark.parametrize(
    "spikes", ["SPIKES . . .", "SPIKES " * 4, "SPIKES SPIKES2 " * 2, "SPIKES2 SPIKES2 SPIKES ."]
)
def test_it_times_spikes(spikes):
    [replay] = prove_room(onward(corridor(f". . . {spikes} . B . . . . . . . . ."))).replays
    assert harm_in(replay) == []


@pytest.mark.slow
def test_it_leaves_a_decoy_lock_and_opens_the_one_that_hides_two_keys():
    cache = {"C2": "KEY", "B2": "KEY", "B3": "W", "C3": "W", "D2": "LOCK", "D3": "W"}
    walls = column("H", "W", H5="LOCK") | column("M", "W", M5="LOCK")
    assert prove_room(onward(valid(C8="KEY", **cache, **walls))).verdict == "proved"


def test_it_has_an_archer_light_what_it_cannot_reach():
    pen = {"P2": "ARCHER", "Q2": "W", "P3": "W", "O2": "PIT", "N2": "F", "M2": "PIT", "N3": "W"}
    room = valid(**pen, O3="W", B2="BRAZIER", **column("R", "W", R5="GATE"))
    assert prove_room(onward(room)).verdict == "proved"


def test_it_flanks_a_knight_that_must_die():
    room = valid(J9="KNIGHT", **column("R", "W", R5="BARS"))
    assert rate_player(onward(room), REGULAR, range(5)).clear_rate == 1


def test_a_lock_with_no_key_is_given_up_at_once():
    room = valid(C3="KEY", **column("H", "W", H5="LOCK"), **column("M", "W", M5="LOCK"))
    assert prove_room(onward(room), ticks=10**9).verdict == "unproved"


def test_a_run_that_leaves_to_die_of_its_fire_is_no_proof():
    room = corridor(". . . F . . . . F . . . . F . . B .")
    assert prove_room(onward(room), ticks=5_000).verdict == "unproved"
    assert rate_player(onward(room), REGULAR, range(2)).clear_rate == 0


def test_one_who_comes_back_finds_open_what_they_opened():
    gated = valid(1, C3="F", C2="BRAZIER", **column("M", "W", M5="GATE"))
    planned = courses(campaign({0: valid(0), 1: gated, 2: valid(2)}), "normal")[1]
    there, back = prove_room(planned).replays
    assert (there.outcome.room, back.outcome.room) == (2, 0) and back.rerun().agrees_with(back)


def test_it_goes_back_for_a_key_in_a_side_room_and_spends_it_on_the_right_lock():
    locked = column("P", "W", P5="LOCK")
    decoy = {"F2": "LOCK", "E2": "W", "G2": "W", "F1": 5}
    rooms = {
        0: valid(0, A5=4),
        1: valid(1, **decoy),
        2: valid(2, **locked),
        4: valid(4, A5=0, T5=0, C2="KEY", D2="CRATE", C3="W", B3="W", E2="F"),
        5: valid(5, A5=1, T5=1),
    }
    whole = campaign(rooms, final=2)
    assert prove_room(courses(whole, "normal")[2]).verdict == "proved"
    [win] = prove_campaign(whole, 0, "normal").replays
    assert win.outcome.result == "won" and 4 in win.rooms and win.rerun().agrees_with(win)
