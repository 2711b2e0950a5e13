"""How the rooms play: the bot's results, players' runs, enemy routes and the last playtest."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from operator import is_not
from time import perf_counter
from typing import NamedTuple

from editor.analysis.campaign_results import ROOMS_A_POLL, CampaignResults
from editor.analysis.fire_reach import FireReach
from editor.analysis.health import Health
from editor.analysis.hunter_routes import HunterRoutes
from editor.analysis.player_runs import PlayerRuns
from editor.analysis.room_results import BotResult, RoomResults
from editor.model.drawing.session import EditSession
from editor.model.wins import Wins
from game.core.words import tr
from game.dungeon.analysis.campaign_proof import refusal_from
from game.dungeon.analysis.course import Course, course_in
from game.dungeon.analysis.proof import verdict_from_errors
from game.dungeon.analysis.rating import FEWEST_RUNS, RUNS, Rating
from game.dungeon.replay.replay import Replay
from game.level import Cell, Room
from game.level.fingerprints import as_played
from game.level.reachability import open_cells
from game.workers import Job, WorkerLostError, WorkerPool, spare_cores

_NICENESS = 10
_QUIET = 0.1  # Seconds without an edit before the bot is set going.
_QUICK_POLL, _SLOW_POLL = 0.01, 0.5  # Seconds between polls, while the bot has work and after.
# Each cell of a stroke is a new room, whose route graphs take half a frame to build.
_ROUTE_DELAY = 0.25
_SIMULATION_BUDGET = 0.004  # Of each frame, in seconds.
_LONG_CAMPAIGN = 200  # Sending more rooms to the bot would make painting stutter.


class Badge(NamedTuple):
    verdict: str
    """The proof's verdict, or "checking" while there is none."""
    rating: Rating | None = None
    reason: str | None = None
    """While it is "checking", why a short search failed."""
    stopped_in: int | None = None
    """For a campaign, the room where the bot was stopped."""


class _RouteQuery(NamedTuple):
    number: int
    room: Room
    target: Cell


