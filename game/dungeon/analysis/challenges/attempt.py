"""One try at a challenge. The player and the bot are both judged here."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from game.core.cells import Cell
from game.dungeon.analysis.challenges.challenge import Challenge
from game.dungeon.analysis.course import lending
from game.dungeon.analysis.search import doses_to_come
from game.dungeon.rules.bodies import Player
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.events import Departed, Event, Hurt
from game.dungeon.rules.room_state import RoomState, Visit
from game.dungeon.rules.tuning import BURN, DOSE_GAP
from game.dungeon.rules.world import World
from game.level.campaign.campaign import Campaign
from game.level.manifest import Manifest
from game.level.room import Room


class HarmTaken(NamedTuple):
    """Healing undoes none of it. Fewer blows is always better, whatever the burns."""

    blows: int = 0
    """How often anything but fire hurt the player."""
    burns: int = 0
    """Half hearts lost to fire, with what would be lost to fire that is carried out."""

    def after(self, happened: list[Event]) -> "HarmTaken":
        blows, burns = self
        for event in happened:
            if isinstance(event, Hurt) and event.by_fire:
                burns += event.damage
            elif isinstance(event, Hurt):
                blows += 1
        return HarmTaken(blows, burns)

    def carrying_out(self, player: Player) -> "HarmTaken":
        return HarmTaken(self.blows, self.burns + doses_to_come(player))


class Score(NamedTuple):
    ticks: int
    harm: HarmTaken

    def best_of(self, other: "Score | None") -> "Score":
        """The better time and the better harm, as each medal can be won in a different run."""
        other = other or self
        return Score(min(self.ticks, other.ticks), min(self.harm, other.harm))


class Medals(NamedTuple):
    cleared: bool = False
    unhurt: bool = False
    under_par: bool = False


def medals_for(score: Score | None, par: Score | None) -> Medals:
    """Without a par, no time is under it and no harm is excused."""
    if score is None:
        return Medals()
    excused = par.harm if par else HarmTaken()
    return Medals(True, score.harm <= excused, par is not None and score.ticks <= par.ticks)


class Failure(Enum):
    WRONG_EXIT = auto()
    PRIZE_LEFT = auto()
    BURNT_OUTSIDE = auto()


def judge(challenge: Challenge, state: RoomState, door: Cell, harm: HarmTaken) -> Score | Failure:
    """The result of leaving by `door`, after `harm` in the room."""
    if door not in challenge.goals:
        return Failure.WRONG_EXIT
    if not state.things.gone.issuperset(challenge.prizes):
        return Failure.PRIZE_LEFT
    if doses_to_come(state.player) >= state.player.health:
        return Failure.BURNT_OUTSIDE
    return Score(state.tick, harm.carrying_out(state.player))


class Attempt(World):
    def __init__(
        self, challenge: Challenge, seed: int, difficulty: str, manifest: Manifest | None = None
    ) -> None:
        """Of the `manifest`, only the names and the themes are used."""
        self.challenge = challenge
        self.harm = HarmTaken()
        self.result: Score | Failure | None = None
        """None until the player has left the room."""
        # What lies past the exits plays no part, so it need not be built.
        rooms = dict.fromkeys(
            challenge.room.exits.values(), Visit(Room.empty(challenge.room.content), generated=True)
        )
        rooms[challenge.number] = Visit(challenge.room)
        told = manifest or Manifest(content=challenge.room.content)
        themes = dict.fromkeys(rooms, told.theme_of(challenge.number))
        campaign = Campaign(
            manifest=Manifest(told.title, names=told.names, themes=themes, content=told.content)
        )
        super().__init__(campaign, seed, difficulty, challenge.number, challenge.start_cell, rooms)
        start = replace(self.checkpoint, inventory=lending(challenge.keys, challenge.boots))
        if self.room_state.things.need_fire_carried_in:
            start = replace(start, burn=BURN - 1, dose=DOSE_GAP)  # As on a retry in a campaign.
        self.enter(start)

    def step(self, controls: Controls) -> list[Event]:
        if self.result:
            return []
        state = self.room_state
        happened = super().step(controls)
        self.harm = self.harm.after(happened)
        for event in happened:
            if isinstance(event, Departed):
                self.result = judge(self.challenge, state, event.exit, self.harm)
                self.harm = self.harm.carrying_out(state.player)
        return happened
