"""A campaign goes to a friend as a page, and their death comes back to the editor."""

import pytest

from tests.cli.test_commands import infame
from tests.support.rooms import grid, save
from tests.support.runs import drop, skulls
from tests.support.window import real_window, user
from tests.web.conftest import browser, profile, site, visit
from tests.web.pages import started
from tests.web.players import Player

__all__ = ["browser", "profile", "real_window", "site", "user", "visit"]

# Corridors, so that where a key leads does not depend on how long it is held.
ROOMS = {
    0: grid("P B 1", "W", at="R5", R6=".", R7=".", R8=".", R9=".", R10=1, C8="K"),
    1: grid("0 . . F", "W", at="A5", B4=".", B3="B", B2=".", B1=2, J8="K"),
}


@pytest.mark.slow
def test_a_death_in_the_browser_is_found_on_its_cell(site, visit, user, tmp_path):
    folder = save(tmp_path / "mine", ROOMS)
    (folder / "campaign.toml").write_text('title = "Embers"')
    assert not infame("web", folder, "-o", tmp_path / "game.html").exit_code

    friend = Player(page := visit((tmp_path / "game.html").as_uri()))
    friend.click("Begin")
    friend.sees("Level 0")
    page.keyboard.down("ArrowRight")
    friend.sees("You died")
    page.keyboard.up("ArrowRight")
    friend.click("Try again")
    friend.frames(90)
    started(page.reload() and page)

    friend.click("Continue")
    friend.sees("Level 1")
    friend.frames(30)
    friend.press("Escape")
    friend.click("Send my runs")
    friend.sees("holds your 4 tries")
    friend.click("Your name")
    friend.sees("The designer will see it")
    page.keyboard.type("Ada")
    friend.press("Enter")
    with page.expect_download() as saved:
        friend.click("Save the file")
    saved.value.save_as(sent := tmp_path / saved.value.suggested_filename)
    assert sent.name == "Embers-Ada.runs"

    user.edit(folder)
    drop(user, sent)
    assert not skulls(user)
    user.click("Map")
    user.click("Stopped in level 1.")
    user.press("Enter")
    assert skulls(user) == ["D5"] and user.reads().count("broke off") == 2
