"""Always heads straight for the player, whatever is in the way."""

from game.dungeon.rules.ai.mind import AiContext, Mind
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.geometry import heading


class Chaser(Mind):
    def act(self, me: Enemy, context: AiContext) -> None:
        player = context.player
        context.push(me, heading((me.x, me.y), (player.x, player.y)))
