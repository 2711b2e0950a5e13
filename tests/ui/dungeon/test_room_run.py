import pytest

from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.rules.room_state import Visit
from game.ui.dungeon.screens.room_chooser import RoomChooser
from game.ui.dungeon.screens.room_run import RoomRun
from game.ui.shell.title import TitleScreen
from tests.support.rooms import campaign, save, valid


@pytest.fixture
def choose(user, tmp_path):
    def show(rooms, reached):
        book = MedalBook(tmp_path, campaign(rooms), user.window.notify)
        book.note_run({number: Visit(rooms[number]) for number in reached})
        RoomChooser(book, "Mine", print).show()
        return user.screen

    return show


def distinct(count):
    looks = (
        {f"{'BCDEFGHIKL'[bit]}2": "W" for bit in range(10) if n >> bit & 1} for n in range(count)
    )
    return {number: valid(number, **look) for number, look in enumerate(looks)}


def cross(user):
    user.hold("Right")
    user.wait(5.2)
    user.let_go("Right")


def test_a_room_that_a_run_has_reached_is_played_for_medals_that_last(user, tmp_path):
    folder = save(tmp_path / "mine", distinct(3))
    TitleScreen(folder).show()
    user.press("Enter", "Enter")
    cross(user)
    user.press("Esc")
    user.click("Quit to title")
    user.click("Rooms and medals")
    assert "Level 1" in user.reads() and "Level 2" not in user.reads()
    user.press("Right", "Right", "Enter")
    assert "Reach a room" in user.reads() and not user.misfits()
    user.press("Left", "Enter")
    user.wait(1)
    assert user.screen.world.ticks == 0 and "Move to begin" in user.reads()
    cross(user)
    user.screen.solo.work_out_par(60)
    assert "Cleared!" in user.reads() and user.reads().count("New!") == 3 and not user.misfits()
    TitleScreen(folder).show()
    user.click("New campaign")
    # Two of them are from level 0, which the run cleared unhurt.
    assert "Medals 5 of 9" in user.reads() and "Continue" in user.reads() and not user.misfits()


def test_the_way_back_clears_nothing(user, choose):
    choose(distinct(3), [1])
    user.click("Level 1")
    user.hold("Right")
    user.wait(2.2)
    user.let_go("Right")
    user.hold("Left")
    user.wait(3)
    assert "Not cleared" in user.reads() and "Next room" not in user.reads()
    assert user.screen.solo.standing.best is None and not user.misfits()


def test_the_ghost_runs_as_the_best_try_did_and_can_be_switched_off(user, choose):
    choose(distinct(2), [0])
    user.press("Enter")
    cross(user)
    user.press("R", "Space")
    user.wait(2)
    assert user.find("best")[0] == pytest.approx((2.5 + 2 * 4) * 16, abs=1)
    user.window.change_settings(ghost=False)
    assert "best" not in user.reads()


def test_the_timer_follows_its_setting(user, choose, tmp_path):
    choose(distinct(2), [0])
    user.press("Enter", "Space")
    user.wait(1)
    assert "0:01.0" in user.reads() and not user.misfits()
    user.window.change_settings(timer="never")
    assert "0:01.0" not in user.reads()
    TitleScreen(save(tmp_path / "mine", distinct(2))).show()
    user.press("Enter", "Enter")
    user.wait(1)
    for timer in ("alone", "always"):
        user.window.change_settings(timer=timer)
        assert ("0:01.0" in user.reads()) == (timer == "always")


def test_a_gamepad_changes_the_difficulty_and_goes_from_room_to_room(user, choose):
    choose(distinct(4), [0, 2])
    user.push("up", "right", "down", "attack", "right")
    assert isinstance(user.screen, RoomRun) and user.screen.world.difficulty == "classic"
    cross(user)
    user.push("down", "attack")
    assert user.screen.world.number == 2
    user.push("pause", "up", "up", "attack")
    assert user.screen.solo.number == 2 and "Classic" in user.reads()


@pytest.mark.slow
def test_a_thousand_rooms_are_crossed_by_keys_a_held_stick_and_the_mouse(user, choose):
    chooser = choose(distinct(1000), range(1000))
    user.press("End", "PageUp")
    assert chooser.solo.number == 990 and "Level 990" in user.reads() and not user.misfits()
    user.press("Home")
    user.window.press_button("stick", "down")
    for _ in range(8 * 60):
        chooser.update_timers(1 / 60)
    user.window.release_button("stick")
    assert chooser.solo.number == 999
    user.drag((205, 140), (205, 87))
    assert "Level 501" in user.reads()
    for _ in range(9):
        user.wait(1 / 60)
        user.reads()
    frame = user.window.frame
    assert sum(quad.texture.size == (60 * frame.unit, 30 * frame.unit) for quad in frame.quads) == 9
    user.click("Level 501")
    assert user.screen.world.number == 501


def test_a_campaign_with_no_valid_room_has_an_empty_page(user, choose):
    choose({0: valid(0, J5=".")}, [])
    user.press("Down", "End", "Enter")
    assert "Reach a room" in user.reads()
