"""A page outside play: a card over an empty room, with a heading, a menu and a Back button."""

from game.art.backdrop import Backdrop
from game.art.terrain import FLOOR, WALL
from game.core import colours
from game.core.themes import FIRST_THEME
from game.core.words import mark, tr
from game.ui.platform.device import Device
from game.ui.render.rect import Rect
from game.ui.render.textures import BackdropTextures
from game.ui.widgets.menu import MenuScreen
from game.ui.widgets.panels import paint_panel
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import HEADING, LINE, MEDIUM, PICTURE, SMALL

_LARGER_LINE = 9
_HALL = Backdrop((WALL * 20, *[WALL + FLOOR * 18 + WALL] * 8, WALL * 20), FIRST_THEME)


class PageScreen(MenuScreen):
    music = "hall"
    back_label = mark("Back")
    """In English, from `mark`. It is translated when it is shown."""
    animated = False
    hall = _HALL
    """The room behind the card."""
    time = 0.0
    """Seconds for which an animated page has been shown."""

    def __init__(self, leave: Action) -> None:
        super().__init__()
        self.leave = leave
        self._textures = BackdropTextures()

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
        """Returns the space inside the card. The chosen row's note, if any, replaces `footer`."""
        canvas, hall = self.canvas, PICTURE.cut_top(160)[0]
        canvas.backdrop(self._textures, self.hall, hall)
        if canvas.larger_text:
            width = min(width * 1.4, hall.width - 8)
        card = hall.centred(width, min(height, hall.height - 8))
        paint_panel(canvas, card)
        title, body = card.cut_top(20)
        canvas.text(heading, title.centre, HEADING, colours.GOLD, "centre", width - 12)
        canvas.large.heading = heading
        if self.window.device is not Device.TOUCH:  # The page has a larger one.
            self.paint_button(Rect(4, 165, 34, 11), tr(self.back_label), self.on_escape)
        note = self.choice.note
        text = note or (self.keys_line() if footer is None else footer)
        self._paint_footer(text, colours.TEXT if note else colours.MUTED)
        return body.inset(8, 0).cut_top(-6)[0]

    def _paint_footer(self, text: str, colour: colours.Colour) -> None:
        """There is room for two lines, so a long text is never enlarged."""
        canvas = self.canvas
        if canvas.larger_text and len(lines := canvas.wrap(text, MEDIUM, 276)) <= 2:
            canvas.lines(lines, (180, 174.5 - 4.5 * len(lines)), 9, MEDIUM, colour, "centre")
        else:
            lines = canvas.wrap(text, SMALL, 232)[:2]
            canvas.lines(lines, (160, 174 - 3.5 * len(lines)), 7, SMALL, colour, "centre")

    def paint_lines(
        self, text: str, space: Rect, colour: colours.Colour = colours.MUTED, most: int = 4
    ) -> Rect:
        """Centred text at the top of `space`. Returns the space that is left."""
        canvas, style, pitch = self.canvas, SMALL, LINE
        canvas.large.lines.append(text)
        most_if_larger = min(most, space.height // _LARGER_LINE)
        if canvas.larger_text and len(canvas.wrap(text, MEDIUM, space.width)) <= most_if_larger:
            style, pitch = MEDIUM, _LARGER_LINE
        lines = canvas.wrap(text, style, space.width)[:most]
        canvas.lines(lines, space.cut_top(pitch)[0].centre, pitch, style, colour, "centre")
        return space.cut_top(pitch * len(lines))[1]
