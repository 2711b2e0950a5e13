"""Paints a maze run: the coins, traps and guards, and the runner."""

from game.core import colours
from game.core.cells import DIRECTIONS, OPPOSITE_NAMES, Cell, Point
from game.labyrinth.maze import Thing
from game.labyrinth.run import Gait, Move, Run
from game.ui.labyrinth.board import Board
from game.ui.labyrinth.effects import Effects
from game.ui.render.canvas import Canvas

_SWORD_REACH = 0.25  # How far into a step the runner stops short of a guard.
_BLOW_TICKS = 10
_SHAKE_TICKS, _SOOT_TICKS = 12, 45  # After a bomb.
_SOOT = (110, 100, 110, 255)
_GLOW = colours.faded(colours.TEXT, 0.2)

_SWORD_HAND = {"down": (-7, 0), "up": (7, 0), "left": (-6, 1), "right": (6, 1)}
# Each change on the screen costs a pass of the renderer, so idle animations take turns.
_IDLE_TICKS, _IDLE_GAP = 6, 8
_IDLE_FRAMES = {Thing.COIN: 4, Thing.SPELL: 8, Thing.BOMB: 8, Thing.GUARD: 4}


class MazeView:
    def __init__(self, canvas: Canvas, run: Run) -> None:
        self._run = run
        self._board = Board(canvas, run.maze)
        self.effects = Effects(self._board, run)
        self._turns = {cell: turn * _IDLE_GAP for turn, cell in enumerate(run.things)}

    def paint(self, shake: bool) -> None:
        board, run, blast_age = self._board, self._run, self.effects.since("bomb")
        board.paint((1, -1)[blast_age // 3 % 2] if shake and blast_age < _SHAKE_TICKS else 0)
        board.put("labyrinth/flag", run.maze.exit, self.effects.clock // 10, (1, -2))
        for cell, thing in run.things.items():
            board.put(f"labyrinth/{thing.value}", cell, self._idle_frame(cell, thing))
        self.effects.paint_sprites(underfoot=True)
        if run.lost:
            self._paint_capture()
        elif run.move and run.move.gait is Gait.DUEL:
            self._paint_duel(run.move)
        elif run.move and run.move.gait is Gait.SLIDE:
            self._paint_slide(run.move)
        elif run.won:
            hop = -abs(self.effects.since("exit") % 20 - 10) / 2.5 + 4
            self._put_runner("cheer", run.cell, shift=(0, -hop))
        else:
            self._paint_running()
        self.effects.paint_sprites(underfoot=False)
        self.effects.paint_labels()

    def _idle_frame(self, cell: Cell, thing: Thing) -> int:
        age = (self.effects.clock - self._turns[cell]) % (_IDLE_GAP * len(self._turns))
        frame = age // _IDLE_TICKS
        return frame if frame < _IDLE_FRAMES.get(thing, 0) else 0

    def _paint_running(self) -> None:
        run, move = self._run, self._run.move
        at: Point = run.cell
        frame, shift = 0, (0.0, 0.0)
        if move:
            share = move.done / move.ticks
            if run.things.get(move.path[-1]) is Thing.GUARD and not run.immunity:
                share = min(share, _SWORD_REACH)
            at = _along(move.path, share)
            frame = 2 * len(run.trail) + 1 + int(2 * share)
        elif self.effects.since("bump") < 6:
            shift = _reach(run.facing, 2)
        if run.sword and run.facing == "up":
            self._board.put("labyrinth/sword_up", at, shift=_SWORD_HAND["up"])
        self._put_runner(run.facing, at, frame, shift)
        if run.sword and run.facing != "up":
            self._board.put("labyrinth/sword_up", at, shift=_SWORD_HAND[run.facing])
        if run.immunity:
            self._board.put("labyrinth/aura", at, self.effects.clock // 5)
        if not run.ticks:
            bob = self.effects.clock // 20 % 2
            self._board.put("labyrinth/pointer", at, shift=(0, -12 - bob))

    def _paint_slide(self, move: Move) -> None:
        at = _along(move.path, 1 - (1 - move.done / move.ticks) ** 1.6)
        self._put_runner("slip", at, move.done // 5)
        self._board.put("labyrinth/stars", at, move.done // 4, (0, -8))

    def _paint_duel(self, move: Move) -> None:
        way, share = self._run.facing, move.done / move.ticks
        at = _along(move.path, max(_SWORD_REACH, 3 * share - 2))
        if share < 0.5:
            self._put_guard(move.path[-1], 5)
        self._put_runner(way, at, 1)
        thrust = 7 + 3 * (move.done // 3 % 2)
        self._board.put(f"labyrinth/sword_{way}", at, shift=_reach(way, thrust, 2))
        if share < 0.35:
            self._board.put("effects/spark", _along(move.path, 0.62), move.done // 3)

    def _paint_capture(self) -> None:
        path, age = self._run.trail[-2:], self.effects.since("guard")
        if age < _BLOW_TICKS:
            self._put_runner(self._run.facing, _along(path, _SWORD_REACH))
        else:
            knocked_back = (age - _BLOW_TICKS) / 24
            self._put_runner("fallen", _along(path, max(0, _SWORD_REACH - knocked_back)))
        self._put_guard(path[-1], max(4, 12 - abs(age - _BLOW_TICKS)))

    def _put_guard(self, cell: Cell, thrust: float) -> None:
        way = OPPOSITE_NAMES[self._run.facing]
        self._board.put("labyrinth/guard_striking", cell)
        self._board.put(f"labyrinth/pike_{way}", cell, shift=_reach(way, thrust, 3))

    def _put_runner(self, pose: str, at: Point, frame: int = 0, shift: Point = (0, 0)) -> None:
        tint = _SOOT if self.effects.since("bomb") < _SOOT_TICKS else colours.WHITE
        self._board.put("labyrinth/glow", at, tint=_GLOW)
        self._board.put(f"labyrinth_{self._run.runner}/{pose}", at, frame, shift, tint)


def _reach(way: str, length: float, drop: float = 0) -> Point:
    across, down = DIRECTIONS[way]
    return (across * length, down * length + drop)


def _along(path: list[Cell], share: float) -> Point:
    index = min(int(share * (len(path) - 1)), len(path) - 2)
    part = share * (len(path) - 1) - index
    (x, y), (to_x, to_y) = path[index : index + 2]
    return (x + (to_x - x) * part, y + (to_y - y) * part)
