"""The browser's host and the page's screens, with no browser: a stand-in plays host.js."""

import json
import random
import struct
from itertools import combinations
from unittest.mock import Mock

import pytest

from game.art.picture import Picture
from game.core.colours import WHITE
from game.dungeon.sharing import make_pack
from game.level.campaign.loading import load_campaign
from game.ui.platform import key
from game.ui.platform.browser.atlas import Atlas
from game.ui.platform.browser.keys import key_of
from game.ui.platform.window import Window
from game.ui.render.quad import Quad
from game.ui.render.texture import Texture
from game.web.play import Game
from tests.support.rooms import save, valid

OF_THE_PAGE = ["Settings", "Your progress", "Licences"]


class Page:
    def __init__(self, pack=None, touch=True, can_fill_screen=True):
        self.loader = Mock()
        self.surface = Mock(hasOnlyTouch=touch, canFillScreen=can_fill_screen)
        self.surface.fillsScreen.return_value = False
        game = Game(self.surface, self.loader)
        self.host = game.host
        game.open(pack)

    @property
    def screen(self):
        return self.host.window.current_view

    @property
    def shown(self):
        self.host.frame(1 / 60)
        return json.loads(self.surface.describe.call_args.args[0])

    @property
    def rows(self):
        return [row["label"] for row in self.shown["panel"]["rows"]]

    def tap(self, *labels, step=0):
        for label in labels:
            self.host.send("on_row", self.rows.index(label), step)

    def escape(self):
        assert self.shown["panel"]["escape"]
        self.host.hold_button("pause", True)
        self.host.hold_button("pause", False)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.host.frame(0.1)


@pytest.fixture(autouse=True)
def own_window(monkeypatch):
    monkeypatch.setattr(Window, "current", None, raising=False)
    monkeypatch.setattr("game.ui.platform.browser.host.collect_garbage_seldom", Mock())


@pytest.fixture
def pack(tmp_path):
    def pack(title):
        folder = save(tmp_path / title, {0: valid(0, C5=".", J5=".", R5="P", S5="B"), 1: valid(1)})
        (folder / "campaign.toml").write_text(f'title = "{title}"\nid = "{title.lower() * 8}"')
        path = tmp_path / f"{title}.infame"
        path.write_bytes(make_pack(folder, load_campaign(folder), pytest.fail))
        return str(path)

    return pack


def test_the_other_games_are_offered_only_when_no_campaign_is_given(pack):
    dungeon = ["Begin", "Rooms and medals", "Endless"]
    assert Page().rows == [
        "Begin",
        "Low Tide",
        *dungeon[1:],
        "Labirint Legends",
        "Trivia",
        *OF_THE_PAGE,
    ]
    page = Page(pack("Cave"))
    assert page.rows == [*dungeon, *OF_THE_PAGE]
    assert page.shown["text"].startswith("Cave")
    page.surface.setTitle.assert_called_with("Cave")


def test_a_title_continues_only_its_own_campaign(pack):
    cave, deep = pack("Cave"), pack("Deep")
    page = Page(cave)
    page.tap("Begin")
    page.host.tilt_stick(1, 0)
    page.wait(3)
    assert page.screen.world.number == 1
    assert Page(deep).rows[0] == Page().rows[0] == "Begin"
    page = Page(cave)
    page.tap("Continue")
    assert page.screen.world.number == 1


def test_rows_that_make_no_sense_are_hidden(pack):
    page = Page(pack("Cave"), can_fill_screen=False)
    page.tap("Begin")
    page.escape()
    assert page.rows[-1] == "Quit to title"
    page.tap("Settings")
    assert not {"Keys", "Full screen"} & {*page.rows}
    page = Page(touch=False)
    page.tap("Settings", "Full screen")
    assert "Keys" in page.rows
    page.surface.toggleFullScreen.assert_called_once()


def test_the_rows_of_the_page_reach_the_loader():
    page = Page()
    page.tap("Licences", "Your progress", "Save progress to a file", "Load progress from a file")
    called = [call[0] for call in page.loader.method_calls]
    assert called == ["showLicences", "saveProgress", "loadProgress"]


