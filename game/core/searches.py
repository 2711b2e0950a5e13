"""Searches of any graph, which is given as a function from a node to those that it leads to."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

_Node = TypeVar("_Node")


def reach(start: _Node, onward: Callable[[_Node], Iterable[_Node]]) -> dict[_Node, list[_Node]]:
    """Each node that `start` leads to, nearest first, with the nodes that lead straight to it."""
    sources: dict[_Node, list[_Node]] = {start: []}
    queue = [start]
    for node in queue:
        for other in onward(node):
            if other not in sources:
                sources[other] = []
                queue.append(other)
            sources[other].append(node)
    return sources


def components(start: _Node, onward: Callable[[_Node], Iterable[_Node]]) -> list[list[_Node]]:
    """The sets of nodes that all lead to each other, each before those that it leads to.

    It is Kosaraju's method.
    """
    sources, left = reach(start, onward), {start}
    path, finished = [(start, iter(onward(start)))], []
    while path:
        if (node := next((each for each in path[-1][1] if each not in left), None)) is None:
            finished.append(path.pop()[0])
        else:
            left.add(node)
            path.append((node, iter(onward(node))))
    found = []
    for node in filter(left.__contains__, reversed(finished)):
        found.append([*reach(node, lambda each: filter(left.__contains__, sources[each]))])
        left.difference_update(found[-1])
    return found


def cheapest(
    starts: Iterable[_Node], steps: Callable[[_Node], Iterable[tuple[_Node, int]]]
) -> dict[_Node, tuple[int, _Node | None]]:
    """Each node's least cost from a start, and the node before it. `steps` gives the costs."""
    found: dict[_Node, tuple[int, _Node | None]] = {}
    order = count()
    queue: list[tuple[int, int, _Node, _Node | None]] = [(0, next(order), s, None) for s in starts]
    while queue:
        cost, _, node, before = heappop(queue)
        if node not in found:
            found[node] = (cost, before)
            for following, more in steps(node):
                heappush(queue, (cost + more, next(order), following, node))
    return found
