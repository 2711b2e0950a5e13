"""What no variation may do, whether or not the bot would go on to choose it."""

from dataclasses import replace
from pathlib import Path

import pytest

from game.content.content import BUILT_IN
from game.dungeon.analysis.course import course
from game.dungeon.analysis.rating import PlayerRating, Rating
from game.dungeon.analysis.suggestions import easier, harder
from game.dungeon.analysis.suggestions.room_facts import Idea, RoomFacts, distance
from game.dungeon.analysis.trials import Trial, Wound
from game.dungeon.bot.players import PLAYERS
from game.level import generate_room
from game.level.formats.level_file import Level
from game.level.room import INNER, NEIGHBOURS
from tests.support.content import ENEMIES, is_extension
from tests.support.made_up import LAVA, TAR, with_enemy
from tests.support.rooms import cell, valid

KEPT = {spot for spot in INNER if spot.x in (11, 12)}
WALL_WITH_A_GAP = {f"M{row}": "W" for row in (2, 3, 4, 6, 7, 8, 9)}


def facts_of(room, number=1, kept=()):
    harms = tuple(Wound(value, spot) for spot, value in room if value in ("F", *ENEMIES))
    played = PlayerRating((Trial(True, 60, harms[:6]),))
    route = [spot for spot in INNER if spot.y == 4]
    planned = course(Level(Path(), number, room), "normal")
    return RoomFacts(planned, Rating(dict.fromkeys(PLAYERS, played), 5), route, kept)


def offers(facts, kinds=(*harder.KINDS, *easier.KINDS), most=25):
    for kind in kinds:
        ideas = list(kind(facts))
        changed = (facts.changed(idea) for idea in ideas[:: len(ideas) // most + 1])
        yield from ((kind, room) for room in changed if room)


@pytest.mark.parametrize(
    "number", [0, 16, *(pytest.param(n, marks=pytest.mark.slow) for n in (4, 9, 30))]
)
def test_every_idea_keeps_the_promises(number):
    room = generate_room(number, seed=404)
    starts = room.find("P") or [near for door in room.exits for near in NEIGHBOURS[door]]
    offered = list(offers(facts_of(room, number, KEPT)))
    assert len({kind for kind, _ in offered}) >= 4
    for _, variation in offered:
        changes = {spot: value for spot, value in variation if value != room[spot]}
        assert 0 < len(changes) <= 8 and Level(Path(), number, variation).valid
        assert changes.keys().isdisjoint({*KEPT, *room.exits, *starts})
        assert not any(map(is_extension, changes.values()))
        newcomers = [s for s, value in changes.items() if value in ENEMIES and not room[s]]
        assert all(distance(spot, door) >= 4 for spot in newcomers for door in room.exits)


def test_word_tokens_come_into_a_room_that_has_one():
    rooms = (room for _, room in offers(facts_of(valid(C8="GEM")), harder.KINDS))
    assert {"SPIKES", "KNIGHT", "ARCHER"} <= {value for room in rooms for _, value in room}


def test_no_change_cuts_the_room_or_forces_a_burn():
    facts = facts_of(valid(**WALL_WITH_A_GAP))
    allowed = [value for value in "WFM" if facts.changed(Idea("", {cell("M5"): value}))]
    assert allowed == ["M"] and facts.changed(Idea("", {cell("H7"): "F"}))


def test_a_puzzle_keeps_its_button_and_gains_no_fire():
    room = valid(**WALL_WITH_A_GAP, M5="CRATE", C9="F", P3="K2")
    variations = [variation for _, variation in offers(facts_of(room))]
    assert len(variations) > 10
    for variation in variations:
        assert variation.find("B") == room.find("B") and set(variation.find("F")) <= {cell("C9")}


def test_signs_hearths_switches_gifts_and_secrets_are_left_as_they_are():
    secret = {"P2": "W", "P3": "W", "Q4": "W", "R4": "CRACK", "S4": "W", "S2": "K2"}
    fixtures = {"G4": "SIGN", "I6": "HEARTH", "K4": "SWITCH"}
    others = {"M5": "BLUE", "H5": "BOOTS", "L6": "VESSEL", "O7": "K3"}
    room = valid(**WALL_WITH_A_GAP | secret | fixtures | others)
    kept = {cell(name) for name in (*fixtures, "M5", "H5", "L6", "J5")}
    kept |= {near for name in (*fixtures, "R4") for near in NEIGHBOURS[cell(name)]}
    kept |= {cell(f"{x}{y}") for x in "QRS" for y in (2, 3)}
    variations = [variation for _, variation in offers(facts_of(room), most=60)]
    assert len(variations) > 30
    for variation in variations:
        assert all(variation[spot] == room[spot] for spot in kept)
        assert not variation.find("ARCHER", "F")


def test_a_campaigns_own_enemies_come_into_any_room_and_rank_by_their_figures():
    content = with_enemy("WOLF", like="K3", health=40)
    facts = facts_of(valid(P3="K3", content=content))
    assert any(room.find("WOLF") for _, room in offers(facts, [harder.enemies]))
    assert Idea("Turn one smart skeleton into 1 x Wolf.", {cell("P3"): "WOLF"}) in harder.strength(
        facts
    )


def test_traps_and_enemies_are_chosen_by_their_rows_whatever_their_codes():
    rows = [row for row in BUILT_IN.rows if row.code not in ("F", "M", "G")]
    content = replace(BUILT_IN, rows=(*rows, LAVA, TAR))
    facts = facts_of(valid(C8="GEM", P3="K3", P7="B2", content=content))
    for ideas in (list(harder.traps(facts)), list(easier.traps(facts))):
        laid = {value for idea in ideas for value in idea.cells.values()}
        assert {"LAVA", "TAR"} <= laid <= content.tokens.keys()
        words = " ".join(idea.summary for idea in ideas)
        assert " lava " in words and " tar" in words and "fire" not in words
        assert "sludge" not in words
    # With no ghost, nothing that flies is weaker than the bat.
    assert {spot for idea in easier.strength(facts) for spot in idea.cells} == {cell("P3")}
