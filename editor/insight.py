"""What the editor knows of how its rooms play: badges, the overlays, and the last playtest."""

from dataclasses import replace
from time import perf_counter
from typing import NamedTuple

from editor.assessor import Assessment, Assessor
from editor.desk import Desk
from editor.errors import EditorError
from game.bot.legs import Course, courses
from game.bot.proof import refute
from game.bot.routes import Routes
from game.level import Cell, Room
from game.level._campaign import Campaign
from game.level._walks import open_cells
from game.replay.replay import Replay

_QUIET = 0.3  # Seconds without an edit before the bot is set going.
_REST = 0.25  # Each cell of a stroke is a new room, whose graphs take half a frame to lay out.
_REHEARSAL_SHARE = 0.004  # Of each frame, in seconds.


class Badge(NamedTuple):
    verdict: str
    """The proof's, or "checking"."""
    hearts_lost: float | None = None
    detail: str = ""


class _Question(NamedTuple):
    number: int
    room: Room
    target: Cell


class Insight:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.assessor = Assessor()
        self.difficulty = "normal"
        self.show_heat = self.show_routes = False
        self.show_trail = True
        self.playtest: Replay | None = None
        self._planned: tuple[Campaign, str, dict[int, Course]] | None = None
        self._wait = _QUIET
        self._rehearsal: tuple[_Question, Routes | None] | None = None
        self._asked: _Question | None = None
        self._rest = 0.0
        self._watched = -1

    def update(self, campaign: Campaign) -> None:
        """Call before reading any badge, with the campaign as it stands."""
        if not self._planned or self._planned[:2] != (campaign, self.difficulty):
            self._planned = (campaign, self.difficulty, courses(campaign, self.difficulty))
            self._wait = _QUIET

    def tend(self, delta_time: float) -> bool:
        """Says whether there is something new to show."""
        news = self._rehearse(delta_time)
        self._wait -= delta_time
        if self._wait <= 0 and self._planned and not self._desk.gesture:
            planned, here = self._planned[2], self._desk.workspace.number
            news |= self.assessor.tend(planned[n] for n in sorted(planned, key=lambda n: n != here))
            self._wait = 0.05 if self.assessor.busy else 1.0
        return news

    def assessment(self, number: int) -> Assessment:
        desk = self._desk
        if not self._planned or (desk.gesture and number == desk.workspace.number):
            return Assessment()
        campaign, _, planned = self._planned
        if number in campaign.levels and (refusal := refute(campaign.levels[number].problems)):
            return Assessment(refusal)
        return self.assessor.of(planned.get(number))

    def badge(self, number: int) -> Badge:
        proof, rating = self.assessment(number)
        if proof is None:
            return Badge("checking")
        if rating is None or proof.reason:
            return Badge(proof.verdict, rating.hearts_lost if rating else None, proof.reason or "")
        detail = f"clears {rating.clear_rate:.0%}, loses {rating.hearts_lost:.1f} hearts"
        return Badge(proof.verdict, rating.hearts_lost, detail)

    def next_proof(self) -> Replay:
        """A room has a proof for each way through it, and each call gives the next."""
        self.update(self._desk.workspace.campaign)
        proof = self.assessment(self._desk.workspace.number).proof
        if proof is None or not proof.replays:
            cause = proof.reason if proof else "The bot is still playing this room."
            raise EditorError(f"There is no run to watch. {cause}")
        self._watched += 1
        replay = proof.replays[self._watched % len(proof.replays)]
        names = self._desk.workspace.stored.manifest.names
        return replace(replay, manifest=replace(replay.manifest, names=names))

    def routes(self, room: Room, target: Cell) -> Routes | None:
        """While the room is being changed they stay as they were, until the hand rests."""
        if not self.show_routes:
            self._asked = self._rehearsal = None
            return None
        asked = _Question(self._desk.workspace.number, room, target)
        if asked != self._asked:
            self._asked, self._rest = asked, _REST
            shown = self._rehearsal[0] if self._rehearsal else asked
            if shown.room == room or shown.number != asked.number:
                self._rehearse_anew(asked)
        return self._rehearsal[1] if self._rehearsal else None

    def _rehearse_anew(self, asked: _Question) -> None:
        _, room, target = asked
        self._rehearsal = (asked, Routes(room, target) if target in open_cells(room) else None)

    def _rehearse(self, delta_time: float) -> bool:
        if self._asked is None or self._rehearsal is None:
            return False
        shown, routes = self._rehearsal
        if shown != self._asked:
            self._rest -= delta_time
            if self._rest <= 0:
                self._rehearse_anew(self._asked)
            return self._rest <= 0
        if routes is None or routes.finished:
            return False
        deadline = perf_counter() + _REHEARSAL_SHARE
        while not routes.finished and perf_counter() < deadline:
            routes.advance()
        return True
