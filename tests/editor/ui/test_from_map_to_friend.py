"""A campaign's whole life: built on the map, made one's own, shared, and won by a friend."""

import shutil

from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.rules.controls import each_tick
from game.ui.shell.title import TitleScreen


def test_a_forked_campaign_is_built_shared_and_won_elsewhere(user, tmp_path, monkeypatch):
    editor = user.edit(tmp_path / "designer" / "mine")
    user.click("Map")

    def card(number):
        editor.lay_out()
        return editor.map.view.card(number)

    def branch(number, dx, dy):
        (x, y), size = card(number).centre, card(number)
        user.drag((x, y), (x + dx * 0.6 * size.width, y + dy * 0.6 * size.height))

    branch(0, 1, 0)
    branch(0, 0, 1)
    branch(1, 0, 1)
    user.drag(card(2).centre, card(3).centre)
    branch(3, 1, 0)
    user.press("Ctrl+F", "F2")
    user.click("Forge")
    user.press("Enter", "Ctrl+T")
    for text in ("Two Ways", "4", "Zoë", "Left or right?", "Both were right."):
        user.type(text)
        user.press("Tab")
    user.click("OK")
    user.click("Share")
    user.click("Save and share")
    user.click("Write")
    assert "Ready to send" in user.reads()

    (friend := tmp_path / "friend").mkdir()
    pack = shutil.move(tmp_path / "designer" / "Two-Ways.infame", friend)
    shutil.rmtree(tmp_path / "designer")
    monkeypatch.setenv("INFAME_HOME", str(friend / "data"))
    TitleScreen(friend).show()
    user.screen.on_file_drop(0, 0, [pack])
    assert all(words in user.reads() for words in ("Two Ways", "by Zoë", "Rooms 5"))
    monkeypatch.setattr("game.ui.dungeon.screens.runs.fresh_seed", lambda: 0)
    user.click("Begin")
    assert "Left or right?" in user.reads()
    user.press("Enter")
    world = user.screen.world
    ways = {n: set(level.room.exits.values()) for n, level in world.campaign.levels.items()}
    assert (ways[0], ways[3]) == ({1, 2}, {1, 2, 4})
    [win] = prove_campaign(world.campaign, 0, "normal").replays
    for controls in each_tick(win.steps):
        for _ in user.play(controls):
            pass
    user.screen.lay_out()
    themes = [quad.backdrop.theme.name for quad in user.window.frame.quads if quad.backdrop]
    assert themes[0] == "forge" and (friend / "data" / "bests.json").exists()
    user.wait(1.5)
    assert world.won and "Both were right." in user.reads()
