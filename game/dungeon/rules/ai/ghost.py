"""Drifts on diagonals and bounces off walls."""

from dataclasses import dataclass

from game.core.cells import Point
from game.dungeon.rules.ai.mind import AiContext, Mind
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.geometry import DIAGONAL


@dataclass
class Ghost(Mind):
    way: Point | None = None

    def act(self, me: Enemy, context: AiContext) -> None:
        signs = (-DIAGONAL, DIAGONAL)
        dx, dy = self.way or (context.dice.pick(signs), context.dice.pick(signs))
        bounced_x, bounced_y = context.push(me, (dx, dy))
        self.way = (-dx if bounced_x else dx, -dy if bounced_y else dy)
