"""What the bot sees: only what is on screen, and that a little late."""

from collections import deque
from math import sqrt
from typing import NamedTuple

from game.core.cells import Point
from game.dungeon.bodies import Stance
from game.dungeon.geometry import ahead
from game.dungeon.room_state import RoomState


class SeenEnemy(NamedTuple):
    at: Point
    velocity: Point
    hunts: bool
    burning: bool
    striking: bool
    """A bat that is winding up or diving."""

    def after(self, ticks: float) -> Point:
        return ahead(self.at, self.velocity, ticks)


class Perception:
    def __init__(self, delay: int) -> None:
        self._frames: deque[dict[int, tuple[Point, bool, bool, bool]]] = deque(maxlen=delay + 2)

    def look(self, state: RoomState) -> list[SeenEnemy]:
        """Where each enemy would be now, had it kept on as it was going `delay` ticks ago."""
        striking = (Stance.WINDING_UP, Stance.DIVING)
        now = {
            e.id: ((e.x, e.y), e.type.chases, bool(e.burn), e.stance in striking)
            for e in state.enemies
        }
        self._frames.append(now)
        before, seen = self._frames[0], self._frames[min(1, len(self._frames) - 1)]
        age = max(0, len(self._frames) - 2)
        enemies = []
        for number, (at, *flags) in seen.items():
            was = before[number][0]
            velocity = (at[0] - was[0], at[1] - was[1])
            expected = _extrapolate(state.player.at, at, velocity, age)
            enemies.append(SeenEnemy(expected, velocity, *flags))
        return enemies


def _extrapolate(player: Point, at: Point, velocity: Point, ticks: float) -> Point:
    """An enemy's position after `ticks`, stopping short of the player that it is heading for."""
    speed = velocity[0] * velocity[0] + velocity[1] * velocity[1]
    closing = (player[0] - at[0]) * velocity[0] + (player[1] - at[1]) * velocity[1]
    if closing > 0:
        ticks = min(ticks, max(0.0, (closing - 0.7 * sqrt(speed)) / speed))
    return ahead(at, velocity, ticks)
