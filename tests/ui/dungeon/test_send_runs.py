import pytest

from game.dungeon.runs.files import read_runs
from game.dungeon.runs.playing import play
from game.level.campaign.loading import load_campaign
from game.ui.dungeon.screens.runs import asked_run
from game.ui.shell.title import TitleScreen
from tests.support.rooms import save, valid


@pytest.fixture
def begin(user, tmp_path):
    def start(rooms, number=None):
        folder = save(tmp_path / "mine", rooms)
        (folder / "campaign.toml").write_text('title = "My/Cave"')
        title = TitleScreen(folder)
        asked_run(user.window, folder, load_campaign(folder), title.show, number).show()

    return start


def send(user, home):
    before = set(home.glob("downloads/*"))
    user.click("Send my runs")
    user.click("Save the file")
    (path,) = set(home.glob("downloads/*")) - before
    user.press("Esc")
    runs = read_runs(path)[0]
    return [(each.alone, play([each])[each.key].ending) for each in runs.tries]


def test_it_says_what_the_file_holds_before_it_writes_one(user, begin, home):
    begin({0: valid(0)})
    user.wait(2)
    user.press("Esc")
    user.click("Send my runs")
    assert "holds your 1 try at this campaign (0:02 of play)" in user.reads()
    for row, text in (("Your name", "Zoë {0}"), ("A note", "w" * 600)):
        user.click(row)
        user.let_go("Enter")
        user.type(text)
        user.press("Enter")
    assert not list(home.glob("downloads/*"))
    user.click("Save the file")
    runs = read_runs(home / "downloads" / "My-Cave-Zoë-0.runs")[0]
    assert (runs.title, runs.name, runs.note) == ("My/Cave", "Zoë {0}", "w" * 500)
    assert "Saved among your downloads" in user.reads() and not user.misfits()
    user.press("Esc")
    assert "Paused" in user.reads()
    user.click("Send my runs")
    assert "Zoë {0}" in user.reads()


def test_it_is_on_the_death_and_results_screens_and_has_rooms_played_alone(user, begin, home):
    begin({0: valid(0, C6="F")})
    user.hold("S")
    user.wait(0.25)
    user.let_go("S")
    user.wait(8)
    assert send(user, home) == [(False, "died")]
    user.click("Try again")
    user.hold("D")
    user.wait(8)
    user.let_go("D")
    user.press("Esc")
    assert "Victory!" in user.reads() and not user.misfits()
    assert send(user, home) == [(False, "died"), (False, "cleared")]
    user.click("Rooms and medals")
    user.press("Enter", "W")
    user.wait(0.2)
    user.press("R", "Esc")
    assert send(user, home)[2:] == [(True, "restarted")]


def test_practice_is_not_kept(user, begin, home):
    begin({0: valid(0)}, number=0)
    user.wait(0.2)
    user.press("Esc")
    assert "Send my runs" not in user.reads() and not (home / "tries").exists()


@pytest.mark.slow
def test_a_file_that_cannot_be_written_is_reported(user, begin, home, each_language):
    (home / "downloads").write_text("in the way")
    begin({0: valid(0)})
    user.wait(0.2)
    user.press("Esc")
    user.click({"en": "Send my runs", "it": "Invia le mie partite"}[each_language])
    user.press("Enter")
    assert {"en": "not saved", "it": "non è stato salvato"}[each_language] in user.reads()
    assert not user.misfits()
