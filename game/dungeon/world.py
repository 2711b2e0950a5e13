"""A run through a campaign. `World.step` is the only way that time passes."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace

from game.dungeon.bodies import Player
from game.dungeon.chamber import Chamber
from game.dungeon.controls import Controls
from game.dungeon.events import Departed, Event, Slain, Won
from game.dungeon.geometry import centre
from game.dungeon.tuning import FULL_HEALTH, RETRY_HEALTH
from game.level._campaign import Campaign
from game.level._dice import Dice
from game.level._generator import generate_room
from game.level._problems import errors
from game.level._room import DOWN, Cell, Room, Side
from game.level._tokens import ENEMIES, PLAYER
from game.level._walks import Passage, choose_entrance, exits_from, open_cells


@dataclass(frozen=True)
class Visit:
    """What a room remembers."""

    room: Room
    generated: bool = False
    opened: bool = False
    slain: frozenset[Cell] = frozenset()


@dataclass(frozen=True)
class Threshold:
    """The whole run as it stood when the player came into the current room."""

    number: int
    stand: Cell
    health: float
    facing: Side = DOWN
    burn: int = 0
    dose: int = 0
    previous: int | None = None
    visits: Mapping[int, Visit] = field(default_factory=dict)
    rooms_entered: int = 1
    kills: int = 0
    won: bool = False

    def second_chance(self) -> "Threshold":
        """After a death: not burning, and with at least three hearts."""
        return replace(self, health=max(self.health, RETRY_HEALTH), burn=0)


class World:
    def __init__(
        self,
        campaign: Campaign,
        seed: int,
        difficulty: str = "normal",
        number: int = 0,
        trial_at: Cell | None = None,
        known: Mapping[int, Visit] | None = None,
    ) -> None:
        """Start in room `number`.

        `trial_at` makes the run a playtest: it starts on that cell, and invalid rooms are played as
        they stand wherever there is somewhere to stand. `known` rooms are used in place of
        the campaign's, which is how a replay brings its own.
        """
        self.campaign = campaign
        self.seed = seed
        self.difficulty = difficulty
        self.ticks = 0
        self.deaths = 0
        self._trial = trial_at is not None
        self._known = known or {}
        visit = self.first_visit(number, None)
        stand = trial_at or arrival(visit.room, number, None)
        self.enter(Threshold(number, stand, FULL_HEALTH[difficulty], visits={number: visit}))

    def copy(self) -> "World":
        """A run that goes on from here by itself. All but the room in play is immutable."""
        twin = copy(self)
        twin.chamber = self.chamber.copy()
        return twin

    @property
    def player(self) -> Player:
        return self.chamber.player

    @property
    def number(self) -> int:
        return self.threshold.number

    @property
    def generated(self) -> bool:
        return self.threshold.visits[self.number].generated

    @property
    def won(self) -> bool:
        return self.threshold.won

    @property
    def dead(self) -> bool:
        return self.player.health <= 0

    @property
    def notice(self) -> str | None:
        """The file and the cause, if this room stands in for an invalid one."""
        level = self.campaign.levels.get(self.number)
        if level is None or not self.generated:
            return None
        first, *more = errors(level.problems)
        others = f" (and {len(more)} more)" if more else ""
        return f"{level.path.name} is invalid, so this room is generated. {first}{others}"

    def step(self, controls: Controls) -> list[Event]:
        if self.dead:
            return []
        self.ticks += 1
        events = self.chamber.step(controls)
        self.kills += sum(isinstance(event, Slain) for event in events)
        if self.dead:
            self.deaths += 1
        elif door := self.chamber.exit_taken:
            events.append(Departed(door))
            won = self.won
            self.enter(self._leave_by(door))
            if self.won and not won:
                events.append(Won())
        return events

    def retry(self) -> None:
        self.enter(self.threshold.second_chance())

    def enter(self, threshold: Threshold) -> None:
        self.threshold = threshold
        self.kills = threshold.kills
        x, y = centre(threshold.stand)
        player = Player(
            id=0,
            kind=PLAYER,
            x=x,
            y=y,
            health=threshold.health,
            full_health=FULL_HEALTH[self.difficulty],
            facing=threshold.facing,
            burn=threshold.burn,
            dose=threshold.dose,
        )
        visit = threshold.visits[threshold.number]
        dice = Dice.seeded("play", self.seed, threshold.number, threshold.rooms_entered)
        self.chamber = Chamber(
            visit.room, player, dice, visit.opened, visit.slain, threshold.number
        )

    def _leave_by(self, door: Cell) -> Threshold:
        here, player = self.threshold, self.player
        visit = here.visits[here.number]
        alive = {enemy.den for enemy in self.chamber.enemies}
        slain = frozenset(visit.room.find(*ENEMIES)) - alive
        visits = {**here.visits, here.number: replace(visit, opened=True, slain=slain)}
        target = visit.room.exits[door]
        if target not in visits:
            visits[target] = self.first_visit(target, here.number)
        return Threshold(
            number=target,
            stand=arrival(visits[target].room, target, Passage(here.number, door)),
            health=player.health,
            facing=player.facing,
            burn=player.burn,
            dose=player.dose,
            previous=here.number,
            visits=visits,
            rooms_entered=here.rooms_entered + 1,
            kills=self.kills,
            won=here.won or self.wins_by(target),
        )

    def wins_by(self, target: int) -> bool:
        """Whether leaving for level `target` would win the campaign."""
        here = self.threshold
        if here.number != self.campaign.final:
            return False
        # An exit behind a wall is no other way out: counting it would make the room unwinnable.
        ways_out = exits_from(self.chamber.plan.room, here.stand).values()
        return target != here.previous or all(way == here.previous for way in ways_out)

    def first_visit(self, number: int, came_from: int | None) -> Visit:
        if number in self._known:
            return self._known[number]
        level = self.campaign.levels.get(number)
        if level and (level.valid or (self._trial and not level.fault and open_cells(level.room))):
            return Visit(level.room)
        return Visit(generate_room(number, self.seed, came_from), generated=True)


def arrival(room: Room, number: int, passage: Passage | None) -> Cell:
    entrance = choose_entrance(room, number, passage)
    assert entrance is not None, "only rooms with somewhere to stand are entered"
    return entrance.stand
