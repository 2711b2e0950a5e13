"""Walks a random way for a while, sometimes rests, turns at walls."""

from dataclasses import dataclass

from game.core.cells import SIDES, Side
from game.dungeon.rules.ai.mind import AiContext, Mind
from game.dungeon.rules.bodies import Enemy, Stance
from game.dungeon.rules.tuning import SKELETON_REST, SKELETON_REST_ODDS, SKELETON_WALK


@dataclass
class Skeleton(Mind):
    way: Side | None = None
    patience: int = 0

    def act(self, me: Enemy, context: AiContext) -> None:
        dice = context.dice
        if not self.patience:
            rests = self.way is not None and dice.chance(SKELETON_REST_ODDS)
            self.way = None if rests else dice.pick(SIDES)
            self.patience = dice.between(*(SKELETON_REST if rests else SKELETON_WALK))
        self.patience -= 1
        if self.way is None:
            me.stance = Stance.STILL
        elif any(context.push(me, self.way)):
            self.way = dice.pick([side for side in SIDES if side != self.way])
