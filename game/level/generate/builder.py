"""Lays out a generated room so that all that the player needs is joined by harmless floor."""

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress

from game.content.tiles import FLOOR, WALL, Opener, Pickup, Tile
from game.core.cells import SIDES, Cell, beside, opposite
from game.core.dice import Dice
from game.level.generate.selection import Selection
from game.level.generate.wall_layouts import AROUND, LAYOUTS, pillars
from game.level.reachability import flood, regions
from game.level.room import HEIGHT, INNER, NEIGHBOURS, WIDTH, border_side

_MOST_GEMS = 4
_LOWERED_BLOCKS = 3
_MIN_FLOOR = 80
_TRIES_FOR_A_TRAP = 4
_CLEAR_STEPS = 6
"""No enemy and no closet is within this many steps of the way in."""
_CLEAR_CELLS = 3
"""No enemy is within this many cells of a door or the start, even through a wall."""


class _DoesNotFitError(Exception):
    """These walls leave no place for something, so the room is begun again."""


def build_grid(
    dice: Dice, selection: Selection, fixed: dict[Cell, str], richer: bool = False
) -> list[list[str]]:
    """A room's rows. `fixed` holds its doors and any start, and the first of them is the way in."""
    while True:
        with suppress(_DoesNotFitError):
            values = _Builder(dice, selection, list(fixed)).build(richer) | fixed
            return [[values.get(Cell(x, y), WALL) for x in range(WIDTH)] for y in range(HEIGHT)]


