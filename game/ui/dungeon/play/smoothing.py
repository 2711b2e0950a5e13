"""Shows bodies between two ticks, so that a slowed game still moves in every frame."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.dungeon.rules.geometry import ahead
from game.dungeon.rules.room_state import RoomState


class LastPlaces:
    """Where everyone stood before the latest tick."""

    def __init__(self, state: RoomState) -> None:
        self._state, self._tick = state, state.tick
        self._places = [(body, body.at) for body in (state.player, *state.enemies)]

    @contextmanager
    def rewound(self, share: float) -> Iterator[None]:
        """Move all back by this share of the tick, and afterwards to exactly where it was."""
        state = self._state
        now, arrows = [(body, body.at) for body, _ in self._places], state.arrows[:]
        if state.tick != self._tick:
            for body, (x, y) in self._places:
                body.x, body.y = ahead(body.at, (x - body.x, y - body.y), share)
            state.arrows[:] = [a._replace(at=ahead(a.at, a.way, -a.speed * share)) for a in arrows]
        try:
            yield
        finally:
            state.arrows[:] = arrows
            for body, at in now:
                body.x, body.y = at
