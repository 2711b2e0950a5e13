"""The window's size on a small screen, or on one that enlarges everything, as at 150%."""

import sys

Size = tuple[int, int]

_DESKTOP_BARS = 100  # The height of a window's title and the taskbar, at most.
# Linux's window managers shrink a new window to fit themselves, so no room is left for the bars.
_DESKTOP_FITS_WINDOWS = sys.platform == "linux"


def fitted(size: Size, scale: float, screen: Size) -> Size:
    """`size` at the display's scale, or as near to that as the screen has room for."""
    return _within(size, scale, screen, 0 if _DESKTOP_FITS_WINDOWS else _DESKTOP_BARS)


def least(size: Size, scale: float, screen: Size) -> Size:
    """As `fitted`, for a window's minimum size, which leaves room for the bars on every system."""
    return _within(size, scale, screen, _DESKTOP_BARS)


def _within(size: Size, scale: float, screen: Size, bars: int) -> Size:
    width, height = size
    factor = min(scale, screen[0] / width, (screen[1] - bars * scale) / height)
    return round(width * factor), round(height * factor)
