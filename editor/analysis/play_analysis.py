"""How the rooms play: the bot's results, enemy routes and the last playtest."""

from collections.abc import Iterator
from dataclasses import replace
from operator import is_not
from time import perf_counter
from typing import NamedTuple

from editor.analysis.bot_worker import BotResult, BotWorker
from editor.analysis.hunter_routes import HunterRoutes
from editor.model.errors import EditorError
from editor.model.session import EditSession
from game.dungeon.bot.course import Course, course_in, keys_for
from game.dungeon.bot.proof import verdict_from_errors
from game.dungeon.replay.replay import Replay
from game.level import Cell, Room
from game.level.reachability import open_cells

_QUIET = 0.3  # Seconds without an edit before the bot is set going.
# Each cell of a stroke is a new room, whose route graphs take half a frame to build.
_ROUTE_DELAY = 0.25
_ROOMS_A_POLL = 200
_SIMULATION_BUDGET = 0.004  # Of each frame, in seconds.


class Badge(NamedTuple):
    verdict: str
    """The proof's verdict, or "checking" while there is none."""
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
        self._playtest: tuple[object, Replay | None] = (None, None)
        self._subject: tuple[object, ...] = (None,)
        self._courses: dict[int, tuple[object, Course]] = {}
        self._rooms_done = 0
        self._bot_wait = _QUIET
        self._routes: HunterRoutes | None = None
        self._asked: _RouteQuery | None = None
        self._shown: _RouteQuery | None = None
        self._route_wait = 0.0
        self._watched = -1

    @property
    def playtest(self) -> Replay | None:
        """The last one, for as long as its numbers mean the same rooms."""
        numbering, replay = self._playtest
        return replay if numbering is self._session.workspace.numbering else None

    @playtest.setter
    def playtest(self, replay: Replay) -> None:
        self._playtest = (self._session.workspace.numbering, replay)

    def advance(self, delta_time: float) -> bool:
        """Do a frame's share of the background work. Says whether there is more to show."""
        workspace = self._session.workspace
        changed = self._simulate(delta_time)
        changed |= workspace.documents.advance_survey(with_keys=not self._session.stroke)
        subject = (workspace.campaign, workspace.survey, self.difficulty)
        if any(map(is_not, subject, self._subject)):
            self._subject, self._bot_wait, self._rooms_done = subject, _QUIET, 0
        self._bot_wait -= delta_time
        if self._bot_wait <= 0 and not self._session.stroke:
            changed |= self.bot_worker.poll(self._wanted())
            busy = self.bot_worker.working_on or self._rooms_done < len(workspace.numbers)
            self._bot_wait = 0.05 if busy else 1.0
        return changed

    def bot_result(self, number: int) -> BotResult:
        if self._session.stroke and number == self._session.workspace.number:
            return BotResult()
        level = self._session.workspace.campaign.levels.get(number)
        if level and (refusal := verdict_from_errors(level.problems)):
            return BotResult(refusal)
        return self.bot_worker.result(self._course(number))

    def badge(self, number: int) -> Badge:
        proof, rating = self.bot_result(number)
        if proof is None:
            return Badge("checking")
        if rating is None or proof.reason:
            return Badge(
                proof.verdict, rating.regular.hearts_lost if rating else None, proof.reason or ""
            )
        detail = (
            f"clears {rating.regular.clear_rate:.0%}, loses {rating.regular.hearts_lost:.1f} hearts"
        )
        return Badge(proof.verdict, rating.regular.hearts_lost, detail)

    def next_proof(self) -> Replay:
        """A room has a proof for each way through it, and each call gives the next."""
        proof = self.bot_result(self._session.workspace.number).proof
        if proof is None or not proof.replays:
            cause = proof.reason if proof else "The bot is still playing this room."
            raise EditorError(f"There is no run to watch. {cause}")
        self._watched += 1
        replay = proof.replays[self._watched % len(proof.replays)]
        ours = self._session.workspace.stored.manifest
        manifest = replace(replay.manifest, names=ours.names, themes=ours.themes)
        return replace(replay, manifest=manifest)

    def routes(self, room: Room, target: Cell) -> HunterRoutes | None:
        """The routes so far. After an edit, the old ones are shown until editing pauses."""
        if not self.show_routes:
            self._asked = self._shown = self._routes = None
            return None
        asked = _RouteQuery(self._session.workspace.number, room, target)
        if asked != self._asked:
            self._asked, self._route_wait = asked, _ROUTE_DELAY
            shown = self._shown or asked
            if shown.room == room or shown.number != asked.number:
                self._start_simulation(asked)
        return self._routes

    def _wanted(self) -> Iterator[Course]:
        """The current room, and then the others. The bot stops at the first that is unfinished."""
        workspace = self._session.workspace
        yield from filter(None, [self._course(workspace.number)])
        for number in workspace.numbers[self._rooms_done : self._rooms_done + _ROOMS_A_POLL]:
            yield from filter(None, [self._course(number)])
            self._rooms_done += 1

    def _course(self, number: int) -> Course | None:
        workspace = self._session.workspace
        level, passages = workspace.campaign.levels.get(number), workspace.survey.passages
        if level is None or not level.valid:
            return None
        keys = keys_for(workspace.campaign, level)
        basis = (level, passages.get(number, []), self.difficulty, keys)
        if number not in self._courses or self._courses[number][0] != basis:
            self._courses[number] = (basis, course_in(*basis))
        return self._courses[number][1]

    def _start_simulation(self, query: _RouteQuery) -> None:
        self._shown, room, target = query, query.room, query.target
        self._routes = HunterRoutes(room, target) if target in open_cells(room) else None

    def _simulate(self, delta_time: float) -> bool:
        if self._asked and self._asked != self._shown:
            self._route_wait -= delta_time
            if self._route_wait <= 0:
                self._start_simulation(self._asked)
            return self._route_wait <= 0
        routes = self._routes
        if routes is None or routes.finished:
            return False
        deadline = perf_counter() + _SIMULATION_BUDGET
        while not routes.finished and perf_counter() < deadline:
            routes.advance()
        return True
