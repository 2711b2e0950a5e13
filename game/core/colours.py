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
