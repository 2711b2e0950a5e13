"""Where to stand to strike a switch or a crack, and the keys that do it."""

from collections.abc import Iterable, Iterator, Set
from functools import cache
from typing import NamedTuple

from game.core.cells import SIDES, Cell, Point, Side
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import ahead, cell_at, centre, centred_in, square
from game.dungeon.rules.movement import cells_under
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.tuning import BLADE_TO
from game.level.room import in_room

_STANDS = ((1.0, 0.0), (1.65, 0.0), (1.0, 0.65), (1.0, -0.65))
"""From the middle of what is struck, how far back and how far aside. All but the first are astride
two cells, which keeps a block on either from rising, or the player out of a flame."""
_NEAR_ENOUGH = 0.05


class Strike(NamedTuple):
    at: Point
    facing: Side

    @property
    def cell(self) -> Cell:
        return cell_at(self.at)

    @property
    def covers(self) -> set[Cell]:
        return cells_under(self.at)


def strikes_at(targets: Iterable[Cell], floor: Set[Cell], aside: bool = False) -> Iterator[Strike]:
    """A strike from `aside` may also hit what is beside its target."""
    for target in targets:
        yield from (strike for strike, covers in _strikes_at(target, aside) if covers <= floor)


@cache
def _strikes_at(target: Cell, aside: bool) -> list[tuple[Strike, set[Cell]]]:
    strikes = (
        Strike(ahead(ahead(centre(target), (dx, dy), -back), (dy, dx), off), (dx, dy))
        for back, off in _STANDS
        for dx, dy in SIDES
        if aside or not off
    )
    return [(strike, strike.covers) for strike in strikes]


def is_near_a_switch(state: RoomState) -> bool:
    """Whether a swing might throw one."""
    near = centred_in(square(state.player.at, BLADE_TO + 1))
    return any(in_room(cell) and state.plan.tiles[cell].throws for cell in near)


def step_into_place(player: Player, strike: Strike) -> Side:
    dx, dy = strike.at[0] - player.x, strike.at[1] - player.y
    return (dx > _NEAR_ENOUGH) - (dx < -_NEAR_ENOUGH), (dy > _NEAR_ENOUGH) - (dy < -_NEAR_ENOUGH)


def press_attack(player: Player, strike: Strike) -> Controls | None:
    """None until the player is in place, and the sword is ready."""
    if player.swing is not None or any(step_into_place(player, strike)):
        return None
    return Controls.toward(strike.facing)._replace(attack=True)
