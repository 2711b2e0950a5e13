"""Least travel time by brute force. It shares no code and no method with the game's routes.

Dijkstra over a lattice of eighths of a tile, with 32 directions. A body's half width is three
eighths, so walls grown by it lie exactly on the lattice.
"""

import heapq
import math
from collections import Counter

FINE = 8
ACROSS, DOWN = 20 * FINE, 10 * FINE


def _stencil():
    for dx in range(-3, 4):
        for dy in range(-3, 4):
            if math.gcd(dx, dy) == 1 and dx and dy:
                shares = [(step + 0.5) / 12 for step in range(12)]
                squares = Counter(math.floor(dy * s) * ACROSS + math.floor(dx * s) for s in shares)
                length = math.hypot(dx, dy)
                yield dy * ACROSS + dx, [(at, length * n / 12) for at, n in squares.items()]


SLANTS = list(_stencil())
# A step along a lattice line may keep to the cheaper of the two squares beside it.
STRAIGHTS = [
    (1, 0, -ACROSS),
    (-1, -1, -ACROSS - 1),
    (ACROSS, 0, -1),
    (-ACROSS, -ACROSS, -ACROSS - 1),
]


def least_cost(room, start, target):
    """Floor tiles' worth of travel from one cell's centre to touching a body on another's."""
    weights = [
        2.5 if room[i % ACROSS // FINE, i // ACROSS // FINE] == "M" else 1.0
        for i in range(ACROSS * DOWN)
    ]
    for x, y in room.find("W"):
        for row in range(max(0, y * FINE - 3), min(DOWN, y * FINE + FINE + 3)):
            for column in range(max(0, x * FINE - 3), min(ACROSS, x * FINE + FINE + 3)):
                weights[row * ACROSS + column] = math.inf
    goal_x, goal_y = target.x * FINE + 4, target.y * FINE + 4
    first = (start.y * FINE + 4) * ACROSS + start.x * FINE + 4
    best = {first: 0.0}
    heap = [(0.0, first)]
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > best[node]:
            continue
        if abs(node % ACROSS - goal_x) <= 6 and abs(node // ACROSS - goal_y) <= 6:
            corner = abs(node % ACROSS - goal_x) == 6 == abs(node // ACROSS - goal_y)
            if not corner:  # Which could be the far side of a diagonal gap.
                return cost / FINE
        steps = [(to, min(weights[node + a], weights[node + b])) for to, a, b in STRAIGHTS]
        for to, parts in SLANTS:
            price = 0.0
            for at, length in parts:
                price += weights[node + at] * length
            steps.append((to, price))
        for to, price in steps:
            if cost + price < best.get(node + to, math.inf):
                best[node + to] = cost + price
                heapq.heappush(heap, (cost + price, node + to))
    return math.inf
