"""Seeded campaigns that can be won by construction, and others with one planted trap.

A campaign is a chain of parts: halls, puzzles, and hubs whose wings hold the keys to the way on.
Every hall has two hearts after a puzzle, and a puzzle costs at most two and a half, so a player
who is not hit never runs low. Rooms are numbered at random and mirrored at random.
"""

import random

from game.level import Room
from tests.support.puzzles import mirror_images, puzzle
from tests.support.rooms import campaign

TRAPS = {
    "loop": "soft-lock",
    "empty vault": "soft-lock",
    "key left behind": "soft-lock",
    "diagonal keys": "soft-lock",
    "wrong side": "soft-lock",
    "missing key": "too-few-keys",
    "key inside": "orphan-level",
    "fire beyond": "barred-way",
}
"""Each kind of trap, with the code of the one problem that it is."""
_WEST, _EAST = ((0, 4), (1, 0)), ((19, 4), (-1, 0))
_SIDE_DOORS = [((x, y), (0, step)) for x in (4, 10) for y, step in ((0, 1), (9, -1))]
"""Each is a door's cell, and the step from it into the room."""
_GUARDS = ["K", "G", "L", "K2", "K3", "B2", "KNIGHT", "ARCHER"]
_WIN = "win"


class _Hall:
    """Open floor with pillars. What a door needs is built inward from it, clear of the middle."""

    def __init__(self, dice, guards):
        self.dice, self.cells, self.guards = dice, {}, guards
        self.sides = dice.sample(_SIDE_DOORS, len(_SIDE_DOORS))
        self.spots = dice.sample([(x, y) for x in (6, 7, 8, 12, 13) for y in (4, 5)], 10)
        self.add("B")

    def add(self, *values):
        self.cells |= {self.spots.pop(): value for value in values}

    def door(self, place, target, *rows):
        """`rows` go inward from the door. Each is the cell in line with it, and those beside it."""
        (x, y), (dx, dy) = place or self.sides.pop()
        self.cells[x, y] = target
        for depth, row in enumerate(rows or [". . ."], 1):
            for across, value in enumerate(row.split(), -1):
                self.cells[x + dx * depth + abs(dy) * across, y + dy * depth + abs(dx) * across] = (
                    value
                )

    def widen_way_in(self):
        """A dead end needs a second exit."""
        self.cells[0, 5] = self.cells[0, 4]

    def room(self, numbers):
        cells = dict(self.cells)
        for x in (2, 7, 13, 17):
            for y in (2, 7):
                if (x, y) not in cells and self.dice.random() < 0.4:
                    cells[x, y] = self.dice.choice(
                        ["W", "W", "M", "PIT", "SPIKES"][: len(self.guards)]
                    )
        for spot in self.spots[: self.dice.randint(1, 2)]:
            cells[spot] = self.dice.choice(self.guards)
        rows = [[cells.get((x, y), "") for x in range(20)] for y in range(10)]
        return Room.from_rows([str(numbers.get(value, value)) for value in row] for row in rows)


class _Puzzle:
    def __init__(self, dice):
        self.layout, self.targets = puzzle(dice.randrange(10**9)), {}

    def door(self, place, target):
        self.targets["0" if place is _WEST else "2"] = target

    def room(self, numbers):
        spelt = {value: str(numbers[target]) for value, target in self.targets.items()}
        return Room.from_rows(
            [spelt.get(value, value) for value in row] for row in self.layout.rows
        )


