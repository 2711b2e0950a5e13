"""Small random campaigns, and a search of them that goes cell by cell."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.content.content import BUILT_IN
from game.core.cells import SIDES, beside
from game.level import Cell, generate_room
from game.level.formats.level_file import Level
from game.level.reachability import Arrival, Passage, exits_from, flood, start_cell_in
from game.level.room import NEIGHBOURS
from tests.support.rooms import campaign, grid

_PATCH = [column + row for column in "BCDE" for row in "234"]
_ODDS = [(12, 3, 2, 3, 1, 0), (6, 3, 4, 2, 0, 0), (8, 3, 0, 0, 4, 1), (8, 2, 1, 2, 3, 1)]
_THROWN, _BOOTED = (None, "thrown"), (None, "booted")
_SOLID = ("W", "PIT", "SWITCH")
_DOORS = ["A2", "A3", "A4", "B1", "C1", "D1", "E1"]


KEYS_AND_CRATES = [
    dict(zip([".", "W", "KEY", "LOCK", "CRATE", "F"], o, strict=True)) for o in _ODDS
]
PITS = [{".": 8, "W": 1, "PIT": 7, "BOOTS": 1}, {".": 8, "PIT": 6, "BOOTS": 1, "KEY": 1, "LOCK": 1}]
BLOCKS = [{".": 8, "W": 2, "RED": 4, "BLUE": 2, "SWITCH": 1.5, "CRACK": 1}]


def random_campaign(seed, mixes=KEYS_AND_CRATES):
    """Rooms of 4 by 3 cells. Doors may lead one way, or to rooms that will be generated."""
    dice = random.Random(seed)
    count = dice.randint(2, 4)
    numbers = sorted({0, *dice.sample(range(1, count + dice.choice([0, 0, 3])), count - 1)})
    rooms, odds = {}, dice.choice(mixes)
    for place, number in enumerate(numbers):
        things = dice.choices([*odds], [*odds.values()], k=len(_PATCH))
        cells = dict(zip(_PATCH, things, strict=True))
        cells |= zip(dice.sample(_PATCH, 3), ["B", "K", "." if number else "P"], strict=True)
        near = [numbers[place - 1] if place else 1, number + 1, number + 1][: dice.randint(2, 3)]
        for door, target in zip(dice.sample(_DOORS + _PATCH[:2], 3), near, strict=False):
            cells[door] = target if dice.random() < 0.7 else dice.randint(0, numbers[-1] + 1)
        room = grid(rest="W", content=BUILT_IN.with_boots(mixes is PITS), **cells)
        if Level(Path(), number, room).valid:
            rooms[number] = room
    return campaign(rooms, final=dice.choice([None, None, dice.randint(0, numbers[-1])]))


class Findings(NamedTuple):
    can_win: bool
    can_be_stranded: bool
    brought: dict
    """For each start cell of each room that is reached, the most keys from other rooms."""


def brute_force(campaign, crates_open=False):
    """From every step that a player could take."""
    designed = {number: level.room for number, level in campaign.levels.items() if level.valid}
    final, last = campaign.final, max([*campaign.levels, campaign.final]) + 2
    come_in, brought = cache(start_cell_in), {}

    @cache
    def generated_exits(number, came_from):
        return {to for to in generate_room(number, 0, came_from).exits.values() if to <= last}

    def enter(number, passage, done, keys):
        done -= {_THROWN}
        previous = passage.level if passage and number == final else None
        if number in designed:
            start = come_in(designed[number], Arrival(number, passage))
            room = designed[number]
            own = [room[deed[1]] for deed in done if deed[0] == number and deed[1] in NEIGHBOURS]
            spent = sum((number, lock) in done for lock in campaign.levels[number].locks)
            net = keys - own.count("KEY") + spent
            brought[number, start] = max(net, brought.get((number, start), 0))
            return step(number, start, (previous, start) if number == final else None, done, keys)
        if not any(deed[:2] == (number, "from") for deed in done):
            done |= {(number, "from", passage and passage.level)}
        return number, None, (previous, None), done, keys

    def has_fire(number, cell, done):
        room = designed[number]
        ground = {at for at, value in room if is_open(room, at, (number, at) in done)}
        return not room.find("F") or any(room[at] == "F" for at in flood([cell], ground))

    def is_open(room, cell, gone):
        return gone or not (room[cell] in ("LOCK", "CRATE", *_SOLID) or room[cell].isdigit())

    def is_up(value, done):
        return value == ("BLUE" if _THROWN in done else "RED")

    def is_free(room, cell, done):
        return is_open(room, cell, False) and not is_up(room[cell], done)

    def neighbours(number, cell, done):
        """With a diagonal, if the body fits between the two cells beside it."""
        room, pressed = designed[number], (number, "pressed") in done
        yield from NEIGHBOURS[cell]
        for side in SIDES if _BOOTED in done else ():
            if room[pit := beside(cell, side)] == "PIT":
                yield from (
                    at for at in [beside(pit, side)] if is_open(room, at, (number, at) in done)
                )
        for dx, dy in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            far, sides = (
                Cell(cell.x + dx, cell.y + dy),
                ((cell.x + dx, cell.y), (cell.x, cell.y + dy)),
            )
            fits = (
                is_open(room, at, (number, at) in done or (crates_open and room[at] == "CRATE"))
                or (pressed and room[at].isdigit())
                for at in (far, *sides)
            )
            values = [room[at] for at in (far, *sides)]
            if any(is_up(value, done) for value in values):
                continue
            if all(fits) and not all(map(str.isdigit, values)):
                yield far

    def step(number, cell, entry, done, keys, source=None):
        value = designed[number][cell]
        if value == "LOCK" and (number, cell) not in done:
            joined = flood([cell], designed[number].find("LOCK"))
            done, keys = done | {(number, lock) for lock in joined}, keys - 1
        elif value == "KEY" and (number, cell) not in done:
            done, keys = done | {(number, cell)}, keys + 1
        elif value == "CRATE" and (number, cell) not in done and not crates_open:
            if not has_fire(number, source, done):
                return None
            done |= {(number, crate) for crate in flood([cell], designed[number].find("CRATE"))}
        elif value == "B":
            done |= {(number, "pressed")}
        elif value == "BOOTS":
            done |= {_BOOTED}
        is_solid = value in _SOLID or is_up(value, done)
        return (number, cell, entry, done, keys) if keys >= 0 and not is_solid else None

    def onward(number, cell, entry, done, keys):
        if number not in designed:
            [came_from] = [deed[2] for deed in done if deed[:2] == (number, "from")]
            for to in generated_exits(number, came_from):
                wins = number == final and to != entry[0]
                yield "won" if wins else enter(to, Passage(number, None), done, keys)
            return
        room = designed[number]
        astride = (at for at in neighbours(number, cell, done) if is_free(room, at, done))
        if any(room[near] == "SWITCH" for at in (cell, *astride) for near in NEIGHBOURS[at]):
            yield number, cell, entry, done ^ {_THROWN}, keys
        for near in neighbours(number, cell, done):
            if not room[near].isdigit():
                yield step(number, near, entry, done, keys, cell)
            elif (number, "pressed") in done:
                to = int(room[near])
                wins = entry and (to != entry[0] or {*exits_from(room, entry[1]).values()} == {to})
                yield "won" if wins else enter(to, Passage(number, near), done, keys)

    states = [enter(0, None, frozenset(), 0)]
    sources = defaultdict(list, {states[0]: []})
    for state in states:
        for after in filter(None, onward(*state)):
            if after not in sources and after != "won":
                states.append(after)
            sources[after].append(state)
    winning, queue = set(), ["won"]
    for state in queue:
        queue += set(sources[state]) - winning
        winning.update(sources[state])
    return Findings(bool(winning), len(winning) < len(states), brought)
