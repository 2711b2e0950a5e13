import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.rooms import save, valid
from tests.support.user import LEFT, RIGHT

DIALOGS = ["F1", "F2", "Shift+F2", "Ctrl+T", "Ctrl+O", "Ctrl+E", "F10", "X", "Ctrl+Q"]
DIALOGS += ["Ctrl+Shift+S"]


@pytest.fixture
def screen(user, tmp_path):
    rooms = {number: valid(number) for number in range(100)}
    save(tmp_path, rooms | {0: valid(0, C3="a very long unknown value", D3=9999, B5="F", A1=3)})
    (tmp_path / "campaign.toml").write_text(f'title = "{"Long " * 40}"\n[names]\n0 = "{"W" * 99}"')
    screen = user.edit(tmp_path)
    user.drag("E7")
    return screen


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (2560, 1440)])
def test_no_text_overlaps_or_leaves_the_window(user, screen, size):
    user.resize(*size)
    user.hover((0, 0))
    assert not user.misfits()
    toolbar = sorted(spot.rect for spot in screen.hotspots if spot.rect.bottom < 44)
    assert len(toolbar) > 15 and all(a.right <= b.x for a, b in pairwise(toolbar))
    beneath = len(user.window.frame.written)
    for keys in DIALOGS:
        user.press(keys)
        assert screen.dialog and not user.misfits(beneath), keys
        user.press("Esc")


def test_every_action_has_a_button_whose_tooltip_shows_a_key_without_punctuation(user, screen):
    user.reads()
    tips = {spot.tip for spot in screen.hotspots}
    user.press("Tab")
    tips |= {spot.tip for spot in user.reads() and screen.hotspots}
    user.press("F10")
    menu = user.reads()
    for name, command in screen.commands.items():
        assert all(re.fullmatch(r"\w+(\+\w+)*", keys) for keys in command.chords)
        assert command.chords[0] in command.tip
        has_button = any(tip.startswith(command.tip) for tip in tips)
        only_when_due = name in ("skip", "heat_cause", "runs", "ghosts")
        assert has_button or only_when_due or f"{command.keys} {command.label}" in menu
    keys = [keys for command in screen.commands.values() for keys in command.chords]
    assert len(keys) == len(set(keys))


def test_whatever_is_on_an_f_key_has_another_key_in_the_help_and_the_manual(user, screen):
    user.resize(1024, 600)
    user.press("Ctrl+K")
    shown = user.reads()
    manual = (Path(__file__).parents[3] / "docs" / "editor.md").read_text(encoding="utf-8")
    on_f_keys = [c for c in screen.commands.values() if re.search(r"F\d", c.keys)]
    assert len(on_f_keys) >= 10
    for command in on_f_keys:
        assert not re.search(r"F\d", command.chords[-1])
        assert f"{command.keys} {command.label}" in shown and command.keys in manual
    user.press("Ctrl+K")
    assert not screen.dialog


def test_the_map_of_a_hundred_rooms_keeps_the_current_one_in_view(user, screen):
    user.press("Tab")
    user.reads()
    user.press(*["Ctrl+Up"] * 7)
    for _ in range(70):
        user.press("PageDown")
    user.reads()
    user.wait(1)
    user.reads()
    labels = [rect for text, rect in user.window.frame.written if text == "Level 70"]
    assert any(screen.map.view.rect.holds(rect.centre) for rect in labels)


def test_the_palette_follows_a_key_in_the_middle_of_a_shape(user, screen):
    user.press("R", "Right", "Down", "Space")
    palette = user.sees().crop((0, 80, 290, 330))
    user.press("Ctrl+Down")
    assert screen.session.stroke and user.sees().crop((0, 80, 290, 330)) != palette


def test_an_idle_editor_dozes_and_any_input_wakes_it(user, screen):
    for _ in range(70):
        user.window.on_update(1 / 60)
    assert user.window.host.frame_clock.interval == 0.1
    user.hover("C3")
    assert user.window.host.frame_clock.interval == 1 / 60


LONG_RUNS = [pytest.param(seed, 700, marks=pytest.mark.slow) for seed in range(3)]


@pytest.mark.parametrize(("seed", "events"), [(3, 100), *LONG_RUNS])
def test_random_keys_and_clicks_raise_nothing(user, tmp_path, monkeypatch, seed, events):
    monkeypatch.setattr(
        "editor.ui.dialogs.browser.Browser.accept", lambda _: None
    )  # Stay in tmp_path.
    screen = user.edit(save(tmp_path, {0: valid(0), 1: valid(1, C3="Q")}))
    dice = random.Random(seed)
    keys = [keys for command in screen.commands.values() for keys in command.chords]
    keys += ["Esc", "Enter", "Space"] * 8
    keys += [
        held + arrow
        for held in ("", "Shift+", "Alt+", "Ctrl+")
        for arrow in ("Up", "Left", "Down", "Right")
    ]
    for _ in range(events):
        roll = dice.random()
        if roll < 0.6:
            user.press(dice.choice(keys))
        elif roll < 0.7:
            user.type(dice.choice(["1", "0", "K", "é", "P"]))
        else:
            points = [
                (dice.uniform(0, 1280), dice.uniform(0, 720)) for _ in range(dice.randint(1, 2))
            ]
            user.drag(*points, button=dice.choice([LEFT, LEFT, RIGHT]))
        user.wait(0.05)
        assert user.reads()
