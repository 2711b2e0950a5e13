"""The status bar above a maze, and the legend below it."""

from game.core import colours
from game.core.words import tr, trc, trn
from game.labyrinth import tuning
from game.labyrinth.results import hundredths, in_seconds
from game.labyrinth.rules import CURRENT
from game.labyrinth.run import Run
from game.ui.labyrinth.board import FIELD
from game.ui.render.canvas import Canvas
from game.ui.render.rect import Rect
from game.ui.widgets.styles import MEDIUM, PICTURE, SMALL

_MIDDLE, _UPPER, _LOWER = 10, 6.5, 13.5


def paint_status(canvas: Canvas, run: Run, par: Run, moving_keys: str) -> None:
    _paint_clock(canvas, run)
    canvas.sprite("labyrinth/coin", (56, _MIDDLE))
    canvas.text(str(run.coins), (63, _MIDDLE), MEDIUM, colours.GOLD)
    _paint_prize(canvas, run)
    if run.ticks:
        _paint_immunity(canvas, run)
        _paint_ability(canvas, run)
    else:
        keys = tr("{keys}: run", keys=moving_keys)
        canvas.text(keys, (164, _UPPER), SMALL, colours.GOLD, max_width=100)
        canvas.text(tr("Your first step starts the clock"), (164, _LOWER), SMALL)
        canvas.large.lines += [keys, tr("Your first step starts the clock")]
    time = tr("Par: {seconds} s", seconds=in_seconds(hundredths(par.ticks)))
    coins = trn("with {count} coin", "with {count} coins", par.coins)
    canvas.large.heading = time
    canvas.text(time, (316, _UPPER), SMALL, align="right")
    canvas.text(coins, (316, _LOWER), SMALL, colours.MUTED, "right")


def paint_legend(canvas: Canvas) -> None:
    legend = _legend()
    widths = [10 + canvas.measure(effect, SMALL) for effect in legend.values()]
    gap = (PICTURE.width - sum(widths)) / (len(widths) + 1)
    strip = PICTURE.cut_top(FIELD.bottom)[1]
    canvas.box(strip, colours.RAISED)
    x, y = gap, strip.centre[1]
    for (thing, effect), width in zip(legend.items(), widths, strict=True):
        canvas.sprite(f"labyrinth/{thing}", (x + 4, y), zoom=0.5)
        canvas.text(effect, (x + 10, y), SMALL)
        x += width + gap


def _legend() -> dict[str, str]:
    return {
        "coin": trn("+{count} coin", "+{count} coins", 1),
        "chest": trn("+{count} coin", "+{count} coins", tuning.CHEST_COINS),
        "spell": trn("immune for {count} step", "immune for {count} steps", tuning.IMMUNE_STEPS),
        "banana": trn("{count} cell back", "{count} cells back", tuning.SLIDE_CELLS),
        "bomb": trn("-{count} coin", "-{count} coins", tuning.BOMB_COINS),
        "guard": trc("a guard", "deadly"),
        "flag": trc("of a maze", "exit"),
    }


def _paint_clock(canvas: Canvas, run: Run) -> None:
    canvas.sprite("labyrinth/clock", (9, _MIDDLE))
    shown = in_seconds(hundredths(run.ticks))
    x = 16.0
    # Each digit is drawn separately, so it stays in place and needs no new texture each frame.
    for character in shown if len(shown) < 7 else shown[:-3]:
        width = canvas.measure("0" if character.isdigit() else character, MEDIUM)
        canvas.text(character, (x + width / 2, _MIDDLE), MEDIUM, align="centre")
        x += width


def _paint_prize(canvas: Canvas, run: Run) -> None:
    need, reached = run.maze.prize_coins, run.has_prize_coins
    canvas.sprite("labyrinth/cup", (86, _MIDDLE), tint=colours.WHITE if reached else colours.MUTED)
    words = trn(
        "Prize: {coins} of {count} coin", "Prize: {coins} of {count} coins", need, coins=run.coins
    )
    if reached:
        seconds = CURRENT.prize_time // 100
        words = trn("Prize: {count} second off", "Prize: {count} seconds off", seconds)
    canvas.large.lines.append(words)
    canvas.text(words, (94, _UPPER), SMALL, colours.GREEN if reached else colours.TEXT)
    bar = Rect(94, _LOWER - 2, 62, 4)
    canvas.box(bar, colours.RAISED)
    if run.coins:
        filled = bar._replace(width=bar.width * min(1, run.coins / need))
        canvas.box(filled, colours.GREEN if reached else colours.GOLD)


def _paint_immunity(canvas: Canvas, run: Run) -> None:
    tint = colours.WHITE if run.immunity else colours.FAINT
    canvas.sprite("labyrinth/spell", (169, _MIDDLE), zoom=0.75, tint=tint)
    words = tr("Immune: {steps}", steps=run.immunity) if run.immunity else tr("Not immune")
    canvas.text(words, (177, _UPPER), SMALL, colours.BLUE if run.immunity else colours.MUTED)
    for step in range(tuning.IMMUNE_STEPS):
        colour = colours.BLUE if step < run.immunity else colours.RAISED
        canvas.box(Rect(177 + 6.5 * step, _LOWER - 2, 5, 4), colour)


def _paint_ability(canvas: Canvas, run: Run) -> None:
    icon, words, ready = "shoe", tr("Sprinter"), True
    if tuning.RUNNERS[run.runner].swordsman:
        icon, ready = "blade", run.sword
        words = tr("Sword ready") if ready else tr("Sword spent")
    tint = colours.WHITE if ready else colours.FAINT
    canvas.sprite(f"labyrinth/{icon}", (221, _MIDDLE), tint=tint)
    canvas.text(run.runner.title(), (229, _UPPER), SMALL, colours.MUTED)
    canvas.text(words, (229, _LOWER), SMALL, colours.TEXT if ready else colours.MUTED)
