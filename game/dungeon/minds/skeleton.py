"""K: walks a random way for a while, sometimes rests, turns at walls."""

from dataclasses import dataclass

from game.dungeon.bodies import Enemy, Stance
from game.dungeon.minds.mind import Mind, Scene
from game.dungeon.tuning import SKELETON_REST, SKELETON_REST_ODDS, SKELETON_WALK
from game.level._room import SIDES, Side


@dataclass
class Skeleton(Mind):
    way: Side | None = None
    patience: int = 0

    def act(self, me: Enemy, scene: Scene) -> None:
        dice = scene.dice
        if not self.patience:
            rests = self.way is not None and dice.chance(SKELETON_REST_ODDS)
            self.way = None if rests else dice.pick(SIDES)
            self.patience = dice.between(*(SKELETON_REST if rests else SKELETON_WALK))
        self.patience -= 1
        if self.way is None:
            me.stance = Stance.STILL
        elif any(scene.push(me, self.way)):
            self.way = dice.pick([side for side in SIDES if side != self.way])
