"""How medals are pictured and worded, in the room chooser and on the results."""

from collections.abc import Collection

from game.core import colours
from game.core.cells import Point
from game.core.words import mark, tr
from game.dungeon.analysis.challenges.attempt import HarmTaken, Medals
from game.dungeon.progress.solo_room import SoloRoom
from game.ui.dungeon.play.hud import exact_time
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.styles import MEDIUM, SMALL

NAMES = (mark("Cleared"), mark("Unhurt"), mark("Under par"))
SPRITES = tuple(f"medals/{name}" for name in Medals._fields)
ROWS_HEIGHT = 60


def paint_medal(canvas: Canvas, place: int, won: bool, at: Point, zoom: float = 1) -> None:
    canvas.sprite(SPRITES[place] + ("" if won else "_hollow"), at, zoom=zoom)


def paint_medal_rows(
    canvas: Canvas, space: Rect, solo: SoloRoom, before: Medals | None = None
) -> None:
    """Each medal with what it asks. One that was not held `before` is marked as new."""
    medals = solo.standing.medals
    for place, terms in enumerate(_terms(solo)):
        row, space = space.cut_top(ROWS_HEIGHT / len(NAMES))
        won, left, width = medals[place], row.x + 17, row.width - 17
        paint_medal(canvas, place, won, (row.x + 7, row.y + 9))
        used = canvas.text(
            tr(NAMES[place]), (left, row.y + 5), MEDIUM, colours.GOLD if won else colours.TEXT
        )
        if won and before is not None and not before[place]:
            canvas.text(tr("New!"), (left + used + 4, row.y + 5.5), SMALL, colours.GREEN)
        canvas.text(terms, (left, row.y + 13), SMALL, colours.MUTED, max_width=width)


def out_of(count: int, total: int) -> str:
    return tr("{count} of {total}", count=count, total=total)


def tally(medals: Collection[Medals]) -> list[int]:
    """How many there are of each kind."""
    return [sum(each[place] for each in medals) for place in range(len(NAMES))]


def _terms(solo: SoloRoom) -> tuple[str, str, str]:
    par = solo.standing.par
    way = tr("Take the prize, and leave.") if solo.challenge.prizes else tr("Leave by a flag.")
    if solo.awaits_par:
        return way, tr("Working it out..."), tr("Working it out...")
    if par is None:
        return way, _harm_terms(HarmTaken()), tr("The bot could set no par.")
    return way, _harm_terms(par.harm), tr("Take {time} or less.", time=exact_time(par.ticks))


def _harm_terms(excused: HarmTaken) -> str:
    if excused.blows:
        return tr(
            "Blows allowed: {blows}. Burns: {burns}.", blows=excused.blows, burns=excused.burns
        )
    if excused.burns:
        return tr("No blow. Burns allowed: {burns}.", burns=excused.burns)
    return tr("Lose no health.")
