"""The ladder of levels as a tower, with the hero on it and a cup at the top."""

import math
from functools import cache

from game.art.picture import Picture
from game.art.sheets import TILE, frames
from game.core import colours
from game.storage.preferences.settings import Settings
from game.trivia.quiz import Quiz
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.texture import Texture
from game.ui.widgets.styles import PICTURE, SMALL

TOWER = Rect(0, 0, 80, 180)
CLIMB_SECONDS = 0.7
_GROUND, _SUMMIT = 172, 34
_TIGHTEST, _SCROLLING = 17, 30
_LADDER_X, _PLAQUE_X, _TORCH_X = 42, 15, 66
_RUNG = 6
_PATTERN = 4  # The wall repeats after this many tiles.
_TEETER, _GRAVITY = 0.45, 520
_SHADE: colours.Colour = (140, 135, 160, 255)


@cache
def _wall(columns: int, rows: int) -> Texture:
    bricks = frames("tiles/rock")
    variants = ([x * x + 3 * (y % _PATTERN) + x // 2 for x in range(columns)] for y in range(rows))
    return Texture(Picture.grid([bricks[n % len(bricks)] for n in row] for row in variants))


class Tower:
    """The hero climbs one storey for each point of the quiz, and falls at a wrong answer."""

    def __init__(self, canvas: Canvas, quiz: Quiz, settings: Settings) -> None:
        self._canvas, self._quiz = canvas, quiz
        storey = (_GROUND - _SUMMIT) // quiz.levels
        self._storey = storey if storey >= _TIGHTEST else _SCROLLING
        self._height = 0.0
        """The height of the hero's feet, in storeys."""
        self._time = self._since_miss = 0.0
        self._flashes, self._shake = settings.flashes, settings.shake

    @property
    def climbing(self) -> bool:
        return self._height < self._quiz.points

    @property
    def landed(self) -> bool:
        return self._quiz.missed and self._since_miss > _TEETER and self._altitude() == 0

    def advance(self, seconds: float) -> None:
        self._time += seconds
        self._height = min(self._quiz.points, self._height + seconds / CLIMB_SECONDS)
        if self._quiz.missed:
            self._since_miss += seconds

    def paint(self) -> None:
        """Also paints the wall behind the rest of the screen."""
        canvas, levels = self._canvas, self._quiz.levels
        canvas.image(_wall(15, 12), Rect(TOWER.right, 0, 15 * TILE, 12 * TILE), _SHADE)
        hidden = max(0, levels * self._storey - (_GROUND - _SUMMIT))
        scroll = round(min(max(0, self._altitude() - 60), hidden))
        ground, repeat = _GROUND + scroll, _PATTERN * TILE
        canvas.image(_wall(5, 16), Rect(0, scroll % repeat - repeat, 5 * TILE, 16 * TILE))
        lowest = max(0, scroll // self._storey - 1)
        floors = range(lowest, min(levels, lowest + int(TOWER.height) // self._storey + 3) + 1)
        for floor in floors:
            self._paint_floor(floor, ground - floor * self._storey)
        for rung in range(max(0, scroll // _RUNG - 2), scroll // _RUNG + 30):
            if rung * _RUNG < levels * self._storey:
                canvas.sprite("trivia/rung", (_LADDER_X, ground - _RUNG * (rung + 0.5)))
        self._paint_summit(ground - levels * self._storey)
        self._paint_hero(ground - self._altitude())
        canvas.box(Rect(TOWER.right - 1, 0, 3, TOWER.height), colours.NIGHT)
        canvas.box(Rect(TOWER.right, 0, 1, TOWER.height), colours.HOVER)
        # A window of another shape would show what has scrolled past the picture's edge.
        for top in (-PICTURE.height, PICTURE.height):
            canvas.box(PICTURE._replace(y=top), colours.NIGHT)

    def _altitude(self) -> float:
        drop = _GRAVITY * max(0, self._since_miss - _TEETER) ** 2 / 2
        return max(0, self._height * self._storey - drop)

    def _paint_floor(self, floor: int, y: float) -> None:
        canvas, reached = self._canvas, floor <= self._height
        for column in range(5):
            at = ((column + 0.5) * TILE, y + 2)
            canvas.sprite("trivia/ledge", at, tint=colours.WHITE if reached else _SHADE)
        if floor == self._quiz.levels:
            return
        here, label = floor == int(self._height), str(floor)
        width = max(11, canvas.measure(label, SMALL) + 5)
        plaque = Rect(_PLAQUE_X, y - 6.5, 0, 0).centred(width, 9)
        if plaque.y >= 0 and plaque.bottom <= TOWER.bottom:
            canvas.box(plaque, colours.GOLD if here else colours.NIGHT)
            ink = colours.NIGHT if here else colours.GREEN if reached else colours.MUTED
            canvas.text(label, plaque.centre, SMALL, ink, "centre")
        if reached:
            flicker = int(self._time * 8) + floor if self._flashes else 0
            canvas.sprite("tiles/torch", (_TORCH_X, y - 8), flicker)

    def _paint_summit(self, y: float) -> None:
        held = self._quiz.won and not self.climbing
        x, y = (_LADDER_X, y - 23 - self._hop()) if held else (_TORCH_X, y - 8)
        self._canvas.sprite("trivia/cup", (x, y))
        beat, phase = divmod(self._time * 8, 3 if held else 12)
        if self._flashes and phase < 3:
            around = beat * 2.4
            at = (x + 9 * math.cos(around), y - 2 + 6 * math.sin(around))
            self._canvas.sprite("effects/spark", at, int(phase))

    def _hop(self) -> int:
        return round(2 * abs(math.sin(self._time * 6))) if self._quiz.won else 0

    def _paint_hero(self, feet: float) -> None:
        x, y, beat = _LADDER_X, feet - 8, int(self._time * 10)
        if self.landed:
            self._canvas.sprite("player/fallen", (x, y + 1))
            self._canvas.sprite("effects/stars", (x - 3, y - 5), beat)
        elif self._quiz.missed:
            wobble = beat % 2 * 2 - 1 if self._shake else 0
            self._canvas.sprite("player/hurt_down", (x + wobble, y), 1)
        elif self.climbing:
            self._canvas.sprite("player/up", (x, y), beat)
        else:
            self._canvas.sprite("player/idle_down", (x, y - self._hop()), beat // 6)
