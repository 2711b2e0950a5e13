"""The status bar above a maze, and the legend below it."""

from game.core import colours
from game.labyrinth import tuning
from game.labyrinth.results import hundredths, in_seconds
from game.labyrinth.rules import CURRENT
from game.labyrinth.run import Run
from game.ui.labyrinth.board import FIELD
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.styles import MEDIUM, PICTURE, SMALL

_MIDDLE, _UPPER, _LOWER = 10, 6.5, 13.5
_LEGEND = {
    "coin": "+1 coin",
    "chest": f"+{tuning.CHEST_COINS} coins",
    "spell": f"immune for {tuning.IMMUNE_STEPS} steps",
    "banana": f"{tuning.SLIDE_CELLS} cells back",
    "bomb": f"-{tuning.BOMB_COINS} coins",
    "guard": "deadly",
    "flag": "exit",
}


def paint_status(canvas: Canvas, run: Run, par: Run, moving_keys: str) -> None:
    _paint_clock(canvas, run)
    canvas.sprite("labyrinth/coin", (56, _MIDDLE))
    canvas.text(str(run.coins), (63, _MIDDLE), MEDIUM, colours.GOLD)
    _paint_prize(canvas, run)
    if run.ticks:
        _paint_immunity(canvas, run)
        _paint_ability(canvas, run)
    else:
        canvas.text(f"{moving_keys}: run", (164, _UPPER), SMALL, colours.GOLD, max_width=100)
        canvas.text("Your first step starts the clock", (164, _LOWER), SMALL)
    canvas.text(f"Par: {in_seconds(hundredths(par.ticks))} s", (316, _UPPER), SMALL, align="right")
    canvas.text(f"with {par.coins} coins", (316, _LOWER), SMALL, colours.MUTED, "right")


def paint_legend(canvas: Canvas) -> None:
    widths = [10 + canvas.measure(effect, SMALL) for effect in _LEGEND.values()]
    gap = (PICTURE.width - sum(widths)) / (len(widths) + 1)
    strip = PICTURE.cut_top(FIELD.bottom)[1]
    canvas.box(strip, colours.RAISED)
    x, y = gap, strip.centre[1]
    for (thing, effect), width in zip(_LEGEND.items(), widths, strict=True):
        canvas.sprite(f"labyrinth/{thing}", (x + 4, y), zoom=0.5)
        canvas.text(effect, (x + 10, y), SMALL)
        x += width + gap


def _paint_clock(canvas: Canvas, run: Run) -> None:
    canvas.sprite("labyrinth/clock", (9, _MIDDLE))
    shown = in_seconds(hundredths(run.ticks))
    x = 16.0
    # One quad to a digit: they keep their places, and no new texture is made for each frame.
    for character in shown if len(shown) < 7 else shown[:-3]:
        width = canvas.measure("." if character == "." else "0", MEDIUM)
        canvas.text(character, (x + width / 2, _MIDDLE), MEDIUM, align="centre")
        x += width


def _paint_prize(canvas: Canvas, run: Run) -> None:
    need, reached = run.maze.prize_coins, run.has_prize_coins
    canvas.sprite("labyrinth/cup", (86, _MIDDLE), tint=colours.WHITE if reached else colours.MUTED)
    words = f"Prize: {run.coins} of {need} coins"
    if reached:
        words = f"Prize: {CURRENT.prize_time // 100} seconds off"
    canvas.text(words, (94, _UPPER), SMALL, colours.GREEN if reached else colours.TEXT)
    bar = Rect(94, _LOWER - 2, 62, 4)
    canvas.box(bar, colours.RAISED)
    if run.coins:
        filled = bar._replace(width=bar.width * min(1, run.coins / need))
        canvas.box(filled, colours.GREEN if reached else colours.GOLD)


def _paint_immunity(canvas: Canvas, run: Run) -> None:
    tint = colours.WHITE if run.immunity else colours.FAINT
    canvas.sprite("labyrinth/spell", (169, _MIDDLE), zoom=0.75, tint=tint)
    words = f"Immune: {run.immunity}" if run.immunity else "Not immune"
    canvas.text(words, (177, _UPPER), SMALL, colours.BLUE if run.immunity else colours.MUTED)
    for step in range(tuning.IMMUNE_STEPS):
        colour = colours.BLUE if step < run.immunity else colours.RAISED
        canvas.box(Rect(177 + 6.5 * step, _LOWER - 2, 5, 4), colour)


def _paint_ability(canvas: Canvas, run: Run) -> None:
    icon, words, ready = "shoe", "Sprinter", True
    if tuning.RUNNERS[run.runner].swordsman:
        icon, words, ready = "blade", "Sword ready" if run.sword else "Sword spent", run.sword
    tint = colours.WHITE if ready else colours.FAINT
    canvas.sprite(f"labyrinth/{icon}", (221, _MIDDLE), tint=tint)
    canvas.text(run.runner.title(), (229, _UPPER), SMALL, colours.MUTED)
    canvas.text(words, (229, _LOWER), SMALL, colours.TEXT if ready else colours.MUTED)
