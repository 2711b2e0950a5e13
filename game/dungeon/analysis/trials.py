"""Single runs of a room by one of the rated players."""

from collections import Counter
from functools import lru_cache
from math import inf
from typing import NamedTuple

from game.content.tiles import FLOOR, Opener
from game.core.cells import Cell
from game.core.dice import Dice
from game.core.ticks import seconds
from game.dungeon.analysis.course import Course
from game.dungeon.analysis.playing import play_out
from game.dungeon.analysis.search import doses_to_come
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.errands import Greed
from game.dungeon.bot.players import Skill
from game.dungeon.bot.style import PlayStyle
from game.dungeon.replay.replay import Recording, Replay
from game.dungeon.rules.events import Departed, Hurt
from game.dungeon.rules.geometry import cell_at
from game.dungeon.rules.world import World
from game.level.room import HEIGHT, WIDTH, Room, find_tiles, fire_tile
from game.level.zones import find_locks

STUCK = "stuck"
_LONGEST_PAUSE = seconds(0.6)
_DETOUR = 1000.0  # A toll above the longest walk in a room.
_CAREFUL = PlayStyle(lead=3, patience=120, dawdle=0, harm_toll=_DETOUR, greed=Greed.UNLOCKED)
_CAREFUL_STYLES = (
    _CAREFUL._replace(tolls={**_CAREFUL.tolls, Opener.FIRE: _DETOUR, Opener.BRAZIERS: _DETOUR}),
    _CAREFUL._replace(mercy=seconds(8)),  # An enemy that is spared may take the fire.
)


class Wound(NamedTuple):
    """Half a heart lost."""

    cause: str
    """A token, or `STUCK` for the health that was left when a run ran out of time."""
    cell: Cell | None


class Trial(NamedTuple):
    cleared: bool
    ticks: int
    harms: tuple[Wound, ...]
    """Before any healing, and never more than the player's full health."""
    unavoidable: tuple[str, ...] = ()
    """The cause of each half heart that this way through costs even a flawless player."""

    @property
    def is_stuck(self) -> bool:
        return any(harm.cause == STUCK for harm in self.harms)

    @property
    def dangers(self) -> list[Wound]:
        """The harms that better play would have avoided. A run that fails is excused none."""
        excused, found = Counter(self.unavoidable if self.cleared else ()), []
        for harm in self.harms:
            excused[harm.cause] -= 1
            if excused[harm.cause] < 0:
                found.append(harm)
        return found


class _Flip(NamedTuple):
    across: bool
    down: bool

    def cell(self, cell: Cell) -> Cell:
        x, y = cell
        return Cell(WIDTH - 1 - x if self.across else x, HEIGHT - 1 - y if self.down else y)

    def room(self, room: Room) -> Room:
        rows = room.rows[::-1] if self.down else room.rows
        return Room.from_rows((row[::-1] if self.across else row for row in rows), room.content)


def image_of(number: int) -> int:
    """Which mirror image a trial is played in. Trials in the same one share their routes."""
    return number % 4


def run_trial(course: Course, skill: Skill, number: int) -> Trial:
    """The bot favours some directions, so the trials take turns in the room's mirror images."""
    flip, mirrored = _mirror_images(course)[image_of(number)]
    trial = _play(mirrored, flip, *_set_up(mirrored, skill, number))
    return trial._replace(unavoidable=_unavoidable(course, _turn(course, number)))


def rough_trial(course: Course, skill: Skill, number: int, original: Course, ticks: float) -> Trial:
    """A cheap one, of a variation: stuck after `ticks`, and excused what the `original` is."""
    flip, mirrored = _mirror_images(course)[image_of(number)]
    trial = _play(mirrored, flip, *_set_up(mirrored, skill, number), ticks)
    return trial._replace(unavoidable=_unavoidable(original, _turn(original, number)))


