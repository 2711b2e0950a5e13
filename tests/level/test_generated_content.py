"""The generator takes its tiles and enemies from the content that it is handed."""

from dataclasses import replace

import pytest

from game.content.content import BUILT_IN
from game.content.tiles import FLOOR, PLAYER, WALL
from game.dungeon.rules.endless import EndlessWorld
from game.level import generate_room
from game.level.generate.endless_rooms import endless_room
from tests.support.content import NOT_IN_ENDLESS

# A word stays a word and a short code stays short, since only short ones are original tokens.
NEW_CODES = {
    code: f"NEW{code}" if len(code) > 2 else f"Z{chr(ord('A') + place)}"
    for place, code in enumerate(BUILT_IN.tokens)
    if code not in (FLOOR, WALL, PLAYER)
}
RENAMED = replace(
    BUILT_IN,
    rows=tuple(replace(row, code=NEW_CODES.get(row.code, row.code)) for row in BUILT_IN.rows),
)


def tokens(rooms):
    return {value for room in rooms for _, value in room if not value.isdigit()}


@pytest.mark.parametrize(
    ("make", "kinds"),
    [(generate_room, 13), (endless_room, len(RENAMED.rows) - len(NOT_IN_ENDLESS))],
)
def test_renamed_rows_give_the_same_rooms_under_their_new_codes(make, kinds):
    rooms = {number: make(number, 4, None, RENAMED) for number in range(0, 30, 2)}
    for number, room in rooms.items():
        usual = make(number, 4, None, BUILT_IN)
        assert list(room) == [(cell, NEW_CODES.get(value, value)) for cell, value in usual]
        assert room.content is RENAMED
    assert len(tokens(rooms.values())) == kinds


def test_added_rows_join_an_endless_run_at_their_depth_and_no_other_generated_room():
    wasp = replace(BUILT_IN.enemies["G"], code="WASP", first_depth=3, since=3)
    tar = replace(BUILT_IN.tiles["M"], code="TAR", first_depth=2, since=3)
    content = BUILT_IN.plus(wasp, tar)
    world = EndlessWorld(0, "normal", content)
    first, second, third = (tokens([world.first_visit(n, 0).room]) for n in (0, 1, 3))
    assert "TAR" in second - first and "WASP" in third - second
    assert not {"TAR", "WASP"} & tokens(generate_room(n, 0, None, content) for n in range(4))
