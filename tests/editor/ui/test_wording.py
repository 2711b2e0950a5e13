"""Every panel, dialog and tooltip, in each language and in the smallest window."""

from unittest.mock import patch

import pytest

from editor.ui.widgets.screen import SMALLEST
from game.content.declarations import Declaration, Kind
from game.content.own.settings import SETTINGS
from game.core.words import tr
from game.dungeon.analysis.rating import PlayerRating, Rating
from game.dungeon.analysis.suggestions.room_facts import Idea
from game.dungeon.analysis.suggestions.searcher import Progress, Suggestion
from game.dungeon.analysis.trials import STUCK, Trial, Wound
from game.dungeon.bot.players import PLAYERS
from game.storage.preferences.languages import own_name, use_language
from game.storage.preferences.settings import stored_language
from tests.editor.own_campaign import LIME, square, woods
from tests.editor.ui.quiet_rooms import quiet, strip, win
from tests.support.content import ENEMIES
from tests.support.desktop import eventually
from tests.support.programs import link
from tests.support.rooms import cell, save, valid
from tests.support.user import RIGHT
from tests.support.wording import faults


class Reader:
    def __init__(self, user, own):
        self._user, self._own, self._tips = user, own, set()
        self.found = []

    def look(self):
        """At the dialog or else the panels, and at each tooltip that has not been seen yet."""
        user, screen = self._user, self._user.screen
        user.hover((0, 0))
        dialog, screen.dialog = screen.dialog, None
        first = self._lines() if dialog else 0
        screen.dialog = dialog
        self.note(first)
        first = self._lines()
        for spot in [spot for spot in screen.hotspots if spot.tip not in {"", *self._tips}]:
            self._tips.add(spot.tip)
            user.hover(spot.rect.centre)
            screen._hover_time = 1
            self.note(first)

    def after(self, *keys):
        for each in keys:
            self._user.press(each)
            self.look()

    def _lines(self):
        self._user.reads()
        return len(self._user.window.frame.written)

    def note(self, first=0):
        found = faults(self._user, first, self._own)
        if not first:  # The list of problems scrolls.
            found = [fault for fault in found if fault[0] != "loses its last lines"]
        self.found += [fault for fault in dict.fromkeys(found) if fault not in self.found]


@pytest.fixture
def reader(user, each_language, tmp_path):
    user.resize(*SMALLEST)
    reader = Reader(
        user, own=["English", tmp_path.name, tmp_path.name.upper(), tmp_path.parent.name]
    )
    yield reader
    assert not reader.found, "\n".join(map(str, reader.found))


def rating(*causes, runs=20, cleared=True):
    trial = Trial(cleared, 60, tuple(Wound(cause, cell("C3")) for cause in causes))
    return Rating(dict.fromkeys(PLAYERS, PlayerRating((trial,) * runs)), 5)


@pytest.mark.slow
def test_painting_and_its_refusals(user, reader, tmp_path):
    screen = user.edit(save(tmp_path / "a", {0: quiet(), 1: quiet(1, C3="Q")}))
    reader.look()
    reader.after("F6", "F7", "F7", "H", "G", "F8", "F9", "Ctrl+4", "Ctrl+R", "Ctrl+V", "N", "Esc")
    reader.after("Ctrl+A", "Z", "Ctrl+C", "Ctrl+V", "Ctrl+Z", "Delete", "F8", "Ctrl+Z", "Ctrl+Y")
    reader.after("Ctrl+Z", "Ctrl+Z", "R", "Space", "Esc", "Shift+F5", "PageDown", "Ctrl+S", "B")
    for brush, place in (("K", "A2"), ("1", "A1"), ("P", "C7")):
        screen.session.choose_brush(brush)
        user.drag(place)
        reader.look()
    for enemy in ENEMIES:
        screen.session.cursor = cell("E7")
        screen.session.type_value(enemy)
        reader.look()
    reader.after("Ctrl+G", "Ctrl+D", "Ctrl+F", "Ctrl+N", "Ctrl+Delete")


LARGER = [
    pytest.param(size, marks=pytest.mark.slow) for size in ((1280, 720), (1280, 900), (2560, 1440))
]


@pytest.mark.parametrize("size", [(1160, 660), *LARGER])
def test_larger_windows(user, reader, bot, rough, tmp_path, size):
    user.resize(*size)
    user.edit(save(tmp_path / "a", {0: quiet(**strip("E", "F")), 1: quiet(1)}))
    bot()
    for keys in ("PageDown", "PageUp", "Tab"):
        user.press(keys)
        reader.note()