class _Builder:
    """One attempt at a room."""

    def __init__(self, dice: Dice, selection: Selection, fixed: list[Cell]) -> None:
        self._dice, self._selection, self._fixed = dice, selection, fixed
        tiles = selection.content.tiles.values()
        self._harmless = {tile.code for tile in tiles if not (tile.stops or tile.shunned_by)}
        walls = (pillars if selection.boss else dice.pick(LAYOUTS))(dice)
        floor = max(regions(cell for cell in INNER if cell not in walls).values(), key=len)
        self._values = dict.fromkeys(floor, FLOOR)
        """A cell that is not here is a wall."""
        self._needed = [self._tunnel_from(cell) for cell in fixed]
        """Where the player must be able to stand. The first is the way in."""

    def build(self, richer: bool) -> dict[Cell, str]:
        dice, selection = self._dice, self._selection
        barriers = [] if selection.boss else list(selection.barriers)
        button = selection.tile(lambda tile: tile.opens_exits)
        # A new kind of barrier is met at once, and after that two rooms in five have one.
        if barriers and barriers[-1].first_depth == selection.depth:
            self._shut_in([button], barriers.pop())
        elif barriers and dice.chance(0.4):
            self._shut_in([button], barriers.pop(dice.between(0, len(barriers) - 1)))
        else:
            self._put_far_away(button)
        for gift in selection.gifts:
            self._put_far_away(gift)
        if richer:
            self._put_treasure([*barriers, *selection.gaps * bool(barriers)])
        if len(self._values) < _MIN_FLOOR or not self._is_joined(self._ground()):
            raise _DoesNotFitError
        for trap in selection.traps(dice):
            self._lay_trap(trap)
        if any(selection.content.tile_of(value).swaps for value in self._values.values()):
            self._put_lowered_blocks()
        self._put_enemies([enemy.code for enemy in selection.enemies(dice, richer)])
        return self._values

    def _tunnel_from(self, fixed: Cell) -> Cell:
        """Dig from a door or the start to the nearest floor. Returns where the player stands."""
        side = border_side(fixed)
        start = cell = beside(fixed, opposite(side)) if side else fixed
        steps = {} if start in self._values else flood(self._values, set(INNER))
        while cell not in self._values:
            self._values[cell] = FLOOR
            cell = min((near for near in NEIGHBOURS[cell] if near in steps), key=steps.__getitem__)
        return start

    def _ground(self) -> dict[Cell, int]:
        """The steps from the way in to each cell that takes no harm and no opening to reach."""
        walkable = {cell for cell, value in self._values.items() if value in self._harmless}
        return flood(self._needed[:1], walkable)

    def _bare(self, ground: Iterable[Cell]) -> list[Cell]:
        """The cells of `ground` that are still empty and not needed."""
        return [cell for cell in ground if self._values[cell] == FLOOR and cell not in self._needed]

    def _is_joined(self, ground: Container[Cell]) -> bool:
        return flood(self._needed[:1], ground).keys() >= set(self._needed)

    def _pick(self, cells: Sequence[Cell]) -> Cell:
        if not cells:
            raise _DoesNotFitError
        return self._dice.pick(cells)

    def _pickup(self, kind: Pickup) -> Tile:
        return self._selection.tile(lambda tile: tile.pickup is kind)

    def _put_far_away(self, tile: Tile) -> None:
        """Off the straight way through, as far as the room allows."""
        steps = flood(self._needed, ground := self._ground())
        bare = sorted(self._bare(ground), key=steps.__getitem__)
        self._needed.append(cell := self._pick(bare[-len(bare) // 6 :]))
        self._values[cell] = tile.code

    def _put_treasure(self, barriers: list[Tile]) -> None:
        gem, heart = self._pickup(Pickup.GEM), self._pickup(Pickup.HEART)
        if barriers:
            self._shut_in([gem, heart], self._dice.pick(barriers))
        else:
            self._put_far_away(heart)
        for prize in self._selection.prizes:
            self._put_far_away(prize)
        for secret in self._selection.secrets:
            if secret.first_depth == self._selection.depth or self._dice.chance(0.5):
                self._shut_in([gem], secret)
        for _ in range(min(1 + self._selection.depth // 8, _MOST_GEMS)):
            self._put_far_away(gem)

    def _shut_in(self, contents: list[Tile], barrier: Tile) -> None:
        """Wall in a closet, with the barrier at its mouth and the means to open it outside."""
        ground, sites = self._ground(), []
        if barrier.swaps:  # Or an arrow could throw the switch, and shut the player in.
            contents = [*contents, self._selection.tile(lambda tile: tile.throws)]
        taken = {*self._needed, *(cell for cell, value in self._values.items() if value != FLOOR)}
        for front in (cell for cell in self._bare(ground) if ground[cell] > _CLEAR_STEPS):
            for side in SIDES:
                line = [beside(front, side)]
                for _ in contents:
                    line.append(beside(line[-1], side))
                if all(cell in INNER for cell in line):
                    shell = {near for cell in line[1:] for near in AROUND[cell]}
                    if shell.isdisjoint(taken):
                        sites.append((len(shell & self._values.keys()), front, line, shell))
        # The sites that cost the least floor are those already in a wall or a corner.
        best = {front: (line, shell) for _, front, line, shell in sorted(sites)[:6]}
        line, shell = best[front := self._pick(list(best))]
        for cell in shell:
            self._values.pop(cell, None)
        self._values.update(zip(line, (tile.code for tile in (barrier, *contents)), strict=True))
        self._needed.append(front)
        if barrier.opened_by is Opener.KEY:
            self._put_far_away(self._pickup(Pickup.KEY))
        elif barrier.opened_by is Opener.FIRE:
            self._put_flame_near(front)
        elif barrier.opened_by is Opener.BRAZIERS:
            self._put_flame_near(self._put_in_the_open(lambda tile: tile.stays_lit))
        elif barrier.swaps:
            self._put_in_the_open(lambda tile: tile.throws)

    def _put_in_the_open(self, wanted: Callable[[Tile], object]) -> Cell:
        """Put a solid tile with floor on every side. Returns where the player will stand."""
        bare = self._bare(self._ground())
        cell = self._pick([c for c in bare if all(near in bare for near in NEIGHBOURS[c])])
        self._values[cell] = self._selection.tile(wanted).code
        self._needed.append(front := self._pick(NEIGHBOURS[cell]))
        return front

    def _put_lowered_blocks(self) -> None:
        """Each stands alone in open floor, so it is cover when it rises and cuts nothing off."""
        block = self._selection.tile(lambda tile: tile.swaps and not tile.stops)
        for place in range(_LOWERED_BLOCKS):
            bare = set(self._bare(self._ground()))
            sites = sorted(cell for cell in bare if bare.issuperset(AROUND[cell]))
            if sites or not place:
                self._values[self._pick(sites)] = block.code

    def _put_flame_near(self, front: Cell) -> None:
        """So near that the fire is handed over before it does harm."""
        bare = self._bare(self._ground())
        cell = self._pick([near for near in NEIGHBOURS[front] if near in bare])
        self._values[cell] = self._selection.tile(lambda tile: tile.ignites).code

    def _lay_trap(self, trap: Tile) -> None:
        """A patch of it that neither touches a needed cell nor cuts one off."""
        ground, late = self._ground(), self._selection.late_twin(trap)
        spared = {near for cell in self._needed for near in NEIGHBOURS[cell]}
        free = [cell for cell in self._bare(ground) if cell not in spared]
        for _ in range(_TRIES_FOR_A_TRAP):
            patch = [self._pick(free)]
            for _ in range(self._dice.between(*((0, 2) if trap.ignites else (4, 9)))):
                if (grown := self._pick(NEIGHBOURS[self._pick(patch)])) in free:
                    patch.append(grown)
            if self._is_joined(ground.keys() - patch):
                self._values.update({cell: (late if cell.x % 2 else trap).code for cell in patch})
                return
        raise _DoesNotFitError

    def _put_enemies(self, codes: list[str]) -> None:
        cells = [
            cell
            for cell, steps in self._ground().items()
            if steps > _CLEAR_STEPS
            and self._values[cell] == FLOOR
            and all(abs(cell.x - x) + abs(cell.y - y) > _CLEAR_CELLS for x, y in self._fixed)
        ]
        if len(cells) < 2 * len(codes):  # They would be crowded.
            raise _DoesNotFitError
        for code in codes:
            self._values[cells.pop(self._dice.between(0, len(cells) - 1))] = code
