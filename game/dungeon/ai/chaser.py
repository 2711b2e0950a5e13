"""K2: always heads straight for the player, whatever is in the way."""

from game.dungeon.ai.mind import AiContext, Mind
from game.dungeon.bodies import Enemy
from game.dungeon.geometry import heading


class Chaser(Mind):
    def act(self, me: Enemy, context: AiContext) -> None:
        player = context.player
        context.push(me, heading((me.x, me.y), (player.x, player.y)))
