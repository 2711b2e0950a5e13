"""The checks that need the whole campaign, spread over frames so that editing stays smooth."""

from collections.abc import Generator, Iterator
from itertools import accumulate, islice
from time import perf_counter
from typing import NamedTuple

from game.core.generators import finish
from game.level.campaign.campaign import Campaign
from game.level.campaign.checks import check_links
from game.level.campaign.graph import CampaignGraph
from game.level.campaign.routes import Routes
from game.level.formats.level_file import Level
from game.level.problems import Problem

MAX_LISTED = 500
_STEPS_A_FRAME = 500
_SMALL_CAMPAIGN = 30
_SEARCH_SECONDS_A_FRAME = 0.008
_SEARCH_STEPS_AT_ONCE = 2_000


class Survey(NamedTuple):
    """Invalid rooms count as mended."""

    graph: CampaignGraph
    final: int | None
    problems: list[Problem]
    invalid: list[Level]
    """Both lists stop at `MAX_LISTED`."""
    routes: Routes
    """From the last search over orders of play that finished."""


class Surveyor:
    """Keeps the last survey while the next is under way. A small campaign's is done at once."""

    def __init__(self, campaign: Campaign) -> None:
        self.latest = finish(_survey(campaign, Routes(campaign)))
        self._walk: Iterator[None] = iter(())
        self._start_search(campaign)

    @property
    def is_settled(self) -> bool:
        return self._search is None

    def restart(self, campaign: Campaign) -> None:
        self._walk = self._walk_through(campaign)
        if len(campaign.levels) <= _SMALL_CAMPAIGN:
            self.advance()
        self._start_search(campaign)

    def advance(self) -> bool:
        """Do a frame's share of the walk. Says whether there was any left to do."""
        return bool(list(islice(self._walk, _STEPS_A_FRAME)))

    def search(self) -> bool:
        """Do a frame's share of the search over orders of play. Says whether there was any."""
        if self._search is None:
            return False
        deadline = perf_counter() + _SEARCH_SECONDS_A_FRAME
        for _ in self._search:
            if perf_counter() > deadline:
                break
        return True

    def _start_search(self, campaign: Campaign) -> None:
        self._search: Iterator[int] | None = (search := self._search_through(campaign))
        for steps in accumulate(search) if len(campaign.levels) <= _SMALL_CAMPAIGN else ():
            if steps > _SEARCH_STEPS_AT_ONCE:
                break

    def _walk_through(self, campaign: Campaign) -> Iterator[None]:
        survey = yield from _survey(campaign, self.latest.routes)
        self.latest = survey._replace(routes=self.latest.routes)  # The search may have ended first.
        yield None

    def _search_through(self, campaign: Campaign) -> Iterator[int]:
        yield from (routes := Routes(campaign)).search()
        self.latest, self._search = self.latest._replace(routes=routes), None


def _survey(campaign: Campaign, routes: Routes) -> Generator[None, None, Survey]:
    mended = campaign.mended
    yield from (None for _ in mended.explore())
    problems = check_links(campaign, MAX_LISTED)
    invalid = islice((each for each in campaign.levels.values() if not each.valid), MAX_LISTED)
    return Survey(mended.graph, mended.final, problems, list(invalid), routes)
