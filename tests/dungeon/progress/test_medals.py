from dataclasses import replace

import pytest

from game.dungeon.analysis.challenges.attempt import HarmTaken, Medals, Score
from game.dungeon.progress.campaign_progress import CampaignProgress, open_book
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.run_medals import RunMedals
from game.dungeon.progress.solo_room import SoloRoom
from game.dungeon.progress.stores.ghosts import GAP, Footprint
from game.dungeon.rules.controls import each_tick, parse_steps
from game.dungeon.rules.versions import CURRENT
from game.dungeon.rules.world import World
from game.level.formats.campaign_id import Source, new_id
from tests.dungeon.progress.test_saves import corridor, walk_to
from tests.support.rooms import campaign, valid

ROOMS = corridor([0, 1, 2, 3], "CDEF") | {0: valid(0)}
ALL = Medals(True, True, True)


@pytest.fixture
def told():
    return []


@pytest.fixture
def book(tmp_path, told):
    """Opens the book of a campaign that has been played as far as level 2."""
    walk_to(CampaignProgress(tmp_path, World(campaign(ROOMS), seed=1), told.append), 2)
    open_book(tmp_path, campaign(ROOMS), told.append)
    return lambda rooms=ROOMS: open_book(tmp_path, campaign(rooms), told.append)


