"""Chooses the post from which a bat dives, for one position and facing of the player."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile
from math import inf
from typing import NamedTuple

from game.core.cells import SIDES, Cell, Point, Side, opposite
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.geometry import (
    HALF,
    ahead,
    cell_at,
    centre,
    centred_in,
    distance,
    main_side,
    square,
)
from game.dungeon.rules.pathfinding.airspace import PLAYER_TOLL, SWORD_TOLL, TRAP_TOLL, Airspace
from game.dungeon.rules.pathfinding.flow_field import FlowField
from game.dungeon.rules.pathfinding.pursuit import CONTACT
from game.dungeon.rules.sword import sword_reach
from game.dungeon.rules.tuning import BODY, PERCH_DISTANCES, PINCER_RANGE, SWORD_MARGIN
from game.dungeon.rules.versions import Sword
from game.level.room import NEIGHBOURS

_CIRCLE = 1.5  # Tiles this near the player cost a little more, so that a bat circles wide.
_CIRCLE_TOLL = 1.5
_NEAR_STEPS = 5


class Post(NamedTuple):
    side: Side
    perch: Point
    over_traps: bool


class Ambush:
    def __init__(self, air: Airspace, player: Point, facing: Side, sword: Sword) -> None:
        self._air = air
        self._player = player
        self._facing = facing
        reach = sword_reach(sword, player, facing, SWORD_MARGIN / 2)
        self._dangers = (square(player, BODY + 0.05), *reach)
        self._exposed = [cell for box in reach for cell in centred_in(box)]
        """The tiles within the sword's reach, once for each part of it."""
        self._posts: dict[Side, Post | None] = {}
        self._flights: dict[Side, FlowField] = {}
        self._shunned: tuple[tuple[Cell, float], ...] = ()
        self.in_corridor = self._air.is_narrow(cell_at(player))

    def side_of(self, at: Point) -> Side | None:
        """The side from which an enemy at `at` would reach the player, if it can."""
        way = self._approach.way(cell_at(at))
        if way[-1] != cell_at(self._player):
            return None
        if len(way) == 1:
            return main_side(at[0] - self._player[0], at[1] - self._player[1])
        return (way[-2].x - way[-1].x, way[-2].y - way[-1].y)

    def is_near(self, at: Point) -> bool:
        """Whether the way to the player is short, and not round some wall between them."""
        way = self._approach.way(cell_at(at))
        return way[-1] == cell_at(self._player) and len(way) <= _NEAR_STEPS

    def side_held(self, chasers: Iterable[Enemy]) -> Side | None:
        """The side of the player that the nearest chaser blocks."""
        near = [
            (steps, enemy.id, side)
            for enemy in chasers
            if (side := self.side_of(enemy.at))
            and (steps := len(self._approach.way(enemy.cell))) <= PINCER_RANGE
        ]
        return min(near)[2] if near else None

    def best_post(self, bat: Cell, held: Side | None) -> Post | None:
        """Away from an ally's side first, then clear of traps, then behind, then nearest."""
        behind = opposite(self._facing)
        ranked = []
        for side in sorted(SIDES, key=lambda side: side != behind):
            if side == self._facing and held in (None, side):
                continue
            if side not in self._posts:
                self._posts[side] = self._post(side)
            if (post := self._posts[side]) is None:
                continue
            cost = self._flight(post).cost(bat)
            if cost < PLAYER_TOLL and not self._crosses_sword(post, bat):
                risky = post.over_traps or cost >= TRAP_TOLL
                rank = (side == held, risky, side != behind)
                if not any(rank):
                    return post
                ranked.append((rank, cost, post))
        return min(ranked)[2] if ranked else None

    def steer_to(self, post: Post, at: Point) -> Point:
        return self._air.steer(at, self._flight(post).way(cell_at(at)), post.perch, self._dangers)

    def steer_in(self, at: Point) -> Point:
        """Toward the player, or as near as the walls allow."""
        flow, end = self._approach, self._player
        if flow.cost(cell_at(at)) == inf:
            end = self._air.graph.nearest(at, self._player)
            flow = self._air.flight(cell_at(end))
        return self._air.steer(at, flow.way(cell_at(at)), end, ())

    def back_off(self, at: Point) -> Point:
        """Out of the sword's reach, but not out of a corridor."""
        air, flow, here = self._air, self._approach, cell_at(at)
        retreats = [
            centre(cell)
            for cell in NEIGHBOURS[here]
            if air.tolls.get(cell, inf) < TRAP_TOLL
            and flow.cost(cell) > flow.cost(here)
            and (air.is_bottleneck(cell) or not air.is_bottleneck(here))
            and air.graph.clear(at, centre(cell))
        ]
        cell_edge = ahead(centre(here), self._facing, 0.5 - HALF)
        return max(retreats, key=lambda spot: distance(spot, self._player), default=cell_edge)

    def _post(self, side: Side) -> Post | None:
        player, lane = self._player, centre(cell_at(self._player))
        in_lane = (player[0], lane[1]) if side[0] else (lane[0], player[1])
        risky = None
        for length in PERCH_DISTANCES:
            for base in (player, in_lane):
                if self._air.graph.clear(base, perch := ahead(base, side, length)):
                    if not self._air.over_traps(ahead(base, side, CONTACT), perch):
                        return Post(side, perch, over_traps=False)
                    risky = risky or Post(side, perch, over_traps=True)
        return risky

    def _crosses_sword(self, post: Post, bat: Cell) -> bool:
        """Whether the way there enters the sword's reach, other than at its two ends."""
        way = self._flight(post).way(bat)[: -2 if post.side == self._facing else None]
        return any(dropwhile(bool, map(self._exposed.__contains__, way)))

    def _flight(self, post: Post) -> FlowField:
        if post.side not in self._flights:
            self._shunned = self._shunned or self._shunned_cells()
            self._flights[post.side] = self._air.flight(cell_at(post.perch), self._shunned)
        return self._flights[post.side]

    @property
    def _approach(self) -> FlowField:
        return self._air.flight(cell_at(self._player))

    def _shunned_cells(self) -> tuple[tuple[Cell, float], ...]:
        zones = (
            (centred_in(square(self._player, BODY)), PLAYER_TOLL),
            (self._exposed, SWORD_TOLL),
            (centred_in(square(self._player, _CIRCLE)), _CIRCLE_TOLL),
        )
        tolls = self._air.tolls
        return tuple([(cell, toll) for cells, toll in zones for cell in cells if cell in tolls])


@lru_cache(maxsize=16)
def ambush(air: Airspace, player: Point, facing: Side, sword: Sword) -> Ambush:
    return Ambush(air, player, facing, sword)
