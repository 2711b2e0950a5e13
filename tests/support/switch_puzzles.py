"""Seeded rooms of switches and cracks, or of dashes, that can be solved by construction.

A room is two rows of chambers. A walker wanders through them and throws switches, and each wall
that it first comes to gets a gap that it can pass at that moment. The other walls get gaps at
random. A draft is kept if `witness.py` wins by following the walker, and if the room cannot be
crossed without what it is meant to be about. None of this owes anything to the bot.
"""

import random
from itertools import product

from game.level import Room
from tests.support.puzzles import GUARDS, Puzzle, mirrored_puzzle
from tests.support.witness import Witness

_WALLS = [(5, 10, 15), (4, 9, 14), (5, 10, 14), (6, 12), (7, 13), (5, 12)]
_SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
_CLUTTER = ["W", "M", "GEM", "CRACK", "RED", "BLUE", "SIGN", "HEARTH", "VESSEL", "SWITCH", "CRATE"]
_GAPS = ["block"] * 8 + ["crack"] * 4 + ["astride"] * 2 + ["lock", "crate", "gate", "bars"]
_DASH_GAPS = ["pit"] * 6 + ["flame", "spikes", "block", "block", "crack", "lock", "gate"]


def switch_puzzle(seed):
    """A level 1 that needs both a switch and a crack, from its exit to level 0 to that to 2."""
    return _first_sound(seed, _GAPS, lambda room: needs(room, "SWITCH") and needs(room, "CRACK"))


def dash_puzzle(seed):
    """The same for one that needs a dash. Its boots lie in it."""
    return _first_sound(seed, _DASH_GAPS, lambda room: needs(room, "BOOTS"))


def needs(room, token):
    """Whether the room could not be crossed without that, even if all else were to open."""
    shut = {"W", "PIT", "SWITCH", "SIGN", "HEARTH", "BRAZIER", token} - {"BOOTS"}
    shut |= {"RED"} if token == "SWITCH" else set()
    reached = room.find("0")
    for x, y in reached:
        for dx, dy in _SIDES:
            cell = (x + dx, y + dy)
            inside = 0 <= cell[0] < 20 and 0 <= cell[1] < 10
            if inside and room[cell] not in shut and cell not in reached:
                reached.append(cell)
    return not {*room.find("B", "2")} <= {*reached}


def _first_sound(seed, gaps, is_needy):
    dice = random.Random(seed)
    while True:
        try:
            draft = _Draft(dice, gaps).puzzle()
            if is_needy(draft.room) and Witness(draft).world.number == 2:
                return draft
        except (AssertionError, IndexError):  # Something stood in the way, or had no room.
            continue


def _step(cell, side, times=1):
    return cell[0] + side[0] * times, cell[1] + side[1] * times


