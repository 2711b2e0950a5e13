from game.content.content import BUILT_IN
from game.dungeon.progress.hints import HintTracker, all_hints
from tests.support import rooms
from tests.support.content import ENEMIES, TILES
from tests.support.rooms import keys

CAGED = """
    P . W {} W
    . . W W  W
"""


def room(picture):
    return rooms.room(picture, S9="B")


def hints_over(world, seconds, held="", until=None):
    guide, shown = HintTracker(print, BUILT_IN), []
    hints = all_hints(BUILT_IN)
    for _ in range(round(seconds * 60)):
        world.step(keys(held))
        guide.count_as_read(warnings := guide.watch(world))
        shown += warnings
        text = guide.hint and guide.hint.text
        shown += [name for name, hint in hints.items() if hint.text == text]
        if until in shown:
            break
    guide.save()
    return list(dict.fromkeys(shown))


def test_each_hint_shows_once_and_only_when_its_subject_is_there():
    assert hints_over(room(CAGED.format(".")), 15) == ["move", "B"]
    assert hints_over(room(CAGED.format("K")), 15) == ["sword", "K"]
    for token in (*ENEMIES, "M", "F"):
        assert hints_over(room(CAGED.format(token)), 6) == [token] * (token != "K")


def test_a_hint_that_there_was_no_time_to_read_comes_again():
    assert hints_over(room("P"), 1) == ["move", "B"]
    assert [hints_over(room("P"), seconds) for seconds in (3, 1)] == [["B"], []]


def test_a_warning_is_due_until_it_is_read_and_only_a_few_come_together():
    world, guide = room("P F W K W G W L W"), HintTracker(print, BUILT_IN)
    assert list(guide.watch(world)) == list(guide.watch(world)) == ["move", "sword", "F", "K"]
    guide.count_as_read(guide.watch(world))
    guide.count_as_read(rest := guide.watch(world))
    assert (list(rest), guide.watch(world)) == (["G", "L"], {})
    rooms.until(world, lambda: world.player.burn, "right")
    assert list(guide.watch(world)) == ["burning"] and world.player.health == 10


def test_every_thing_has_a_hint_until_it_is_taken():
    assert "KEY" not in hints_over(room("P KEY"), 15, "right")
    for token, tile in TILES.items():
        if tile.changes or tile.spiked or tile.bottomless or tile.since > 2:
            assert token in hints_over(room(CAGED.format("K") + token), 20, until=token)


def test_the_chance_to_strike_the_king_interrupts_another_hint():
    world, guide = room(CAGED.format("KING")), HintTracker(print, BUILT_IN)
    guide.watch(world)
    assert guide.hint == all_hints(BUILT_IN)["B"]
    rooms.enemy(world).burn = 60
    guide.watch(world)
    assert guide.hint.text == all_hints(BUILT_IN)["strike"].text and guide.hint.token == "KING"
