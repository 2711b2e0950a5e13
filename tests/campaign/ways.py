"""The bundled campaign, and the ways through its two parts."""

from pathlib import Path

from game.dungeon.analysis.course import courses
from game.dungeon.bot.players import REGULAR
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled

CAMPAIGN = load_campaign(bundled("levels"))
COURSES = courses(CAMPAIGN, "normal")

RELEASED = courses(load_campaign(Path(__file__).parents[1] / "fixtures" / "campaign-1"), "normal")
BENCHMARK = [RELEASED[number] for number in range(9, 28)]
"""Rooms that never change, on which the fight itself is measured."""

SLOW = REGULAR._replace(delay=2 * REGULAR.delay)
STAGES = ((0, 1, 2, 3, 4, 6, 7, 8), (11, 12, 14, 15, 16), (18, 19, 20, 22, 23, 24, 27))
"""The safe way without its breathers."""
LESSONS = {"K2": 1, "F": 2, "M": 3, "K3": 11, "B2": 14, "L2": 23}
FORKS = {5: ((6, 7, 8), 9), 17: ((18, 19, 20), 21)}
"""For each fork, the rooms of its safe way and the one room of its risky way."""
OPTIONAL, BOOTS = 26, 10
_LOOP = (13, 14, 15, 16, 13)
SAFE_WAY = (*range(9), 10, 11, 12, *_LOOP, 17, 18, 19, 20, 22, 23, 24, 25, 27, 28)
RISKY_WAY = (*range(6), 9, 10, 11, 12, *_LOOP, 17, 21, 22, 23, 24, 25, 27, 28)
"""Each ends with the first room of part two."""

THRONE, SQUARE, KING = 27, 33, 81
PART_ONE, PART_TWO = range(THRONE + 1), range(THRONE + 1, KING + 1)
APPROACH, GARDEN, MINE = tuple(range(28, 33)), tuple(range(34, 48)), tuple(range(49, 63))
PALACE = (*range(64, 73), 71, 73, 71, *range(74, 82))
DETOURS = {37: 48, 55: 63}
"""The dead ends of part two that hold only gems and a vessel, by the room that leads to each."""
BREATHERS = (28, 33, 34, 42, 49, 56, 71, 80)
_PLACES = {"the way down": APPROACH, "the garden": GARDEN, "the mine": MINE, "the palace": PALACE}
PLACES = {place: sorted({*rooms}.difference(BREATHERS)) for place, rooms in _PLACES.items()}
"""The rooms that count toward the difficulty of each."""


def through_part_two(*wings):
    """Each wing is a loop, and the last number is the one that the winning exit has."""
    loops = (number for wing in wings for number in (*wing, wing[0], SQUARE))
    return (*APPROACH, SQUARE, *loops, *PALACE, KING + 1)


def first_visit(number, seed=0):
    course = COURSES[number]
    return course.start(course.crossings[0], seed)
