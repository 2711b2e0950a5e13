"""Moves in short random hops."""

from dataclasses import dataclass

from game.core.cells import Point
from game.dungeon.rules.ai.mind import AiContext, Mind
from game.dungeon.rules.bodies import Enemy, Stance
from game.dungeon.rules.geometry import heading
from game.dungeon.rules.tuning import SLIME_CROUCH, SLIME_HOP, SLIME_REST

_WAYS = [heading((0, 0), (dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@dataclass
class Slime(Mind):
    way: Point = (0.0, 0.0)
    airborne: int = 0
    resting: int = 0

    def act(self, me: Enemy, context: AiContext) -> None:
        if not (self.airborne or self.resting):
            self.way = context.dice.pick(_WAYS)
            self.airborne, self.resting = SLIME_HOP, context.dice.between(*SLIME_REST)
        if self.airborne:
            self.airborne -= 1
            context.push(me, self.way)
            me.stance = Stance.HOPPING
        else:
            self.resting -= 1
            me.stance = Stance.CROUCHING if self.resting < SLIME_CROUCH else Stance.STILL
