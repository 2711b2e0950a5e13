"""The tile table: what each tile does to a body on it, and how it is drawn."""

from dataclasses import dataclass
from enum import Enum, IntFlag, auto
from functools import cached_property

from game.core import colours
from game.core.colours import Colour

FLOOR, WALL, PLAYER, BUTTON, SLUDGE, FIRE = "", "W", "P", "B", "M", "F"


class Mover(IntFlag):
    """How a body moves. Each is a walker or a flyer, and may be cautious or bold too."""

    NOBODY = 0
    WALKER = auto()
    FLYER = auto()
    CAUTIOUS = auto()
    """Goes round every trap."""
    BOLD = auto()
    """Goes round only the traps that harm."""
    EVERYONE = WALKER | FLYER


class Harm(Enum):
    FIRE = auto()
    """Sets alight whoever is on the tile."""


class Drawn(Enum):
    """The first three are drawn in the room's theme, and join up with their neighbours."""

    AS_FLOOR = auto()
    AS_WALL = auto()
    AS_POOL = auto()
    AS_SPRITE = auto()
    """The tile's `icon`, animated, on top of the floor."""


@dataclass(frozen=True, eq=False)
class Tile:
    code: str
    name: str
    about: str
    icon: str
    drawn: Drawn = Drawn.AS_SPRITE
    light: int = 0
    """How many pixels its light reaches."""
    map_colour: Colour = colours.PANEL
    stops: Mover = Mover.NOBODY
    """What stops flyers also stops sight and the sword."""
    pace: float = 1.0
    """The share of its speed that a body keeps on it. Route-finding needs at most 1."""
    harm: Harm | None = None
    shunned_by: Mover = Mover.NOBODY
    opens_exits: bool = False
    """Its sheet then also has the animations `<icon>_pressing` and `<icon>_pressed`."""
    hint: str = ""
    hint_priority: int = 50

    @cached_property
    def ignites(self) -> bool:
        return self.harm is Harm.FIRE


_ROWS = (
    Tile(FLOOR, "Floor", "Open ground.", "tiles/floor_icon", Drawn.AS_FLOOR),
    Tile(
        WALL,
        "Wall",
        "Stops everyone, and the sword.",
        "tiles/wall_icon",
        Drawn.AS_WALL,
        map_colour=colours.FAINT,
        stops=Mover.EVERYONE,
    ),
    Tile(
        PLAYER,
        "Player start",
        "Where the campaign begins. Level 0 only.",
        "player/down",
        Drawn.AS_FLOOR,
    ),
    Tile(
        BUTTON,
        "Button",
        "Opens every exit when the player steps on it.",
        "tiles/button",
        opens_exits=True,
        hint="Step on the button to open the exits. Nothing has to die.",
    ),
    Tile(
        SLUDGE,
        "Sludge",
        "Anyone on it moves 60% slower.",
        "tiles/sludge_icon",
        Drawn.AS_POOL,
        map_colour=(104, 140, 58, 255),
        pace=0.4,
        shunned_by=Mover.CAUTIOUS,
        hint="Sludge slows everyone who wades in.",
        hint_priority=51,
    ),
    Tile(
        FIRE,
        "Fire",
        "Burns for 3 s. A touch hands the fire on.",
        "tiles/fire",
        light=40,
        map_colour=colours.RED,
        harm=Harm.FIRE,
        shunned_by=Mover.CAUTIOUS | Mover.BOLD,
        hint="Fire costs three hearts, unless you hand it on.",
        hint_priority=52,
    ),
)
TILES = {tile.code: tile for tile in _ROWS}


def tile_of(value: str) -> Tile:
    """The row for a cell's value. Under an enemy, an exit or an unknown value there is floor."""
    return TILES.get(value) or TILES[FLOOR]
