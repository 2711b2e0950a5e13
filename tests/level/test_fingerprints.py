from game.level.fingerprints import layout_digest, layout_of, shape, shape_digest
from tests.support.rooms import valid


def test_the_digests_in_stored_names_never_change():
    assert (shape_digest(valid(1)), layout_digest(valid(1))) == ("528ad60989396c36", "9c784c8c")


def test_neither_form_has_exit_numbers_and_only_a_layout_tells_which_exits_lead_alike():
    room, renumbered, dead_end = valid(1), valid(7), valid(1, T5=0)
    assert shape(room) == shape(renumbered) == shape(dead_end)
    assert layout_of(room) == layout_of(renumbered) != layout_of(dead_end)