def test_a_sample_of_panels_and_dialogs(user, reader, tmp_path):
    user.edit(save(tmp_path / "a", {0: quiet(), 1: quiet(1)}))
    for keys in ("PageDown", "Tab"):
        user.press(keys)
        reader.note()
    for keys in ("F1", "Ctrl+T", "Ctrl+Shift+S"):
        reader.after(keys)
        user.press("Esc")


@pytest.mark.slow
def test_dialogs(user, reader, tmp_path, monkeypatch):
    def suggest(request, _):
        found = Suggestion("enemies", Idea("-", {}), valid(), rating("K", "K"))
        yield Progress(0.5, rating("K"), (found,) * request.seed)

    monkeypatch.setattr("editor.analysis.suggestions.suggest", suggest)
    monkeypatch.chdir(folder := save(tmp_path / "a", {0: quiet(), 1: quiet(1), 2: quiet(2)}))
    screen = user.edit(folder / "level_2.csv")
    user.press("Ctrl+Delete", "PageUp")
    user.drag("C8")
    menu = [screen.commands[name].chords[0] for name in ("language", "restore", "share")]
    for keys in ("F1", "F2", "Shift+F2", "Ctrl+O", "Ctrl+E", "Ctrl+I", "F10", "X", "Ctrl+Q", *menu):
        reader.after(keys)
        assert screen.dialog, keys
        user.press("Esc")
    reader.after("Ctrl+T", "Shift+Tab", "Esc")
    user.answer("X", "x")
    reader.after("Esc", "Ctrl+S", "Ctrl+Shift+N", "Enter", "Esc")
    reader.after("Ctrl+Shift+S", "Enter", "Enter", "Esc", "Ctrl+Shift+S", "Enter", "Enter", "Esc")
    user.press("Esc")
    for keys in ("Shift+E", *["Space"] * 3, "Esc", "Shift+D"):
        user.press(keys)
        eventually(lambda: not (screen.dialog and screen.dialog.search.running), "the search")
        reader.look()
    user.press("Esc")
    user.drag("D8")
    save(folder, {0: quiet(F8="M")})
    user.wait(2)
    assert tr("Keep mine") in user.reads()
    reader.after("Left", "Esc")


def test_questions_about_files(user, reader, tmp_path):
    def look_for(title):
        assert tr(title) in user.reads()
        reader.look()
        user.press("Esc")

    folder, outside = save(tmp_path / "a", {0: quiet()}), save(tmp_path / "b", {1: quiet(1)})
    link(folder / "level_1.csv", outside / "level_1.csv")
    screen = user.edit(folder / "level_1.csv")
    user.drag("C8")
    user.press("Ctrl+S")
    look_for("This file is a link")
    with patch("editor.model.campaign_files.is_installed", return_value=True):
        user.press("Ctrl+S")
    look_for("Not saved")
    (folder / "bad.tmx").write_text("bad")
    user.send("on_file_drop", 0, 0, [str(folder / "bad.tmx")])
    look_for("Not imported")
    screen.files.update_recovery()
    screen.files.recovery._lock.release()
    user.edit(folder)
    look_for("Restore unsaved work?")


@pytest.mark.slow
def test_the_rating_panel(user, reader, tmp_path):
    analysis = user.edit(save(tmp_path / "a", {0: quiet()})).analysis
    user.press("M")
    harms = [(), ("K2",), ("SPIKES2", "K2", "K3", "F", "L2"), (STUCK,), ("K2",) * 10, ("K",)]
    for place, causes in enumerate(harms, 3):
        for runs in (1, 6, 20):
            user.wait(0.1)
            analysis.rooms.learn(analysis.course(0), rating(*causes, runs=runs, cleared=place != 7))
            reader.after("Shift+M")
        user.drag(f"{'ABCDEFGHI'[place]}8")
        user.wait(0.1)
        reader.look()


