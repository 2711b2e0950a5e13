"""What is written over a room in play."""

from collections.abc import Sequence

from game.art.rooms.scenery import icon
from game.core import colours
from game.core.ticks import TICKS_PER_SECOND
from game.dungeon.world import World
from game.ui.dungeon.room_view import PLAY_AREA
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.menu import LARGE, MEDIUM, PICTURE, ROW, SMALL
from game.ui.widgets.notice import place_strip

_MIDDLE = PLAY_AREA.y / 2
_FIGURE = 11


def paint_hud(canvas: Canvas, world: World, title: str, goal: bool = True) -> None:
    player = world.player
    for heart in range(player.full_health // 2):
        halves = min(2, max(0, int(player.health) - 2 * heart))
        canvas.sprite(f"hud/heart_{('empty', 'half', 'full')[halves]}", (11 + 13 * heart, _MIDDLE))
    middle = (PICTURE.centre[0], _MIDDLE)
    canvas.text(title, middle, MEDIUM, align="centre", max_width=164)
    if goal:
        _paint_goal(canvas, world.room_state.opened)


def _paint_goal(canvas: Canvas, opened: bool) -> None:
    canvas.sprite("hud/lock_open" if opened else "hud/lock_closed", (309, _MIDDLE))
    goal, colour = ("Exits open", colours.GREEN) if opened else ("Find the button", colours.MUTED)
    canvas.text(goal, (300, _MIDDLE), SMALL, colour, "right")


def room_title(world: World) -> str:
    if world.generated:
        return f"Level {world.number} (generated)"
    return world.campaign.name_of(world.number) or f"Level {world.number}"


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def paint_hint(canvas: Canvas, world: World, text: str, token: str | None = None) -> None:
    inset = 20 if token else 5
    width = canvas.measure(text, SMALL) + inset + 5
    strip = place_strip(width, 12, world.room_state.plan.exits)
    canvas.box(strip, colours.NIGHT)
    canvas.outline(strip, colours.HOVER, 0.5)
    if token:
        canvas.sprite(icon(token), (strip.x + 10, strip.centre[1]), zoom=0.75)
    canvas.text(text, (strip.x + inset, strip.centre[1]), SMALL)


def paint_panel(canvas: Canvas, card: Rect) -> None:
    canvas.box(card, colours.NIGHT)
    canvas.outline(card.inset(1), colours.HOVER)
    for x in (card.x, card.right - 3):
        for y in (card.y, card.bottom - 3):
            canvas.box(Rect(x, y, 3, 3), colours.GOLD)
            canvas.box(Rect(x + 1, y + 1, 1, 1), colours.NIGHT)


def paint_card(
    canvas: Canvas,
    heading: str,
    colour: colours.Colour,
    lines: Sequence[str],
    choices: int,
    figures: Sequence[tuple[str, str]] = (),
) -> float:
    """A card over the dimmed room. Gives the height at which its menu goes."""
    canvas.box(PLAY_AREA, colours.faded(colours.NIGHT, 0.6))
    text_height = 9 * len(lines) + (5 if lines else 0)
    table_height = _FIGURE * len(figures) + (6 if figures else 0)
    card = PLAY_AREA.centred(170, 42 + text_height + table_height + ROW * choices)
    paint_panel(canvas, card)
    canvas.text(heading, (card.centre[0], card.y + 17), LARGE, colour, "centre")
    for row, line in enumerate(lines):
        at = (card.centre[0], card.y + 36 + 9 * row)
        canvas.text(line, at, SMALL, colours.MUTED, "centre", card.width - 10)
    top = card.y + 33 + text_height
    paint_figures(canvas, Rect(card.x + 22, top - 2, card.width - 44, table_height), figures)
    return top + table_height


def paint_figures(canvas: Canvas, space: Rect, figures: Sequence[tuple[str, str]]) -> None:
    for index, (name, figure) in enumerate(figures):
        row, space = space.cut_top(_FIGURE)
        if not index % 2:
            canvas.box(row, colours.PANEL)
        used = canvas.text(name, (row.x + 3, row.centre[1]), MEDIUM, colours.MUTED)
        at, max_width = (row.right - 3, row.centre[1]), row.width - used - 10
        canvas.text(figure, at, MEDIUM, align="right", max_width=max_width)
