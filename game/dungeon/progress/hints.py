"""A short hint the first time that each control, trap or enemy turns up.

A warning is a hint that must be read before play goes on: one about a control or a danger.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.content.attacks import Attack
from game.content.content import BUILT_IN, Content, Row
from game.content.enemies import EnemyType
from game.content.tiles import PLAYER, Pickup
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.analysis.wording import the
from game.dungeon.rules.world import World
from game.level.fingerprints import short_digest
from game.level.room import border_side, fire_tile
from game.storage.json_store import JsonStore, Report
from game.storage.paths import home
from game.storage.schema import Record

_SHOWN = seconds(4.5)
TIME_TO_READ = seconds(2)
_MOST_WARNINGS, _MOST_LETTERS = 4, 360
"""Of those that are shown together."""


class Hint(NamedTuple):
    token: str | None
    """The tile or enemy whose icon is shown beside it."""
    text: str
    """The screen fills in the player's own keys, such as {move}, unless the text `is_plain`."""
    priority: int
    nouns: Mapping[str, str] = {}
    """What fills the text's other places, such as an enemy's name."""
    is_plain: bool = False
    """Whether it is a row's own text, in which a brace is only a brace."""


_OTHER_HINTS = {
    "burning": Hint(None, mark("You are burning! Touch an enemy to hand the fire on."), 100),
    "move": Hint(PLAYER, mark("{move}: move"), 90),
    "sword": Hint(PLAYER, mark("{attack}: swing. It stops you for a moment, so time it."), 80),
    "dash": Hint(PLAYER, mark("{dash}: dash past enemies, or over one pit, fire or spikes."), 80),
    "strike": Hint(None, mark("{name} is burning. Strike now!"), 79),
    "slam": Hint(None, mark("Leave the red ring. If it touches fire, {enemy} will catch it."), 78),
    "volley": Hint(None, mark("Step between {shots}, or cut them down."), 77),
    "sealed": Hint(None, mark("The exits stay shut while {enemy} lives."), 76),
    "stairs": Hint(None, mark("Stairs are an exit too. The button lifts their grate."), 20),
    "heart": Hint(None, mark("A dropped heart waits until you need it, or leave."), 10),
    "map": Hint(None, mark("{pause}: pause, and see the map."), 0),
}
_ATTACK_HINTS = {Attack.SLAM: "slam", Attack.VOLLEY: "volley"}
_URGENT = {"strike"}
"""It is useful only for a moment, so it interrupts any other hint."""
_WARNINGS = {"move", "sword", "dash", "burning", "slam", "volley"}
"""Besides those about an enemy, or a tile that harms."""


def all_hints(content: Content) -> dict[str, Hint]:
    """Every hint by its stored name, the highest priority first."""
    hints = {_stored_name(row): hint for row in content.tokens.values() if (hint := _hint_of(row))}
    return dict(sorted((hints | _OTHER_HINTS).items(), key=lambda pair: -pair[1].priority))


def _hint_of(row: Row) -> Hint | None:
    """A campaign's own row that gives no hint is described as what it is like."""
    if row.hint:
        return Hint(row.code, row.hint, row.hint_priority, is_plain=True)
    like = BUILT_IN.tokens[row.origin.like] if row.origin else row
    # What is said of slow ground or of a sign would not be true of every tile like it.
    if like.hint and (isinstance(like, EnemyType) or (like.pace == 1 and not like.says)):
        nouns = {"name": tr(row.name), "about": tr(like.about)}
        return Hint(row.code, mark("{name}: {about}"), row.hint_priority, nouns)
    return None


def _stored_name(row: Row) -> str:
    """Two campaigns may give one code to different things, so the words count too."""
    built_in = BUILT_IN.tokens.get(row.code)
    if built_in and built_in.hint == row.hint:
        return row.code
    return f"{row.code} {short_digest((str(row.hint), row.origin and row.origin.like))}"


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
        self._names = {code: _stored_name(row) for code, row in content.tokens.items()}
        dangers = [*content.enemies, *(code for code, tile in content.tiles.items() if tile.harm)]
        self._warnings = _WARNINGS.union(self._names[code] for code in dangers)
        self._warnings &= self._hints.keys()
        self._current: str | None = None
        self._subject: Row | None = None
        """The tile or enemy that the current hint is about, where that depends on the room."""
        self._age = 0

    @property
    def hint(self) -> Hint | None:
        return _about(self._hints[self._current], self._subject) if self._current else None

    def watch(self, world: World) -> dict[str, Hint]:
        """Call once a tick. Returns the next few warnings that are due, by name."""
        self._age += 1
        subjects = _subjects(world)
        due = {self._names.get(each, each) for each in _in_sight(world)}.union(subjects)
        if self._current and self._age == TIME_TO_READ:
            self._seen.add(self._current)
        wanted = due - self._seen - self._warnings
        urgent = _URGENT & wanted if self._current not in _URGENT else set()
        is_over = self._age >= TIME_TO_READ or world.room_state.tick <= 1
        stale = self._current not in due and is_over
        if urgent or stale or self._current is None or self._age >= _SHOWN:
            self._current = next((n for n in self._hints if n in (urgent or wanted)), None)
            self._subject, self._age = subjects.get(self._current or ""), 0
        if not (unread := due & self._warnings - self._seen):
            return {}
        names = [name for name in self._hints if name in unread][:_MOST_WARNINGS]
        while names[1:] and sum(len(self._hints[name].text) for name in names) > _MOST_LETTERS:
            names.pop()
        return {name: _about(self._hints[name], subjects.get(name)) for name in names}

    def count_as_read(self, names: Iterable[str]) -> None:
        self._seen.update(names)

    def save(self) -> None:
        if self._seen != self._saved:
            self._saved = frozenset(self._seen)
            self._stored.change(lambda stored: self._saved.union(stored or ()))


def _about(hint: Hint, row: Row | None) -> Hint:
    return hint._replace(token=row.code, nouns=_nouns(row)) if row else hint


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
        # The plan has a block as a wall or as floor.
        cells = (state.room if tile.swaps and state.blocks.cells else state.plan).find(code)
        if not done_with.issuperset(cells) and not (tile.opens_exits and state.pressed):
            names.add(code)
    holds = {
        "move": world.player.cell == world.checkpoint.start_cell,
        "sword": state.enemies,
        "dash": world.player.inventory[Pickup.BOOTS],
        "stairs": not all(map(border_side, state.plan.exits)),
        "heart": state.hearts,
        "map": world.checkpoint.rooms_entered > 2,
    }
    return names.union(name for name, applies in holds.items() if applies)
