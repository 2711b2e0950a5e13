"""A page outside play: a card in the hall, with a heading, a menu, and a way back."""

from game.art.text_images import PIXEL
from game.core import colours
from game.level import Room
from game.ui.dungeon import hud
from game.ui.dungeon.room_view import RoomView
from game.ui.render.canvas import Style
from game.ui.render.rect import Rect
from game.ui.widgets.menu import PICTURE, SMALL, MenuScreen
from game.ui.widgets.screen import Action, Hotspot

HEADING = Style(PIXEL, 16)
LINE = 8
_HALL = Room.empty()


class PageScreen(MenuScreen):
    music = "hall"
    back_label = "Back"
    animated = False
    time = 0.0
    """Seconds for which an animated page has been shown."""

    def __init__(self, leave: Action) -> None:
        super().__init__()
        self.leave = leave
        self.room_view = RoomView(self.canvas)

    def on_update(self, delta_time: float) -> None:
        if self.animated:
            self.time += delta_time
            self.refresh()

    def on_escape(self) -> None:
        self.window.speaker.play("back")
        self.leave()

    def paint_page(
        self, heading: str, width: float = 220, height: float = 160, footer: str | None = None
    ) -> Rect:
        """Gives the space inside the card. The footer is the chosen row's note, or the keys."""
        canvas, hall = self.canvas, PICTURE.cut_top(160)[0]
        self.room_view.paint_room(_HALL, opened=False, shift=(0, -20))
        card = hall.centred(width, min(height, hall.height - 8))
        hud.paint_panel(canvas, card)
        title, body = card.cut_top(20)
        canvas.text(heading, title.centre, HEADING, colours.GOLD, "centre", width - 12)
        back = Rect(4, 165, 34, 11)
        self.hotspots.append(Hotspot(back, self.on_escape))
        canvas.box(back, colours.HOVER if back.holds(self.pointer) else colours.RAISED)
        canvas.text(self.back_label, back.centre, SMALL, align="centre", max_width=32)
        note = self.choice.note
        lines = canvas.wrap(note or (self.keys_line() if footer is None else footer), SMALL, 232)
        top = 170.5 - 3.5 * (len(lines[:2]) - 1)
        for index, line in enumerate(lines[:2]):
            shade = colours.TEXT if note else colours.MUTED
            canvas.text(line, (PICTURE.centre[0], top + 7 * index), SMALL, shade, "centre")
        return body.inset(8, 0).cut_top(-6)[0]

    def keys_line(self) -> str:
        return f"{self.choosing_keys}      {'B' if self.window.on_gamepad else 'Esc'}: back"

    @property
    def choosing_keys(self) -> str:
        if self.window.on_gamepad:
            return "Stick: choose      A: confirm"
        return "Arrows: choose      Enter: confirm"

    def paint_lines(
        self, text: str, space: Rect, colour: colours.Colour = colours.MUTED, most: int = 4
    ) -> Rect:
        """Centred small text at the top of `space`. Gives what is left."""
        for line in self.canvas.wrap(text, SMALL, space.width)[:most]:
            row, space = space.cut_top(LINE)
            self.canvas.text(line, row.centre, SMALL, colour, "centre")
        return space
