"""The layout and the text styles that the three games share, in the canvas's units."""

from game.art.text_images import PIXEL
from game.ui.render.canvas import Canvas, Style
from game.ui.render.rect import Rect

PICTURE = Rect(0, 0, 320, 180)
PLAY_AREA = PICTURE.cut_top(20)[1]
SMALL, MEDIUM, HEADING, LARGE = (Style(PIXEL, size) for size in (8, 12, 16, 32))
ROW = 13
"""The height of a menu's row."""
LINE = 8
"""The height of a line of small text."""


def prose(canvas: Canvas) -> tuple[Style, float]:
    """The style of hints and notices, and the pitch of their lines."""
    return (MEDIUM, 10) if canvas.larger_text else (SMALL, 7)
