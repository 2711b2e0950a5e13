"""The level format that the game and the editor share. The names in `__all__` are public."""

from game.level._checks import check_room
from game.level._files import read_room, write_room
from game.level._generator import generate_room
from game.level._problems import LevelError, Problem
from game.level._room import Cell, Room

__all__ = [
    "Cell",
    "LevelError",
    "Problem",
    "Room",
    "check_room",
    "generate_room",
    "read_room",
    "write_room",
]
