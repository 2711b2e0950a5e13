"""After a win: the hero walks out into the dawn, the cast files past, and the credits are shown."""

from enum import Enum, auto
from typing import NamedTuple

from game.art.filters import gilded
from game.content.enemies import EnemyType
from game.content.tiles import Pickup
from game.core import colours
from game.core.cells import Point
from game.core.colours import WHITE, faded
from game.core.ticks import TICKS_PER_SECOND, seconds
from game.core.words import mark, tr, trn
from game.level.campaign.campaign import Campaign
from game.ui.dungeon.effects.poses import STRIDE_TICKS
from game.ui.dungeon.play import story
from game.ui.dungeon.play.titles import credit_lines
from game.ui.dungeon.screens import hillside
from game.ui.dungeon.screens.hillside import CAMPFIRE, GATE, GROUND
from game.ui.render import textures
from game.ui.render.canvas import LargePrint
from game.ui.widgets.long_text import one_face, pages_of, paragraphs
from game.ui.widgets.menu import Choice, Choices, MenuScreen
from game.ui.widgets.screen import Action, Hotspot
from game.ui.widgets.styles import HEADING, MEDIUM, PICTURE, SMALL

LIBRARIES = (
    "arcade, pyglet, Pillow, pytmx, msgspec, Click, polib, pypng",  # Not translated
    "TOML Kit, Beautiful Soup, filelock, platformdirs, zstandard",
)
_MIDDLE = PICTURE.centre[0]
_WALK, _SUNRISE, _CARD, _FADE = seconds(6), seconds(10), seconds(4.5), seconds(0.5)
_SEAT = CAMPFIRE - 18
_MARCH_GAP, _MARCH_SPEED = seconds(1.8), 0.5
_MARCH = round((_SEAT - 20 - GATE) / _MARCH_SPEED)
_LINES, _PITCH, _TEXT_WIDTH = 3, 9.5, 296
_CROWN = [(x, 0) for x in range(-24, 25, 8)] + [
    (side * x, y)
    for x, y in ((26, -8), (28, -16), (30, -25), (21, -18), (14, -12), (9, -19), (5, -26), (0, -33))
    for side in ((-1, 1) if x else (1,))
]
_GEM_GAP, _GEM_FLIGHT = 8, seconds(1)
_KEYS = (mark("Enter: go on      Esc: skip"), mark("A: go on      B: skip"), mark("Tap to go on"))


class Part(Enum):
    DAWN = auto()
    CREDITS = auto()
    LAST = auto()


class Haul(NamedTuple):
    found: int
    total: int
    golden: bool
    """Whether the hero is golden, from this run or an earlier one."""


