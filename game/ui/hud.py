"""What is written over a room in play."""

from collections.abc import Sequence

from game.art import colours
from game.art.lettering import BOLD
from game.dungeon.world import World
from game.ui.canvas import Canvas, Style
from game.ui.menu import LARGE, MEDIUM, PICTURE, ROW, SMALL
from game.ui.rect import Rect
from game.ui.stage import STAGE

_MIDDLE = STAGE.y / 2
_LINE = 6
EXACT = Style(BOLD, 4.5)
"""For file names and tokens, where the pixel face's K is too like its H."""


def paint_hud(canvas: Canvas, world: World) -> None:
    player = world.player
    for heart in range(player.full_health // 2):
        halves = min(2, max(0, int(player.health) - 2 * heart))
        canvas.sprite(f"hud/heart_{('empty', 'half', 'full')[halves]}", (11 + 13 * heart, _MIDDLE))
    canvas.text(room_title(world), (PICTURE.centre[0], _MIDDLE), MEDIUM, align="centre", room=164)
    opened = world.chamber.opened
    canvas.sprite("hud/lock_open" if opened else "hud/lock_closed", (309, _MIDDLE))
    goal, colour = ("Exits open", colours.GREEN) if opened else ("Find the button", colours.MUTED)
    canvas.text(goal, (300, _MIDDLE), SMALL, colour, "right")


def room_title(world: World) -> str:
    if world.generated:
        return f"Level {world.number} (generated)"
    return world.campaign.name_of(world.number) or f"Level {world.number}"


def paint_notice(
    canvas: Canvas,
    text: str,
    colour: colours.Colour,
    style: Style = SMALL,
    bottom: float = PICTURE.bottom,
) -> None:
    """A strip over the bottom wall, where it hides no floor unless it is very long."""
    lines = canvas.wrap(text, style, 300)[:4]
    width = max(canvas.measure(line, style) for line in lines) + 10
    height = _LINE * len(lines) + 4
    strip = Rect((PICTURE.width - width) / 2, bottom - height - 0.5, width, height)
    canvas.box(strip, colours.faded(colours.NIGHT, 0.88))
    for row, line in enumerate(lines):
        canvas.text(
            line, (strip.centre[0], strip.y + 2 + _LINE * (row + 0.5)), style, colour, "centre"
        )


def paint_card(
    canvas: Canvas, heading: str, colour: colours.Colour, lines: Sequence[str], choices: int
) -> float:
    """A card over the dimmed room. Gives the height at which its menu goes."""
    canvas.box(STAGE, colours.faded(colours.NIGHT, 0.6))
    text_height = 9 * len(lines) + (5 if lines else 0)
    card = STAGE.centred(170, 42 + text_height + ROW * choices)
    canvas.box(card, colours.NIGHT)
    canvas.outline(card, colours.HOVER)
    canvas.text(heading, (card.centre[0], card.y + 17), LARGE, colour, "centre")
    for row, line in enumerate(lines):
        at = (card.centre[0], card.y + 36 + 9 * row)
        canvas.text(line, at, SMALL, colours.MUTED, "centre", card.width - 10)
    return card.y + 33 + text_height
