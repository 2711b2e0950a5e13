"""What the bot sees: only what is on screen, and that a little late."""

from collections import deque
from math import sqrt

from game.content.attacks import Attack
from game.content.enemies import EnemyType
from game.core.cells import Point
from game.core.ticks import seconds
from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.bodies import Enemy, Stance
from game.dungeon.rules.geometry import HALF, ahead, distance, heading, nearest_in
from game.dungeon.rules.room_state import RoomState
from game.level.room import HEIGHT, WIDTH

_INSIDE = (1 + HALF, 1 + HALF, WIDTH - 1 - HALF, HEIGHT - 1 - HALF)
_NEAR, _SOON = 2.6, seconds(0.4)
_ATTACKING = (Stance.WINDING_UP, Stance.DIVING, Stance.CHARGING)


class _Glimpse:
    """An enemy as it looked on one tick."""

    def __init__(self, enemy: Enemy, last: "_Glimpse | None") -> None:
        self.id, self.type = enemy.id, enemy.type
        self.x, self.y = enemy.x, enemy.y
        self.dx = enemy.x - last.x if last else 0.0
        self.dy = enemy.y - last.y if last else 0.0
        self.stance, self.facing, self.signal = enemy.stance, enemy.facing, enemy.signal
        self.burn, self.stun_ticks, self.lurking = enemy.burn, enemy.stun_ticks, enemy.lurking
        self.on_guard = enemy.type.feints and enemy.on_guard
        self.fencing = enemy.type.feints and enemy.fencing


class SeenEnemy:
    """Where an enemy would be now, had it kept on as it was going `age` ticks ago."""

    def __init__(self, seen: _Glimpse, age: int, state: RoomState) -> None:
        row, stance, signal, player = seen.type, seen.stance, seen.signal, state.player
        at, starts_in, charges = (seen.x, seen.y), 0, False
        self.velocity: Point = (0.0, 0.0) if seen.stun_ticks else (seen.dx, seen.dy)
        if signal and signal.attack is Attack.CHARGE:
            self.velocity = ahead((0.0, 0.0), heading(at, signal.at), row.speed)
            starts_in, charges = signal.ends - state.tick, True
        moved_for = max(0, -starts_in) if charges else age
        self.at = _extrapolate((player.x, player.y), at, self.velocity, moved_for)
        self.gap = distance(self.at, (player.x, player.y))
        """How far it is from the player."""
        self.starts_in = max(0, starts_in)
        """Ticks until it sets off at that velocity."""
        self.type, self.facing, self.signal = row, seen.facing, signal
        self.burning, self.lurking = seen.burn > 0, seen.lurking
        self.dazed = seen.stun_ticks > 0 and not row.recoils
        self.aloft = stance is Stance.LEAPING
        self.striking = row.flies and stance in (Stance.WINDING_UP, Stance.DIVING)
        """Whether it is a flyer that is winding up or diving."""
        self.rushing = charges or (row.warded and stance is Stance.CHARGING)
        """Whether it is aiming a charge along a lane, or making one."""
        # A blow is felt at once, so it knows that the attack which it still sees is over.
        is_over = row.feints and player.safety > state.rules.touch_safety - age
        self.on_guard = seen.on_guard or is_over
        """Whether it would dodge a swing."""
        self.fencing = seen.fencing
        """Whether it is in a feint, or in the dodge or the wind-up that ends one."""

    def after(self, ticks: float) -> Point:
        return ahead(self.at, self.velocity, max(0.0, ticks - self.starts_in))


class Perception:
    """Looking is cheap, and is done on every tick. Making sense of it is left until it is asked."""

    def __init__(self, delay: int) -> None:
        self._frames: deque[dict[int, _Glimpse]] = deque(maxlen=delay + 2)
        self._arrows: deque[list[Arrow]] = deque(maxlen=delay + 1)

    def look(self, state: RoomState) -> None:
        last = self._frames[-1] if self._frames else {}
        self._frames.append({e.id: _Glimpse(e, last.get(e.id)) for e in state.enemies})
        self._arrows.append(state.arrows[:])

    def arrows(self) -> list[Arrow]:
        """Where each would be now, had it flown on."""
        age = len(self._arrows) - 1
        return [a._replace(at=ahead(a.at, a.way, a.speed * age)) for a in self._arrows[0]]

    def enemies(self, state: RoomState, far_ones: bool = True) -> list[SeenEnemy]:
        """The `far_ones` are those that are not attacking, and cannot be within `reach_of`."""
        frames, player = self._frames, state.player
        frame, age = (frames[1], len(frames) - 2) if len(frames) > 1 else (frames[0], 0)
        # It has yet to see its own blow land, but does not strike there again.
        struck = player.struck if player.swing is not None and player.swing <= age else None
        enemies = []
        for seen in frame.values():
            if not (far_ones or seen.signal or seen.stance in _ATTACKING):
                reach = reach_of(seen.type)
                if (
                    abs(seen.x - player.x) > reach + abs(seen.dx) * age
                    or abs(seen.y - player.y) > reach + abs(seen.dy) * age
                ):
                    continue
            if not (struck and seen.id in struck):
                enemies.append(SeenEnemy(seen, age, state))
        return enemies


def reach_of(row: EnemyType) -> float:
    """How near such an enemy is when the sword may soon be needed for it."""
    return _NEAR + _SOON * row.speed if row.chases else _NEAR


def _extrapolate(player: Point, at: Point, velocity: Point, ticks: float) -> Point:
    """An enemy's position after `ticks`, stopping short of the player that it is heading for."""
    speed = velocity[0] * velocity[0] + velocity[1] * velocity[1]
    closing = (player[0] - at[0]) * velocity[0] + (player[1] - at[1]) * velocity[1]
    if closing > 0:
        ticks = min(ticks, max(0.0, (closing - 0.7 * sqrt(speed)) / speed))
    return nearest_in(_INSIDE, ahead(at, velocity, ticks))
