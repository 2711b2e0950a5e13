"""A run through a campaign. `World.step` is the only way that time passes."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Self

from game.content.tiles import PLAYER, Pickup
from game.core.cells import DOWN, Cell, Side
from game.core.dice import Dice
from game.core.words import tr, trn
from game.dungeon.rules.bodies import PLAYER_ID, Player
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Departed, Event, Restarted, Slain, Won
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.inventory import NOTHING, Inventory
from game.dungeon.rules.room_state import RoomState, Visit
from game.dungeon.rules.things import Things
from game.dungeon.rules.tuning import BURN, DOSE_GAP, HEART_HEALTH
from game.dungeon.rules.versions import CURRENT, Rules
from game.level.campaign.campaign import Campaign
from game.level.campaign.exits import leaving_wins
from game.level.campaign.routes import Routes
from game.level.generate.generator import generate_room
from game.level.problems import errors
from game.level.reachability import Arrival, Passage, exits_from, open_cells, start_cell_in
from game.level.room import NEIGHBOURS


@dataclass(frozen=True)
class Checkpoint:
    """The whole run as it stood when the player came into the current room."""

    number: int
    start_cell: Cell
    health: float
    facing: Side = DOWN
    burn: int = 0
    dose: int = 0
    previous: int | None = None
    visits: Mapping[int, Visit] = field(default_factory=dict)
    rooms_entered: int = 1
    kills: int = 0
    won: bool = False
    inventory: Inventory = NOTHING
    one_life: bool = False
    """Whether a death ends the run. A restart then heals nothing."""

    @property
    def bonus_health(self) -> int:
        """What vessels add to full health."""
        return HEART_HEALTH * self.inventory[Pickup.VESSEL]


class World:
    checkpoint: Checkpoint

    def __init__(
        self,
        campaign: Campaign,
        seed: int,
        difficulty: str = "normal",
        number: int = 0,
        playtest_at: Cell | None = None,
        known: Mapping[int, Visit] | None = None,
        rules: Rules = CURRENT,
    ) -> None:
        """Start in room `number`.

        `playtest_at` makes the run a playtest: it starts on that cell, and plays invalid rooms too
        if they have an open cell. `known` rooms replace the campaign's, as a replay's do.
        """
        self.campaign = campaign
        self.seed = seed
        self.difficulty = difficulty
        self.rules = rules
        self._figures = rules.difficulties[difficulty]
        self.ticks = 0
        self.deaths = 0
        self._is_playtest = playtest_at is not None
        self._known = known or {}
        visit = self.first_visit(number, None)
        start_cell = playtest_at or start_cell_in(visit.room, Arrival(number, None))
        health = self._figures.full_health
        self.enter(Checkpoint(number, start_cell, health, visits={number: visit}))

    def copy(self) -> Self:
        """An independent copy of the run. All but the room in play is immutable."""
        clone = copy(self)
        clone.room_state = self.room_state.copy()
        return clone

    @property
    def player(self) -> Player:
        return self.room_state.player

    @property
    def number(self) -> int:
        return self.checkpoint.number

    @property
    def generated(self) -> bool:
        return self.checkpoint.visits[self.number].generated

    @property
    def won(self) -> bool:
        return self.checkpoint.won

    @property
    def dead(self) -> bool:
        return self.player.health <= 0

    @property
    def notice(self) -> str | None:
        """A message with the file and the cause, if this room replaces an invalid one."""
        level = self.campaign.levels.get(self.number)
        if level is None or not self.generated:
            return None
        first, *more = errors(level.problems)
        cause = tr("{name} is invalid, so this room is generated.", name=level.path.name)
        others = trn("(and {count} more)", "(and {count} more)", len(more))
        return f"{cause} {first} {others}" if more else f"{cause} {first}"

    def step(self, controls: Controls) -> list[Event]:
        player = self.room_state.player
        if player.health <= 0:
            return []
        self.ticks += 1
        if controls.restart or controls.easier:
            if controls.easier:
                self._lower_difficulty()
            self.enter(self.restart_checkpoint)
            return [Restarted()]
        if controls.retreat and self.can_retreat:
            self.enter(self._retreat_checkpoint())
            return [Restarted()]
        events = self.room_state.step(controls)
        if events:
            self.kills += sum(isinstance(event, Slain) for event in events)
        if player.health <= 0:
            self.deaths += 1
        elif door := self.room_state.exit_taken:
            events.append(Departed(door))
            won = self.won
            self.enter(self._leave_by(door))
            if self.won and not won:
                events.append(Won())
        return events

    @property
    def retry_checkpoint(self) -> Checkpoint:
        here = self.checkpoint
        least = self._figures.retry_health + here.bonus_health
        here = replace(here, health=max(here.health, least))
        visit = here.visits[here.number]
        if Things(visit.room, visit.gone, visit.lit).need_fire_carried_in:
            # Stop the burn a tick before its last harm, which on three hearts kills every retry.
            return replace(here, burn=min(here.burn, BURN - 1), dose=DOSE_GAP)
        return replace(here, burn=0)

    @property
    def restart_checkpoint(self) -> Checkpoint:
        heals = self.rules.restart_heals and not self.checkpoint.one_life
        return self.retry_checkpoint if heals else self.checkpoint

    @property
    def can_retreat(self) -> bool:
        here = self.checkpoint
        behind = None if here.previous in (None, here.number) else here.visits.get(here.previous)
        return behind is not None and here.number in behind.room.exits.values()

    def _retreat_checkpoint(self) -> Checkpoint:
        here = self.checkpoint
        assert here.previous is not None
        doors = (cell for cell in NEIGHBOURS[here.start_cell] if cell in self.room_state.room.exits)
        arrival = Arrival(here.previous, Passage(here.number, next(doors, None)))
        return replace(
            here,
            number=here.previous,
            start_cell=start_cell_in(here.visits[here.previous].room, arrival),
            previous=here.number,
            rooms_entered=here.rooms_entered + 1,
        )

    def _lower_difficulty(self) -> None:
        """The hearts that it adds come filled."""
        self.difficulty = self.rules.easier_than(self.difficulty) or self.difficulty
        before, self._figures = self._figures, self.rules.difficulties[self.difficulty]
        health = self.checkpoint.health + self._figures.full_health - before.full_health
        self.checkpoint = replace(self.checkpoint, health=health)

    def retry(self) -> None:
        self.enter(self.retry_checkpoint)

    def come_in_as_the_campaign_does(self) -> None:
        """Move a run that has just begun to where its room is first entered from level 0."""
        here = self.checkpoint
        first = next((way for way in self.campaign.explore() if way.number == here.number), None)
        if first and first.passage:
            start_cell = start_cell_in(here.visits[here.number].room, first)
            self.enter(replace(here, start_cell=start_cell, previous=first.came_from))
            self.lend_boots()

    def lend_boots(self) -> None:
        """For a run that begins in a later room, if nobody can get there without them."""
        here, campaign = self.checkpoint, self.campaign
        may_be_due = here.number and campaign.content.has_boots
        if may_be_due and Routes.of(campaign).always_brings_boots(here.number, here.previous):
            self.enter(replace(here, inventory=here.inventory.plus(Pickup.BOOTS)))

    def enter(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.kills = checkpoint.kills
        x, y = centre(checkpoint.start_cell)
        player = Player(
            id=PLAYER_ID,
            kind=PLAYER,
            x=x,
            y=y,
            health=checkpoint.health,
            full_health=self._figures.full_health + checkpoint.bonus_health,
            sword=self.rules.sword,
            facing=checkpoint.facing,
            burn=checkpoint.burn,
            dose=checkpoint.dose,
            inventory=checkpoint.inventory,
        )
        number, visit = checkpoint.number, checkpoint.visits[checkpoint.number]
        dice = Dice.seeded("play", self.seed, number, checkpoint.rooms_entered)
        self.room_state = RoomState(self.rules, self._figures, number, visit, player, dice)

    def _leave_by(self, door: Cell) -> Checkpoint:
        here, player = self.checkpoint, self.player
        visit = here.visits[here.number]
        visits = {**here.visits, here.number: self.room_state.as_left(visit)}
        target = visit.room.exits[door]
        if target not in visits:
            visits[target] = self.first_visit(target, here.number)
        arrival = Arrival(target, Passage(here.number, door))
        return Checkpoint(
            number=target,
            start_cell=start_cell_in(visits[target].room, arrival),
            health=player.health,
            facing=player.facing,
            burn=player.burn,
            dose=player.dose,
            previous=here.number,
            visits=visits,
            rooms_entered=here.rooms_entered + 1,
            kills=self.kills,
            won=here.won or self.wins_by(target),
            inventory=player.inventory,
            one_life=here.one_life,
        )

    def wins_by(self, target: int) -> bool:
        """Whether leaving for level `target` would win the campaign."""
        here = self.checkpoint
        if here.number != self.campaign.final:
            return False
        # Counting an exit behind a wall would make the room impossible to win.
        targets = exits_from(self.room_state.room, here.start_cell).values()
        return leaving_wins(target, here.previous, targets)

    def first_visit(self, number: int, came_from: int | None) -> Visit:
        if number in self._known:
            return self._known[number]
        level = self.campaign.levels.get(number)
        in_playtest = level and self._is_playtest and not level.fault and open_cells(level.room)
        if level and (in_playtest or level.valid):
            return Visit(level.room)
        room = generate_room(number, self.seed, came_from, self.campaign.content)
        return Visit(room, generated=True)
