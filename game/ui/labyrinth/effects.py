"""What an event leaves on the board for a moment: an animation, and a few words."""

from typing import NamedTuple

from game.art.sheets import frames
from game.core import colours
from game.core.cells import Point
from game.labyrinth.run import Event, Gait, Run
from game.labyrinth.tuning import DUEL_TICKS, IMMUNE_STEPS
from game.ui.labyrinth.board import FIELD, Board
from game.ui.widgets.styles import MEDIUM, SMALL

_WORDS_TICKS = 55
_SHAKE_TICKS = 12
_FADE_TICKS = 12
_UNDERFOOT = ("labyrinth/chest_opening", "labyrinth/guard_fallen")


class _Flash(NamedTuple):
    animation: str
    cell: Point
    born: int
    ticks: int
    flight: Point = (0, 0)
    """How far it travels, in the art's pixels."""
    first_frame: int = 0


class _Words(NamedTuple):
    text: str
    colour: colours.Colour
    cell: Point
    born: int


class Effects:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._flashes: list[_Flash] = []
        self._words: list[_Words] = []
        self._clock = 0
        self._last_blast = -_SHAKE_TICKS

    @property
    def shake_offset(self) -> int:
        age = self._clock - self._last_blast
        return (1, -1)[age // 3 % 2] if age < _SHAKE_TICKS else 0

    def advance(self, run: Run, happened: list[Event], bright: bool) -> None:
        self._clock += 1
        self._flashes = [each for each in self._flashes if self._clock - each.born < each.ticks]
        self._words = [each for each in self._words if self._clock - each.born < _WORDS_TICKS]
        for event in happened:
            self._show(event, run, bright)

    def _show(self, event: Event, run: Run, bright: bool) -> None:
        cell, now, flashes = event.cell, self._clock, self._flashes

        def say(text: str, colour: colours.Colour, lift: float = 0) -> None:
            self._words.append(_Words(text, colour, (cell.x, cell.y - lift), now))

        def scatter_coins(height: int) -> None:
            count = abs(event.coins)
            for index in range(count):
                flight = (10 * (index - (count - 1) / 2), height + 3 * abs(2 * index - count + 1))
                flashes.append(_Flash("labyrinth/coin", cell, now + 6, 30, flight))

        match event.name:
            case "coin":
                flashes.append(_Flash("labyrinth/coin", cell, now, 16, (0, -18)))
            case "chest":
                flashes.append(_Flash("labyrinth/chest_opening", cell, now, 48, (0, -12)))
                scatter_coins(-36)
                say(f"+{event.coins}", colours.GOLD, 0.4 if cell.y > 1 else 0)
            case "spell":
                flashes.append(_Flash("labyrinth/spell", cell, now, 20, (0, -18)))
                say(f"Immune for {IMMUNE_STEPS} steps", colours.BLUE)
            case "ignored":
                flashes.append(_Flash("effects/spark", cell, now, 16))
            case "banana" if run.move and run.move.gait is Gait.SLIDE:
                (x, y), (back_x, back_y) = run.move.path[:2]
                flight = (14 * (x - back_x), 14 * (y - back_y) - 12)
                flashes.append(_Flash("labyrinth/banana", cell, now, 30, flight))
                say(f"Back {len(run.move.path) - 1}!", colours.TEXT)
            case "bomb":
                self._last_blast = now
                flashes.append(_Flash("labyrinth/blast", cell, now, 30, (0, 0), 0 if bright else 3))
                scatter_coins(-24)
                say(str(event.coins) if event.coins else "No coins to lose", colours.RED)
            case "duel":
                blow = now + DUEL_TICKS // 2
                flashes.append(_Flash("labyrinth/guard_fallen", cell, blow, 50))
                flashes.append(_Flash("labyrinth/cut", cell, blow - 4, 15))
                flashes.append(_Flash("labyrinth/pike_right", cell, blow, 30, (8, -20)))
                say("En garde!", colours.TEXT)
            case "guard":
                flashes.append(_Flash("effects/spark", run.trail[-2], now + 8, 16))
                say("Caught!", colours.RED)
            case "exit":
                say("Prize!" if run.has_prize_coins else "Out!", colours.GREEN)

    def paint_under_runner(self) -> None:
        self._paint_flashes([each for each in self._flashes if each.animation in _UNDERFOOT])

    def paint_over_runner(self) -> None:
        self._paint_flashes([each for each in self._flashes if each.animation not in _UNDERFOOT])
        for words in self._words:
            self._write(words)

    def _paint_flashes(self, flashes: list[_Flash]) -> None:
        for flash in flashes:
            if (age := self._clock - flash.born) >= 0:
                share = age / flash.ticks
                count = len(frames(flash.animation)) - flash.first_frame
                way = 1 - (1 - share) ** 3
                shift = (flash.flight[0] * way, flash.flight[1] * way)
                tint = colours.faded(colours.WHITE, (flash.ticks - age) / _FADE_TICKS * 2)
                frame = flash.first_frame + int(share * count)
                self._board.put(flash.animation, flash.cell, frame, shift, tint)

    def _write(self, words: _Words) -> None:
        canvas, age = self._board.canvas, self._clock - words.born
        style = MEDIUM if len(words.text) < 10 and self._board.zoom > 0.5 else SMALL
        half = canvas.measure(words.text, style) / 2 + 2
        x, y = self._board.place(words.cell, (0, -12))
        x, y = min(max(x, half), FIELD.right - half), y - 4 - min(age, 16) / 4
        if y < FIELD.y + 4:  # Above the top row there is no room, so it goes under the runner.
            y = self._board.place(words.cell, (0, 12))[1] + 4 + min(age, 16) / 4
        opacity = (_WORDS_TICKS - age) / _FADE_TICKS
        plate = FIELD._replace(x=x, y=y, width=0, height=0).inset(-half, -0.4 * style.size)
        canvas.box(plate, colours.faded(colours.NIGHT, min(0.8, opacity)))
        canvas.text(words.text, (x, y), style, colours.faded(words.colour, opacity), "centre")
