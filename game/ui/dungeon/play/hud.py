"""The status bar over a room in play, and how times are written."""

import re

from game.content.enemies import EnemyType
from game.content.tiles import Opener
from game.core import colours
from game.core.cells import Cell
from game.core.sheets import Sprite
from game.core.ticks import TICKS_PER_SECOND
from game.core.words import figure, tr, trn
from game.dungeon.analysis.wording import the
from game.dungeon.rules.bodies import Enemy
from game.dungeon.rules.room_state import RoomState
from game.dungeon.rules.world import World
from game.level.room import Room, first_tile
from game.ui.dungeon.play.status import paint_boss_bar, paint_player_status
from game.ui.dungeon.play.titles import room_name
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.render.repeated import repeated
from game.ui.widgets.styles import MEDIUM, PLAY_AREA, SMALL

_MIDDLE = PLAY_AREA.y / 2
_UPPER, _LOWER = 5, 14
_TITLE = Rect(78, 0, 164, PLAY_AREA.y)
_BOSS_WIDTH = 124
_GOAL_WIDTH = 100


def paint_hud(
    canvas: Canvas,
    world: World,
    title: str,
    goal: bool = True,
    timer: str = "",
    alarm: str = "",
) -> None:
    """An `alarm` takes the place of the goal."""
    canvas.large.heading = title
    left = paint_player_status(canvas, world.room_state)
    boss = world.room_state.boss if goal else None
    middle = _BOSS_WIDTH if boss else max(canvas.measure(text, MEDIUM) for text in (title, timer))
    right = _paint_goal(canvas, world.room_state, alarm, left + middle) if goal else _TITLE.right
    if boss:
        name = tr(boss.type.name) if boss.type.origin else title
        _paint_boss(canvas, boss, _placed(_BOSS_WIDTH, left, right), timer or name)
    else:
        _paint_title(canvas, title, timer, left, right)


@repeated
def _paint_title(canvas: Canvas, title: str, timer: str, left: float, right: float) -> None:
    if timer:
        space = _placed(_TITLE.width, left, right)
        x, width = space.centre[0], space.width
        canvas.growing_text(title, (x, _UPPER), SMALL, colours.MUTED, "centre", width)
        # Measured with every digit as 0, or it would shake as it runs.
        x -= min(width, canvas.measure(re.sub(r"\d", "0", timer), MEDIUM)) / 2
        canvas.text(timer, (x, _LOWER), MEDIUM, max_width=width)
    else:
        style = canvas.grown(MEDIUM, right - left - 4, title)
        space = _placed(canvas.measure(title, style) + 1, left, right)
        canvas.text(title, space.centre, style, align="centre", max_width=space.width)


def _placed(width: float, left: float, right: float) -> Rect:
    """A rect between `left` and `right`, as near to the middle of the status bar as it can be."""
    width = min(width, right - left)
    x = max(left, min(_TITLE.centre[0] - width / 2, right - width))
    return _TITLE._replace(x=x, width=width)


def _paint_goal(canvas: Canvas, state: RoomState, alarm: str, taken: float) -> float:
    """Paint what is left to do in the room, and return the x just before it.

    Larger text is used only if it stays to the right of `taken`.
    """
    things, boss = state.things, state.boss.type if state.boss else None
    to_slay = len(state.enemies) if things.left(Opener.VICTORY) else 0
    unlit = things.unlit if things.left(Opener.BRAZIERS) else []
    return _paint_tasks(canvas, state.room, state.opened, boss, to_slay, unlit, alarm, taken)


@repeated
def _paint_tasks(
    canvas: Canvas,
    room: Room,
    opened: bool,
    boss: EnemyType | None,
    to_slay: int,
    unlit: list[Cell],
    alarm: str,
    taken: float,
) -> float:
    if alarm:
        goal, colour = alarm, colours.RED
    elif opened:
        goal, colour = tr("Exits open"), colours.GREEN
    elif boss:
        goal, colour = tr("Defeat {enemy}", enemy=the(boss)), colours.GOLD
    else:
        button = first_tile(room, lambda tile: tile.opens_exits)
        goal, colour = tr("Find {tile}", tile=the(button)), colours.MUTED
    tasks: list[tuple[Sprite, str]] = []
    x = 300.0
    if to_slay:
        tasks.append(("hud/skull", trn("{count} to slay", "{count} to slay", to_slay)))
    if unlit:
        task = trn("{count} to light", "{count} to light", len(unlit))
        tasks.append((room.tile_at(unlit[0]).small_icon, task))
    canvas.large.lines.append(" · ".join([goal, *(task for _, task in tasks)]))
    canvas.sprite("hud/lock_open" if opened else "hud/lock_closed", (309, _MIDDLE))
    at = (x, _UPPER if tasks else _MIDDLE)
    spare = x - taken - 6
    style = canvas.grown(SMALL, min(spare, _GOAL_WIDTH), goal)
    goal_left = x - canvas.text(goal, at, style, colour, "right", _GOAL_WIDTH)
    style = canvas.grown(SMALL, spare - 14 * len(tasks), "".join(task for _, task in tasks))
    for sprite, task in tasks:
        x -= canvas.text(task, (x, _LOWER), style, align="right")
        canvas.sprite(sprite, (x - 6, _LOWER - 0.5), zoom=0.75)
        x -= 14
    return min(_TITLE.right, x, goal_left - 2)


def _paint_boss(canvas: Canvas, boss: Enemy, space: Rect, title: str) -> None:
    """The title, and under it the boss's health bar."""
    canvas.growing_text(
        title, (space.centre[0], _UPPER), SMALL, align="centre", max_width=space.width
    )
    paint_boss_bar(canvas, boss, space._replace(y=_LOWER - 3, height=6))


def room_title(world: World) -> str:
    if world.generated:
        return tr("Level {level} (generated)", level=world.number)
    return room_name(world.campaign.manifest, world.number)


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def exact_time(ticks: int) -> str:
    """To a tenth of a second, rounded up, so that a time over par never reads as par."""
    minutes, tenths = divmod(-(-ticks * 10 // TICKS_PER_SECOND), 600)
    return f"{minutes}:{figure(tenths / 10, '04.1f')}"


def best_label(beaten: bool, eased: bool) -> str:
    if eased:
        return tr("New best, eased!") if beaten else tr("Best, eased")
    return tr("New best!") if beaten else tr("Best")
