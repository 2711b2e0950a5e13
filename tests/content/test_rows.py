"""A row is all that a tile or an enemy needs, since nothing knows one by its name."""

from functools import partial
from pathlib import Path

import pytest

from editor.analysis.hunter_routes import HunterRoutes
from game.art.sheets import animations, frames
from game.content.tiles import Mover
from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import prove_room
from game.dungeon.progress.hints import HintTracker
from game.dungeon.rules.ai.mind import MINDS
from game.level import check_room, write_room
from game.level.formats.level_file import Level, read_level
from game.tiled.reader import read_map
from game.tiled.writer import write_map
from tests.support import rooms
from tests.support.made_up import MADE_UP
from tests.support.rooms import (
    cell,
    enemy,
    run,
    trail,
    until,
)

grid, room, valid = (
    partial(make, content=MADE_UP) for make in (rooms.grid, rooms.room, rooms.valid)
)


def column(letter, value, rows=range(2, 10)):
    return {f"{letter}{row}": value for row in rows}


def codes(drawn, number=1):
    return [problem.code for problem in check_room(drawn, number)]


def prove(drawn):
    return prove_room(course(Level(Path(), 1, drawn), "normal"), ticks=30_000)


def test_every_row_names_a_mind_and_pictures_that_exist():
    for row in MADE_UP.enemies.values():
        assert row.mind in MINDS and "down" in animations(row.sheet)
        assert (Mover.WALKER in row.mover) != (Mover.FLYER in row.mover)
    for tile in MADE_UP.tiles.values():
        assert frames(tile.icon) and frames(tile.small_icon) and 0 < tile.pace <= 1
        for state in ("pressing", "pressed") if tile.opens_exits else ():
            assert frames(tile.icon.variant(state))
    assert len(MADE_UP.tokens) == len(MADE_UP.rows)


def test_they_are_read_in_any_case_and_survive_csv_and_tiled(tmp_path):
    drawn = valid(C3="LAVA", J9="WASP")
    write_room(drawn, path := tmp_path / "level_1.csv")
    path.write_text(path.read_text().lower())
    write_map(drawn, tmp_path / "room.tmx")
    assert (
        read_level(path, MADE_UP).room == read_map(tmp_path / "room.tmx", content=MADE_UP) == drawn
    )
    assert "Did you mean WASP (Wasp)?" in check_room(valid(C3="wsap"), 1)[0].message


def test_the_checks_ask_their_rows():
    assert codes(valid(C3="LAVA", J9="WASP")) == []
    assert codes(valid(B5="LAVA")) == codes(valid(B5="WASP")) == ["unsafe-entrance"]
    assert codes(valid(**column("G", "CHASM"), **column("M", "CHASM"))) == ["unreachable-button"]


def test_lava_slows_and_burns_and_a_chasm_stops():
    world = room("P LAVA LAVA LAVA . CHASM")
    until(world, lambda: world.player.x > 2.1, "right")
    before = world.player.x
    run(world, "right", seconds=1)
    assert world.player.x - before == pytest.approx(2) and world.player.burn
    run(world, "right", seconds=1.2)
    assert world.player.x == 6 - 0.375


def test_a_chasm_does_not_block_sight():
    world = room("P CHASM\n. CHASM")
    assert world.room_state.plan.sees((1.5, 1.5), (3.5, 1.5))


@pytest.mark.parametrize(("kind", "crosses"), [("WASP", True), ("B2", True), ("K3", False)])
def test_only_a_flyer_crosses_a_chasm(kind, crosses):
    world = room(**column("J", "CHASM"), C5="P", R5=kind)
    assert any(x < 9 for x, _ in trail(world, enemy(world), seconds=8)) == crosses


@pytest.mark.parametrize("kind", ["WASP", "K3"])
def test_a_cautious_hunter_goes_round_lava(kind):
    world = room(**column("J", "LAVA", range(2, 9)), C3="P", R3=kind)
    hunter = enemy(world)
    points = trail(world, hunter, seconds=10)
    assert hunter.meets(world.player) and max(y for _, y in points) > 8 and not hunter.burn


def test_a_hunter_crosses_slow_ground_where_it_is_least_slow():
    ground = column("J", "TAR") | column("K", "TAR") | {"J4": "M", "K4": "M"}
    world = room(**ground, C6="P", R6="L2")
    plan, hunter = world.room_state.plan, enemy(world)
    crossed = {plan.under(*point).code for point in trail(world, hunter, seconds=5)}
    assert crossed == {"", "M"} and world.player.health < 10


def test_the_wasp_has_its_own_health_hint_and_route():
    world, hints = room("P WASP", C4="LAVA", awake=False), HintTracker(print, MADE_UP)
    run(world, "right+attack", ticks=15)
    assert enemy(world).health == 10
    assert {"Wasps cross chasms.", "Lava burns."} < {h.text for h in hints.watch(world).values()}
    routes = HunterRoutes(grid(C3="WASP", E3="K"), cell("H3"))
    while not routes.finished:
        routes.advance()
    assert list(routes.lines) == [cell("C3")] and routes.lines[cell("C3")][-1][0] > 6


def test_the_bot_goes_round_lava_and_a_chasm_and_fights_the_wasp():
    drawn = valid(**column("F", "LAVA", range(2, 9)), **column("N", "CHASM", range(3, 10)))
    proof = prove(drawn.put(cell("J9"), "WASP"))
    assert proof.verdict == "proved"
    for replay in proof.replays:
        assert not any(drawn[int(mark.x), int(mark.y)] == "LAVA" for mark in replay.trail)
        assert replay.rerun().agrees_with(replay)
    assert any(replay.outcome.kills for replay in proof.replays)