class PlayAnalysis:
    def __init__(self, session: EditSession) -> None:
        self._session = session
        self.bot_worker = WorkerPool(_NICENESS, RoomResults.__module__, spare_cores())
        self.rooms, self.campaign = RoomResults(), CampaignResults()
        self.runs = PlayerRuns(session)
        self.difficulty = "normal"
        self.heat_cause: str | None = None
        """The one cause whose harm the heat map shows, or None for all."""
        self.show_heat = self.show_routes = False
        self.show_trail = True
        self.fire_reach = FireReach()
        self._playtest: tuple[object, Replay | None] = (None, None)
        self._subject: tuple[object, ...] = (None,)
        self._courses: dict[int, tuple[tuple[object, ...], Course]] = {}
        self._names: dict[str, str] = {}
        self._overview = False
        self._stopped_in: int | None = None
        """The first room that stops the bot on its way. To look for it takes a sixth of a frame."""
        self._is_polled = False
        self._short_searches: Iterator[Job | None] = iter(())
        self._background: Iterator[Job | None] = iter(())
        self.busy = True
        """Whether the bot has more to do than the room on screen."""
        self._versions: tuple[object, list[Course]] = (None, [])
        """The room on screen before its last edit, and after it."""
        self._bot_wait = _QUIET
        self._routes: HunterRoutes | None = None
        self._asked: _RouteQuery | None = None
        self._shown: _RouteQuery | None = None
        self._route_wait = 0.0

    @property
    def playtest(self) -> Replay | None:
        """The last playtest, or None if the rooms have been renumbered since."""
        numbering, replay = self._playtest
        return replay if numbering is self._session.workspace.numbering else None

    @playtest.setter
    def playtest(self, replay: Replay) -> None:
        self._playtest = (self._session.workspace.numbering, replay)

    @property
    def rating_before(self) -> Rating | None:
        """Of the room on screen, as it was before its last edit."""
        place, versions = self._versions
        if self._session.stroke and place == self._place and versions:
            return self.rooms.rating(versions[-1])
        edited = place == self._place and versions[1:] == [self.course(self._place[1])]
        return self.rooms.rating(versions[0]) if edited else None

    @property
    def campaign_badge(self) -> Badge:
        """Until there is a verdict, it gives the reason of a room that stops the bot on its way."""
        if (proof := self.campaign.proof) and not self._is_outdated:
            stopped_in = proof.route[-1] if proof.reason and proof.route else None
            return Badge(proof.verdict, reason=proof.reason, stopped_in=stopped_in)
        survey = self._session.workspace.survey
        if refusal := refusal_from((*survey.problems, *survey.routes.problems)):
            return Badge(refusal.verdict, reason=refusal.reason)
        if not self._proves_campaign:
            return Badge("unchecked")
        number = self._stopped_in
        if number is not None and (reason := self._reason_in(number)):
            cause = tr("Level {level}: {reason}", level=number, reason=reason)
            return Badge("checking", reason=cause, stopped_in=number)
        return Badge("checking")

    @property
    def campaign_health(self) -> list[list[Health]]:
        return [] if self._is_outdated else self.campaign.health

    def advance(self, delta_time: float, overview: bool = False) -> bool:
        """Do a frame's share of the background work. Says whether there is more to show.

        `overview` says that the whole campaign is on show, and not just a room.
        """
        changed = self._simulate(delta_time) | self.fire_reach.advance(delta_time)
        documents = self._session.workspace.documents
        changed |= documents.advance_survey(with_search=not self._session.stroke)
        changed |= self.runs.advance()
        if self._is_outdated or overview != self._overview:
            if self._is_outdated:
                self.campaign.forget()
                self._follow_names()
            self._subject, self._overview = self._subject_now, overview
            self._bot_wait, self._background, self.busy = _QUIET, self._background_jobs(), True
            self._short_searches, self._is_polled = self._room_jobs(self.rooms.first_jobs), False
        if self._session.stroke or not documents.surveyor.is_settled:
            return changed
        self._note_version()
        self._bot_wait -= delta_time
        if self._bot_wait <= 0:
            changed |= self._poll_bot()
        return changed

    def reword(self) -> None:
        """After a change of language, drop the verdicts that hold text, to be worked out again."""
        self.bot_worker.close()
        self.rooms.forget_reasons()
        self.campaign = CampaignResults()
        self._subject = (None,)

    def bot_result(self, number: int) -> BotResult:
        workspace = self._session.workspace
        if self._session.stroke and number == workspace.number:
            return BotResult()
        level = workspace.campaign.levels.get(number)
        if level and (refusal := verdict_from_errors(level.problems)):
            return BotResult(refusal)
        course = self.course(number)
        return self.rooms.of(course, workspace.wins) if course else BotResult()

    def badge(self, number: int) -> Badge:
        result = self.bot_result(number)
        if proof := result.proof:
            return Badge(proof.verdict, result.rating, proof.reason)
        return Badge("checking", result.rating, result.doubt)

    def course(self, number: int) -> Course | None:
        """None if the room is missing or invalid."""
        workspace = self._session.workspace
        level, survey = workspace.campaign.levels.get(number), workspace.survey
        if level is None or not level.valid:
            return None
        basis = (level, survey.routes, self.difficulty)
        if number not in self._courses or any(map(is_not, self._courses[number][0], basis)):
            context = survey.routes.context(level)
            self._courses[number] = (basis, course_in(level, context, self.difficulty))
        return self._courses[number][1]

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

    @property
    def _subject_now(self) -> tuple[object, ...]:
        workspace = self._session.workspace
        return (workspace.campaign, workspace.survey, self.difficulty, workspace.wins.version)

    @property
    def _is_outdated(self) -> bool:
        return any(map(is_not, self._subject_now, self._subject))

    @property
    def _place(self) -> tuple[object, int, str]:
        workspace = self._session.workspace
        return (workspace.numbering, workspace.number, self.difficulty)

    @property
    def _proves_campaign(self) -> bool:
        return self._overview or len(self._session.workspace.documents) <= _LONG_CAMPAIGN

    def _reason_in(self, number: int) -> str | None:
        return self.badge(number).reason if self.course(number) else None

    def _follow_names(self) -> None:
        """Only the reason of a failure names tokens, so a new name costs only those searches."""
        rows = self._session.workspace.campaign.content.tokens
        if any(code in rows and rows[code].name != name for code, name in self._names.items()):
            self.rooms.forget_reasons()
            self.campaign.forget_reasons()
        self._names |= {code: row.name for code, row in rows.items()}

    def _note_version(self) -> None:
        """Skips versions that cannot be rated, such as one whose button is being moved."""
        if self._versions[0] != self._place:
            self._versions, self._bot_wait = (self._place, []), _QUIET
        course, versions = self.course(self._session.workspace.number), self._versions[1]
        if course and course.crossings:
            is_edit = not versions or as_played(course.room) != as_played(versions[-1].room)
            versions[:] = [*(versions[-1:] if is_edit else versions[:-1]), course]

    def _poll_bot(self) -> bool:
        """Says whether there is more to show."""
        proof, rooms = self.campaign.proof, sum(map(len, self.campaign.health))
        try:
            changed = self.bot_worker.poll(chain(self._urgent_jobs(), self._background))
        except WorkerLostError:
            self._bot_wait = _SLOW_POLL  # The next poll starts the job again.
            return True
        self._bot_wait = _QUICK_POLL if self.bot_worker.busy or self.busy else _SLOW_POLL
        if self._proves_campaign and not self.campaign.proof and (changed or not self._is_polled):
            legs = self._session.workspace.survey.routes.shortest[:_LONG_CAMPAIGN]
            stopped_in = next((leg.number for leg in legs if self._reason_in(leg.number)), None)
            changed |= stopped_in != self._stopped_in
            self._stopped_in, self._is_polled = stopped_in, True
        changed |= proof is not self.campaign.proof
        return changed or rooms != sum(map(len, self.campaign.health))

    def _urgent_jobs(self) -> Iterator[Job | None]:
        """The room on screen, with all its runs side by side. The rest go one at a time."""
        workspace = self._session.workspace
        if course := self.course(workspace.number):
            yield from islice(self.rooms.jobs(course, workspace.wins, runs=0), 1)
            yield from self.rooms.missing_runs(course)
        # Without `chain`, they would be closed when this generator is dropped.
        yield from chain(self._short_searches)
        if course:
            for before in self._versions[1][:-1]:
                yield from self.rooms.rating_jobs(before)

    def _background_jobs(self) -> Iterator[Job | None]:
        """The campaign, any longer searches, then the ratings."""
        workspace = self._session.workspace
        if self._proves_campaign:
            yield from self.campaign.proof_jobs(workspace.campaign, self.difficulty, workspace.wins)
        yield from self._room_jobs(partial(self.rooms.jobs, runs=0))
        if self._overview:
            ways = workspace.survey.routes.ways
            yield from self.campaign.health_jobs(ways, self.difficulty, self.course)
        for runs in (FEWEST_RUNS, RUNS):
            yield from self._room_jobs(partial(self.rooms.jobs, runs=runs))
        self.busy = False

    def _room_jobs(self, jobs: Callable[[Course, Wins], Iterator[Job]]) -> Iterator[Job | None]:
        workspace = self._session.workspace
        for place, number in enumerate(workspace.numbers, 1):
            if course := self.course(number):
                yield from jobs(course, workspace.wins)
            if place % ROOMS_A_POLL == 0:
                yield None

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
