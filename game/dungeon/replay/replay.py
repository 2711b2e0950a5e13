"""A replay, and the recording that makes one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import Struct

from game.content.content import Content
from game.core.cells import Cell, Point
from game.core.ticks import TICKS_PER_SECOND
from game.core.words import mark, tr
from game.dungeon.rules.controls import Controls, Steps, each_tick
from game.dungeon.rules.events import Departed, Event, Hurt
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.versions import RULES
from game.dungeon.rules.world import Checkpoint, World
from game.level.campaign.campaign import Campaign
from game.level.manifest import Manifest
from game.level.room import Room

TRAIL_GAP = 6


class Mark(NamedTuple):
    """Where the player was at the end of a tick."""

    tick: int
    room: int
    x: float
    y: float


class Outcome(Struct, frozen=True):
    result: str
    """One of "won", "died", "left" if the last tick took an exit, or "stopped"."""
    ticks: int
    room: int
    health: int
    kills: int
    deaths: int

    def __str__(self) -> str:
        ending = {
            "won": mark("Won the campaign after {seconds:.1f} s."),
            "died": mark("Died in level {level} after {seconds:.1f} s."),
            "left": mark("Left for level {level} after {seconds:.1f} s."),
        }.get(self.result, mark("Stopped in level {level} after {seconds:.1f} s."))
        tally = tr(
            "Hearts {hearts:g}, slain {kills}, deaths {deaths}.",
            hearts=self.health / 2,
            kills=self.kills,
            deaths=self.deaths,
        )
        return f"{tr(ending, level=self.room, seconds=self.ticks / TICKS_PER_SECOND)} {tally}"


@dataclass(frozen=True)
class Replay:
    rules: int
    seed: int
    difficulty: str
    number: int
    start_cell: Cell
    manifest: Manifest
    rooms: Mapping[int, Visit]
    """Every room that was entered, generated ones too."""
    steps: Steps
    """If inputs continue after a death, the room is retried first."""
    outcome: Outcome
    trail: list[Mark]
    hurts: list[Mark]
    resumed: Checkpoint | None = None
    """The starting checkpoint, if the run did not begin afresh."""

    @property
    def playable(self) -> bool:
        """False if its rules are those of a later release."""
        return self.rules in RULES

    def start(self) -> World:
        campaign, rules = Campaign(manifest=self.manifest), RULES[self.rules]
        played = self._with_rooms(rules.without_later_tiles)
        world = World(
            campaign, self.seed, self.difficulty, self.number, self.start_cell, played.rooms, rules
        )
        if played.resumed:
            world.enter(played.resumed)
        return world

    def with_content(self, content: Content) -> "Replay":
        """The same run with other looks. Each token in it must play in `content` as it did."""
        redrawn = self._with_rooms(lambda room: room.with_content(content))
        return replace(redrawn, manifest=replace(self.manifest, content=content))

    def _with_rooms(self, change: Callable[[Room], Room]) -> "Replay":
        def changed(visits: Mapping[int, Visit]) -> dict[int, Visit]:
            return {n: replace(visit, room=change(visit.room)) for n, visit in visits.items()}

        resumed = self.resumed and replace(self.resumed, visits=changed(self.resumed.visits))
        return replace(self, rooms=changed(self.rooms), resumed=resumed)

    def in_campaign(self, manifest: Manifest) -> "Replay":
        """With that campaign's names, themes and looks, which the bot's runs are made without."""
        names = {n: manifest.names[n] for n in self.rooms if n in manifest.names}
        themes = {n: manifest.theme_of(n) for n in self.rooms if n in manifest.themes}
        told = replace(self.manifest, names=names, themes=themes)
        return replace(self, manifest=told).with_content(manifest.content)

    def rerun(self) -> "Replay":
        """Play the same start and inputs again, and return the new recording."""
        return record(self.start(), each_tick(self.steps))

    def agrees_with(self, other: "Replay") -> bool:
        return (self.outcome, self.trail, self.hurts) == (other.outcome, other.trail, other.hurts)


def advance(world: World, controls: Controls) -> list[Event]:
    """Step one tick, first retrying the room if the player is dead."""
    if world.dead:
        world.retry()
    return world.step(controls)


def add_tick(steps: Steps, controls: Controls) -> None:
    if steps and steps[-1][0] == controls:
        steps[-1] = (controls, steps[-1][1] + 1)
    else:
        steps.append((controls, 1))


def record(world: World, inputs: Iterable[Controls]) -> Replay:
    recording = Recording(world)
    for controls in inputs:
        recording.step(controls)
    return recording.replay()


class Recording:
    """Steps a fresh world, and records its inputs and the player's trail."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._start, self._difficulty = world.checkpoint, world.difficulty
        self._steps: Steps = []
        self._trail = [self._mark(world.number, world.player.at)]
        self._hurts: list[Mark] = []
        self._outcome = self._outcome_now(departed=False)

    def step(self, controls: Controls) -> list[Event]:
        room = self.world.number
        events = advance(self.world, controls)
        departed = any(isinstance(event, Departed) for event in events)
        add_tick(self._steps, controls)
        self._hurts += [self._mark(room, e.at) for e in events if isinstance(e, Hurt)]
        if self.world.ticks % TRAIL_GAP == 0 or self.world.dead or departed:
            self._trail.append(self._mark(self.world.number, self.world.player.at))
        self._outcome = self._outcome_now(departed)
        return events

    def replay(self) -> Replay:
        world, campaign = self.world, self.world.campaign
        visits = world.checkpoint.visits
        rooms = {number: Visit(visit.room, visit.generated) for number, visit in visits.items()}
        names = {number: name for number in rooms if (name := campaign.name_of(number))}
        themes = {n: campaign.manifest.theme_of(n) for n in rooms if n in campaign.manifest.themes}
        start = self._start
        afresh = start.rooms_entered == 1 and start.previous is None and not start.inventory
        afresh = afresh and not (start.burn or start.one_life or start.visits[start.number].opened)
        return Replay(
            world.rules.version,
            world.seed,
            self._difficulty,
            start.number,
            start.start_cell,
            Manifest(
                campaign.manifest.title,
                campaign.final,
                names,
                themes=themes,
                content=campaign.content,
            ),
            rooms,
            self._steps[:],
            self._outcome,
            self._trail[:],
            self._hurts[:],
            None if afresh else start,
        )

    def _mark(self, room: int, at: Point) -> Mark:
        return Mark(self.world.ticks, room, round(at[0], 2), round(at[1], 2))

    def _outcome_now(self, departed: bool) -> Outcome:
        world = self.world
        result = "won" if world.won else "died" if world.dead else "left" if departed else "stopped"
        health = int(world.player.health)
        return Outcome(result, world.ticks, world.number, health, world.kills, world.deaths)
