"""Searches for a good route through a maze, as the order in which to make its stops.

The method is "ruin and recreate": take some stops out of a route, put each back where it costs
least, and keep the new route unless it is much worse. It counts rounds and not seconds, so it finds
the same route on every machine.
"""

from itertools import pairwise
from math import inf

from game.core.dice import Dice
from game.core.ticks import TICKS_PER_SECOND
from game.labyrinth.carving import shuffled
from game.labyrinth.rules import CURRENT
from game.labyrinth.stops import Stop, StopMap

_COIN_TICKS = CURRENT.coin_time * TICKS_PER_SECOND // 100
_PRIZE_TICKS = CURRENT.prize_time * TICKS_PER_SECOND // 100
_MOST_RUINED = 64
_NEIGHBOURS = 6  # How many nearby stops are tried along with a removed stretch of the route.
_TOLERANCE = 15  # How many steps worse a kept route may be. It falls to 0 by the last round.

Route = list[int]
"""Indexes of stops, from the start to the exit."""


class RouteSearch:
    def __init__(self, stop_map: StopMap, dice: Dice) -> None:
        self._dice, self._prize_coins = dice, stop_map.maze.prize_coins
        self._stops = stops = stop_map.stops
        self._pace = pace = stop_map.runner.step_ticks
        steps = [stop_map.steps_to(stop.cells[0]) for stop in stops]
        self._ticks_to = [[pace * each[stop.cells[-1]] for stop in stops] for each in steps]
        self._gains = [_COIN_TICKS * stop.coins - stop.ticks for stop in stops]
        self._ticks_from = list(zip(*self._ticks_to, strict=True))
        self._nearest = [sorted(range(2, len(stops)), key=t.__getitem__) for t in self._ticks_to]
        self._rivals = [
            {index for index, other in enumerate(stops) if stop.spends & other.spends}
            for stop in stops
        ]

    def best_route(self, rounds: int) -> list[Stop]:
        best = route = [0, 1]
        least = cost = self._cost(route)
        for left in range(rounds, 0, -1):
            changed = self._recreated(*self._ruined(route))
            allowance = self._dice.between(0, self._pace * _TOLERANCE * left // rounds)
            if (new_cost := self._cost(changed)) <= cost + allowance:
                route, cost = changed, new_cost
                if cost < least:
                    best, least = route, cost
        return [self._stops[index] for index in best]

    def _ruined(self, route: Route) -> tuple[Route, list[int]]:
        """Remove some stops. Returns the rest of the route, and the stops to try inserting."""
        dice = self._dice
        count = dice.between(1, min(_MOST_RUINED, len(self._stops)))
        if dice.chance(0.5):
            loose = dice.pick(self._nearest)[:count]
        else:
            first = dice.between(1, len(route) - 1)
            loose = route[first:-1][: count // 2] + self._nearest[route[first]][:_NEIGHBOURS]
        taken = set(loose)
        return [index for index in route if index not in taken], shuffled(dice, loose)

    def _recreated(self, route: Route, loose: list[int]) -> Route:
        """Insert `loose` stops. Some go in at a loss, as they may pay once others are added."""
        crossings = [index for index in loose if self._gains[index] <= 0]
        if crossings and self._dice.chance(0.5):
            route = [index for index in route if index not in self._rivals[crossings[0]]]
            self._insert(route, crossings[0], inf)
        most_loss = self._dice.pick((0, inf))
        for index in loose:
            if self._gains[index] > 0:
                self._insert(route, index, most_loss)
        for index in crossings:
            self._insert(route, index, 0)
        return route

    def _insert(self, route: Route, index: int, most_loss: float) -> None:
        if self._rivals[index].isdisjoint(route):
            ticks, before, after = self._ticks_from, self._ticks_to[index], self._ticks_from[index]
            detours = [before[a] + after[b] - ticks[a][b] for a, b in pairwise(route)]
            if (least := min(detours)) - self._gains[index] < most_loss:
                route.insert(detours.index(least) + 1, index)

    def _cost(self, route: Route) -> int:
        """The route's time less what its coins and prize take off, in ticks."""
        ticks, gains = self._ticks_from, self._gains
        coins = sum(self._stops[index].coins for index in route)
        cost = sum(ticks[a][b] - gains[b] for a, b in pairwise(route))
        return cost - _PRIZE_TICKS * (coins >= self._prize_coins)
