"""Sums up players' tries, room by room."""

from collections import Counter, defaultdict
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import NamedTuple

from game.core.cells import Cell
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.rules.room_state import Visit
from game.dungeon.runs.matching import numbers_of
from game.dungeon.runs.players import Player
from game.dungeon.runs.playing import Ending, Result
from game.dungeon.runs.tries import Try
from game.level.campaign.campaign import Campaign
from game.level.fingerprints import shape_digest
from game.level.formats.level_file import Level
from game.level.room import Room


class Played(NamedTuple):
    player: Player
    attempt: Try
    result: Result


@dataclass(eq=False)
class RoomRuns:
    room: Room | None = None
    """As it is now."""
    tries: list[Played] = field(default_factory=list)
    outdated: list[Played] = field(default_factory=list)
    """Tries at the room as it once was. No figure counts them."""
    stops: list[Played] = field(default_factory=list)
    """The last try of each player who gave up here."""

    @cached_property
    def endings(self) -> Counter[Ending]:
        return Counter(each.result.ending for each in self.tries)

    @cached_property
    def by_player(self) -> dict[Player, list[Played]]:
        found = defaultdict(list)
        for each in self.tries:
            found[each.player].append(each)
        return dict(found)

    @cached_property
    def seconds(self) -> float | None:
        """The median time that a player spent here, over all their tries."""
        ticks = [sum(each.result.ticks for each in own) for own in self.by_player.values()]
        return median(ticks) / TICKS_PER_SECOND if ticks else None

    @cached_property
    def hurt_by(self) -> dict[str, float]:
        """Hearts lost a try to each cause, the worst first."""
        halves: Counter[str] = Counter()
        for _, attempt, result in self.tries:
            for harm in result.harms:
                halves[self._code_now(harm.cause, attempt.visit.room)] += harm.halves
        return {cause: lost / 2 / len(self.tries) for cause, lost in halves.most_common()}

    @cached_property
    def deaths(self) -> Counter[Cell]:
        return Counter(each.result.cell for each in self.tries if each.result.ending is Ending.DIED)

    @cached_property
    def stopped_at(self) -> Counter[Cell]:
        return Counter(each.result.cell for each in self.stops)

    @cached_property
    def first_time(self) -> "RoomRuns":
        """Each player's tries up to their first clear. After that they know the room."""
        tries = []
        for own in self.by_player.values():
            for each in own:
                tries.append(each)
                if each.result.ending is Ending.CLEARED:
                    break
        return RoomRuns(self.room, tries)

    def _code_now(self, code: str, played: Room) -> str:
        """Today's code for a token in the room as played, as an own token can be renamed."""
        cells = played.find(code) if self.room and played.content.own else ()
        return self.room[cells[0]] if self.room and cells else code


class Journey(NamedTuple):
    """How one player fared."""

    player: Player
    deaths: int
    ticks: int
    won: bool
    stopped_in: int | None
    """The room of their last try in the campaign, if they have not won and it is still there."""
    has_changed: bool
    """Whether that room has changed since."""


@dataclass(eq=False)
class Summary:
    rooms: dict[int, RoomRuns] = field(default_factory=dict)
    """Only those that were tried."""
    journeys: list[Journey] = field(default_factory=list)
    elsewhere: int = 0
    """The tries at generated rooms, and at rooms that have been deleted."""

    def room(self, number: int) -> RoomRuns:
        return self.rooms.get(number) or RoomRuns()


def sum_up(
    players: list[Player], results: Mapping[str, Result], campaign: Campaign
) -> Generator[None, None, Summary]:
    """It yields often, so that a window can do it between frames."""
    editions: dict[str, dict[int, Visit]] = defaultdict(dict)
    for player in players:
        for attempt in player.tries:
            editions[attempt.edition].setdefault(attempt.number, attempt.visit)
        yield
    places = {}
    for edition, visits in editions.items():
        for old, new in numbers_of(visits, campaign).items():
            if level := campaign.levels.get(new):
                places[edition, old] = level
        yield
    summary = Summary()
    for player in players:
        _add(summary, [Played(player, each, results[each.key]) for each in player.tries], places)
        yield
    return summary


def _add(summary: Summary, tries: list[Played], places: Mapping[tuple[str, int], Level]) -> None:
    won = any(each.result.won for each in tries)
    last = next((each for each in reversed(tries) if not each.attempt.alone), None)
    stopped_in, has_changed = None, False
    for each in tries:
        if (level := places.get((each.attempt.edition, each.attempt.number))) is None:
            summary.elsewhere += 1
            continue
        number, is_current = level.number, shape_digest(level.room) == each.attempt.shape
        room = summary.rooms.get(number) or summary.rooms.setdefault(number, RoomRuns(level.room))
        (room.tries if is_current else room.outdated).append(each)
        if each is last and not won and each.result.ending is not Ending.CLEARED:
            stopped_in, has_changed = number, not is_current
            room.stops += [each] * is_current
    deaths = sum(each.result.ending is Ending.DIED for each in tries)
    ticks = sum(each.result.ticks for each in tries)
    summary.journeys.append(Journey(tries[0].player, deaths, ticks, won, stopped_in, has_changed))