class _Builder:
    def __init__(self, seed, plain):
        self.dice, self.plain, self.rooms = random.Random(seed), plain, []
        self.last = self.hall()
        self.last.add("P")
        self.last.guards = ["K"]
        self.way_on = ()
        """What is to be built before the last room's door to the next."""

    def hall(self):
        self.rooms.append(_Hall(self.dice, ["K", "K3"] if self.plain else _GUARDS))
        return self.rooms[-1]

    def follow(self, room, one_way=False):
        """Make it the chain's next room. Behind a one-way door, its own door leads to itself."""
        self.last.door(_EAST, room, *self.way_on)
        room.door(_WEST, room if one_way else self.last)
        self.last, self.way_on = room, ()
        return room

    def branch(self, source, *rows, one_way=False):
        """A hall off the side of `source`."""
        source.door(None, room := self.hall(), *rows)
        room.door(_WEST, room if one_way else source)
        return room

    def dead_end(self, source, *rows):
        room = self.branch(source, *rows)
        room.widen_way_in()
        return room

    def after_a_puzzle(self, room, place=_EAST):
        """A hall that is reached from `room` through a puzzle."""
        self.rooms.append(between := _Puzzle(self.dice))
        room.door(place, between, *(self.way_on if place else ()))
        between.door(_WEST, room)
        between.door(_EAST, hall := self.hall())
        hall.door(_WEST, between)
        hall.add("HEART", "HEART")
        return hall

    def plain_part(self):
        hall = self.follow(self.hall(), one_way=self.dice.random() < 0.5)
        self.maybe_a_secret(hall)

    def puzzle_part(self):
        self.last, self.way_on = self.after_a_puzzle(self.last), ()

    def hub_part(self):
        hub, wings = self.follow(self.hall()), self.dice.randint(1, 2)
        for _ in range(wings):
            is_loop, has_puzzle = self.dice.random() < 0.5, self.dice.random() < 0.4
            if has_puzzle and not self.plain:
                end = self.after_a_puzzle(hub, None)
            else:
                end = self.branch(hub, one_way=is_loop and self.dice.random() < 0.5)
            end.add("KEY")
            if is_loop:
                self.shortcut(end, hub)
            else:
                end.widen_way_in()
        self.way_on = ["W . W", "W LOCK W"] * wings
        if hub.sides and self.dice.random() < 0.4:
            self.dead_end(hub, "W . W", "W LOCK W").add("KEY", "GEM")
        self.maybe_a_secret(hub)
        return hub

    def shortcut(self, source, hall):
        """From `source` into an alcove of `hall`, which is burnt open from inside."""
        source.door(_EAST, hall)
        hall.door(None, source, "W . . W", "W CRATE F W", ". . W .")

    def maybe_a_secret(self, hall):
        if hall.sides and self.dice.random() < 0.35:
            self.dead_end(hall, "W . W", "W CRATE W", ". . F").add("GEM")

    def past_a_one_way_door(self):
        """The second hall past it, as the first may be entered by either of its doors."""
        self.follow(self.hall(), one_way=True)
        return self.follow(self.hall())

    def plant(self, trap):
        hall = self.past_a_one_way_door()
        hall.guards = ["K"]
        if trap == "loop":
            first = self.branch(hall, one_way=True)
            first.door(_EAST, second := self.hall())
            second.door(_WEST, first)
            second.door(_EAST, first)
        elif trap == "empty vault":
            hall.add("KEY")
            self.dead_end(hall, "W . W", "W LOCK W").add("GEM")
            self.way_on = ["W . W", "W LOCK W"]
        elif trap in ("key left behind", "diagonal keys", "missing key"):
            if trap == "key left behind":
                hall.add("KEY")
            elif trap == "diagonal keys":
                self.way_on = ["W . . W", "W KEY . W", "W . KEY W"]
            self.past_a_one_way_door()
            self.way_on = ["W . W", "W LOCK W"]
        elif trap == "wrong side":
            side = self.branch(hall, one_way=True)
            side.door(_EAST, onward := self.hall())
            onward.door(None, side, "W . W", "W CRATE W", ". . F")
            onward.guards = ["K"]
            self.follow(onward)
        elif trap == "key inside":
            self.dead_end(hall, "W . W", "W LOCK W").add("KEY")
        elif trap == "fire beyond":
            self.way_on = ["W . F W", "W CRATE W W"]
        self.follow(self.hall(), one_way=True)


def random_campaign(seed, trap=None, plain=False):
    """A `plain` one is small and has no puzzle, so that it can be searched cell by cell."""
    builder = _Builder(seed, plain)
    dice = builder.dice
    kinds = [builder.plain_part, builder.hub_part] + [builder.puzzle_part] * (not plain)
    parts = [builder.hub_part, *dice.choices(kinds, k=0 if plain else dice.randint(1, 2))]
    dice.shuffle(parts)
    if trap:  # After a hub, a key that a puzzle's lock is meant for could be brought to it.
        place = 0 if trap == "missing key" else dice.randint(0, len(parts))
        parts.insert(place, lambda: builder.plant(trap))
    for part in parts:
        part()
    builder.follow(final := builder.hall()).door(_EAST, _WIN)
    first, *others = builder.rooms
    first.door(_WEST, first)
    numbers = {room: number for number, room in enumerate(dice.sample(others, len(others)), 1)}
    numbers |= {first: 0, _WIN: len(builder.rooms)}
    rooms = {
        numbers[room]: dice.choice(mirror_images(room.room(numbers))) for room in builder.rooms
    }
    return campaign(dict(sorted(rooms.items())), numbers[final])


def mirrored(made):
    """With left and right swapped in every room."""
    rooms = {number: mirror_images(level.room)[2] for number, level in made.levels.items()}
    return campaign(rooms, made.final)
