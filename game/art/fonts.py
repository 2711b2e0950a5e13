"""Plain text in any script: from TrueType files on the desktop, and by the browser in a page."""

import sys

from game.core.words import mark

if sys.platform == "emscripten":
    from game.art.browser_fonts import can_draw, line, width
else:
    from game.art.truetype import can_draw, line, width

__all__ = ["NO_FONT", "can_draw", "line", "width"]

NO_FONT = mark("This computer has no font for some of these letters, so they show as boxes.")
