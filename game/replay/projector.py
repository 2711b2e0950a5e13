"""Playing a replay to any tick, backwards too."""

from game.dungeon.controls import each_tick
from game.dungeon.events import Event
from game.dungeon.tuning import seconds
from game.replay.replay import Replay, advance

_STILL_GAP = seconds(3)


class Projector:
    def __init__(self, replay: Replay) -> None:
        self._inputs = list(each_tick(replay.steps))
        self.world = replay.start()
        self._stills = [self.world.copy()]

    def seek(self, tick: int) -> list[Event]:
        """Go to the end of `tick`, and give what happened in it if it is the next one."""
        tick = min(max(tick, 0), len(self._inputs))
        still = self._stills[min(tick // _STILL_GAP, len(self._stills) - 1)]
        if not still.ticks <= self.world.ticks <= tick:
            self.world = still.copy()
        events: list[Event] = []
        while self.world.ticks < tick:
            events = advance(self.world, self._inputs[self.world.ticks])
            if self.world.ticks == len(self._stills) * _STILL_GAP:
                self._stills.append(self.world.copy())
        return events
