"""Seeded puzzle rooms that can be solved by construction, some with next to no margin.

A room is a row of chambers. The wall after each has one gap, and what opens the gap lies in that
chamber or an earlier one. Each room has a solution, which owes nothing to the bot and which
`witness.py` plays. It leaves out the guards, who stand on open floor and can be fought.
"""

import random
from itertools import count
from typing import NamedTuple

from game.level import Room

_ROWS = range(1, 9)
_CLUTTER = ["W", "W", "M", "PIT", "SPIKES", "SPIKES2", "GEM", "CRATE"]
GUARDS = ["K", "G", "L", "K2", "K3", "B2", "KNIGHT", "ARCHER"]
_WALLS = [(6, 12), (5, 10, 15), (7, 13), (9,), (8, 16), (16,), (15,), (13,), (5, 16), (11, 16)]
_STRIDE = 4 / 60
_CLEAR = 0.42
"""How far the solution keeps from a wall: half a body, and half a stride."""
_DOSE_GAP, _LONGEST_CARRY = 30, 177


class Puzzle(NamedTuple):
    room: Room
    solution: list[tuple]
    """Each step is the name of a method of `Witness`, and the cells or points that it takes."""
    guards: list[tuple[int, int]]
    harm: int
    """The most half hearts that the solution loses."""
    kinds: list[str]


def puzzle(seed, harm=5):
    """A level 1, to be crossed from its exit to level 0 to its exit to level 2.

    It need cost no more than `harm` half hearts, and none to come back through. Only from 5 up can
    fire have to be carried until it is nearly out.
    """
    return solved_puzzle(seed, harm).room


def mirror_images(room):
    """All four, the room itself first."""
    return [_mirrored(room.rows, across, down) for across in (1, -1) for down in (1, -1)]


def way_to(at, point, in_sludge):
    """Diagonally at first, but straight through sludge if the rest can make up for it."""
    dx, dy = point[0] - at[0], point[1] - at[1]
    across, down = ((gap > _STRIDE / 2) - (gap < -_STRIDE / 2) for gap in (dx, dy))
    return across, 0 if in_sludge and abs(dx) > abs(dy) + _STRIDE else down


def solved_puzzle(seed, harm=5):
    builder = _Builder(seed, harm)
    dice = builder.dice
    walls = dice.choice(_WALLS)
    left, y, guarded, kinds = 1, dice.randint(4, 6), None, []
    builder.put((0, y), "0")
    for wall in (*walls, 19):
        onward = dice.randint(4, 6)
        # Only `haul` builds on these rows, so that nothing is ever cut off.
        builder.free += [(x, row) for x in range(left, wall) for row in (4, 5, 6)]
        for cell in [(left, y), (left + 1, y), (wall - 1, onward)]:
            builder.put(cell)
        for row in _ROWS:
            builder.put((wall, row), "W")
        for _ in range(dice.randint(0, 4)):
            builder.put((dice.randrange(left, wall), dice.choice((1, 8))), dice.choice(_CLUTTER))
        if wall != 19:
            kinds.append(dice.choice(builder.kinds_for(wall - left)))
            getattr(builder, kinds[-1])(left, wall, onward)
        if guarded is None and "BARS" in builder.cells.values():
            guarded = builder.free[:]
        left, y = wall + 1, onward
    builder.put((19, y), "2")
    builder.put(button := dice.choice([c for c in builder.free if c[0] > walls[-1]]), "B")
    builder.solution += [("walk", button), ("walk", (18, y)), ("push", (19, y))]
    posts = [cell for cell in builder.free if cell[0] > 3 and cell in (guarded or builder.free)]
    guards = dice.sample(posts, min(len(posts), dice.randint(1, 4)))
    for cell in guards:
        builder.put(cell, dice.choice(GUARDS))
    rows = [[builder.cells.get((x, row), "") for x in range(20)] for row in range(10)]
    built = Puzzle(Room.from_rows(rows), builder.solution, guards, harm - builder.harm_left, kinds)
    return mirrored_puzzle(built, dice.choice((1, -1)), dice.choice((1, -1)))


def mirrored_puzzle(built, across, down):
    def flip(place):
        right, bottom = (19, 9) if isinstance(place[0], int) else (20, 10)  # A cell, or a point.
        return place[0] if across > 0 else right - place[0], (
            place[1] if down > 0 else bottom - place[1]
        )

    return built._replace(
        room=_mirrored(built.room.rows, across, down),
        solution=[(verb, *map(flip, places)) for verb, *places in built.solution],
        guards=[*map(flip, built.guards)],
    )


def _mirrored(rows, across, down):
    return Room.from_rows([row[::across] for row in rows][::down])


