"""The tile table: what each tile does to a body on it, and how it is drawn."""

from dataclasses import dataclass
from enum import Enum, IntFlag, auto
from functools import cached_property
from typing import NamedTuple

from game.core import colours
from game.core.colours import Colour
from game.core.sheets import HUD_ART, TILE_ART, Animation, Sheet
from game.core.words import mark

FLOOR, WALL, PLAYER = "", "W", "P"
"""These belong to the level format, so any code may name them."""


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
    SPIKES = auto()
    """Hurts whoever walks on the tile while they are up."""


class Pickup(Enum):
    HEART = auto()
    GEM = auto()
    KEY = auto()
    BOOTS = auto()
    """They give the dash."""
    VESSEL = auto()
    """One more heart for the rest of the run."""


class Opener(Enum):
    """What turns a solid tile into floor."""

    KEY = auto()
    FIRE = auto()
    BRAZIERS = auto()
    VICTORY = auto()
    SWORD = auto()
    SWITCH = auto()
    """Only until it is thrown back, or the room is left."""


class Drawn(Enum):
    """The first four are drawn in the room's theme, and join up with their neighbours."""

    AS_FLOOR = auto()
    AS_WALL = auto()
    AS_POOL = auto()
    AS_PIT = auto()
    AS_SPRITE = auto()
    """The tile's `icon`, animated, on top of the floor."""


class Origin(NamedTuple):
    """All that says how one of a campaign's own rows plays. Looks and words are not in it."""

    like: str
    """The code of the built-in row that it comes from, perhaps through other own rows."""
    figures: tuple[tuple[str, float | bool], ...] = ()
    """Those that the campaign gives, by their keys and in their units in `campaign.toml`."""
    fields: frozenset[str] = frozenset()
    """The row's fields that they set."""


@dataclass(frozen=True)
class Tile:
    code: str
    name: str
    about: str
    icon: Animation
    """A tile that has states has a variant of it for each, such as "lit" or "open"."""
    drawn: Drawn = Drawn.AS_SPRITE
    tint: Colour | None = None
    """The colour that it has in place of the theme's, if it is not drawn as a sprite."""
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
    pickup: Pickup | None = None
    price: int = 0
    """The gems that its pickup costs."""
    opened_by: Opener | None = None
    says: bool = False
    """Whether walking into it shows words: its `text`, or else the room's."""
    text: str = ""
    heals: bool = False
    """Whether a touch restores all health. A room with such a tile needs no enemy or button."""
    throws: bool = False
    """Whether the sword or an arrow throws it, which raises or lowers every tile that `swaps`."""
    swaps: bool = False
    """Whether a switch raises and lowers it. It is up at first if it `stops` anyone."""
    stays_lit: bool = False
    """Whether it takes fire and keeps it, which counts toward `Opener.BRAZIERS`."""
    bottomless: bool = False
    """Whether a walker who is knocked against it falls in."""
    lag: float = 0
    """The share of the spikes' cycle by which its own rise late."""
    hud_icon: Animation | None = None
    """Its picture in the status bar, if that is not its icon."""
    sound: str = ""
    """The effect as it is taken or opened, if that is not the usual one."""
    lit_sound: str = "kindle"
    guess: str = ""
    """What people write by mistake for its code."""
    the: str = ""
    """Its noun for the middle of a sentence. Without one it goes by its bare name."""
    first_depth: int | None = None
    """How deep generated rooms must be to have it as a trap, a barrier or a prize."""
    hint: str = ""
    hint_priority: int = 50
    since: int = 1
    """The first version of the rules that has it."""
    origin: Origin | None = None
    """Only a campaign's own rows have one."""

    @cached_property
    def small_icon(self) -> Animation:
        return self.hud_icon or self.icon

    @cached_property
    def ignites(self) -> bool:
        return self.harm is Harm.FIRE

    @cached_property
    def spiked(self) -> bool:
        return self.harm is Harm.SPIKES

    @cached_property
    def takes_fire(self) -> bool:
        return self.stays_lit or self.opened_by is Opener.FIRE

    @cached_property
    def secret(self) -> bool:
        """Whether it passes for a wall until it is opened."""
        return self.drawn is Drawn.AS_WALL and self.opened_by is not None

    @cached_property
    def changes(self) -> bool:
        """Whether it changes for good."""
        return bool(self.pickup or self.opened_by or self.stays_lit) and not self.swaps


