"""A short hint the first time that each control, trap or enemy turns up."""

from collections.abc import Mapping
from typing import NamedTuple

from game.content.attacks import Attack
from game.content.content import Content, Row
from game.content.enemies import EnemyType
from game.content.tiles import PLAYER
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.analysis.wording import the
from game.dungeon.rules.world import World
from game.level.room import border_side, fire_tile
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
    nouns: Mapping[str, str] = {}
    """What fills the text's other places, if it is about an enemy in the room."""


_OTHER_HINTS = {
    "burning": Hint(None, mark("You are burning! Touch an enemy to hand the fire on."), 100),
    "move": Hint(PLAYER, mark("{move}: move"), 90),
    "sword": Hint(PLAYER, mark("{attack}: swing. It stops you for a moment, so time it."), 80),
    "strike": Hint(None, mark("{name} is burning. Strike now!"), 79),
    "slam": Hint(None, mark("Leave the red ring. If it touches fire, {enemy} will catch it."), 78),
    "volley": Hint(None, mark("Step between {shots}, or cut them down."), 77),
    "sealed": Hint(None, mark("The exits stay shut while {enemy} lives."), 76),
    "stairs": Hint(None, mark("Stairs are an exit too. The button lifts their grate."), 20),
    "heart": Hint(None, mark("A dropped heart waits until you need it, or leave."), 10),
    "map": Hint(None, mark("{pause}: pause, and see the map."), 0),
}
_ATTACK_HINTS = {Attack.SLAM: "slam", Attack.VOLLEY: "volley"}
_URGENT = {"burning", "strike", "slam", "volley"}
"""These are useful only for a moment, so they interrupt any other hint."""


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
        self._saved = self._stored.read() or frozenset()
        self._seen = set(self._saved)
        self._hints = all_hints(content)
        self._current: str | None = None
        self._subject: Row | None = None
        """The tile or enemy that the current hint is about, where that depends on the room."""
        self._age = 0

    @property
    def hint(self) -> Hint | None:
        hint, row = self._hints.get(self._current or ""), self._subject
        return hint._replace(token=row.code, nouns=_nouns(row)) if hint and row else hint

    def watch(self, world: World) -> None:
        """Call once a tick."""
        self._age += 1
        subjects = _subjects(world)
        due = _in_sight(world).union(subjects)
        if world.player.swinging:  # They have found it by themselves.
            self._seen.add("sword")
        if self._current and self._age == _READ:
            self._seen.add(self._current)
        urgent = _URGENT & due - self._seen if self._current not in _URGENT else set()
        stale = self._current not in due and (self._age >= _READ or world.room_state.tick <= 1)
        if urgent or stale or self._current is None or self._age >= _SHOWN:
            wanted = urgent or due - self._seen
            self._current = next((n for n in self._hints if n in wanted), None)
            self._subject, self._age = subjects.get(self._current or ""), 0

    def save(self) -> None:
        if self._seen != self._saved:
            self._saved = frozenset(self._seen)
            self._stored.change(lambda stored: self._saved.union(stored or ()))


def _nouns(row: Row) -> dict[str, str]:
    if not isinstance(row, EnemyType):
        return {}
    return {"name": tr(row.name), "enemy": the(row), "shots": tr(row.projectile.the)}


def _subjects(world: World) -> dict[str, Row]:
    """The hints that are due and can be about any of several rows, each with its row."""
    state = world.room_state
    subjects: dict[str, Row] = {}
    if world.player.burn and state.enemies:
        subjects["burning"] = fire_tile(state.room)
    if state.pressed and not state.opened and state.boss:
        subjects["sealed"] = state.boss.type
    for enemy in state.enemies:
        if enemy.type.warded and enemy.burn:
            subjects["strike"] = enemy.type
        if enemy.signal and enemy.signal.attack in _ATTACK_HINTS:
            subjects[_ATTACK_HINTS[enemy.signal.attack]] = enemy.type
    return subjects


def _in_sight(world: World) -> set[str]:
    state = world.room_state
    names = {enemy.kind for enemy in state.enemies}
    done_with = state.things.gone | state.things.lit
    for code, tile in state.room.content.tiles.items():
        if not done_with.issuperset(state.plan.find(code)) and not (
            tile.opens_exits and state.pressed
        ):
            names.add(code)
    holds = {
        "move": world.player.cell == world.checkpoint.start_cell,
        "sword": state.enemies,
        "stairs": not all(map(border_side, state.plan.exits)),
        "heart": state.hearts,
        "map": world.checkpoint.rooms_entered > 2,
    }
    return names.union(name for name, applies in holds.items() if applies)
