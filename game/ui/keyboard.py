"""Held keys, as the controls of one tick."""

from arcade import key

from game.dungeon.controls import Controls

_BINDINGS = {
    "up": (key.UP, key.W),
    "down": (key.DOWN, key.S),
    "left": (key.LEFT, key.A),
    "right": (key.RIGHT, key.D),
    "attack": (key.SPACE,),
}


class Keyboard:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._tapped: set[int] = set()

    def press(self, symbol: int) -> None:
        self._held.add(symbol)
        self._tapped.add(symbol)

    def release(self, symbol: int) -> None:
        self._held.discard(symbol)

    def let_go(self, *controls: str) -> None:
        """Treat the keys of these controls, or else all keys, as released."""
        for control in controls or _BINDINGS:
            self._held.difference_update(_BINDINGS[control])
        self._tapped.clear()

    def read(self) -> Controls:
        """A tap that begins and ends between two ticks still counts for one."""
        down, self._tapped = self._held | self._tapped, set()
        return Controls(**{name: not down.isdisjoint(keys) for name, keys in _BINDINGS.items()})
