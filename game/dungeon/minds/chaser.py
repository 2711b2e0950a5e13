"""K2: always heads straight for the player, whatever is in the way."""

from game.dungeon.bodies import Enemy
from game.dungeon.geometry import heading
from game.dungeon.minds.mind import Mind, Scene


class Chaser(Mind):
    def act(self, me: Enemy, scene: Scene) -> None:
        scene.push(me, heading(me.at, scene.player.at))
