"""Moves the back of a crowd, where a route and a push for each enemy would take most of a tick.

The nearest few act for themselves, and so does any that burns or is knocked back. Each of the rest
is a follower: it claims a free spot that is nearer to the player, glides there, and claims another.
"""

from math import ceil, inf

from game.dungeon.rules.ai.mind import AiContext, Mind
from game.dungeon.rules.bodies import Enemy, Stance
from game.dungeon.rules.geometry import EPSILON, cell_at, centre, distance, main_side
from game.dungeon.rules.pathfinding.lattice import (
    BESIDE,
    SPOTS,
    Lattice,
    costs_to,
    lattice_of,
    spot_at,
    spots_under,
)
from game.dungeon.rules.tuning import BODY, REPLAN

_MOVING, _STILL = Stance.MOVING, Stance.STILL
_ASIDE = 0.55  # The most ground that a follower gives up to get round the others.
_LEAD = 0.75  # How much nearer a follower must be to take a place in front, so that few swap.


class _Follower:
    __slots__ = ("dx", "dy", "enemy", "left", "spot")

    def __init__(
        self, enemy: Enemy, spot: int, left: int = 0, dx: float = 0, dy: float = 0
    ) -> None:
        self.enemy, self.spot = enemy, spot
        self.left = left
        """Ticks until it next looks for a spot."""
        self.dx, self.dy = dx, dy
        """Its step in each of those."""


class Crowd:
    def __init__(self, front: int) -> None:
        """The `front` nearest act for themselves."""
        self._front = front
        self._followers: dict[int, _Follower] = {}
        self._claims: list[int] = []
        """For each spot, how many bodies have claimed it or one beside it."""
        self._ways: dict[str, tuple[Lattice, list[float]]] = {}
        """For each kind of enemy, its spots and their costs."""

    def copy(self, enemies: list[Enemy]) -> "Crowd":
        """`enemies` are the copies that it is to move."""
        clone = Crowd(self._front)
        clone._claims, clone._ways = self._claims[:], self._ways
        copies = {enemy.id: enemy for enemy in enemies}
        for number, f in self._followers.items():
            if number in copies:
                clone._followers[number] = _Follower(copies[number], f.spot, f.left, f.dx, f.dy)
        return clone

    def start_afresh(self) -> None:
        """Call it when the ground has changed, as a spot may have become a wall."""
        self._followers, self._ways = {}, {}

    def move(self, context: AiContext, minds: dict[int, Mind]) -> list[Enemy]:
        """Move the followers, and return the enemies that are left to act for themselves."""
        if context.tick % REPLAN == 0 or not self._ways:
            self._regroup(context, minds)
        followers, px, py = self._followers, context.player.x, context.player.y
        for follower in list(followers.values()):
            enemy = follower.enemy
            if enemy.stun_ticks or enemy.burn or enemy.health <= 0.0:
                del followers[enemy.id]
                continue
            if not follower.left:
                self._step_on(follower, px, py)
            follower.left -= 1
            if follower.dx or follower.dy:
                x, y = enemy.x + follower.dx, enemy.y + follower.dy
                if abs(x - px) < BODY and abs(y - py) < BODY:
                    del followers[enemy.id]
                else:
                    enemy.x, enemy.y = x, y
        return [enemy for enemy in context.enemies if enemy.id not in followers]

    def _regroup(self, context: AiContext, minds: dict[int, Mind]) -> None:
        before, player = self._followers, cell_at(context.known_position)
        self._followers, self._ways, self._claims = {}, {}, [0] * len(SPOTS)
        queue, others = [], []
        for enemy in context.enemies:
            follower = before.get(enemy.id)
            if not follower and (enemy.stun_ticks or enemy.burn or not minds[enemy.id].follows()):
                others.append(enemy)
                continue
            if enemy.kind not in self._ways:
                lattice = lattice_of(context.graph(enemy))
                self._ways[enemy.kind] = (lattice, costs_to(lattice, player))
            costs = self._ways[enemy.kind][1]
            cost = costs[follower.spot] if follower else costs[spot_at(*centre(enemy.cell))] - _LEAD
            queue.append((cost, enemy.id, enemy))
        queue.sort()
        for enemy in others + [enemy for _, _, enemy in queue[: self._front]]:
            if not (enemy.type.flies or enemy.aloft):
                for spot in spots_under(enemy.x, enemy.y):
                    self._claims[spot] += 1
        for _, number, _ in queue[self._front :]:
            if follower := before.get(number):
                self._followers[number] = follower
                self._claim(follower.spot, 1)
        for _, number, enemy in queue[self._front :]:
            if number not in before and self._join(enemy):
                minds[number].cancel_plans()

    def _join(self, enemy: Enemy) -> bool:
        """One that was knocked onto a trap has no spot in reach, and finds its own way off."""
        (lattice, costs), at = self._ways[enemy.kind], enemy.at
        choices = [
            (self._claims[spot], costs[spot] + 2.0 * distance(at, SPOTS[spot]), spot)
            for spot in lattice.spots_near(at)
        ]
        if not choices:
            return False
        self._followers[enemy.id] = follower = _Follower(enemy, min(choices)[2])
        self._claim(follower.spot, 1)
        _set_off(follower, lattice.graph.price(at, SPOTS[follower.spot]))
        return True

    def _step_on(self, follower: _Follower, px: float, py: float) -> None:
        enemy, here = follower.enemy, follower.spot
        lattice, costs = self._ways[enemy.kind]
        self._claim(here, -1)
        if self._claims[here]:
            spot, price = self._way_out(here, lattice, costs)
        else:
            spot, price = self._way_on(here, lattice, costs)
        self._claim(spot, 1)
        if spot == here:
            follower.left, follower.dx, follower.dy = REPLAN, 0.0, 0.0
            enemy.stance, enemy.facing = _STILL, main_side(px - enemy.x, py - enemy.y)
        else:
            follower.spot = spot
            _set_off(follower, price)

    def _way_on(self, here: int, lattice: Lattice, costs: list[float]) -> tuple[int, float]:
        """The step to a free spot nearer the player, or one aside that leads to such a spot."""
        claims, nearer = self._claims, costs[here] - EPSILON
        best, least = (here, 0.0), inf
        for spot, price in lattice.steps[here]:
            if claims[spot] or (cost := costs[spot]) > nearer + _ASIDE or cost + price >= least:
                continue
            if cost < nearer or any(
                costs[beyond] < nearer and not claims[beyond] for beyond, _ in lattice.steps[spot]
            ):
                best, least = (spot, price), cost + price
        return best

    def _way_out(self, here: int, lattice: Lattice, costs: list[float]) -> tuple[int, float]:
        """The step of one that is cramped. With no free spot, it pushes back those behind it."""
        claims, steps = self._claims, [(here, 0.0), *lattice.steps[here]]
        return min(
            steps,
            key=lambda step: (claims[step[0]], costs[step[0]] * (-1 if claims[step[0]] else 1)),
        )

    def _claim(self, spot: int, change: int) -> None:
        claims = self._claims
        claims[spot] += change
        for side in BESIDE:
            claims[spot + side] += change


def _set_off(follower: _Follower, price: float) -> None:
    """`price` is the cost of the way to its spot, in floor tiles."""
    enemy, (x, y) = follower.enemy, SPOTS[follower.spot]
    follower.left = ticks = ceil(price / enemy.type.speed)
    if ticks:
        follower.dx, follower.dy = (x - enemy.x) / ticks, (y - enemy.y) / ticks
        enemy.stance, enemy.facing = _MOVING, main_side(follower.dx, follower.dy)
