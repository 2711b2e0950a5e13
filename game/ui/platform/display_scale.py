"""The window's size on a display that enlarges everything, such as a laptop's at 150%."""

import sys

Size = tuple[int, int]

# Linux's window managers fit a new window to the desktop. Elsewhere it must leave this much
# height for its title and the taskbar.
_DESKTOP_BARS = 0 if sys.platform == "linux" else 100


def fitted(size: Size, scale: float, screen: Size) -> Size:
    """`size` at the display's scale, or as near to that as the screen has room for."""
    width, height = size
    factor = min(scale, screen[0] / width, (screen[1] - _DESKTOP_BARS * scale) / height)
    return round(width * factor), round(height * factor)
