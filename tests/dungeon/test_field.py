import random
from heapq import heappop, heappush
from math import inf

import pytest

from game.dungeon.floorplan import floorplan_of
from game.dungeon.geometry import centre, distance
from game.dungeon.routes.field import Field
from tests.support.rooms import scattered


def full_search(ground, finishes):
    costs, onward = finishes[:], {}
    heap = sorted((cost, node) for node, cost in enumerate(costs))
    while heap:
        cost, node = heappop(heap)
        for other, price in ground.links[node]:
            if cost + price < costs[other]:
                costs[other], onward[other] = cost + price, node
                heappush(heap, (cost + price, other))
    return costs, onward


@pytest.mark.parametrize("seed", range(10))
def test_searching_on_demand_agrees_with_a_full_search_whoever_asked_before(seed):
    ground = floorplan_of(scattered(seed, [], W=0.15, M=0.2, F=0.03)).whole
    # The centres of tiles make for many ties.
    goal, *starts = map(centre, random.Random(seed).sample(ground.cells, 30))
    finishes = [ground.price(node, goal) for node in ground.nodes]
    costs, onward = full_search(ground, finishes)
    field = Field(ground, [distance(node, goal) for node in ground.nodes], finishes.__getitem__)
    for start in starts:
        cost, _, first = min(
            (costs[n] + ground.price(start, node), costs[n] + distance(start, node), n)
            for n, node in enumerate(ground.nodes)
        )
        assert field.join(start, inf) == (cost, first if cost < inf else None)
        if cost < inf:
            chain = field.chain(first)
            assert [onward.get(node) for node in chain] == [*chain[1:], None]
    embers = dict(enumerate(costs[: len(ground.embers)]))
    assert field.embers_within(9) == {node: cost for node, cost in embers.items() if cost <= 9}
