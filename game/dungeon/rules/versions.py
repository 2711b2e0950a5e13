"""The rules as a value: one row for each released version, which a replay names.

A released row never changes. To tune a figure that is still in `tuning`, or to change a
behaviour, add a field here and give the older rows the value that keeps their runs as they were.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import NamedTuple

from game.content.attacks import Attack, Phase
from game.content.content import BUILT_IN, Content
from game.content.enemies import EnemyType
from game.content.tiles import FLOOR, Origin
from game.core.ticks import per_second, seconds
from game.level.room import Room, find_tiles


class Sword(NamedTuple):
    """Times are ticks from the start of a swing."""

    blade_out: int
    turnable: int
    """Until then, a swing that has hit nothing can still be turned to another side."""
    standing: int
    """Until then, the player can turn but not walk."""
    gap: int
    half_width: float
    sweep: float
    """How far it also reaches to the front corners, so that no approach is out of its reach."""
    buffered: bool
    """Whether a press made during recovery starts the next swing."""


class Difficulty(NamedTuple):
    full_health: int
    retry_health: int
    """The least health with which a room is tried again."""
    heart_odds: float = 0.25
    most_damage: int = 6
    """In half hearts. Only a campaign's own enemies can do more than 2."""


class Figures(NamedTuple):
    """The fields of an `EnemyType` that a version of the rules holds for a built-in enemy."""

    speed: float
    health: float = 10
    touch_damage: int = 1
    wind_up: int = 0
    knock_speed: float = per_second(8)
    stun: int = seconds(0.35)
    recoils: bool = False
    rest: int = 0
    shot_speed: float = 0
    phases: tuple[Phase, ...] = ()
    feints: bool = False


@dataclass(frozen=True, eq=False)
class Rules:
    version: int
    difficulties: Mapping[str, Difficulty]
    figures: Mapping[str, Figures]
    """They replace the enemy table's, so that changing the table never changes an old replay."""
    sword: Sword
    touch_safety: int
    spacing: float
    """How far apart enemies keep their centres."""
    fire_cooldown: int
    """How long before fire can pass between the same two bodies again."""
    fire_hold: int
    """How long an enemy that took fire from another keeps it from the rest."""
    bat_rest: int
    """The least time between a dive and the next wind-up."""
    bat_daze: int
    """How long a bat hangs still when the player faces its attack."""
    bat_patience: float
    """How long a bat is kept in front of the player before it flies over them."""
    bat_lurk: int = 0
    """How long a bat holds its dive while a chaser has the player's attention."""
    return_time: int = 0
    """The most time that enemies are moved away to give a player who comes back to their room."""
    restart_heals: bool = False
    """Whether a restart gives what a retry after a death does, so that dying is never better."""
    crowd_front: int | None = None
    """How many of a crowd find their own way. The rest follow. None if all do."""

    def enemies(self, content: Content) -> Mapping[str, EnemyType]:
        return _enemies(self, content)

    def easier_than(self, difficulty: str) -> str | None:
        """The next difficulty down. They are listed from the easiest."""
        names = list(self.difficulties)
        return names[place - 1] if (place := names.index(difficulty)) else None

    def without_later_tiles(self, room: Room) -> Room:
        """The room with floor for each tile that these rules did not have, as it was played."""
        for cell in find_tiles(room, lambda tile: tile.since > self.version):
            room = room.put(cell, FLOOR)
        return room


@lru_cache(maxsize=8)
def _enemies(rules: Rules, content: Content) -> dict[str, EnemyType]:
    rows = content.enemies.items()
    return {code: _with_figures(row, rules) for code, row in rows if row.since <= rules.version}


def _with_figures(row: EnemyType, rules: Rules) -> EnemyType:
    """A campaign's own enemy inherits those figures that it does not give."""
    like, _, given = row.origin or Origin(row.code)
    if like not in rules.figures or not (row.origin or row == BUILT_IN.enemies[like]):
        return row
    figures = rules.figures[like]._asdict()
    return replace(row, **{name: value for name, value in figures.items() if name not in given})


_FIRST_SPEEDS = {"K": 1.25, "K2": 2.5, "K3": 2.5, "G": 1.5, "L": 1.25, "L2": 6, "B2": 3.5}
_FIRST = Rules(
    version=1,
    difficulties={"normal": Difficulty(10, 6), "classic": Difficulty(6, 6)},
    figures={
        code: Figures(per_second(speed), 25 if code == "L2" else 10, wind_up=seconds(0.45))
        for code, speed in _FIRST_SPEEDS.items()
    },
    sword=Sword(
        blade_out=seconds(0.2),
        turnable=0,
        standing=0,
        gap=seconds(0.35),
        half_width=0.5,
        sweep=0,
        buffered=False,
    ),
    touch_safety=seconds(1.5),
    spacing=0,
    fire_cooldown=seconds(1),
    fire_hold=0,
    bat_rest=seconds(0.9),
    bat_daze=0,
    bat_patience=inf,
)
_SECOND = Rules(
    version=2,
    # Rooms are proved at full health, so a retry with less could strand a run.
    difficulties={
        "easy": Difficulty(14, 14, heart_odds=0.4, most_damage=1),
        "normal": Difficulty(10, 10),
        "classic": Difficulty(6, 6),
    },
    figures={
        "K": Figures(per_second(1.25)),
        "K2": Figures(per_second(3)),
        "K3": Figures(per_second(3.25), touch_damage=2),
        "G": Figures(per_second(1.5)),
        "L": Figures(per_second(1.25)),
        "L2": Figures(per_second(6), 25, 2, seconds(0.3), per_second(13), stun=0, recoils=True),
        "B2": Figures(per_second(4.5), 10, 2, seconds(0.5)),
        "KNIGHT": Figures(per_second(1.5), 20, 2),
        "ARCHER": Figures(
            per_second(2.25), wind_up=seconds(0.7), rest=seconds(1.3), shot_speed=per_second(7)
        ),
        "KING": Figures(
            per_second(10),
            90,
            2,
            stun=0,
            recoils=True,
            rest=seconds(1.3),
            shot_speed=per_second(5),
            phases=(
                Phase(Attack.CHARGE, seconds(0.9), patience=3, overrun=2.5),
                Phase(Attack.SLAM, seconds(1.3), patience=3, radius=1.5),
                Phase(Attack.VOLLEY, seconds(0.7), patience=1, repeats=4, least_range=2.5),
            ),
        ),
    },
    sword=Sword(
        blade_out=seconds(0.1),
        turnable=seconds(0.07),
        standing=seconds(0.3),
        gap=seconds(0.5),
        half_width=0.3,
        sweep=1.1,
        buffered=True,
    ),
    touch_safety=seconds(0.8),
    spacing=0.74,  # Just inside a touch, so that fire still passes between neighbours.
    fire_cooldown=seconds(0.75),  # Within the safety, so that fire can be handed back unhurt.
    fire_hold=seconds(0.5),
    bat_rest=seconds(0.4),
    bat_daze=seconds(0.8),
    bat_patience=seconds(3),
)
CURRENT = replace(
    _SECOND,
    version=3,
    restart_heals=True,
    figures={
        **_SECOND.figures,
        "L2": _SECOND.figures["L2"]._replace(wind_up=seconds(0.6), feints=True),
    },
    bat_lurk=seconds(3),
    return_time=seconds(3),
    crowd_front=10,
)
RULES = {rules.version: rules for rules in (_FIRST, _SECOND, CURRENT)}
DIFFICULTIES = CURRENT.difficulties
