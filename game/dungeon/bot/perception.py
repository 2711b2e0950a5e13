"""What the bot sees: only what is on screen, and that a little late."""

from collections import deque
from math import sqrt
from typing import NamedTuple

from game.content.enemies import EnemyType
from game.core.cells import Point
from game.dungeon.bodies import Stance
from game.dungeon.geometry import ahead, heading
from game.dungeon.room_state import RoomState
from game.dungeon.tuning import KNOCK


class SeenEnemy(NamedTuple):
    at: Point
    velocity: Point
    starts_in: int
    """Ticks until it sets off at that velocity."""
    type: EnemyType
    burning: bool
    striking: bool
    """A bat that is winding up or diving."""
    dazed: bool

    def after(self, ticks: float) -> Point:
        return ahead(self.at, self.velocity, max(0, ticks - self.starts_in))


class _Glimpse(NamedTuple):
    at: Point
    type: EnemyType
    burning: bool
    stance: Stance
    stunned: bool


class Perception:
    def __init__(self, delay: int) -> None:
        self._frames: deque[dict[int, _Glimpse]] = deque(maxlen=delay + 2)
        self._away: dict[int, int] = {}
        """Ticks since each enemy that will charge again was seen to be thrown back."""

    def look(self, state: RoomState) -> list[SeenEnemy]:
        """Where each enemy would be now, had it kept on as it was going `delay` ticks ago."""
        self._frames.append(
            {
                e.id: _Glimpse((e.x, e.y), e.type, bool(e.burn), e.stance, bool(e.stun_ticks))
                for e in state.enemies
            }
        )
        before, seen = self._frames[0], self._frames[min(1, len(self._frames) - 1)]
        age, player = max(0, len(self._frames) - 2), state.player.at
        enemies, swing = [], state.player.swing
        for number, (at, row, burning, stance, stunned) in seen.items():
            if swing is not None and swing <= age and number in state.player.struck:
                continue  # It has yet to see its own blow land, but does not strike there again.
            was, starts_in = before[number].at, 0
            velocity = (at[0] - was[0], at[1] - was[1])
            if row.recoils and (stunned or stance is Stance.WINDING_UP):
                # It always takes as long to come back, so a player learns when it will.
                away = self._away[number] = self._away.get(number, 0 if stunned else KNOCK) + 1
                at = ahead(at, velocity, max(0, KNOCK - away))
                velocity = ahead((0, 0), heading(at, player), row.speed)
                starts_in = KNOCK + row.wind_up - away
            else:
                self._away.pop(number, None)
                velocity = (0.0, 0.0) if stunned else velocity
            expected = _extrapolate(player, at, velocity, max(0, age - starts_in))
            striking = stance in (Stance.WINDING_UP, Stance.DIVING) and not row.recoils
            dazed = stunned and not row.recoils
            starts_in = max(0, starts_in - age)
            enemies.append(SeenEnemy(expected, velocity, starts_in, row, burning, striking, dazed))
        return enemies


def _extrapolate(player: Point, at: Point, velocity: Point, ticks: float) -> Point:
    """An enemy's position after `ticks`, stopping short of the player that it is heading for."""
    speed = velocity[0] * velocity[0] + velocity[1] * velocity[1]
    closing = (player[0] - at[0]) * velocity[0] + (player[1] - at[1]) * velocity[1]
    if closing > 0:
        ticks = min(ticks, max(0.0, (closing - 0.7 * sqrt(speed)) / speed))
    return ahead(at, velocity, ticks)
