"""G: drifts on diagonals and bounces off walls."""

from dataclasses import dataclass

from game.dungeon.bodies import Enemy
from game.dungeon.geometry import DIAGONAL, Point
from game.dungeon.minds.mind import Mind, Scene


@dataclass
class Ghost(Mind):
    way: Point | None = None

    def act(self, me: Enemy, scene: Scene) -> None:
        signs = (-DIAGONAL, DIAGONAL)
        dx, dy = self.way or (scene.dice.pick(signs), scene.dice.pick(signs))
        bounced_x, bounced_y = scene.push(me, (dx, dy))
        self.way = (-dx if bounced_x else dx, -dy if bounced_y else dy)