class _Builder:
    """Each kind of chamber is a method of its first column, its wall's, and the gap's row."""

    def __init__(self, seed, harm):
        self.dice = random.Random(seed)
        self.harm_left = harm
        self.cells = {}
        self.solution = []
        self.free = []
        """Floor of the chambers so far, that nothing needs to stay empty."""

    def kinds_for(self, width):
        kinds = ["lock", "lock", "crate", "fuse", "spikes", "chasm", *["haul"] * (width - 5)]
        # A gate needs every brazier, and bars every enemy, so a room has one or the other, once.
        if not self.is_gated():
            kinds += ["gate", "bars", "lure", *["order", "trap", "far_fuse"] * (width > 4)]
            kinds += ["shot"] * (width > 6)
        return kinds

    def is_gated(self):
        return not {"GATE", "BARS"}.isdisjoint(self.cells.values())

    def put(self, cell, value=""):
        self.cells[cell] = value
        self.free = [other for other in self.free if other != cell]

    def draw(self, left, top, picture):
        for y, line in enumerate(picture.split("/"), top):
            for x, value in enumerate(line.split(), left):
                self.put((x, y), value.strip("."))

    def carry(self, flame, taker, side):
        """Along a row, and in less time than the first dose takes."""
        edge = (flame[0] + 0.5 + side * 0.45, flame[1] + 0.5)
        self.solution += [("walk", (flame[0] + side, flame[1])), ("carry", taker, edge)]

    def lock(self, left, wall, y):
        self.put(key := self.dice.choice(self.free), "KEY")
        self.put((wall, y), "LOCK")
        self.put((wall, y + 1), self.dice.choice(["W", "LOCK"]))
        self.solution += [("walk", key), ("walk", (wall - 1, y)), ("push", (wall, y))]

    def crate(self, left, wall, y):
        self.draw(wall - 2, y, "F . CRATE")
        self.carry((wall - 2, y), (wall, y), 1)
        self.solution += [("wait_for", (wall, y))]

    def fuse(self, left, wall, y):
        """It runs down the wall to the gap, from a corner with a flame."""
        self.draw(wall, 1, "CRATE/" * y)
        self.draw(wall - 2, 1, "F .")
        self.carry((wall - 2, 1), (wall, 1), 1)
        self.solution += [("wait_for", (wall, y))]

    def far_fuse(self, left, wall, y):
        """It runs behind pits to a brazier that cannot be touched."""
        self.put((wall, y), "GATE")
        crates = wall - left - 4
        self.draw(left, 1, f"F . {'CRATE ' * crates} BRAZIER W / . . {'PIT ' * (crates + 2)}")
        self.carry((left, 1), (left + 2, 1), 1)
        self.solution += [("wait_for", (wall, y))]

    def gate(self, left, wall, y):
        self.put((wall, y), "GATE")
        self.draw(left + 1, 8, "BRAZIER . F")
        self.carry((left + 3, 8), (left + 1, 8), -1)

    def order(self, left, wall, y):
        """One brazier is behind a crate, which must burn first, and its flame is there too."""
        self.gate(left, wall, y)
        self.draw(left, 1, "W F . BRAZIER W / W W . W W / F . CRATE W .")
        self.carry((left, 3), (left + 2, 3), 1)
        self.solution += [("wait_for", (left + 2, 3))]
        self.carry((left + 1, 1), (left + 3, 1), 1)

    def pen(self, left, wall, values):
        for x in range(left, wall):
            self.put((x, 1), values[x - left] if x - left < len(values) else "W")
            self.put((x, 2), "PIT")

    def lure(self, left, wall, y):
        """Only the chaser in the pen can bring its fire to the brazier."""
        self.put((wall, y), "GATE")
        self.pen(left, wall, pen := ["BRAZIER", "F", "", "K2"][:: self.dice.choice((1, -1))])
        self.solution += [("walk", (left + pen.index("BRAZIER"), 4)), ("wait_for", (wall, y))]

    def trap(self, left, wall, y):
        """The chaser in the pen must be held on its spikes."""
        self.put((wall, y), "BARS")
        spikes = self.dice.randint(1, 3)
        self.pen(left, wall, ["K2", *("SPIKES" if n == spikes else "" for n in range(1, 5))])
        self.solution += [("walk", (left + spikes, 3)), ("wait_for", (wall, y))]

    def shot(self, left, wall, y):
        """The archer in the pen must shoot over its flame, and miss."""
        self.put((wall, y), "GATE")
        self.draw(left, 1, "BRAZIER . . PIT F PIT ARCHER W / . . . W W W W")
        self.solution += [("walk", (left + 1, 1)), ("dodge", (left + 1, 2))]
        self.solution += [("wait_for", (wall, y))]

    def bars(self, left, wall, y):
        self.put((wall, y), "BARS")

    def chasm(self, left, wall, y):
        for row in _ROWS:
            self.put((wall, row), "" if row == y else "PIT")

    def spikes(self, left, wall, y):
        """A strip that can be run through either way, if only in a few ticks of each turn."""
        length = self.dice.randint(1, min(7, wall - left - 1))
        while True:
            strip = self.dice.choices(["SPIKES", "SPIKES2"], k=length)
            if min(_safe_starts(strip), _safe_starts(strip[::-1])) >= 3:
                break
        self.draw(wall + 1 - length, y, " ".join(strip))
        if self.dice.random() < 0.7:
            for side in (-1, 1):
                self.draw(wall + 1 - length, y + side, self.dice.choice(["W ", "PIT "]) * length)
            # What the strip's sides might shut in.
            self.free = [(x, row) for x, row in self.free if x <= wall - length]

    def haul(self, left, wall, y):
        """Fire goes far: straight, aslant, round walls, through sludge and over spikes."""
        dice = self.dice
        longest = min(_LONGEST_CARRY, _DOSE_GAP * (self.harm_left + 1) - 6)
        shortest = longest - 4 if dice.random() < 0.7 else 0
        ends = ["CRATE"] if self.is_gated() else ["CRATE", "BRAZIER", "BRAZIER"]
        end, plain = dice.choice(ends), dice.choice((1, 0.85, 0.7))
        for tries in count():
            cells, flame, taker, points = self.draft_haul(left, wall, y, end, plain - tries / 1000)
            ticks = _ticks_along(points, cells)
            if shortest - tries // 20 <= ticks <= longest:
                break
        self.harm_left -= (ticks + 5) // _DOSE_GAP
        self.free = [cell for cell in self.free if cell[0] < left or cell not in cells]
        self.cells |= {(x, row): "" for x in range(left, wall) for row in _ROWS}
        self.cells |= {(wall, y): "GATE"} | cells
        beside = (flame[0] + (1 if taker[0] > flame[0] else -1), flame[1])
        self.solution += [("walk", beside), ("carry", taker, *points), ("wait_for", (wall, y))]

    def draft_haul(self, left, wall, y, end, plain):
        dice = self.dice
        first, last = sorted(dice.sample(range(left + 1, wall), 2))
        first = max(left + 1, first - 1) if last - first < 2 else first
        last = max(last, first + 2)
        flame, taker = ((x, dice.choice((1, 2, 3, 7, 8))) for x in (first, last))
        if end == "CRATE":
            flame, taker = (dice.choice((first, wall - 2)), dice.randint(1, 8)), (wall, y)
        elif dice.random() < 0.4:
            flame, taker = taker, flame
        side = 1 if taker[0] > flame[0] else -1
        cells, corners, top = {flame: "F", taker: end}, [], dice.random() < 0.5
        for x in range(flame[0] + 2 * side, taker[0] - side, side):
            if dice.random() < plain or any((x - side, row) in cells for row in _ROWS):
                continue
            kind = dice.choice(["M", "M", "W", "W", "PIT", "SPIKES"])
            rows, tip = _ROWS, dice.randint(3, 7)
            if kind in ("W", "PIT"):
                rows, top = range(1, tip) if top else range(tip, 9), not top
                row = tip + (-_CLEAR if top else _CLEAR)
                corners += [(x + 0.5 + off * side * (0.5 + _CLEAR), row) for off in (-1, 1)]
            elif kind == "SPIKES" and kind in cells.values():
                continue
            cells |= {(x, row): kind for row in rows}
        toward = corners[0][1] if corners else taker[1] + 0.5
        start = (flame[0] + 0.5 + side * 0.45, _within(toward, flame[1] + 0.5, 0.45))
        row = _within((corners or [start])[-1][1], taker[1] + 0.5, 0.8)
        return cells, flame, taker, [start, *corners, (taker[0] + 0.5 - side * 0.875, row)]


def _within(value, middle, reach):
    return max(middle - reach, min(middle + reach, value))


def _ticks_along(points, cells):
    (x, y), ticks = points[0], 0
    for point in points[1:]:
        while any(way := way_to((x, y), point, slow := cells.get((int(x), int(y))) == "M")):
            stride = _STRIDE * (0.4 if slow else 1) * (0.5**0.5 if all(way) else 1)
            x, y, ticks = x + way[0] * stride, y + way[1] * stride, ticks + 1
    return ticks


def _safe_starts(strip):
    """On how many ticks of the spikes' turn a run over them can begin. A tile takes 15."""
    lags = [60 * (value == "SPIKES2") for value in strip for _ in range(15)]
    return sum(
        all((start + n - lag) % 120 < 75 for n, lag in enumerate(lags)) for start in range(120)
    )
