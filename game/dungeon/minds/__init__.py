"""How each enemy thinks: one small file a mind."""

from game.dungeon.minds.bat import Bat
from game.dungeon.minds.chaser import Chaser
from game.dungeon.minds.ghost import Ghost
from game.dungeon.minds.infame import Infame
from game.dungeon.minds.mind import Mind
from game.dungeon.minds.skeleton import Skeleton
from game.dungeon.minds.slime import Slime
from game.dungeon.minds.smart import SmartSkeleton

MINDS: dict[str, type[Mind]] = {
    "K": Skeleton,
    "G": Ghost,
    "L": Slime,
    "K2": Chaser,
    "K3": SmartSkeleton,
    "B2": Bat,
    "L2": Infame,
}