class _Draft:
    """Each kind of gap is a method of the cell before it and the way through it."""

    def __init__(self, dice, gaps):
        self.dice, self.gap_kinds = dice, gaps
        self.xs, self.ys = (0, *dice.choice(_WALLS), 19), (0, dice.choice((4, 5)), 9)
        self.cells, self.solution, self.kinds = {}, [], []
        self.gaps, self.switches = {}, {}
        """By the pair of chambers, and by chamber."""
        self.here, self.low = (0, dice.randrange(2)), "BLUE"
        self.visited = {self.here: 0}
        """How long the solution was when each chamber was last entered."""
        self.guarded = None

    def floor(self, chamber):
        column, row = chamber
        across, down = self.xs[column : column + 2], self.ys[row : row + 2]
        cells = product(range(across[0] + 1, across[1]), range(down[0] + 1, down[1]))
        return [cell for cell in cells if cell not in self.cells]

    def put(self, cell, value=""):
        assert self.cells.setdefault(cell, value) == value
        return cell

    def drop(self, value):
        """In a chamber that it has been in, where the solution then fetches it."""
        chamber = self.dice.choice(list(self.visited))
        cell = self.put(self.dice.choice(self.floor(chamber)), value)
        self.insert(chamber, [("walk", cell)])

    def insert(self, chamber, steps):
        at = self.visited[chamber]
        self.solution[at:at] = steps
        self.visited = {each: n + len(steps) * (n >= at) for each, n in self.visited.items()}

    def neighbours(self, chamber):
        near = ((_step(chamber, side), side) for side in _SIDES)
        return [(to, side) for to, side in near if 0 <= to[0] < len(self.xs) - 1 and 0 <= to[1] < 2]

    def doorstep(self, chamber, side):
        lines = self.xs if side[0] else self.ys
        edge = [c for c in self.floor(chamber) if _step(c, side)[not side[0]] in lines]
        return self.dice.choice([c for c in edge if _step(c, side, 2) not in self.cells])

    def puzzle(self):
        dice, last = self.dice, len(self.xs) - 2
        start = self.put(self.doorstep(self.here, (-1, 0)))
        self.put((0, start[1]), "0")
        self.solution.append(("walk", start))
        self.visited[self.here] = 1
        for _ in range(dice.randint(3, 12)):
            self.wander()
        self.drop("B")
        for _ in range(30):
            if self.here[0] != last:
                self.wander()
        assert self.here[0] == last
        end = self.put(self.doorstep(self.here, (1, 0)))
        self.solution += [("walk", end), ("push", self.put((19, end[1]), "2"))]
        self.add_decoys()
        posts = [c for chamber in self.guarded or self.visited for c in self.floor(chamber)]
        posts = [cell for cell in posts if abs(cell[0] - start[0]) + abs(cell[1] - start[1]) > 3]
        guards = dice.sample(posts, min(len(posts), dice.randint(1, 3)))
        assert guards
        self.cells |= {cell: dice.choice(GUARDS) for cell in guards}
        rows = [
            [self.cells.get((x, y), "W" * (x in self.xs or y in self.ys)) for x in range(20)]
            for y in range(10)
        ]
        built = Puzzle(Room.from_rows(rows), self.solution, guards, 0, self.kinds)
        return mirrored_puzzle(built, dice.choice((1, -1)), dice.choice((1, -1)))

    def add_decoys(self):
        for chamber in product(range(len(self.xs) - 1), range(2)):
            for to, side in self.neighbours(chamber):
                if frozenset((chamber, to)) not in self.gaps and self.dice.random() < 0.3:
                    gap = _step(self.doorstep(chamber, side), side)
                    self.put(gap, self.dice.choice(["RED", "BLUE", "RED", "BLUE", "LOCK", "CRACK"]))
            if self.dice.random() < 0.5:
                self.put(self.dice.choice(self.floor(chamber)), self.dice.choice(_CLUTTER))

    def wander(self):
        if self.dice.random() < (0.5 if self.gap_kinds is _GAPS else 0.15):
            self.throw()
        ways = self.neighbours(self.here)
        to, side = self.dice.choice(ways + [way for way in ways if way[0] not in self.visited] * 2)
        if (pair := frozenset((self.here, to))) not in self.gaps:
            before = self.doorstep(self.here, side)
            self.put(_step(before, side, 2))
            self.gaps[pair] = _step(before, side)
            self.solution.append(("walk", before))
            self.kinds.append(self.dice.choice(self.gap_kinds))
            getattr(self, self.kinds[-1])(before, side)
            self.cells.setdefault(before, "")
        gap = self.gaps[pair]
        if self.cells[gap] in ("RED", "BLUE") and self.cells[gap] != self.low:
            return
        leaps = self.cells[gap] in ("PIT", "F")
        self.solution += [("walk", _step(gap, side, -1))]
        self.solution += [("dash" if leaps else "walk", _step(gap, side))]
        self.here = to
        self.visited[to] = len(self.solution)

    def swap(self):
        self.low = "RED" if self.low == "BLUE" else "BLUE"

    def throw(self):
        if self.here not in self.switches:
            penned = 0 < self.here[0] < len(self.xs) - 2 and self.dice.random() < 0.25
            self.switches[self.here] = self.pen() if penned else self.plain_switch()
        self.solution += self.switches[self.here]
        self.swap()

    def plain_switch(self):
        floor = self.floor(self.here)
        switch = self.dice.choice(floor)
        stand = self.dice.choice([c for side in _SIDES if (c := _step(switch, side)) in floor])
        return [("walk", self.put(stand)), ("strike", self.put(switch, "SWITCH"))]

    def pen(self):
        """Only the archer can reach this switch, along the chamber's outer row."""
        (left, right), y = self.xs[self.here[0] :][:2], (1, 8)[self.here[1]]
        inward = 1 if y == 1 else -1
        line = ["W", "SWITCH", "PIT", *[""] * (right - left - 3), "PIT", "ARCHER", "W"]
        for x, value in enumerate(line, left - 1):
            self.put((x, y), value)
        for x, value in ((left, "W"), (right, "W"), (left + 2, "")):
            self.put((x, y + inward), value)
        self.kinds.append("pen")
        spot, aside = (left + 2, y), (left + 2, y + inward)
        return [("walk", aside), ("walk", spot), ("dodge", aside), ("let_fly",)]

    def block(self, before, side):
        self.put(_step(before, side), self.low)

    def astride(self, before, side):
        """Two blocks of different colours, and a switch that is struck from the first."""
        self.put(before, self.low)
        self.swap()
        self.put(_step(before, side), self.low)
        beside = [_step(before, side[::-1], n) for n in (1, -1)]
        switch = self.dice.choice([cell for cell in beside if cell in self.floor(self.here)])
        self.solution.append(("strike", self.put(switch, "SWITCH")))

    def crack(self, before, side):
        self.solution.append(("strike", self.put(_step(before, side), "CRACK")))

    def lock(self, before, side):
        self.put(before)
        self.drop("KEY")
        self.solution.append(("push", self.put(_step(before, side), "LOCK")))

    def carry(self, flame, side, taker):
        stand = self.put(_step(self.put(flame, "F"), side))
        return [("walk", stand), ("touch", flame), ("hand_on", taker)]

    def crate(self, before, side):
        gap = self.put(_step(before, side), "CRATE")
        self.solution += [*self.carry(_step(before, side, -1), side, gap), ("wait_for", gap)]

    def gate(self, before, side):
        assert "GATE" not in self.cells.values()
        self.put(before)
        self.put(_step(before, side), "GATE")
        floor = self.floor(chamber := self.dice.choice(list(self.visited)))
        flame = self.dice.choice([cell for cell in floor if _step(cell, (2, 0)) in floor])
        brazier = self.put(_step(flame, (2, 0)), "BRAZIER")
        self.insert(chamber, self.carry(flame, (1, 0), brazier))

    def bars(self, before, side):
        self.put(_step(before, side), "BARS")
        self.guarded = self.guarded or list(self.visited)

    def pit(self, before, side, value="PIT"):
        self.put(before)
        self.put(_step(before, side), value)
        if "BOOTS" not in self.cells.values():
            self.drop("BOOTS")

    def flame(self, before, side):
        self.pit(before, side, "F")

    def spikes(self, before, side):
        self.put(_step(before, side), "SPIKES")
