import random
from heapq import heappop, heappush
from math import inf

import pytest

from game.content.tiles import Mover
from game.dungeon.rules.floorplan import floorplan_of
from game.dungeon.rules.geometry import centre, distance
from game.dungeon.rules.pathfinding.cost_field import CostField
from game.dungeon.rules.pathfinding.nav_graph import nav_graph
from tests.support.rooms import scattered
from tests.support.sweeps import sweep


def full_search(graph, finishes):
    costs, onward = finishes[:], {}
    heap = sorted((cost, node) for node, cost in enumerate(costs))
    while heap:
        cost, node = heappop(heap)
        for other, price in graph.links[node]:
            if cost + price < costs[other]:
                costs[other], onward[other] = cost + price, node
                heappush(heap, (cost + price, other))
    return costs, onward


@pytest.mark.parametrize("seed", sweep(range(10), range(4)))
def test_searching_on_demand_agrees_with_a_full_search_whoever_asked_before(seed):
    graph = nav_graph(floorplan_of(scattered(seed, [], W=0.15, M=0.2, F=0.03)), Mover.WALKER)
    # The centres of tiles make for many ties.
    goal, *starts = map(centre, random.Random(seed).sample(graph.cells, 30))
    finishes = [graph.price(node, goal) for node in graph.nodes]
    costs, onward = full_search(graph, finishes)
    field = CostField(graph, [distance(node, goal) for node in graph.nodes], finishes.__getitem__)
    for start in starts:
        cost, _, first = min(
            (costs[n] + graph.price(start, node), costs[n] + distance(start, node), n)
            for n, node in enumerate(graph.nodes)
        )
        assert field.join(start, inf) == (cost, first if cost < inf else None)
        if cost < inf:
            chain = field.chain(first)
            assert [onward.get(node) for node in chain] == [*chain[1:], None]
    fresh = CostField(graph, [0.0] * len(costs), finishes.__getitem__)
    for node, cost in enumerate(costs):
        assert field.cost(node, 9) == fresh.cost(node, 9) == (cost if cost <= 9 else inf)
