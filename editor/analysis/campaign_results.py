"""The bot's verdict on the whole campaign, and health along each way through it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from editor.analysis.health import Health, health_after
from editor.analysis.room_results import course_key, remember
from editor.model.wins import Wins
from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.course import Course, Crossing
from game.dungeon.analysis.proof import Proof
from game.dungeon.bot.orders import Orders
from game.dungeon.rules.versions import DIFFICULTIES
from game.level.campaign.campaign import Campaign
from game.level.campaign.routes import Way
from game.level.fingerprints import as_played
from game.level.reachability import start_cell_in
from game.workers import Job

ROOMS_A_POLL = 200
"""A look for the next job pauses after this many finished rooms, so that no frame is late."""
_PROOFS_KEPT = 4


class CampaignResults:
    """Only the jobs look at every room, so that a stroke does not."""

    def __init__(self) -> None:
        self._proofs: dict[object, Proof] = {}
        self._crossed: dict[object, Health] = {}
        self.proof: Proof | None = None
        self.health: list[list[Health]] = []
        """For each way, on leaving each of its rooms that has been played so far."""

    def forget(self) -> None:
        """The campaign has changed. The jobs will restore the results that still apply."""
        self.proof, self.health = None, []

    def forget_reasons(self) -> None:
        self._proofs = {key: proof for key, proof in self._proofs.items() if not proof.reason}

    def proof_jobs(self, campaign: Campaign, difficulty: str, wins: Wins) -> Iterator[Job]:
        levels = campaign.levels.items()
        rooms = {number: level.room for number, level in levels if level.valid}
        played = ((n, as_played(level.room), level.fault) for n, level in levels)
        basis = (*played, campaign.manifest.final)
        marks = wins.marks(*rooms.values())
        subject = hash((basis, difficulty, marks))  # Once, and not at every poll.
        if subject not in self._proofs:
            # Copies lack the levels' cached values, which are slow to send.
            bare = Campaign({n: replace(level) for n, level in levels}, campaign.manifest)
            prove = partial(prove_campaign, bare, 0, difficulty, clears=wins.of(*rooms.values()))
            job = Job(subject, prove, partial(remember, self._proofs, subject, most=_PROOFS_KEPT))
            while subject not in self._proofs:
                yield job
        self.proof = self._proofs[subject]

    def health_jobs(
        self, ways: list[Way], difficulty: str, course_of: Callable[[int], Course | None]
    ) -> Iterator[Job | None]:
        """A generated room, or a second visit to a room, leaves the health as it was."""
        full = DIFFICULTIES[difficulty].full_health
        self.health = [[] for _ in ways]
        for way, found in zip(ways, self.health, strict=True):
            health, seen = Health(full, 0), set()
            for leg in way.legs:
                health, course = Health(health.left or full, 0), course_of(leg.number)
                if course and leg.number not in seen:
                    start = start_cell_in(course.room, leg.arrival)
                    lent = course.lent_at(start)
                    crossing = Crossing(start, leg.target, None, lent)
                    given = (course, crossing, round(health.left), Orders(leg.doors, leg.deeds))
                    key = (course_key(course), *given[1:])
                    while key not in self._crossed:
                        keep = partial(remember, self._crossed, key)
                        yield Job(key, partial(health_after, *given), keep)
                    health = self._crossed[key]
                seen.add(leg.number)
                found.append(health)
                if len(found) % ROOMS_A_POLL == 0:
                    yield None
