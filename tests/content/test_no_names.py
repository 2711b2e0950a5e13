"""Outside game/content, the source asks a row's fields and never names a row."""

import ast
import re
from pathlib import Path

import pytest

from game.content.content import BUILT_IN
from game.content.tiles import FLOOR, PLAYER, WALL

ROOT = Path(__file__).parents[2]
CODES = BUILT_IN.tokens.keys() - {FLOOR, WALL, PLAYER}
MAY_NAME_ROWS = {
    "game/content/": "the rows themselves",
    "game/dungeon/rules/versions.py": "released rules own the figures of the built-in enemies",
}
_LONG_CODES = "|".join(code for code in CODES if len(code) > 1)
_IN_A_SENTENCE = re.compile(rf"\b({_LONG_CODES})\b|\(({'|'.join(CODES)})\)")
_KNOWS_ROOMS = re.compile(r"from game\.(content|level\.room|dungeon)")
_TAKE_TOKENS = ("put", "find", "tile_of", "get")


def named_in(source):
    tree, skipped, knows_rooms = ast.parse(source), set(), _KNOWS_ROOMS.search(source)
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Constant() as docstring):
                skipped.add(docstring)
            # One letter given to any other function is a key, or one of Pillow's modes.
            case ast.Call() if getattr(node.func, "attr", "") not in _TAKE_TOKENS:
                given = (*node.args, *(keyword.value for keyword in node.keywords))
                constants = (each for each in given if isinstance(each, ast.Constant))
                skipped.update(each for each in constants if len(str(each.value)) == 1)
            case ast.Compare(left=ast.Call(func=ast.Attribute(attr="east_asian_width"))):
                skipped.update(node.comparators)
            case ast.Constant(value=str(text)) if node not in skipped:
                if _IN_A_SENTENCE.search(text) or (text in CODES and knows_rooms):
                    yield text


def test_no_other_file_names_a_built_in_code():
    found = {
        path.relative_to(ROOT).as_posix(): names
        for package in ("game", "editor")
        for path in (ROOT / package).rglob("*.py")
        if (names := list(named_in(path.read_text(encoding="utf-8"))))
    }
    assert {k: v for k, v in found.items() if not k.startswith(tuple(MAY_NAME_ROWS))} == {}
    needless = [start for start in MAY_NAME_ROWS if not any(k.startswith(start) for k in found)]
    assert not needless, "take it out of MAY_NAME_ROWS"


@pytest.mark.parametrize(
    "line",
    ['kind == "F"', 'Hint("KING")', 'room.find("B")', 'tr("Add some (F).")', 'tr("Add a GATE.")'],
)
def test_the_search_finds_the_usual_ways_to_name_one(line):
    assert list(named_in(f"from game.level.room import Room\n{line}"))