def test_every_game_is_played_by_touch_and_no_screen_names_a_key():
    page, seen = Page(), []

    def go(*steps):
        for step in steps:
            page.tap(step) if step else page.escape()
            page.wait(0.5)
            seen.append(json.dumps(page.shown))

    go("Settings", "", "Begin", "Begin", "", "Quit to title", "Rooms and medals", "Play")
    go("", "Choose a room", "", "Endless", "Seed", "Done", "Begin", "", "End the run")
    go("Quit to title", "Labirint Legends", "Ranking", "Table", "", "Start", "Done", "", "Give up")
    go("", "Trivia", "Play", "Done")
    card = page.screen.session.quiz.card
    go(card.answers[card.right - 1], "Continue", "Scores")
    words = " ".join(seen)
    assert "Drag a thumb: move" in words and "The climb ends here" in words
    keys = ("Esc", "Enter:", "press Enter", "Arrows", "Space:", "F11", "R: ", "Stick", "1 to 4")
    assert [name for name in keys if name in words] == []


def test_the_enter_of_a_phones_keyboard_leaves_the_touch_controls():
    page = Page()
    page.tap("Labirint Legends", "Start")
    page.host.send("on_field", "Zoë\0 <b>", 9, 9)
    assert page.shown["panel"]["field"]["text"] == "Zoë <b>"
    page.host.key_down("", "Enter", 0)
    assert page.host.window.settings.nickname == "Zoë <b>"
    assert page.shown["touch"] and page.shown["panel"]["stick"]
    page.host.key_down("ArrowUp", "ArrowUp", 0)
    assert not page.shown["touch"]


def test_the_browser_keeps_its_shortcuts_unless_they_steer(pack):
    page = Page(pack("Cave"), touch=False)
    down = page.host.key_down
    assert not down("KeyD", "d", key.MOD_CTRL) and not down("Tab", "Tab", 0)
    assert down("Enter", "Enter", 0)
    assert down("KeyD", "d", key.MOD_CTRL) and not down("KeyL", "l", key.MOD_CTRL)


@pytest.mark.parametrize(
    ("code", "meaning", "name"),
    [
        ("KeyW", "W", "W"),
        ("KeyW", "z", "Z"),  # French
        ("KeyW", "ц", "W"),
        ("Digit1", "&", "_1"),
        ("BracketLeft", "è", "232"),
        ("Semicolon", ";", "SEMICOLON"),
        ("Space", " ", "SPACE"),
        ("ArrowLeft", "ArrowLeft", "LEFT"),
        ("PageDown", "PageDown", "PAGEDOWN"),
        ("Escape", "Escape", "ESCAPE"),
        ("ControlRight", "Control", "RCTRL"),
        ("Numpad4", "4", "NUM_4"),
        ("Numpad9", "PageUp", "NUM_PAGE_UP"),
        ("NumpadEnter", "Enter", "NUM_ENTER"),
        ("NumpadAdd", "+", "NUM_ADD"),
    ],
)
def test_a_key_has_the_name_that_it_has_on_the_desktop(code, meaning, name):
    assert key.symbol_string(key_of(code, meaning)) == name


def test_keys_with_no_name_can_still_be_told_apart():
    names = {key.symbol_string(key_of(code, "Dead")) for code in ("Quote", "Backquote")}
    assert len(names) == 2 and all(name.startswith("user_key") for name in names)


def test_pictures_never_overlap_in_the_atlas_as_it_fills_and_grows():
    dice, sizes, held = random.Random(1), [], {}

    def allocate(size):
        sizes.append(size)
        held.clear()

    def upload(x, y, width, height, data):
        assert x + width <= sizes[-1] and y + height <= sizes[-1]
        held[x, y, width, height] = data

    def picture(longest):
        colour = (*dice.randbytes(3), 255)
        return Picture.filled(dice.randint(1, longest), dice.randint(1, 20), colour)

    atlas, textures = Atlas(allocate, upload, 64), [Texture(picture(9)) for _ in range(4)]
    for frame in range(100):
        textures[frame % 4] = Texture(picture(30 if frame < 80 else 200))
        textures[0].image = Picture.filled(*textures[0].size, (frame, 0, 0, 255))
        packed = atlas.pack([Quad(texture, 0, 0, 1, 1, WHITE) for texture in textures])
        shown = [held[place] for place in struct.iter_unpack("20x4H4x", packed)]
        assert shown == [texture.image.data for texture in textures]
        for (x, y, w, h), (left, top, width, height) in combinations(held, 2):
            assert x + w <= left or left + width <= x or y + h <= top or top + height <= y
    assert sizes.count(64) > 2 and sizes[-1] > 64