def _play(course: Course, flip: _Flip, world: World, bot: Bot, ticks: float = inf) -> Trial:
    harms: list[Wound] = []
    door, errand = None, _keys_to_fetch(course)
    full_health = world.player.full_health  # A vessel must not raise what a run can lose.
    for event in play_out(world, bot, ticks=ticks):
        if isinstance(event, Hurt):
            harms += [Wound(event.cause, flip.cell(cell_at(event.at)))] * event.damage
        elif isinstance(event, Departed):
            door = flip.cell(event.exit)
    player = world.player
    if errand and door and world.checkpoint.visits[course.number].gone.isdisjoint(errand):
        door = None  # To walk in and out again is not to have played the room.
    doses = doses_to_come(player) if door else 0
    # Fire that is carried out counts against this room.
    harms += [Wound(fire_tile(course.room).code, door)] * doses
    cleared = door is not None and doses < player.health
    harms += [] if cleared else [Wound(STUCK, None)] * full_health
    return Trial(cleared, world.ticks, tuple(harms[:full_health]))


def _keys_to_fetch(course: Course) -> list[Cell]:
    """Of a room that is entered only for its keys. The rated players open no lock for one."""
    way = course.rated_crossings[0]
    is_fetch = way.target == way.came_from and not find_locks(course.room)
    return course.pickups_from(way.start_cell) if is_fetch else []


def record_trial(course: Course, skill: Skill, number: int) -> Replay:
    """A run like the trials, to be watched. Its room is never mirrored."""
    world, bot = _set_up(course, skill, number)
    recording = Recording(world)
    play_out(world, bot, recording.step)
    return recording.replay()


def _set_up(course: Course, skill: Skill, number: int) -> tuple[World, Bot]:
    crossing = course.rated_crossings[_turn(course, number)]
    dice = Dice.seeded("rating", skill.name, number)
    style = PlayStyle.drawn(dice)._replace(pause=dice.between(0, _LONGEST_PAUSE))
    style = style._replace(greed=Greed.UNLOCKED)  # Nobody walks past a key.
    return course.start(crossing, number), Bot(crossing.target, style, dice, skill)


def _turn(course: Course, number: int) -> int:
    """The exits take turns. Adding `number // 4` lets each be played in every mirror image."""
    return (number + number // 4) % len(course.rated_crossings)


@lru_cache(maxsize=64)
def _unavoidable(course: Course, turn: int) -> tuple[str, ...]:
    """What an enemy does is never excused, so the room is also played without them."""
    if not find_tiles(course.room, lambda tile: tile.harm):
        return ()
    alone = _least_harm(course._replace(room=_without_enemies(course.room)), turn, 1)
    if alone == ():
        return ()
    # A puzzle that needs its enemies goes by luck, so it gets more tries.
    helped = _least_harm(course, turn, 1 if alone else 3)
    tolls = [toll for toll in (alone, helped) if toll is not None]
    return min(tolls, key=len) if tolls else ()


@lru_cache(maxsize=64)
def _least_harm(course: Course, turn: int, rounds: int) -> tuple[str, ...] | None:
    """From tiles, to a player with no reaction delay who takes any detour. None if it fails."""
    least = None
    for number, (flip, image) in enumerate(_mirror_images(course) * rounds):
        crossing = image.rated_crossings[turn]
        style = _CAREFUL_STYLES[(number + number // 4) % 2]
        bot = Bot(crossing.target, style, Dice.seeded("careful", number))
        trial = _play(image, flip, image.start(crossing, number), bot)
        toll = sorted(harm.cause for harm in trial.harms if harm.cause in image.room.content.tiles)
        if trial.cleared and (least is None or len(toll) < len(least)):
            least = tuple(toll)
        if least == () or (least is None and number >= rounds):  # A run that is stuck is long.
            break
    return least


def _without_enemies(room: Room) -> Room:
    for cell in room.enemies:
        room = room.put(cell, FLOOR)
    return room


@lru_cache(maxsize=8)
def _mirror_images(course: Course) -> list[tuple[_Flip, Course]]:
    """The course's four mirror images. They are sorted, so that all four get the same rating."""
    images = []
    for flip in (_Flip(across, down) for across in (False, True) for down in (False, True)):
        ways = tuple(way._replace(start_cell=flip.cell(way.start_cell)) for way in course.crossings)
        room, cells = flip.room(course.room), tuple(map(flip.cell, course.counted_pickups))
        images.append((flip, course._replace(room=room, crossings=ways, counted_pickups=cells)))
    return sorted(images, key=lambda i: (i[1].room.rows, [w.start_cell for w in i[1].crossings]))
