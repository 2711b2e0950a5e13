"""The world of an endless run, whose rooms are made as the player comes to them."""

from dataclasses import replace

from game.content.content import BUILT_IN, Content
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.generate.endless_rooms import depth_of, endless_room
from game.level.manifest import Manifest
from game.level.tokens import LAST_LEVEL

_DEPTHS_TO_A_THEME = 3


class EndlessWorld(World):
    def __init__(self, seed: int, difficulty: str, content: Content = BUILT_IN) -> None:
        names = list(content.themes)
        themes = {
            number: names[(depth_of(number) - 1) // _DEPTHS_TO_A_THEME % len(names)]
            for number in range(LAST_LEVEL + 1)
        }
        super().__init__(
            Campaign(manifest=Manifest(themes=themes, content=content)), seed, difficulty
        )
        self.checkpoint = replace(self.checkpoint, one_life=True)

    def first_visit(self, number: int, came_from: int | None) -> Visit:
        room = endless_room(number, self.seed, came_from, self.campaign.content)
        return Visit(room, generated=True)
