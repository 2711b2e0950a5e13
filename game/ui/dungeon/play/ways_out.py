"""What a player is told and offered in a room that cannot be solved."""

from typing import NamedTuple

from game.core.words import mark
from game.dungeon.analysis.stranding import Stranded
from game.dungeon.rules.world import World


class WayOut(NamedTuple):
    """The texts are in English, from `mark`."""

    notice: str
    prompt: str
    """It follows the notice, except by touch, where a button has the label."""
    goal: str
    """For the status bar."""
    label: str
    retreats: bool = False
    """Whether it goes back to the last room. Otherwise it restarts this one."""


_RESTART = WayOut(
    mark("This room can no longer be solved."),
    mark("{restart}: start it again"),
    mark("Restart the room"),
    mark("Restart room"),
)
_RETREAT = WayOut(
    mark("There is no way out with what you brought."),
    mark("{restart}: go back a room"),
    mark("Go back a room"),
    mark("Go back a room"),
    retreats=True,
)
_NONE = WayOut(
    mark("There is no way out from this entrance, with what you brought."),
    "",
    mark("No way out"),
    mark("Restart room"),
)


def way_out_of(world: World, stranded: Stranded | None) -> WayOut | None:
    if stranded is Stranded.FROM_THE_START:
        return _RETREAT if world.can_retreat else _NONE
    return _RESTART if stranded else None
