"""What the editor knows of how its rooms play: badges, the overlays, and the last playtest."""

from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from editor.analysis.bot_worker import BotResult, BotWorker
from editor.analysis.hunter_routes import HunterRoutes
from editor.model.errors import EditorError
from editor.model.session import EditSession
from game.dungeon.bot.course import Course, courses
from game.dungeon.bot.proof import verdict_from_errors
from game.dungeon.replay.replay import Replay
from game.level import Cell, Room
from game.level.campaign import Campaign
from game.level.reachability import open_cells

_QUIET = 0.3  # Seconds without an edit before the bot is set going.
_REST = 0.25  # Each cell of a stroke is a new room, whose graphs take half a frame to lay out.
_SIMULATION_BUDGET = 0.004  # Of each frame, in seconds.


class Badge(NamedTuple):
    verdict: str
    """The proof's, or "checking"."""
    hearts_lost: float | None = None
    detail: str = ""


class _RouteQuery(NamedTuple):
    number: int
    room: Room
    target: Cell


class PlayAnalysis:
    def __init__(self, session: EditSession) -> None:
        self._session = session
        self.bot_worker = BotWorker()
        self.difficulty = "normal"
        self.show_heat = self.show_routes = False
        self.show_trail = True
        self.playtest: Replay | None = None
        self._planned: tuple[Campaign, str, dict[int, Course]] | None = None
        self._wait = _QUIET
        self._simulation: tuple[_RouteQuery, HunterRoutes | None] | None = None
        self._asked: _RouteQuery | None = None
        self._rest = 0.0
        self._watched = -1

    def update(self, campaign: Campaign) -> None:
        """Call before reading any badge, with the campaign as it stands."""
        if not self._planned or self._planned[:2] != (campaign, self.difficulty):
            self._planned = (campaign, self.difficulty, courses(campaign, self.difficulty))
            self._wait = _QUIET

    def update_background(self, delta_time: float) -> bool:
        """Says whether there is something new to show."""
        changed = self._simulate(delta_time)
        self._wait -= delta_time
        if self._wait <= 0 and self._planned and not self._session.stroke:
            planned, here = self._planned[2], self._session.workspace.number
            changed |= self.bot_worker.update_background(
                planned[n] for n in sorted(planned, key=lambda n: n != here)
            )
            self._wait = 0.05 if self.bot_worker.busy else 1.0
        return changed

    def bot_result(self, number: int) -> BotResult:
        session = self._session
        if not self._planned or (session.stroke and number == session.workspace.number):
            return BotResult()
        campaign, _, planned = self._planned
        if number in campaign.levels and (
            refusal := verdict_from_errors(campaign.levels[number].problems)
        ):
            return BotResult(refusal)
        return self.bot_worker.of(planned.get(number))

    def badge(self, number: int) -> Badge:
        proof, rating = self.bot_result(number)
        if proof is None:
            return Badge("checking")
        if rating is None or proof.reason:
            return Badge(proof.verdict, rating.hearts_lost if rating else None, proof.reason or "")
        detail = f"clears {rating.clear_rate:.0%}, loses {rating.hearts_lost:.1f} hearts"
        return Badge(proof.verdict, rating.hearts_lost, detail)

    def next_proof(self) -> Replay:
        """A room has a proof for each way through it, and each call gives the next."""
        self.update(self._session.workspace.campaign)
        proof = self.bot_result(self._session.workspace.number).proof
        if proof is None or not proof.replays:
            cause = proof.reason if proof else "The bot is still playing this room."
            raise EditorError(f"There is no run to watch. {cause}")
        self._watched += 1
        replay = proof.replays[self._watched % len(proof.replays)]
        names = self._session.workspace.stored.manifest.names
        return replace(replay, manifest=replace(replay.manifest, names=names))

    def routes(self, room: Room, target: Cell) -> HunterRoutes | None:
        """While the room is being changed they stay as they were, until the hand rests."""
        if not self.show_routes:
            self._asked = self._simulation = None
            return None
        asked = _RouteQuery(self._session.workspace.number, room, target)
        if asked != self._asked:
            self._asked, self._rest = asked, _REST
            shown = self._simulation[0] if self._simulation else asked
            if shown.room == room or shown.number != asked.number:
                self._start_simulation(asked)
        return self._simulation[1] if self._simulation else None

    def _start_simulation(self, asked: _RouteQuery) -> None:
        _, room, target = asked
        self._simulation = (
            asked,
            HunterRoutes(room, target) if target in open_cells(room) else None,
        )

    def _simulate(self, delta_time: float) -> bool:
        if self._asked is None or self._simulation is None:
            return False
        shown, routes = self._simulation
        if shown != self._asked:
            self._rest -= delta_time
            if self._rest <= 0:
                self._start_simulation(self._asked)
            return self._rest <= 0
        if routes is None or routes.finished:
            return False
        deadline = perf_counter() + _SIMULATION_BUDGET
        while not routes.finished and perf_counter() < deadline:
            routes.advance()
        return True
