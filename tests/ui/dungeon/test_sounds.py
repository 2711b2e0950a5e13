from dataclasses import fields

import pytest

from game.core.cells import Cell
from game.dungeon.events import Departed, Dived, Event, Swung, Won, WoundUp
from game.storage.paths import bundled
from game.ui.dungeon.sounds import sounds_of


@pytest.mark.parametrize("kind", Event.__subclasses__())
def test_every_event_has_a_sound(kind):
    (name,) = sounds_of([kind(*("B2" if f.name == "kind" else Cell(3, 3) for f in fields(kind)))])
    assert (bundled("assets") / "sounds" / f"{name}.wav").is_file()


@pytest.mark.parametrize("cell", [Cell(0, 4), Cell(19, 4), Cell(7, 0), Cell(7, 9)])
def test_an_exit_on_the_border_is_a_door(cell):
    assert sounds_of([Departed(cell)]) == ["door"]


def test_the_infame_has_its_own_voice():
    warnings = [kind((0, 0), code) for code in ("B2", "L2") for kind in (WoundUp, Dived)]
    assert sounds_of(warnings) == ["windup", "dive", "growl", "charge"]


def test_any_other_exit_is_a_staircase():
    assert sounds_of([Departed(Cell(1, 1))]) == ["stairs"]


def test_a_tick_gives_each_sound_once_and_in_order():
    assert sounds_of([Swung(), Won(), Swung()]) == ["swing", "win"]
    assert sounds_of([]) == []
