from tests.support.rooms import grid, save, valid


def test_plays_unsaved_edits_through_exits_and_comes_back_with_history(user, tmp_path, home):
    def files():
        return [p for top in (tmp_path, home) for p in top.rglob("*.*") if p.suffix != ".replay"]

    editor = user.edit(save(tmp_path, {0: valid(0), 1: valid(1)}))
    user.press("PageDown")
    user.drag("C3")
    user.press("PageUp")
    user.drag("D3")
    user.press("F5")
    stored = {path: path.read_bytes() for path in files()}
    user.hold("Right")
    user.wait(5)
    assert user.screen.world.room_state.plan.room == valid(1, C3="W")
    assert user.window.title == "level_0.csv * - Infame Editor - Playtest: Level 1"
    user.press("F5")
    assert (user.screen.world.number, user.screen.world.ticks) == (0, 0)
    user.press("Esc")
    assert user.screen is editor and user.reads() and "Playtest" not in user.window.title
    assert stored == {path: path.read_bytes() for path in files()}
    user.press("Ctrl+Z")
    assert editor.session.room == valid(0)


def test_entrance_and_difficulty_can_be_chosen(user, tmp_path):
    user.edit(save(tmp_path, {1: valid(1)}))
    user.click("Enter at A5")
    user.click("Normal")
    user.press("F5")
    assert (user.screen.world.player.at, user.screen.world.player.health) == ((18.5, 4.5), 6)


def test_any_room_with_somewhere_to_stand_can_be_tried(user, tmp_path):
    user.edit(save(tmp_path, {1: grid(rest="W", F5="Q"), 2: grid(rest="W")}))
    user.press("F5")
    assert user.screen.world.player.at == (5.5, 4.5) and not user.screen.world.generated
    user.press("Esc", "PageDown", "F5")
    assert "There is nowhere to stand" in user.reads()


def test_plays_from_the_cursor(user, tmp_path):
    user.edit(tmp_path)
    user.press("Shift+F5")
    assert "Nobody can stand on A1" in user.reads()
    user.press("Right", "Down", "Shift+F5")
    assert user.screen.world.player.at == (1.5, 1.5)


def test_closing_in_a_playtest_still_asks(user, tmp_path):
    user.edit(tmp_path)
    user.drag("C3")
    user.press("F5")
    user.send("on_close")
    assert "Save your work?" in user.reads() and not user.quit


def test_a_playtest_starts_at_the_door_that_a_player_first_comes_in_by(user, tmp_path):
    user.edit(save(tmp_path, {0: valid(0), 1: valid(1, F1=2)}) / "level_1.csv")
    assert "Enter at A5, from level 0" in user.reads()


def test_a_door_that_leads_to_its_own_room_is_entered_from_where_the_player_comes(user, tmp_path):
    rooms = {0: valid(0, A5="W", T6=1), 1: valid(1, A5=1)}
    user.edit(save(tmp_path, rooms) / "level_1.csv")
    assert "Enter at A5, from level 0" in user.reads()


def test_a_playtest_can_be_given_boots(user, tmp_path):
    user.edit(save(tmp_path, {0: valid(0)}))
    for has_boots in (True, False):
        user.press("Shift+F7")
        user.press("F5")
        assert bool(user.screen.touch_panel().dash) == has_boots
        user.press("Esc")
