"""What the player is playing with."""

from enum import IntEnum


class Device(IntEnum):
    """A hint that names controls has a wording for each, in this order."""

    KEYS = 0
    GAMEPAD = 1
    TOUCH = 2
