from dataclasses import fields

import pytest

from game.content.attacks import Attack
from game.core.cells import Cell
from game.dungeon.rules import events
from game.dungeon.rules.bodies import Signal
from game.dungeon.rules.events import Departed, Dived, Event, Swung, Won, WoundUp
from game.storage.paths import bundled
from game.ui.dungeon.play import sounds as sound_table
from game.ui.platform.desktop.sound import EFFECTS, MUSIC
from tests.support.content import ENEMIES, THEMES, TILES
from tests.support.rooms import enemy, room


def sounds_of(happened, enemies=()):
    state = room("P", awake=False).room_state
    state.enemies[:] = enemies
    return sound_table.sounds_of(happened, state)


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


def test_each_thing_sounds_unlike_the_others():
    cell = Cell(3, 3)
    happened = [
        *(events.Taken(cell, token) for token in ("KEY", "GEM")),
        *(events.Lit(cell, token) for token in ("CRATE", "BRAZIER")),
        *(events.Opened((cell,), token) for token in ("LOCK", "CRATE", "GATE")),
        *(events.Shot(cell, token) for token in ("ARCHER", "KING")),
        *(events.Landed(cell, slammed) for slammed in (False, True)),
        *(events.Slain(cell, 1, token) for token in ("K", "KING")),
        events.Slain(cell, 1, "K", into_a_pit=True),
    ]
    sounds = sounds_of(happened)
    assert len(sounds) == len(happened) and EFFECTS.issuperset(sounds)


def test_the_kings_attacks_can_be_told_apart_by_ear():
    king = enemy(room(E5="P", K5="KING"))
    warnings = []
    for attack in (Attack.CHARGE, Attack.SLAM, Attack.VOLLEY):
        king.signal = Signal(attack, (0, 0), 0, 1)
        warnings += sounds_of([WoundUp(king.at, "KING")], [king])
    assert warnings == ["growl", "leap", "gurgle"]


def test_every_sound_and_tune_that_a_row_names_exists():
    named = {name for row in ENEMIES.values() for name in (*row.sounds, row.projectile.sound)}
    named |= {name for row in TILES.values() for name in (row.sound, row.lit_sound)}
    assert named - {""} <= EFFECTS
    assert {row.music for row in (*ENEMIES.values(), *THEMES)} - {""} <= MUSIC
