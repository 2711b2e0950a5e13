"""How medals are pictured and worded, in the room chooser and on the results."""

from collections.abc import Collection

from game.content.tiles import Pickup
from game.core import colours
from game.core.cells import Point
from game.core.sheets import Sheet
from game.core.words import mark, tr
from game.dungeon.analysis.challenges.attempt import HarmTaken, Medals
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.progress.solo_room import SoloRoom
from game.dungeon.rules.world import World
from game.ui.dungeon.play.hud import exact_time
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.panels import PRIZES_HEIGHT
from game.ui.widgets.styles import MEDIUM, SMALL

NAMES = (mark("Cleared"), mark("Unhurt"), mark("Under par"))
_SPRITES = tuple(Sheet("medals") / name for name in Medals._fields)
_PRIZE_ROW = 15


def paint_medal(canvas: Canvas, place: int, won: bool, at: Point, zoom: float = 1) -> None:
    canvas.sprite(_SPRITES[place] if won else _SPRITES[place].variant("hollow"), at, zoom=zoom)


def paint_medal_rows(
    canvas: Canvas, space: Rect, solo: SoloRoom, before: Medals | None = None
) -> None:
    """Each medal, with what wins it. One that was not held `before` is marked as new."""
    medals = solo.medals
    for place, terms in enumerate(_terms(solo)):
        row, space = space.cut_top(PRIZES_HEIGHT / len(NAMES))
        won, left, width = medals[place], row.x + 17, row.width - 17
        paint_medal(canvas, place, won, (row.x + 7, row.y + 9))
        colour = colours.GOLD if won else colours.TEXT
        used = canvas.text(tr(NAMES[place]), (left, row.y + 5), MEDIUM, colour)
        if won and before is not None and not before[place]:
            canvas.text(tr("New!"), (left + used + 4, row.y + 5.5), SMALL, colours.GREEN)
        canvas.large.table.append((f"{'★' if won else '☆'} {tr(NAMES[place])}", terms))
        canvas.growing_text(terms, (left, row.y + 13), SMALL, colours.MUTED, max_width=width)


def paint_prizes(canvas: Canvas, space: Rect, book: MedalBook, world: World, gems: Gems) -> None:
    """The gems found in a run, and the medals won in its campaign, out of all that there are."""
    counts, rooms = tally(book.medals(world.difficulty).values()), len(book.rooms)
    gem = world.campaign.content.tile_giving(Pickup.GEM).small_icon
    rows = [(gem, mark("Treasure"), gems.found(world), gems.total)] if gems.total else []
    rows += [(*row, rooms) for row in zip(_SPRITES, NAMES, counts, strict=True)]
    for sprite, name, count, most in rows:
        row, space = space.cut_top(_PRIZE_ROW)
        y, colour = row.centre[1], colours.GOLD if count == most else colours.TEXT
        canvas.sprite(sprite, (row.x + 7, y))
        canvas.text(tr(name), (row.x + 17, y), MEDIUM, colours.MUTED)
        canvas.large.table.append((tr(name), out_of(count, most)))
        canvas.text(out_of(count, most), (row.right, y), MEDIUM, colour, "right")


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
    blows, burns = excused
    if blows:
        return tr("Blows allowed: {blows}. Burns: {burns}.", blows=blows, burns=burns)
    if burns:
        return tr("No blow. Burns allowed: {burns}.", burns=burns)
    return tr("Lose no health.")
