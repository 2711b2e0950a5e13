"""Playing a replay to any tick, backwards too."""

from game.core.ticks import seconds
from game.dungeon.replay.replay import Replay, advance
from game.dungeon.rules.controls import each_tick
from game.dungeon.rules.events import Event

_SNAPSHOT_GAP = seconds(3)


class ReplayPlayer:
    def __init__(self, replay: Replay) -> None:
        self._inputs = list(each_tick(replay.steps))
        self.world = replay.start()
        self._snapshots = [self.world.copy()]

    def seek(self, tick: int) -> list[Event]:
        """Go to the end of `tick`. Returns the events of the last tick stepped on the way."""
        tick = min(max(tick, 0), len(self._inputs))
        snapshot = self._snapshots[min(tick // _SNAPSHOT_GAP, len(self._snapshots) - 1)]
        if not snapshot.ticks <= self.world.ticks <= tick:
            self.world = snapshot.copy()
        events: list[Event] = []
        while self.world.ticks < tick:
            events = advance(self.world, self._inputs[self.world.ticks])
            if self.world.ticks == len(self._snapshots) * _SNAPSHOT_GAP:
                self._snapshots.append(self.world.copy())
        return events
