"""Seeded puzzle rooms that can be solved by construction.

A room is a row of chambers. The wall after each has one gap, and what opens the gap lies in that
chamber or an earlier one. The fire that must be carried never adds up to a death.
"""

import random

from game.level import Room

_ROWS = range(1, 9)
_CLUTTER = ["W", "W", "M", "PIT", "SPIKES", "SPIKES2", "GEM", "CRATE"]
_GUARDS = ["K", "G", "L", "K2", "K3", "B2", "KNIGHT", "ARCHER"]


class _Builder:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.cells = {}
        self.free = []
        """Floor of the chambers so far, that nothing needs to stay empty."""

    def put(self, cell, value=""):
        self.cells[cell] = value
        self.free = [other for other in self.free if other != cell]

    def lock(self, left, wall, y):
        self.put(self.dice.choice(self.free), "KEY")
        self.put((wall, y), "LOCK")
        self.put((wall, y + 1), self.dice.choice(["W", "LOCK"]))

    def crate(self, left, wall, y):
        self.put((wall, y), "CRATE")
        self.carry_from((wall - self.dice.randint(2, 3), y - 1))

    def fuse(self, left, wall, y):
        """It runs down the wall to the gap, from a corner with a flame."""
        for row in range(1, y + 1):
            self.put((wall, row), "CRATE")
        self.put((wall - 1, 1))
        self.carry_from((wall - 2, 1))

    def gate(self, left, wall, y):
        self.put((wall, y), "GATE")
        self.put((left + 1, 8), "BRAZIER")
        self.put((left + 2, 8))
        self.carry_from((left + 3, 8))

    def lure(self, left, wall, y):
        """Only the chaser in the pen can bring its fire to the brazier."""
        self.put((wall, y), "GATE")
        pen = ["BRAZIER", "F", "", "K2"][:: self.dice.choice((1, -1))]
        for x in range(left, wall):
            self.put((x, 1), pen[x - left] if x - left < len(pen) else "W")
            self.put((x, 2), "PIT")

    def bars(self, left, wall, y):
        self.put((wall, y), "BARS")

    def spikes(self, left, wall, y):
        for x in range(wall - self.dice.randint(0, 2), wall + 1):
            self.put((x, y), self.dice.choice(["SPIKES", "SPIKES2"]))

    def chasm(self, left, wall, y):
        for row in _ROWS:
            self.put((wall, row), "" if row == y else "PIT")

    def carry_from(self, cell):
        self.put(cell, "F")


def puzzle(seed):
    """A level 1, to be crossed from its exit to level 0 to its exit to level 2."""
    builder = _Builder(seed)
    dice = builder.dice
    walls = dice.choice([(6, 12), (5, 10, 15), (7, 13), (9,)])
    # A gate needs every brazier of the room, and bars every enemy, so each comes at most once.
    kinds = dice.sample(
        ["lock", "lock", "crate", "fuse", "gate", "bars", "spikes", "chasm"], len(walls)
    )
    if dice.random() < 0.15 and not {"gate", "bars"} & set(kinds):
        kinds[dice.randrange(len(kinds))] = "lure"
    left, y, guarded = 1, dice.randint(4, 6), None
    builder.put((0, y), "0")
    for wall, kind in zip((*walls, 19), (*kinds, None), strict=True):
        onward = dice.randint(4, 6)
        # Clutter keeps to the first and last rows, so that nothing is ever cut off.
        builder.free += [(x, row) for x in range(left, wall) for row in (4, 5, 6)]
        for cell in [(left, y), (left + 1, y), (wall - 1, onward)]:
            builder.put(cell)
        for row in _ROWS:
            builder.put((wall, row), "W")
        for _ in range(dice.randint(0, 4)):
            builder.put((dice.randrange(left, wall), dice.choice((1, 8))), dice.choice(_CLUTTER))
        if kind:
            getattr(builder, kind)(left, wall, onward)
        if kind == "bars":
            guarded = builder.free[:]
        left, y = wall + 1, onward
    builder.put((19, y), "2")
    builder.put(dice.choice([cell for cell in builder.free if cell[0] > walls[-1]]), "B")
    posts = [cell for cell in builder.free if cell[0] > 3 and cell in (guarded or builder.free)]
    for cell in dice.sample(posts, min(len(posts), dice.randint(1, 4))):
        builder.put(cell, dice.choice(_GUARDS))
    rows = [[builder.cells.get((x, row), "") for x in range(20)] for row in range(10)]
    across, down = dice.choice((1, -1)), dice.choice((1, -1))
    return Room.from_rows([row[::across] for row in rows][::down])
