"""Rooms that the bot plays quickly, and that are won by walking right."""

from tests.support.rooms import valid

PENNED = {"J9": ".", "B2": "K", "C2": "W", "B3": "W"}


def quiet(number=0, **cells):
    """Its one enemy is walled in, and level 0 has one way on."""
    return valid(number, **PENNED | ({"A5": "W", "T6": 1} if number == 0 else {}) | cells)


def strip(letter, value, **gaps):
    return {f"{letter}{row}": value for row in range(2, 10)} | gaps


def win(user, keys="F5"):
    user.press(keys)
    user.hold("Right")
    user.wait(5)
    user.let_go("Right")
