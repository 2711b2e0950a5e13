"""The bot's finished trials for a room's rating, which may come in any order."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from game.dungeon.analysis.rating import PlayerRating, Rating
from game.dungeon.analysis.trials import Trial


@dataclass(frozen=True)
class KnownTrials:
    hearts: float = 0
    players: Mapping[str, tuple[Trial | None, ...]] = field(default_factory=dict)
    """Each one's trials by seed, with None for one that is still to come."""

    @cached_property
    def rating(self) -> Rating | None:
        """Of the runs before the first gap. Short runs end first, and would bias a figure."""
        if self.lacks(0):
            return None
        whole = {name: takewhile(bool, trials) for name, trials in self.players.items()}
        players = {name: PlayerRating(tuple(filter(None, t))) for name, t in whole.items()}
        return Rating(players, self.hearts)

    def lacks(self, seed: int) -> bool:
        trials = next(iter(self.players.values()), ())
        return seed >= len(trials) or trials[seed] is None

    def plus(self, rating: Rating, first_seed: int) -> "KnownTrials":
        players = {}
        for name, more in rating.players.items():
            known = self.players.get(name, ())
            gap, end = [None] * (first_seed - len(known)), first_seed + rating.runs
            players[name] = (*known[:first_seed], *gap, *more.trials, *known[end:])
        return KnownTrials(rating.hearts, players)
