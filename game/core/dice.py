"""Seeded random numbers that are the same on every machine and every Python."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

T = TypeVar("T")
_MASK = (1 << 64) - 1


def fresh_seed() -> int:
    """A random seed. Short, so that it can be read off a screen."""
    return secrets.randbelow(1_000_000)


def daily_seed(day: date) -> int:
    """The date as YYYYMMDD, which is larger than any seed from `fresh_seed`."""
    return int(f"{day:%Y%m%d}")


@dataclass(slots=True)
class Dice:
    """SplitMix64. Its whole state is one integer, which keeps a run cheap to copy and store."""

    state: int

    @classmethod
    def seeded(cls, *parts: int | str) -> "Dice":
        digest = hashlib.sha256(repr(parts).encode()).digest()
        return cls(int.from_bytes(digest[:8], "big"))

    def random(self) -> float:
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return ((mixed ^ (mixed >> 31)) >> 11) / (1 << 53)

    def chance(self, odds: float) -> bool:
        return self.random() < odds

    def between(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.between(0, len(choices) - 1)]
