"""The game's screens: a 320 by 180 picture enlarged by whole pixels, with a menu on it."""

from collections.abc import Sequence

from arcade import key

from game.art import colours
from game.art.lettering import PIXEL
from game.ui.canvas import Style
from game.ui.rect import Rect
from game.ui.screen import Action, Hotspot, Screen

PICTURE = Rect(0, 0, 320, 180)
SMALL = Style(PIXEL, 8)
MEDIUM = Style(PIXEL, 12)
LARGE = Style(PIXEL, 32)
ROW = 13

Choices = Sequence[tuple[str, Action]]


class MenuScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.chosen = 0

    def choices(self) -> Choices:
        """What the menu offers now. Nothing, if there is no menu."""
        raise NotImplementedError

    def scale(self, width: int, height: int) -> tuple[float, tuple[int, int]]:
        unit = max(1, int(min(width / PICTURE.width, height / PICTURE.height)))
        return unit, (
            int(width - PICTURE.width * unit) // 2,
            int(height - PICTURE.height * unit) // 2,
        )

    def paint_menu(self, top: float, width: float = 130) -> None:
        for index, (label, action) in enumerate(self.choices()):
            row = Rect((PICTURE.width - width) / 2, top + index * ROW, width, ROW)
            self.hotspots.append(Hotspot(row, action))
            chosen = index == self.chosen
            if chosen:
                self.canvas.box(row.inset(0, 0.5), colours.RAISED)
                self.canvas.outline(row.inset(0, 0.5), colours.GOLD, 0.5)
            colour = colours.GOLD if chosen else colours.TEXT
            self.canvas.text(label, row.centre, MEDIUM, colour, "centre", width - 6)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.point_at(x, y)
        spot = self.hotspot()
        if spot and self.hotspots.index(spot) < len(self.choices()):
            self.chosen = self.hotspots.index(spot)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        choices = self.choices()
        if not choices:
            return
        self.refresh()
        step = (symbol in (key.DOWN, key.S)) - (symbol in (key.UP, key.W))
        self.chosen = (self.chosen + step) % len(choices)
        if symbol in (key.ENTER, key.NUM_ENTER, key.SPACE):
            choices[self.chosen][1]()
