"""Finds the puzzles that a dash spoils, which the bundled campaigns must not have."""

from itertools import chain

from game.content.tiles import Opener
from game.dungeon.analysis.skips import can_cross, run_without
from game.dungeon.bot.dashes import leaps_of
from game.dungeon.bot.orders import doors_to
from game.dungeon.bot.switching import Aim, fewest_throws
from game.level.reachability import regions

_ALL_AT_ONCE = (Opener.BRAZIERS, Opener.VICTORY)


def find_dash_skip(course):
    """A run with boots that does less than a walker must.

    It leaves a barrier shut, throws fewer switches, or does without an enemy's help.
    """
    for crossing in course.first_crossings:
        walker, dasher = (course.start(crossing.with_boots(boots), 0) for boots in (False, True))
        for shut in _spared_by_a_dash(walker.room_state, dasher.room_state, crossing.target):
            if found := run_without(dasher, crossing.target, shut):
                return found
    return None


def _spared_by_a_dash(walker, dasher, target):
    """Each set of barriers that a dash may get round. It is empty if less has to be done."""
    things, aim = walker.things, Aim(doors_to(walker, target, None))
    every = walker.blocks.cells.union(*map(things.left, Opener))
    # If a walker cannot cross at all, the dash is a part of the puzzle.
    if not (every and leaps_of(dasher) and can_cross(walker, target, every, {})):
        return
    joined = (regions(things.left(opener)).values() for opener in (Opener.KEY, Opener.FIRE))
    for shut in dict.fromkeys((*chain(*joined), *(tuple(things.left(o)) for o in _ALL_AT_ONCE))):
        rest = every.difference(shut)
        is_needed = not can_cross(walker, target, rest, {})
        if is_needed and can_cross(dasher, target, rest, leaps_of(dasher)):
            yield set(shut)
    if (throws := fewest_throws(walker, aim)) is None:
        return
    alone, dashing_alone = (fewest_throws(each, aim, lures=False) for each in (walker, dasher))
    needs_no_enemy = alone is None and dashing_alone is not None
    if needs_no_enemy or (fewest_throws(dasher, aim) or 0) < throws:
        yield set()
