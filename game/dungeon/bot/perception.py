"""What the bot sees: only what is on screen, and that a little late."""

from collections import deque
from math import sqrt
from typing import NamedTuple

from game.content.attacks import Attack
from game.content.enemies import EnemyType
from game.core.cells import Point, Side
from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.bodies import Signal, Stance
from game.dungeon.rules.geometry import HALF, ahead, heading, nearest_in
from game.dungeon.rules.room_state import RoomState
from game.level.room import HEIGHT, WIDTH

_INSIDE = (1 + HALF, 1 + HALF, WIDTH - 1 - HALF, HEIGHT - 1 - HALF)


class SeenEnemy(NamedTuple):
    at: Point
    velocity: Point
    starts_in: int
    """Ticks until it sets off at that velocity."""
    type: EnemyType
    burning: bool
    striking: bool
    """Whether it is a flyer that is winding up or diving."""
    dazed: bool
    facing: Side
    aloft: bool
    rushing: bool
    """Whether it is aiming a charge along a lane, or making one."""
    signal: Signal | None
    on_guard: bool = False
    """Whether it would dodge a swing."""
    fencing: bool = False
    """Whether it is in a feint, or in the dodge or the wind-up that ends one."""
    lurking: bool = False

    def after(self, ticks: float) -> Point:
        return ahead(self.at, self.velocity, max(0, ticks - self.starts_in))


class _Glimpse(NamedTuple):
    at: Point
    type: EnemyType
    burning: bool
    stance: Stance
    stunned: bool
    facing: Side
    signal: Signal | None
    on_guard: bool
    fencing: bool
    lurking: bool


class Perception:
    def __init__(self, delay: int) -> None:
        self._frames: deque[dict[int, _Glimpse]] = deque(maxlen=delay + 2)
        self._arrows: deque[list[Arrow]] = deque(maxlen=delay + 1)

    def look(self, state: RoomState) -> tuple[list[SeenEnemy], list[Arrow]]:
        """Where each would be now, had it kept on as it was going `delay` ticks ago."""
        self._arrows.append(state.arrows[:])
        age = len(self._arrows) - 1
        arrows = [a._replace(at=ahead(a.at, a.way, a.speed * age)) for a in self._arrows[0]]
        return self._enemies(state), arrows

    def _enemies(self, state: RoomState) -> list[SeenEnemy]:
        self._frames.append(
            {
                e.id: _Glimpse(
                    (e.x, e.y),
                    e.type,
                    bool(e.burn),
                    e.stance,
                    bool(e.stun_ticks),
                    e.facing,
                    e.signal,
                    e.on_guard,
                    e.fencing,
                    e.lurking,
                )
                for e in state.enemies
            }
        )
        before, seen = self._frames[0], self._frames[min(1, len(self._frames) - 1)]
        age, player = max(0, len(self._frames) - 2), state.player.at
        enemies, swing = [], state.player.swing
        is_just_hurt = state.player.safety > state.rules.touch_safety - age
        for number, glimpse in seen.items():
            at, row, burning, stance, stunned, facing, signal, on_guard, *ruses = glimpse
            if swing is not None and swing <= age and number in state.player.struck:
                continue  # It has yet to see its own blow land, but does not strike there again.
            was, starts_in = before[number].at, 0
            velocity = (0.0, 0.0) if stunned else (at[0] - was[0], at[1] - was[1])
            charges = signal is not None and signal.attack is Attack.CHARGE
            if signal and charges:
                velocity = ahead((0, 0), heading(at, signal.at), row.speed)
                starts_in = signal.ends - state.tick + age
            expected = _extrapolate(player, at, velocity, max(0, age - starts_in))
            striking = row.flies and stance in (Stance.WINDING_UP, Stance.DIVING)
            dazed, aloft = stunned and not row.recoils, stance is Stance.LEAPING
            rushing = charges or (row.warded and stance is Stance.CHARGING)
            starts_in = max(0, starts_in - age)
            looks = (burning, striking, dazed, facing, aloft, rushing, signal)
            # A blow is felt at once, so it knows that the attack which it still sees is over.
            on_guard = on_guard or (row.feints and is_just_hurt)
            enemies.append(SeenEnemy(expected, velocity, starts_in, row, *looks, on_guard, *ruses))
        return enemies


def _extrapolate(player: Point, at: Point, velocity: Point, ticks: float) -> Point:
    """An enemy's position after `ticks`, stopping short of the player that it is heading for."""
    speed = velocity[0] * velocity[0] + velocity[1] * velocity[1]
    closing = (player[0] - at[0]) * velocity[0] + (player[1] - at[1]) * velocity[1]
    if closing > 0:
        ticks = min(ticks, max(0.0, (closing - 0.7 * sqrt(speed)) / speed))
    return nearest_in(_INSIDE, ahead(at, velocity, ticks))