@pytest.mark.slow
def test_verdicts_and_the_map(user, reader, bot, rough, tmp_path):
    rooms = {
        0: quiet(F10=2, E5="KEY", **strip("P", "W", P5="LOCK", P9=".")),
        1: quiet(1, T5=3, **strip("E", "F")),
        2: quiet(2, T5=3, A5=0, **strip("E", "F"), **strip("S", "F"), **strip("L", "F")),
        3: quiet(3, **strip("E", "F")),
        9: quiet(9, J5="."),
    }
    screen = user.edit(save(tmp_path / "a", rooms))
    reader.after("Tab", "Tab")
    bot()
    reader.after("Ctrl+Shift+S", "Esc", *["PageDown"] * 4, *["PageUp"] * 4, "Tab")
    bot()
    reader.after("F1", "Esc", "Delete")
    user.press("Alt+Right")
    assert tr("Insert a room") in user.reads()
    assert not any(kind == "cut short" for kind, _ in faults(user))  # Its buttons cover names.
    reader.after("I", "Ctrl+Z", "Shift+Up", "Ctrl+Z", "Home")
    user.wait(2)
    view = screen.map.view
    user.drag(view.card(0).centre, button=RIGHT)
    reader.after("Down", "Esc")
    for place in (view.card(0).centre, view.middle_of((0, 1))):
        user.hover(place)
        reader.note()
    user.send("on_mouse_press", *user.pixel(view.card(1).centre), 1, 0)
    user.send("on_mouse_drag", *user.pixel(view.card_at((2, 0)).centre), 0, 0, 1, 0)
    assert tr("New room") in user.reads()
    reader.note()


@pytest.mark.slow
def test_playtests(user, reader, bot, stumped, tmp_path):
    screen = user.edit(save(tmp_path / "a", {0: quiet()}))
    bot()
    screen.session.cursor = cell("H5")
    for keys in ("Shift+F5", "F5"):
        win(user, keys)
        user.press("Esc")
        bot()
        reader.look()
    reader.after("Ctrl+Q", "Esc")
    user.press("F5")
    reader.note()


@pytest.mark.slow
def test_after_a_change_of_language_all_is_as_if_it_had_started_in_it(
    user, bot, rough, tmp_path, monkeypatch
):
    def tour():
        pages = []
        user.screen.session.say()
        user.hover((0, 0))
        for keys in (
            "Home",
            *["PageDown"] * 3,
            "Ctrl+Shift+S",
            "Esc",
            "Tab",
            "Tab",
            *["PageUp"] * 3,
        ):
            user.press(keys)
            pages.append((bot(), [spot.tip for spot in user.screen.hotspots]))
        return pages

    def start():
        user.edit(tmp_path / "level_0.csv")
        user.drag("C8")

    fires = strip("E", "F") | strip("S", "F") | strip("L", "F")
    save(tmp_path, {0: quiet(F10=7, **fires), 1: quiet(1, C3="Q"), 2: quiet(2)})
    walled = tmp_path / "level_2.csv"
    walled.write_text(walled.read_text().replace("W", "K", 1))
    (tmp_path / "level_3.csv").write_text("W,W")
    (tmp_path / "campaign.toml").write_text("colour = 1")
    (tmp_path / "clears").mkdir()
    (tmp_path / "clears" / "bad.replay").write_text("bad")
    monkeypatch.delenv("INFAME_LANG")
    user.resize(1600, 900)
    start()
    english = tour()
    user.press("F10")
    user.click("Language")
    user.click(own_name("it"))
    assert stored_language() == "it"
    changed = tour()
    user.press("Ctrl+Z")
    assert "pennellata nel livello 0" in user.reads()
    use_language("it")
    start()
    assert changed == tour() != english


@pytest.mark.parametrize("name", ["level_0.csv", "odd.csv"])
def test_a_change_of_language_is_no_outside_change_to_a_faulty_file(user, tmp_path, name):
    (tmp_path / name).write_text("W,W")
    workspace = user.edit(tmp_path / name).session.workspace
    user.drag("C8")
    user.press("Ctrl+Shift+G")
    user.click(own_name("it"))
    assert "INFAME_LANG è impostata" in user.reads()
    assert workspace.unsaved and not workspace.conflicts


@pytest.mark.slow
def test_own_content(user, reader, tmp_path):
    screen = user.edit(woods(tmp_path / "a"))
    content = screen.session.workspace.content
    reader.after("Shift+N", "Esc")
    for kind, like in ((Kind.ENEMY, "ARCHER"), (Kind.TILE, "M"), (Kind.TILE, "HEART")):
        wrong = tuple((setting.key, "#") for setting in SETTINGS[kind])
        for key, settings in (("", ()), ("W", wrong)):
            screen.own.edit(Declaration(kind, key, (("like", like), *settings)))
            reader.look()
    for entry in (*content.own.entries, Declaration(Kind.PLAYER, "")):
        screen.own.edit(entry)
        reader.look()
    (tmp_path / "big.png").write_bytes(square(LIME, (17, 16)))
    user.send("on_file_drop", 0, 0, [str(tmp_path / "big.png")])
    reader.after("Enter")
    for entry in (content.own.entries[0], content.own.entries[-1]):
        screen.own.ask_delete(entry)
        reader.look()
    screen.session.cursor = cell("D7")
    reader.after("Esc", "G", "Esc", "F2", "Tab")
