"""How each enemy thinks: one small file a mind."""

from game.dungeon.ai.bat import Bat
from game.dungeon.ai.chaser import Chaser
from game.dungeon.ai.ghost import Ghost
from game.dungeon.ai.infame import Infame
from game.dungeon.ai.mind import Mind
from game.dungeon.ai.skeleton import Skeleton
from game.dungeon.ai.slime import Slime
from game.dungeon.ai.smart_skeleton import SmartSkeleton

MINDS: dict[str, type[Mind]] = {
    "K": Skeleton,
    "G": Ghost,
    "L": Slime,
    "K2": Chaser,
    "K3": SmartSkeleton,
    "B2": Bat,
    "L2": Infame,
}
