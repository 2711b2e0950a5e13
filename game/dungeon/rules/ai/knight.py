"""Walks as `SmartSkeleton` does, and turns its shield only slowly."""

from dataclasses import dataclass

from game.core.cells import Side, opposite
from game.dungeon.rules.ai.mind import AiContext
from game.dungeon.rules.ai.smart_skeleton import SmartSkeleton
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.events import Turning
from game.dungeon.rules.geometry import bearing, main_side
from game.dungeon.rules.tuning import KNIGHT_TURN, KNIGHT_WARNING


@dataclass
class Knight(SmartSkeleton):
    turning: int = 0
    """Ticks for which its shield has been on the wrong side."""

    def begin(self, me: Enemy, context: AiContext) -> None:
        super().begin(me, context)
        if not context.tick:
            me.facing = _toward_player(me, context)

    def follows(self) -> bool:
        return False

    def act(self, me: Enemy, context: AiContext) -> None:
        shield, wanted = me.facing, _toward_player(me, context)
        super().act(me, context)
        self.turning = 0 if wanted == shield else self.turning + 1
        if wanted == opposite(shield):  # Turn a quarter turn at a time, the shorter way round.
            quarter = (shield[1], -shield[0])
            nearer = bearing(me.at, quarter, context.player.at)[0] >= 0
            wanted = quarter if nearer else opposite(quarter)
        if self.turning >= KNIGHT_TURN:
            shield, self.turning = wanted, 0
        left = KNIGHT_TURN - self.turning
        if left == KNIGHT_WARNING:
            context.happened.append(Turning(me.at, me.kind))
        me.facing, me.turning_to = shield, wanted if left <= KNIGHT_WARNING else None


def _toward_player(me: Enemy, context: AiContext) -> Side:
    return main_side(context.player.x - me.x, context.player.y - me.y)
