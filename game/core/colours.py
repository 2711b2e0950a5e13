"""The interface's colours, taken from the art's palette."""

Colour = tuple[int, int, int, int]

NIGHT: Colour = (23, 18, 37, 255)
PANEL: Colour = (35, 30, 54, 255)
RAISED: Colour = (52, 45, 78, 255)
HOVER: Colour = (74, 65, 108, 255)
TEXT: Colour = (243, 231, 203, 255)
MUTED: Colour = (168, 158, 188, 255)
FAINT: Colour = (104, 96, 130, 255)
WHITE: Colour = (255, 255, 255, 255)
GOLD: Colour = (255, 201, 60, 255)
RED: Colour = (250, 106, 94, 255)
GREEN: Colour = (139, 224, 82, 255)
VIOLET: Colour = (222, 120, 255, 255)
BLUE: Colour = (110, 190, 255, 255)


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * min(1.0, max(0.0, opacity))))


def brightness(colour: Colour) -> float:
    """From 0 to 255."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """With that share of `other`, and its own opacity."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour[:3], other, strict=False))
    return red, green, blue, colour[3]


def shade(colour: Colour, step: float) -> Colour:
    """Darker down to -1, or lighter up to 1. Shadows lean to blue, as the art's do."""
    return mixed(colour, NIGHT, min(1, -step)) if step < 0 else mixed(colour, WHITE, min(1, step))
