"""Rooms drawn as text, and worlds made of them."""

import random
from pathlib import Path

from game.content.content import BUILT_IN
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.versions import CURRENT
from game.dungeon.rules.world import World
from game.level import Cell, Room, write_room
from game.level.campaign.campaign import Campaign
from game.level.formats.level_file import Level, file_name
from game.level.manifest import Manifest, RoomSettings
from game.level.room import INNER
from tests.support.content import ENEMIES

GRACE = 45


def cell(name):
    return Cell(ord(name[0]) - ord("A"), int(name[1:]) - 1)


def grid(picture="", rest=".", at="B2", content=BUILT_IN, **cells):
    """A walled room with `picture` drawn from cell `at`, `rest` elsewhere, then `C4="K"` cells."""
    rows = [[rest] * 20 for _ in range(10)]
    left, top = cell(at)
    for y, line in enumerate(picture.strip().splitlines()):
        for x, value in enumerate(line.split()):
            rows[top + y][left + x] = value
    for name, value in cells.items():
        x, y = cell(name)
        rows[y][x] = str(value)
    return Room.from_rows(rows, content)


def valid(number=1, **cells):
    """A room with no problem: doors left and right, a button, and a skeleton far from both."""
    basics = {"A5": max(number - 1, 0), "T5": number + 1, "J5": "B", "J9": "K"}
    if number == 0:
        basics |= {"A5": 1, "C5": "P"}
    return grid(**basics | cells)


def small(**cells):
    """A valid corner of a room, with doors close together so that the bot's runs are short."""
    floor = "\n".join([". " * 9] * 5)
    return grid(floor, "W", **{"A3": 0, "D1": 2, "F3": "B", "J6": "K"} | cells)


def zigzag(count):
    """A chain of valid rooms whose doors go right, down, right, down."""
    odd = {n: valid(n, T5="W", K10=(n + 1) % 10_000) for n in range(1, count, 2)}
    even = {n: valid(n, A5="W", K1=n - 1) for n in range(2, count, 2)}
    return dict(sorted({0: valid(0, A5="W", T6=1), **odd, **even}.items()))


def campaign(rooms, final=None):
    levels = {n: Level(Path(file_name(n)), n, room) for n, room in rooms.items()}
    content = next((room.content for room in rooms.values()), BUILT_IN)
    return Campaign(levels, Manifest(final=final, content=content)).with_boots_noted()


def set_name(number, name):
    return lambda manifest: manifest.with_room(number, RoomSettings(name))


def save(folder, rooms):
    folder.mkdir(parents=True, exist_ok=True)
    for number, room in rooms.items():
        write_room(room, folder / file_name(number))
    return folder


def world_of(room, seed=0, difficulty="normal", rules=CURRENT):
    return World(campaign({0: room}), seed, difficulty, playtest_at=room.find("P")[0], rules=rules)


def room(picture="", *, seed=0, difficulty="normal", awake=True, **drawing):
    """A world in the drawn room. If `awake`, the first 0.75 s are already over."""
    world = world_of(grid(picture, **drawing), seed, difficulty)
    run(world, ticks=GRACE if awake else 0)
    return world


def keys(names=""):
    return Controls(**dict.fromkeys(filter(None, names.split("+")), True))


def run(world, held="", *, seconds=0.0, ticks=0):
    events = []
    for _ in range(ticks + round(seconds * 60)):
        events += world.step(keys(held))
    return events


def until(world, condition, held="", seconds=20):
    """The ticks that it takes for `condition()` to hold."""
    for tick in range(round(seconds * 60)):
        if condition():
            return tick
        world.step(keys(held))
    raise AssertionError(f"still not so after {seconds} s")


def enemy(world, kind=None):
    return next(e for e in world.room_state.enemies if kind in (None, e.kind))


def trail(world, body, held="", *, seconds):
    """Where `body` is now, and after each tick."""
    points = [body.at]
    for _ in range(round(seconds * 60)):
        world.step(keys(held))
        points.append(body.at)
    return points


def scattered(seed, kinds=ENEMIES, **odds):
    """A room of noise, such as `W=0.2, M=0.1`, with a player and one of each of `kinds`."""
    dice = random.Random(seed)
    values = dice.choices([*odds, "."], [*odds.values(), 1 - sum(odds.values())], k=len(INNER))
    cells = {spot.name: value for spot, value in zip(INNER, values, strict=True)}
    actors = ["P", *kinds]
    return grid(**cells | dict(zip(dice.sample(list(cells), len(actors)), actors, strict=True)))


def mashing(seed, ticks, attack=0.0):
    """The keys of someone who changes their mind several times a second."""
    dice = random.Random(seed)
    held = []
    while len(held) < ticks:
        controls = Controls(*(dice.random() < 0.35 for _ in range(4)), dice.random() < attack)
        held += [controls] * dice.randint(1, 40)
    return held[:ticks]
