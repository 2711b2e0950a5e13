"""A short hint the first time that each control, trap or enemy turns up."""

from typing import NamedTuple

from game.content.content import Content
from game.content.tiles import FIRE, PLAYER
from game.core.ticks import seconds
from game.core.words import mark
from game.dungeon.rules.bodies import Attack
from game.dungeon.rules.world import World
from game.level.room import border_side
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.schema import Record

_SHOWN = seconds(4.5)
_READ = seconds(2)


class Hint(NamedTuple):
    token: str | None
    """The tile or enemy whose icon is shown beside it."""
    text: str
    """The screen fills in {move}, {attack} and {pause} with the player's own keys."""
    priority: int


_OTHER_HINTS = {
    "burning": Hint(FIRE, mark("You are burning! Touch an enemy to hand the fire on."), 100),
    "move": Hint(PLAYER, mark("{move}: move"), 90),
    "sword": Hint(PLAYER, mark("{attack}: swing. It stops you for a moment, so time it."), 80),
    "strike": Hint("KING", mark("The King is burning. Strike him now!"), 79),
    "slam": Hint(
        "KING", mark("Get out of the red ring. If it touches fire, he will catch it."), 78
    ),
    "volley": Hint("KING", mark("Step between his globs, or cut them down."), 77),
    "sealed": Hint("KING", mark("The exits stay shut while the King lives."), 76),
    "stairs": Hint(None, mark("Stairs are an exit too. The button lifts their grate."), 20),
    "heart": Hint(None, mark("A dropped heart waits until you need it, or leave."), 10),
    "map": Hint(None, mark("{pause}: pause, and see the map."), 0),
}
_URGENT = {"burning", "strike", "slam", "volley"}
"""What they tell of is soon over, so they interrupt any other."""


def all_hints(content: Content) -> dict[str, Hint]:
    """Every hint by its stored name, the highest priority first."""
    hints = {
        code: Hint(code, t.hint, t.hint_priority) for code, t in content.tokens.items() if t.hint
    }
    return dict(sorted((hints | _OTHER_HINTS).items(), key=lambda pair: -pair[1].priority))


class _Seen(Record, frozen=True):
    seen: list[str]


def stored_hints(report: Report) -> JsonStore[frozenset[str]]:
    path = home() / "hints.json"
    return JsonStore(path, _Seen, lambda r: frozenset(r.seen), lambda s: _Seen(sorted(s)), report)


class HintTracker:
    """Shows one hint at a time, and counts it as seen only once there was time to read it."""

    def __init__(self, report: Report, content: Content) -> None:
        self._stored = stored_hints(report)
        self._seen = set(self._stored.read() or ())
        self._hints = all_hints(content)
        self._unsaved = False
        self._current: str | None = None
        self._age = 0

    @property
    def hint(self) -> Hint | None:
        return self._hints[self._current] if self._current else None

    def watch(self, world: World) -> None:
        """Call once a tick."""
        self._age += 1
        due = _in_sight(world)
        if world.player.swinging and "sword" not in self._seen:  # They have found it by themselves.
            self._seen.add("sword")
            self._unsaved = True
        if self._current and self._age == _READ:
            self._seen.add(self._current)
            self._unsaved = True
        urgent = _URGENT & due - self._seen if self._current not in _URGENT else set()
        stale = self._current not in due and (self._age >= _READ or world.room_state.tick <= 1)
        if urgent or stale or self._current is None or self._age >= _SHOWN:
            wanted = urgent or due - self._seen
            self._current = next((n for n in self._hints if n in wanted), None)
            self._age = 0

    def save(self) -> None:
        if self._unsaved:
            self._unsaved = False
            self._stored.change(lambda stored: frozenset(self._seen).union(stored or ()))


def _in_sight(world: World) -> set[str]:
    state = world.room_state
    names = {enemy.kind for enemy in state.enemies}
    done_with = state.things.gone | state.things.lit
    for code, tile in state.room.content.tiles.items():
        if not done_with.issuperset(state.plan.find(code)) and not (
            tile.opens_exits and state.pressed
        ):
            names.add(code)
    signalled = {enemy.signal.attack for enemy in state.enemies if enemy.signal}
    holds = {
        "burning": world.player.burn and state.enemies,
        "move": world.player.cell == world.checkpoint.start_cell,
        "sword": state.enemies,
        "strike": any(enemy.type.warded and enemy.burn for enemy in state.enemies),
        "slam": Attack.SLAM in signalled,
        "volley": Attack.VOLLEY in signalled,
        "sealed": state.pressed and not state.opened,
        "stairs": not all(map(border_side, state.plan.exits)),
        "heart": state.hearts,
        "map": world.checkpoint.rooms_entered > 2,
    }
    return names.union(name for name, applies in holds.items() if applies)
