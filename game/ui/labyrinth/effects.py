"""The short animations and floating labels that a maze's events set off."""

from typing import NamedTuple

from game.art.sheets import frames
from game.core import colours
from game.core.cells import Point
from game.core.words import tr, trn
from game.labyrinth.run import Event, Gait, Run
from game.labyrinth.tuning import DUEL_TICKS, IMMUNE_STEPS
from game.ui.labyrinth.board import FIELD, Board
from game.ui.render.rect import Rect
from game.ui.widgets.styles import MEDIUM, SMALL

_LABEL_TICKS = 55
_FADE_TICKS = 12
_MOST_FLYING = 5  # More coins would hide the maze round the runner.
_UNDERFOOT = ("labyrinth/chest_opening", "labyrinth/guard_fallen")


class _Sprite(NamedTuple):
    animation: str
    cell: Point
    born: int
    ticks: int
    flight: Point = (0, 0)
    """How far it travels, in the art's pixels."""
    first_frame: int = 0


class _Label(NamedTuple):
    text: str
    colour: colours.Colour
    cell: Point
    born: int


class Effects:
    def __init__(self, board: Board, run: Run) -> None:
        self._board, self._run = board, run
        self._sprites: list[_Sprite] = []
        self._labels: list[_Label] = []
        self._when: dict[str, int] = {}
        self.clock = 0

    def since(self, event: str) -> int:
        """Ticks since an event of this name last happened."""
        return self.clock - self._when.get(event, -1000)

    def advance(self, happened: list[Event], flashes: bool) -> None:
        self.clock += 1
        self._sprites = [each for each in self._sprites if self.clock - each.born < each.ticks]
        self._labels = [each for each in self._labels if self.clock - each.born < _LABEL_TICKS]
        for event in happened:
            self._when[event.name] = self.clock
            self._show(event, flashes)

    def _show(self, event: Event, flashes: bool) -> None:
        run, cell, now, sprites = self._run, event.cell, self.clock, self._sprites

        def say(text: str, colour: colours.Colour, lift: float = 0) -> None:
            self._labels.append(_Label(text, colour, (cell.x, cell.y - lift), now))

        def scatter_coins(height: int) -> None:
            count = min(abs(event.coins), _MOST_FLYING)
            for index in range(count):
                flight = (10 * (index - (count - 1) / 2), height + 3 * abs(2 * index - count + 1))
                sprites.append(_Sprite("labyrinth/coin", cell, now + 6, 30, flight))

        match event.name:
            case "coin":
                sprites.append(_Sprite("labyrinth/coin", cell, now, 16, (0, -18)))
            case "chest":
                sprites.append(_Sprite("labyrinth/chest_opening", cell, now, 48, (0, -12)))
                scatter_coins(-36)
                say(f"+{event.coins}", colours.GOLD, 0.4 if cell.y > 1 else 0)
            case "spell":
                sprites.append(_Sprite("labyrinth/spell", cell, now, 20, (0, -18)))
                text = trn("Immune for {count} step", "Immune for {count} steps", IMMUNE_STEPS)
                say(text, colours.BLUE)
            case "ignored":
                sprites.append(_Sprite("effects/spark", cell, now, 16))
            case "banana" if run.move and run.move.gait is Gait.SLIDE:
                (x, y), (back_x, back_y) = run.move.path[:2]
                flight = (14 * (x - back_x), 14 * (y - back_y) - 12)
                sprites.append(_Sprite("labyrinth/banana", cell, now, 30, flight))
                say(tr("Back {cells}!", cells=len(run.move.path) - 1), colours.TEXT)
            case "bomb":
                first_frame = 0 if flashes else 3
                sprites.append(_Sprite("labyrinth/blast", cell, now, 30, (0, 0), first_frame))
                scatter_coins(-24)
                say(str(event.coins) if event.coins else tr("No coins to lose"), colours.RED)
            case "duel":
                blow = now + DUEL_TICKS // 2
                sprites.append(_Sprite("labyrinth/guard_fallen", cell, blow, 50))
                sprites.append(_Sprite("labyrinth/cut", cell, blow - 4, 15))
                sprites.append(_Sprite("labyrinth/pike_right", cell, blow, 30, (8, -20)))
                say(tr("En garde!"), colours.TEXT)
            case "guard":
                sprites.append(_Sprite("effects/spark", run.trail[-2], now + 8, 16))
                say(tr("Caught!"), colours.RED)
            case "exit":
                say(tr("Prize!") if run.has_prize_coins else tr("Out!"), colours.GREEN)

    def paint_sprites(self, underfoot: bool) -> None:
        """Paint the sprites that lie under the runner, or else those that lie over."""
        for sprite in self._sprites:
            age = self.clock - sprite.born
            if age >= 0 and (sprite.animation in _UNDERFOOT) == underfoot:
                share = age / sprite.ticks
                count = len(frames(sprite.animation)) - sprite.first_frame
                way = 1 - (1 - share) ** 3
                shift = (sprite.flight[0] * way, sprite.flight[1] * way)
                tint = colours.faded(colours.WHITE, (sprite.ticks - age) / _FADE_TICKS * 2)
                frame = sprite.first_frame + int(share * count)
                self._board.put(sprite.animation, sprite.cell, frame, shift, tint)

    def paint_labels(self) -> None:
        for label in self._labels:
            canvas, age = self._board.canvas, self.clock - label.born
            style = MEDIUM if len(label.text) < 10 and self._board.zoom > 0.5 else SMALL
            half = canvas.measure(label.text, style) / 2 + 2
            x, y = self._board.place(label.cell, (0, -12))
            x, y = min(max(x, half), FIELD.right - half), y - 4 - min(age, 16) / 4
            if y < FIELD.y + 4:  # Above the top row there is no room, so it goes under the runner.
                y = self._board.place(label.cell, (0, 12))[1] + 4 + min(age, 16) / 4
            opacity = (_LABEL_TICKS - age) / _FADE_TICKS
            background = Rect(x, y, 0, 0).inset(-half, -0.4 * style.size)
            canvas.box(background, colours.faded(colours.NIGHT, min(0.8, opacity)))
            canvas.text(label.text, (x, y), style, colours.faded(label.colour, opacity), "centre")
