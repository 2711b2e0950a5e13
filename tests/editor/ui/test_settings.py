import pytest

from game.level.campaign.loading import load_campaign
from game.level.manifest import Manifest
from tests.support.rooms import save, valid


@pytest.fixture
def stored(user, tmp_path):
    user.edit(save(tmp_path, {n: valid(n) for n in range(3)}))
    return lambda: load_campaign(tmp_path).manifest


def theme_on_screen(user):
    user.screen.lay_out()
    return next(quad.backdrop.theme.name for quad in user.window.frame.quads if quad.backdrop)


def test_a_theme_is_previewed_chosen_and_undone(user, stored):
    user.press("F2")
    before = user.sees()
    user.click("Forge")
    assert user.sees() != before and stored() == Manifest()
    user.press("Enter")
    assert stored().themes == {0: "forge"} and theme_on_screen(user) == "forge"
    user.press("F2", "Shift+Tab", "Left")
    user.click("Use this theme in every room")
    assert stored().themes == dict.fromkeys(range(3), "vault")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert stored() == Manifest() and theme_on_screen(user) == "keep"


@pytest.mark.parametrize("theme", ["By its number", "Crypt"])
def test_theme_and_text_follow_their_room(user, stored, theme):
    def room(number):
        return stored().theme_of(number), stored().texts.get(number)

    user.press("PageDown", "F2", "Tab")
    user.type("Cold.")
    user.click(theme)
    user.press("Enter")
    mine = ("crypt" if theme == "Crypt" else "keep", "Cold.")
    user.answer("Shift+F2", "20")
    assert room(20) == mine and room(1) == ("keep", None)
    user.press("Ctrl+D")
    assert room(1) == ("keep", None) and theme_on_screen(user) == mine[0]
    user.press("Ctrl+S")
    assert room(1) == mine
    user.press("PageDown", "PageDown", "Ctrl+Delete")
    assert room(20) == ("forge", None)
    user.press("Ctrl+R", "Enter")
    assert room(20) == mine


def test_the_story_is_typed_in_lines_and_shown_in_a_playtest(user, stored):
    user.press("Ctrl+T", "Tab", "Tab")
    user.type("Zoë")
    user.press("Tab")
    user.clipboard = "Uno\r\n\r\nДни\x1b"
    user.press("Ctrl+V", "Up")
    user.type("due")
    user.press("Enter", "Up", "Up", "End")
    user.type("!")
    user.press("Ctrl+A", "Ctrl+X", "Ctrl+V", "Ctrl+Enter")
    assert stored() == Manifest(author="Zoë", intro="Uno!\ndue\n\nДни")
    user.press("F5")
    assert "by Zoë Uno! due Дни Begin" in user.reads()


def test_a_click_lands_in_a_wrapped_line(user, stored):
    user.press("Ctrl+T", "Shift+Tab")
    user.clipboard = "first " * 30 + "w" * 60
    user.press("Ctrl+V")
    x, y = user.find("www")
    user.drag((x, y), (0, y))
    user.press("Left", "Enter", "Ctrl+Enter")
    assert stored().ending == "first " * 30 + "\n" + "w" * 60


def test_too_long_a_text_is_refused_and_kept_to_be_shortened(user, stored):
    user.press("Ctrl+T", "Shift+Tab")
    user.clipboard = "x" * 2001
    user.press("Ctrl+V", "Ctrl+Enter")
    assert "at most 2,000 characters. Shorten it by 1." in user.reads() and stored() == Manifest()
    user.press("Backspace", "Ctrl+Enter")
    assert stored().ending == "x" * 2000


def test_letters_with_no_font_are_explained(user, stored, monkeypatch):
    monkeypatch.setattr("game.art.truetype._face_of", lambda wanted, _: wanted)
    user.press("Ctrl+T", "Shift+Tab", "Shift+Tab")
    user.type("水")
    assert "no font" in user.reads()
    user.press("Ctrl+Enter", "F5")
    assert "no font" in user.reads()