def clear(book, number, ticks, blows=0, report=print):
    solo = SoloRoom(book, number, "normal", report)
    solo.work_out_par(60)
    trail = [Footprint(64, 64, "up", False)] * ((ticks - 1) // GAP + 1)
    solo.note_clear(Score(ticks, HarmTaken(blows)), trail)
    return solo


def ghost(book, number, difficulty="normal", report=print):
    found = SoloRoom(book, number, difficulty, report).stored_ghost.read()
    return found and found.ticks


def test_rooms_stay_reached_when_the_save_is_gone(book, home):
    [save] = (home / "saves").glob("*.json")
    save.unlink()
    assert (book().rooms, book().reached()) == ([0, 1, 2, 3], {0, 1, 2})


def test_each_medal_is_won_by_itself_and_the_ghost_is_the_quickest_run(book):
    clear(book(), 1, 200, blows=1)
    assert book().medals("normal") == {1: Medals(True, False, True)}
    clear(book(), 1, 900)
    assert book().medals("normal") == {1: ALL} and ghost(book(), 1) == 200
    clear(book(), 1, 199)
    assert ghost(book(), 1) == 199


def test_a_clear_made_before_par_is_known_earns_its_medal_later(book):
    SoloRoom(book(), 1, "normal", print).note_clear(
        Score(1, HarmTaken()), [Footprint(0, 0, "up", False)]
    )
    assert book().medals("normal") == {1: Medals(True, True, False)}
    SoloRoom(book(), 1, "normal", print).work_out_par(60)
    assert (
        book().medals("normal") == {1: ALL} and not SoloRoom(book(), 1, "normal", print).awaits_par
    )


def test_other_rules_and_difficulties_have_their_own(book, monkeypatch):
    clear(book(), 1, 200)
    assert not book().medals("classic") and not ghost(book(), 1, "classic")
    with monkeypatch.context() as patch:
        for module in ("medal_book", "solo_room"):
            patch.setattr(f"game.dungeon.progress.{module}.CURRENT", replace(CURRENT, version=99))
        assert not book().medals("normal") and not ghost(book(), 1)
        clear(book(), 1, 100)
    assert book().standing(1, "normal").best.ticks == ghost(book(), 1) == 200


def test_medals_and_ghosts_follow_a_renumbered_room(book):
    clear(book(), 1, 200)
    moved = book(corridor([0, 7, 1, 8], "CDEF") | {0: valid(0, A5=7, T5=7)})
    assert moved.medals("normal") == {7: ALL} and moved.reached() == {0, 7, 1}
    assert (ghost(moved, 7), ghost(moved, 1)) == (200, None)


@pytest.mark.parametrize(
    "edited",
    [
        ROOMS | {1: valid(1, D2="W", M8="F")},
        ROOMS | {0: valid(0, A5=2, T5=2), 1: valid(1, D2="W", A5=3), 2: valid(2, T5="W", A6=0)},
    ],
    ids=["repainted", "crossed the other way"],
)
def test_a_changed_room_stays_open_and_its_medals_wait_for_an_undo(book, edited):
    clear(book(), 1, 200)
    assert 1 in book(edited).reached() and not book(edited).medals("normal")
    assert not ghost(book(edited), 1) and book().medals("normal") == {1: ALL}


def test_two_windows_lose_none_of_each_others_medals(book):
    one, other = book(), book()
    clear(one, 1, 200)
    clear(other, 2, 200)
    assert book().medals("normal") == {1: ALL, 2: ALL}


def test_a_packs_medals_follow_it_to_another_place(tmp_path):
    pack, other = (replace(campaign(ROOMS), source=Source(new_id(), True, True)) for _ in "ab")
    clear(open_book(tmp_path / "a.infame", pack, print), 0, 200)
    moved = open_book(tmp_path / "b.infame", pack, print)
    assert moved.medals("normal") == {0: ALL} and ghost(moved, 0) == 200
    assert not open_book(tmp_path / "a.infame", other, print).medals("normal")


def test_a_damaged_file_is_named_and_costs_nothing_else(book, home, told):
    damaged = clear(book(), 1, 200).stored_ghost.path
    clear(book(), 2, 210)
    damaged.write_text('{"version": 1, "ticks": 200, "trail": []}')
    assert not ghost(book(), 1, report=told.append) and book().medals("normal") == {1: ALL, 2: ALL}
    [medals] = (home / "medals").glob("*.json")
    medals.write_text("{")
    assert book().reached() == {0, 1, 2} and ghost(book(), 2) == 210
    assert [message.partition(" is damaged")[0] for message in told] == [str(damaged), str(medals)]


def test_gems_that_nobody_could_take_before_the_win_do_not_count():
    walled_in = {"S2": "GEM", "R2": "W", "S3": "W"}
    rooms = {0: valid(0, E5="GEM", **walled_in), 1: valid(1, E5="GEM"), 2: valid(2, E5="GEM")}
    assert Gems(campaign(rooms, final=1)).total == 2
    assert not Gems(campaign({0: valid(0)})).all_found(World(campaign({0: valid(0)}), 0))


def run_through(tmp_path, rooms, steps):
    """The book after a run that presses `steps`."""
    progress = CampaignProgress(tmp_path, World(campaign(rooms), seed=1), print)
    medals = RunMedals(progress.book, progress.world)
    for controls in each_tick(parse_steps(steps)):
        medals.watch(progress.world.step(controls), eased=False)
    return open_book(tmp_path, campaign(rooms), print)


STRAIGHT = {0: valid(0, A5="W", T6=1), 1: valid(1, N5="F"), 2: valid(2)}


def test_a_run_wins_the_medals_of_the_rooms_that_it_clears(tmp_path):
    book = run_through(tmp_path, STRAIGHT, "right:100 restart:1 right:520")
    assert book.medals("normal") == {0: Medals(True, True), 1: Medals(True)}
    assert book.standing(1, "normal").best == Score(263, HarmTaken(burns=6))
    SoloRoom(book, 0, "normal", print).work_out_par(60)
    assert book.medals("normal")[0] == ALL


@pytest.mark.parametrize("eased", [False, True])
def test_a_run_is_judged_by_the_par_whether_or_not_it_was_first_met_eased(book, eased):
    opened, par = book(), Score(300, HarmTaken())
    opened.note_try(1, "normal", Score(400, HarmTaken()), par, eased)
    opened.note_try(1, "normal", Score(200, HarmTaken()), None, not eased)
    assert book().medals("normal") == {1: ALL}


def test_neither_the_way_back_nor_a_second_visit_wins_a_medal(tmp_path):
    rooms = STRAIGHT | {1: valid(1)}
    book = run_through(tmp_path, rooms, "right:390 left:170 right:320")
    assert list(book.medals("normal")) == [0]
