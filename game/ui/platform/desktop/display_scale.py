"""The window's size on a small screen, or on one that enlarges everything, as at 150%."""

Size = tuple[int, int]

_DESKTOP_BARS = 100  # The height of a window's title and the taskbar, at most.


def fitted(size: Size, scale: float, screen: Size, leave_bars: bool = True) -> Size:
    """`size` at the display's scale, or as near to that as the screen has room for."""
    (width, height), bars = size, _DESKTOP_BARS if leave_bars else 0
    factor = min(scale, screen[0] / width, (screen[1] - bars * scale) / height)
    return round(width * factor), round(height * factor)
