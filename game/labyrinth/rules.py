"""How each release's results are scored. A released row never changes."""

from typing import NamedTuple


class Rules(NamedTuple):
    number: int
    coin_time: int
    """What each coin takes off the time, in hundredths of a second."""
    prize_time: int
    counts_from_par: bool

    def total(self, time: int, coins: int, prize: bool) -> int:
        return time - self.coin_time * coins - self.prize_time * prize


RULES = {
    row.number: row
    for row in (
        Rules(1, coin_time=100, prize_time=300, counts_from_par=False),
        Rules(2, coin_time=100, prize_time=300, counts_from_par=True),
    )
}
CURRENT = RULES[2]
"""The rules that are played. The others are kept for their results."""
