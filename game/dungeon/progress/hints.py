"""A short hint the first time that each control, trap or enemy turns up."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.ticks import seconds
from game.dungeon.world import World
from game.level.room import border_side
from game.level.tokens import BUTTON, FIRE, SLUDGE
from game.storage.home import home
from game.storage.json_store import JsonStore, Report
from game.storage.schema import Record

_SHOWN = seconds(4.5)
_READ = seconds(2)


class Hint(NamedTuple):
    token: str | None
    """Whose picture goes beside it."""
    text: str
    """The screen fills in {move}, {attack} and {pause} with the player's own keys."""


HINTS = {
    "burning": Hint(FIRE, "You are burning! Touch an enemy to hand the fire on."),
    "move": Hint("P", "{move}: move"),
    "sword": Hint("P", "{attack}: swing your sword. Hold it to keep swinging."),
    "L2": Hint("L2", "The Infame outruns you, takes three hits, and fetches fire."),
    "B2": Hint("B2", "The bat dives at your back. When it shrieks, turn and swing."),
    "K3": Hint("K3", "The smart skeleton walks round walls and traps."),
    "K2": Hint("K2", "The chasing skeleton runs straight at you, into walls and fire alike."),
    FIRE: Hint(FIRE, "Fire costs three hearts, unless you hand it on."),
    SLUDGE: Hint(SLUDGE, "Sludge slows everyone who wades in."),
    BUTTON: Hint(BUTTON, "Step on the button to open the exits. Nothing has to die."),
    "K": Hint("K", "Skeletons wander. A touch costs half a heart."),
    "G": Hint("G", "Ghosts drift on diagonals and bounce off walls."),
    "L": Hint("L", "Slimes hop without warning. Leave them room."),
    "stairs": Hint(None, "Stairs are an exit too. The button lifts their grate."),
    "heart": Hint(None, "A dropped heart waits until you need it, or leave."),
    "map": Hint(None, "{pause}: pause, and see the map."),
}
"""The most urgent first."""


class _Seen(Record, frozen=True):
    seen: list[str]


def stored_hints(report: Report) -> JsonStore[frozenset[str]]:
    path = home() / "hints.json"
    return JsonStore(path, _Seen, lambda r: frozenset(r.seen), lambda s: _Seen(sorted(s)), report)


class HintTracker:
    """Shows one hint at a time, and counts it as seen only once there was time to read it."""

    def __init__(self, report: Report) -> None:
        self._stored = stored_hints(report)
        self._seen = set(self._stored.read() or ())
        self._unsaved = False
        self._current: str | None = None
        self._age = 0

    @property
    def hint(self) -> Hint | None:
        return HINTS[self._current] if self._current else None

    def watch(self, world: World) -> None:
        """Call once a tick."""
        self._age += 1
        due = set(_in_sight(world))
        if world.player.swinging and "sword" not in self._seen:  # They have found it by themselves.
            self._seen.add("sword")
            self._unsaved = True
        if self._current and self._age == _READ:
            self._seen.add(self._current)
            self._unsaved = True
        urgent = "burning" in due - self._seen and self._current != "burning"
        stale = self._current not in due and (self._age >= _READ or world.room_state.tick <= 1)
        if urgent or stale or self._current is None or self._age >= _SHOWN:
            self._current = next((n for n in HINTS if n in due and n not in self._seen), None)
            self._age = 0

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._stored.change(lambda stored: frozenset(self._seen).union(stored or ()))


def _in_sight(world: World) -> Iterator[str]:
    room_state = world.room_state
    yield from (enemy.kind for enemy in room_state.enemies)
    yield from (trap for trap in (FIRE, SLUDGE) if room_state.plan.room.find(trap))
    holds = {
        "burning": world.player.burn and room_state.enemies,
        "move": world.player.cell == world.checkpoint.start_cell,
        "sword": room_state.enemies,
        BUTTON: not room_state.opened,
        "stairs": not all(map(border_side, room_state.plan.exits)),
        "heart": room_state.hearts,
        "map": world.checkpoint.rooms_entered > 2,
    }
    yield from (name for name, so in holds.items() if so)
