"""Notices when a player could do with help in a room."""

from game.core.ticks import seconds
from game.dungeon.analysis.stranding import Stranded, stranded
from game.dungeon.analysis.walkthrough import Walkthrough
from game.dungeon.rules import events
from game.dungeon.rules.world import World

FAILURES, PATIENCE = 3, seconds(90)
_STRANDING_GAP = seconds(0.5)


class Struggle:
    """Of one visit to a room, over all its tries."""

    def __init__(self) -> None:
        self.killer = ""
        """The token of the enemy or the tile that last killed the player."""
        self.stranded: Stranded | None = None
        self.is_stuck = False
        """Whether they have failed often, or long made no progress."""
        self.ticks_stuck = 0
        self._failures = self._furthest = self._idle = 0
        self._walkthroughs: dict[str, Walkthrough] = {}

    def walkthrough(self, world: World) -> Walkthrough | None:
        """None until the player is stuck. It is kept, so that its search is made only once."""
        if self.is_stuck and world.difficulty not in self._walkthroughs:
            self._walkthroughs[world.difficulty] = Walkthrough(world)
        return self._walkthroughs.get(world.difficulty)

    def fail(self) -> None:
        self._failures, self.stranded = self._failures + 1, None
        self.is_stuck |= self._failures >= FAILURES

    def watch(self, world: World, happened: list[events.Event]) -> None:
        """Call once a tick. Doing again what an earlier try did is no progress."""
        for event in happened:
            if isinstance(event, events.Died | events.Restarted):
                self.fail()
            elif isinstance(event, events.Hurt) and world.dead:
                self.killer = event.cause
        state = world.room_state
        done = len(state.things.gone) + len(state.things.lit) + state.pressed
        done += world.kills - world.checkpoint.kills
        self._idle = 0 if done > self._furthest else self._idle + 1
        self._furthest = max(self._furthest, done)
        self.is_stuck |= self._idle >= PATIENCE
        self.ticks_stuck += self.is_stuck
        if state.tick % _STRANDING_GAP == 1:
            self.stranded = stranded(world)