class EndingScreen(MenuScreen):
    """A key or a click moves it on, and Esc leaves. By itself it plays as far as its last scene."""

    music = "hall"

    def __init__(self, campaign: Campaign, title: str, gems: Haul, leave: Action) -> None:
        super().__init__()
        self._gems, self._leave = gems, leave
        self._words = story.ending_text(campaign.manifest) or tr("You step out into the morning.")
        self._cast = _cast_of(campaign)
        self._hero = campaign.content.player_sheet
        self._gem = campaign.content.tile_giving(Pickup.GEM).small_icon
        self._cards = [
            (title, credit_lines(campaign.manifest)),
            ("Infame", [tr("Code, art and music by the project's contributors")]),
            (tr("Built with"), ["Python", *LIBRARIES]),  # Not translated
        ]
        self.part, self._page = Part.DAWN, 0
        self._time = 0.0
        self._began = 0
        """The tick on which this page or part came on."""

    @property
    def _clock(self) -> int:
        return int(self._time * TICKS_PER_SECOND)

    @property
    def _age(self) -> int:
        return self._clock - self._began

    @property
    def _pages(self) -> list[list[str]]:
        return pages_of(self.canvas, self._words, _TEXT_WIDTH, _LINES)

    @property
    def _length(self) -> int:
        """The ticks for which this page or the credits are shown."""
        if self.part is Part.CREDITS:
            return max(_CARD * len(self._cards), _MARCH_GAP * len(self._cast) + _MARCH)
        pages = self._pages
        reading = story.reading_time(" ".join(pages[min(self._page, len(pages) - 1)]))
        return max(reading, _SUNRISE - self._began) if self._page + 1 >= len(pages) else reading

    def on_update(self, delta_time: float) -> None:
        self._time += min(delta_time, 0.1)
        if self.part is not Part.LAST and self._age >= self._length:
            self._move_on()
        self.refresh()

    def on_control(self, control: str) -> None:
        if control in ("back", "pause"):
            self._leave()
        elif control in ("confirm", "attack"):
            self._skip()

    def touch_choices(self) -> Choices:
        return [Choice(tr("Continue"), self._skip)]

    @property
    def escape_label(self) -> str:
        return tr("Skip")

    def paint(self) -> None:
        canvas, clock = self.canvas, self._clock
        dawn = min(1, clock / _SUNRISE) if self.part is Part.DAWN else 1
        flickering = clock * self.window.settings.flashes
        self.hotspots.append(Hotspot(PICTURE, self._skip))
        hillside.paint_sky(canvas, dawn, clock)
        hillside.paint_land(canvas, dawn, flickering)
        self._paint_hero()
        if self.part is Part.DAWN:
            self._paint_words()
        elif self.part is Part.CREDITS:
            self._paint_card()
            self._paint_cast()
        else:
            self._paint_last_scene()
        keys = tr(_KEYS[self.window.device])
        canvas.text(keys, (PICTURE.right - 4, 175), SMALL, colours.FAINT, "right")

    def _skip(self) -> None:
        if self._age >= _FADE:  # Or the last swings of the fight would skip it all.
            self._move_on()

    def _move_on(self) -> None:
        self._began = self._clock
        if self.part is Part.DAWN and self._page + 1 < len(self._pages):
            self._page += 1
        elif self.part is Part.DAWN:
            self.part = Part.CREDITS
        elif self.part is Part.CREDITS:
            self.part = Part.LAST
            if self._has_every_gem:
                self.window.speaker.play("chest")
        else:
            self._leave()

    @property
    def _has_every_gem(self) -> bool:
        return 0 < self._gems.total == self._gems.found

    def _paint_hero(self) -> None:
        done = min(1, self._clock / _WALK) if self.part is Part.DAWN else 1
        pose, frame = "right", self._clock // STRIDE_TICKS
        if done == 1:
            side = {Part.DAWN: "up", Part.CREDITS: "left", Part.LAST: "down"}[self.part]
            pose, frame = f"idle_{side}", self._clock // 32
        cutout = textures.cutout(self._hero / pose, frame, gilded if self._gems.golden else None)
        at = (round(GATE + (_SEAT - GATE) * done), GROUND - 7)
        self.canvas.cutout(cutout, at, faded(WHITE, 20 * done))

    def _paint_words(self) -> None:
        pages = self._pages
        lines = pages[min(self._page, len(pages) - 1)]
        self.canvas.large.lines += paragraphs(lines)
        first = (_MIDDLE, 155 - _PITCH * (len(lines) - 1) / 2)
        colour, style = faded(colours.TEXT, self._age / _FADE), one_face(self._words, MEDIUM)
        self.canvas.lines(lines, first, _PITCH, style, colour, "centre")

    def _paint_card(self) -> None:
        span = self._length // len(self._cards)
        index = min(self._age // span, len(self._cards) - 1)
        age = self._age - index * span
        heading, lines = self._cards[index]
        self._paint_in_the_sky(heading, lines, min(age, span - age) / _FADE)

    def _paint_in_the_sky(self, heading: str, lines: list[str], opacity: float) -> None:
        x, width, canvas = 192, 244, self.canvas
        canvas.large = LargePrint(heading, [*lines])
        canvas.text(heading, (x, 16), HEADING, faded(colours.GOLD, opacity), "centre", width)
        for row, line in enumerate(lines):
            style, y = MEDIUM if row == 0 else SMALL, 30 + 8 * row + bool(row)
            canvas.text(line, (x, y), style, faded(colours.TEXT, opacity), "centre", width)

    def _paint_cast(self) -> None:
        """Each enemy walks out of the gate in turn, and fades before it reaches the hero."""
        for place, enemy in enumerate(self._cast):
            if not 0 <= (age := self._age - place * _MARCH_GAP) < _MARCH:
                continue
            x, opacity = GATE + round(age * _MARCH_SPEED), min(age, _MARCH - age) / _FADE
            cutout = textures.cutout(enemy.sheet / "right", age // STRIDE_TICKS)
            first = textures.cutout(enemy.sheet / "right")
            y = GROUND + 1 - first.top - first.texture.height - 8 * enemy.flies
            self.canvas.cutout(cutout, (x, y), faded(WHITE, opacity))
            at = (x, 147 + 11 * (place % 2))
            self.canvas.text(tr(enemy.name), at, MEDIUM, faded(colours.TEXT, opacity), "centre")

    def _paint_last_scene(self) -> None:
        canvas, (found, total, _), opacity = self.canvas, self._gems, self._age / _FADE
        line = ""
        if self._has_every_gem:
            self._paint_crown()
            line = tr("You found every treasure. The crown is yours, and you stay golden.")
        else:
            self._paint_in_the_sky(tr("The end"), [], opacity)
            if total:
                line = trn(
                    "You found {found} of {count} treasure. With it, this ends another way.",
                    "You found {found} of {count} treasures. With them all, this ends another way.",
                    total,
                    found=found,
                )
        gold, muted = faded(colours.GOLD, opacity), faded(colours.MUTED, opacity)
        canvas.text(tr("Thank you for playing"), (_MIDDLE, 150), HEADING, gold, "centre")
        canvas.large.lines += [tr("Thank you for playing"), line]
        canvas.text(line, (_MIDDLE, 163), SMALL, muted, "centre")

    def _paint_crown(self) -> None:
        """The gems fly up to draw a crown over the sun. Then a real one comes down to the hero."""
        canvas, hero = self.canvas, (_SEAT, GROUND - 10)
        for index, (x, y) in enumerate(_CROWN):
            if (age := self._age - index * _GEM_GAP) > 0:
                canvas.sprite(self._gem, _toward(hero, (hillside.SUN[0] + x, 52 + y), age))
        if (age := self._age - len(_CROWN) * _GEM_GAP - _GEM_FLIGHT) > 0:
            hillside.paint_fireworks(canvas, age)
            canvas.sprite("hud/crown", _toward(hillside.SUN, (_SEAT, GROUND - 16), age / 2))


def _toward(start: Point, end: Point, age: float) -> Point:
    done = 1 - (1 - min(1, age / _GEM_FLIGHT)) ** 2
    return start[0] + (end[0] - start[0]) * done, start[1] + (end[1] - start[1]) * done


def _cast_of(campaign: Campaign) -> list[EnemyType]:
    """The enemies of the campaign's own rooms, with the bosses last."""
    rooms = [level.room for level in campaign.levels.values()]
    met = {room[cell] for room in rooms for cell in room.enemies}
    cast = (row for row in campaign.content.enemies.values() if row.code in met)
    return sorted(cast, key=lambda row: row.elite)
