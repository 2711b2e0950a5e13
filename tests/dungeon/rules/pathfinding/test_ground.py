import random
from math import inf

import pytest

from game.dungeon.rules.geometry import HALF, cover, crosses, distance, inside
from game.dungeon.rules.pathfinding.ground import Ground
from game.level.room import HEIGHT, WIDTH
from tests.support.rooms import scattered


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_trying_every_box(seed):
    room, dice = scattered(seed, [], W=0.04, M=0.1, F=0.05), random.Random(seed)
    walls = cover(room.find("W"), HALF)
    paced = {0.0: walls, 0.2: cover(room.find("F"), 0), 0.4: cover(room.find("M"), 0)}
    ground = Ground((pace, box) for pace, boxes in paced.items() for box in boxes)

    def point():
        """On eighths of a tile, so that many lie on a box's edge."""
        return tuple(dice.randint(11, 8 * size - 11) / 8 for size in (WIDTH, HEIGHT))

    for a, b in ((point(), point()) for _ in range(2000)):
        pace = next((pace for pace, boxes in paced.items() if crosses(boxes, a, b)), 1.0)
        assert ground.price(a, b) == (distance(a, b) / pace if pace else inf)
        assert ground.clear(a, b) == bool(pace)
        assert ground.allows(a) != inside(walls, a)
