"""The checks that need the whole campaign, spread over frames so that editing stays smooth."""

from collections.abc import Iterator
from itertools import islice
from time import perf_counter
from typing import NamedTuple

from game.level.campaign.campaign import Campaign
from game.level.campaign.checks import check_links
from game.level.campaign.graph import CampaignGraph
from game.level.campaign.key_checks import check_keys
from game.level.formats.level_file import Level
from game.level.problems import Problem

MAX_LISTED = 500
_STEPS_A_FRAME = 500
_SMALL_CAMPAIGN = 30
_KEY_SECONDS_A_FRAME = 0.004


class Survey(NamedTuple):
    graph: CampaignGraph
    final: int | None
    problems: list[Problem]
    invalid: list[Level]
    """Both lists stop at `MAX_LISTED`."""
    key_problem: Problem | None = None
    """From the last search over keys that finished."""


class Surveyor:
    """Keeps the last survey while the next is under way. A small campaign's is done at once."""

    def __init__(self, campaign: Campaign) -> None:
        *_, first = _survey(campaign)
        assert first is not None
        self.latest = first
        self._steps: Iterator[Survey | None] = iter(())
        self._key_steps: Iterator[Problem | None] | None = check_keys(campaign)

    def restart(self, campaign: Campaign) -> None:
        self._steps, self._key_steps = _survey(campaign), check_keys(campaign)
        if len(campaign.levels) <= _SMALL_CAMPAIGN:
            self.advance()

    def advance(self) -> bool:
        """Do a frame's share. Says whether there was any left to do."""
        steps = list(islice(self._steps, _STEPS_A_FRAME))
        if steps and steps[-1]:
            self.latest = steps[-1]._replace(key_problem=self.latest.key_problem)
        return bool(steps)

    def follow_keys(self) -> bool:
        """Do a frame's share of checking keys and locks. False once it is over with no news."""
        if self._key_steps is None:
            return False
        deadline, found = perf_counter() + _KEY_SECONDS_A_FRAME, None
        for found in self._key_steps if self.latest.graph.has_locks else ():
            if found is None and perf_counter() > deadline:
                return True
        self._key_steps = None
        if is_news := found != self.latest.key_problem:
            self.latest = self.latest._replace(key_problem=found)
        return is_news


def _survey(campaign: Campaign) -> Iterator[Survey | None]:
    """None after each step, and then the survey."""
    yield from (None for _ in campaign.explore())
    problems = check_links(campaign, MAX_LISTED)
    invalid = islice((each for each in campaign.levels.values() if not each.valid), MAX_LISTED)
    yield Survey(campaign.graph, campaign.final, problems, list(invalid))
