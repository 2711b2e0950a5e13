"""The level format that the game and the editor share. The names in `__all__` are public."""

from game.core.cells import Cell
from game.level.campaign.single_room import read_room
from game.level.checks import check_room
from game.level.formats.level_file import write_room
from game.level.generate.generator import generate_room
from game.level.problems import LevelError, Problem
from game.level.room import Room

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
