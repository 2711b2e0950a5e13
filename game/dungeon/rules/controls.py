"""The player's input for one tick, and the text format for a sequence of inputs."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from game.core.words import mark, tr


class Controls(NamedTuple):
    up: bool = False
    down: bool = False
    left: bool = False
    right: bool = False
    attack: bool = False
    restart: bool = False
    dash: bool = False
    easier: bool = False
    """Restart the room, and play the rest of the run one difficulty lower."""
    retreat: bool = False
    """Give the room up, and stand again at the door by which the last one was left."""

    @classmethod
    def toward(cls, way: tuple[int, int]) -> "Controls":
        return cls(way[1] < 0, way[1] > 0, way[0] < 0, way[0] > 0)

    @property
    def way(self) -> tuple[int, int]:
        return self.right - self.left, self.down - self.up


Steps = list[tuple[Controls, int]]
"""Controls, each with the ticks for which it is held."""

_KEYS = (*Controls._fields, "wait")
_STEP = re.compile(r"([^:]+):([0-9]{1,9})")


def parse_steps(text: str) -> Steps:
    """From text such as "right:30 wait:60 up+attack:12". Raises `ValueError`."""
    steps = []
    for place, word in enumerate(text.split(), 1):
        step = _STEP.fullmatch(word.lower())
        if step is None:
            fault = mark('step {step} is "{text}". Write keys:ticks, as in right:30.')
            raise ValueError(tr(fault, step=place, text=word[:40]))
        keys = step[1].split("+")
        for key in keys:
            if key not in _KEYS:
                fault = mark('step {step} has "{text}". Use {keys}.')
                raise ValueError(tr(fault, step=place, text=key[:40], keys=", ".join(_KEYS)))
        steps.append((Controls(*(key in keys for key in Controls._fields)), int(step[2])))
    return steps


def format_steps(steps: Steps) -> str:
    def keys(controls: Controls) -> str:
        return "+".join(key for key in Controls._fields if getattr(controls, key)) or "wait"

    return " ".join(f"{keys(controls)}:{ticks}" for controls, ticks in steps)


def each_tick(steps: Iterable[tuple[Controls, int]]) -> Iterator[Controls]:
    return chain.from_iterable(repeat(*step) for step in steps)