ROWS = (
    Tile(FLOOR, mark("Floor"), mark("Open ground."), TILE_ART / "floor_icon", Drawn.AS_FLOOR),
    Tile(
        WALL,
        mark("Wall"),
        mark("Stops everyone, and the sword."),
        TILE_ART / "wall_icon",
        Drawn.AS_WALL,
        map_colour=colours.FAINT,
        stops=Mover.EVERYONE,
    ),
    Tile(
        PLAYER,
        mark("Player start"),
        mark("Where the campaign begins. Level 0 only."),
        Sheet("player") / "down",
        Drawn.AS_FLOOR,
    ),
    Tile(
        "B",
        mark("Button"),
        mark("Opens every exit when the player steps on it."),
        TILE_ART / "button",
        opens_exits=True,
        the=mark("the button"),
        hint=mark("Step on the button to open the exits. Nothing has to die."),
    ),
    Tile(
        "M",
        mark("Sludge"),
        mark("Anyone on it moves 60% slower."),
        TILE_ART / "sludge_icon",
        Drawn.AS_POOL,
        map_colour=(104, 140, 58, 255),
        pace=0.4,
        guess="S",
        shunned_by=Mover.CAUTIOUS,
        the=mark("the sludge"),
        first_depth=1,
        hint=mark("Sludge slows everyone who wades in."),
        hint_priority=51,
    ),
    Tile(
        "F",
        mark("Fire"),
        mark("Burns for 3 s. A touch hands the fire on."),
        TILE_ART / "fire",
        light=40,
        map_colour=colours.RED,
        harm=Harm.FIRE,
        shunned_by=Mover.CAUTIOUS | Mover.BOLD,
        the=mark("the fire"),
        first_depth=3,
        hint=mark("Fire costs three hearts, unless you hand it on."),
        hint_priority=52,
    ),
    Tile(
        "HEART",
        mark("Heart"),
        mark("Heals a heart when it is needed, once a run."),
        TILE_ART / "heart",
        pickup=Pickup.HEART,
        hud_icon=HUD_ART / "heart_full",
        hint=mark("A heart waits until you need it."),
        hint_priority=45,
        since=2,
    ),
    Tile(
        "GEM",
        mark("Gem"),
        mark("Optional treasure, counted in the results."),
        TILE_ART / "gem",
        pickup=Pickup.GEM,
        hud_icon=HUD_ART / "gem",
        hint=mark("Gems are treasure, and pay for anything that shows a price."),
        hint_priority=46,
        since=2,
    ),
    Tile(
        "KEY",
        mark("Key"),
        mark("Opens one lock, in this room or another."),
        TILE_ART / "key",
        map_colour=colours.GOLD,
        pickup=Pickup.KEY,
        hud_icon=HUD_ART / "key",
        sound="key",
        the=mark("the key"),
        hint=mark("Keys go with you from room to room."),
        since=2,
    ),
    Tile(
        "LOCK",
        mark("Lock"),
        mark("One key opens it, and every lock joined to its sides."),
        TILE_ART / "lock",
        map_colour=colours.GOLD,
        stops=Mover.EVERYONE,
        opened_by=Opener.KEY,
        hud_icon=HUD_ART / "lock_closed",
        sound="unlock",
        the=mark("the lock"),
        first_depth=3,
        hint=mark("Walk into a lock with a key to open it."),
        since=2,
    ),
    Tile(
        "CRATE",
        mark("Crate"),
        mark("Takes fire by touch, burns away and lights its neighbours."),
        TILE_ART / "crate",
        map_colour=(140, 80, 52, 255),
        stops=Mover.EVERYONE,
        opened_by=Opener.FIRE,
        sound="crumble",
        the=mark("the crate"),
        first_depth=7,
        hint=mark("Only fire breaks a crate. Touch one while you burn."),
        since=2,
    ),
    Tile(
        "BRAZIER",
        mark("Brazier"),
        mark("Takes fire by touch, and stays lit."),
        TILE_ART / "brazier",
        map_colour=colours.MUTED,
        stops=Mover.EVERYONE,
        stays_lit=True,
        hud_icon=HUD_ART / "brazier_lit",
        lit_sound="brazier",
        the=mark("the brazier"),
        hint=mark("Touch a brazier while you burn to light it."),
        since=2,
    ),
    Tile(
        "GATE",
        mark("Gate"),
        mark("Solid until every brazier in the room is lit."),
        TILE_ART / "gate",
        map_colour=colours.MUTED,
        stops=Mover.EVERYONE,
        opened_by=Opener.BRAZIERS,
        the=mark("the gate"),
        first_depth=9,
        hint=mark("A gate lifts when every brazier is lit."),
        since=2,
    ),
    Tile(
        "BARS",
        mark("Bars"),
        mark("Solid until every enemy in the room is slain."),
        TILE_ART / "bars",
        map_colour=colours.MUTED,
        stops=Mover.EVERYONE,
        opened_by=Opener.VICTORY,
        the=mark("the bars"),
        first_depth=5,
        hint=mark("Bars lift when every enemy is slain."),
        since=2,
    ),
    Tile(
        "SPIKES",
        mark("Spikes"),
        mark("Up for 0.75 s in every 2 s. They hurt walking enemies too."),
        TILE_ART / "spikes",
        map_colour=(112, 28, 56, 255),
        harm=Harm.SPIKES,
        shunned_by=Mover.CAUTIOUS | Mover.BOLD,
        the=mark("the spikes"),
        first_depth=5,
        hint=mark("Spikes peep out before they rise. They hurt enemies too."),
        since=2,
    ),
    Tile(
        "SPIKES2",
        mark("Late spikes"),
        mark("Spikes that rise half a turn after the others."),
        TILE_ART / "spikes2",
        map_colour=(112, 28, 56, 255),
        harm=Harm.SPIKES,
        shunned_by=Mover.CAUTIOUS | Mover.BOLD,
        lag=0.5,
        the=mark("the late spikes"),
        hint=mark("These spikes rise when the others are down."),
        since=2,
    ),
    Tile(
        "PIT",
        mark("Pit"),
        mark("Stops walkers, but not flyers or arrows. One knocked in dies."),
        TILE_ART / "pit",
        Drawn.AS_PIT,
        map_colour=colours.NIGHT,
        stops=Mover.WALKER,
        bottomless=True,
        first_depth=7,
        the=mark("the pit"),
        hint=mark("You cannot fall into a pit, but an enemy that you knock in will."),
        hint_priority=45,
        since=2,
    ),
    Tile(
        "SIGN",
        mark("Sign"),
        mark("Shows the room's text to a player who walks into it."),
        TILE_ART / "sign",
        map_colour=(140, 80, 52, 255),
        stops=Mover.EVERYONE,
        says=True,
        the=mark("the sign"),
        hint=mark("Walk into a sign to read it."),
        hint_priority=51,
        since=3,
    ),
    Tile(
        "HEARTH",
        mark("Hearth"),
        mark("Restores all health. Its room needs no enemy and no button."),
        TILE_ART / "hearth",
        light=48,
        map_colour=colours.GOLD,
        stops=Mover.EVERYONE,
        heals=True,
        the=mark("the hearth"),
        hint=mark("Touch a hearth to fill your hearts."),
        since=3,
    ),
    Tile(
        "SWITCH",
        mark("Switch"),
        mark("The sword or an arrow throws it, which swaps red and blue blocks."),
        TILE_ART / "switch",
        map_colour=colours.TEXT,
        stops=Mover.EVERYONE,
        throws=True,
        the=mark("the switch"),
        hint=mark("Strike a switch to swap the red and the blue blocks."),
        hint_priority=52,
        since=3,
    ),
    Tile(
        "RED",
        mark("Red block"),
        mark("Solid at first. A switch lowers it."),
        TILE_ART / "red",
        map_colour=colours.RED,
        stops=Mover.EVERYONE,
        opened_by=Opener.SWITCH,
        swaps=True,
        the=mark("the red block"),
        first_depth=11,
        hint=mark("A block that is up goes down when a switch is struck."),
        hint_priority=51,
        since=3,
    ),
    Tile(
        "BLUE",
        mark("Blue block"),
        mark("Floor at first. A switch raises it, once nobody is on it."),
        TILE_ART / "blue",
        map_colour=colours.BLUE,
        swaps=True,
        the=mark("the blue block"),
        hint=mark("A block that is down rises when a switch is struck."),
        hint_priority=51,
        since=3,
    ),
    Tile(
        "CRACK",
        mark("Cracked wall"),
        mark("The sword breaks it, and every crack joined to its sides."),
        TILE_ART / "crack",
        Drawn.AS_WALL,
        map_colour=colours.FAINT,
        stops=Mover.EVERYONE,
        opened_by=Opener.SWORD,
        sound="collapse",
        the=mark("the cracked wall"),
        first_depth=4,
        hint=mark("A cracked wall gives way to the sword."),
        since=3,
    ),
    Tile(
        "BOOTS",
        mark("Boots"),
        mark("They give the dash, for the rest of the run."),
        TILE_ART / "boots",
        map_colour=colours.GOLD,
        pickup=Pickup.BOOTS,
        hud_icon=HUD_ART / "boots",
        sound="boots",
        the=mark("the boots"),
        first_depth=8,
        hint=mark("Boots let you dash past enemies, and over one cell of pit, fire or spikes."),
        since=3,
    ),
    Tile(
        "VESSEL",
        mark("Heart vessel"),
        mark("One more heart for the rest of the run, and all are filled."),
        TILE_ART / "vessel",
        map_colour=colours.GOLD,
        pickup=Pickup.VESSEL,
        hud_icon=HUD_ART / "vessel",
        sound="vessel",
        the=mark("the heart vessel"),
        first_depth=6,
        hint=mark("A vessel gives you one more heart, for good."),
        hint_priority=46,
        since=3,
    ),
)
