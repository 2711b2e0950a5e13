"""Watching a replay, with pause, speed and scrubbing."""

from bisect import bisect
from functools import partial
from itertools import pairwise

from game.art.rooms.scenery import icon
from game.core import colours
from game.core.ticks import TICKS_PER_SECOND, seconds
from game.core.words import figure, mark, tr, trc
from game.dungeon.replay.player import ReplayPlayer
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.geometry import centre
from game.ui.dungeon.play import hud
from game.ui.dungeon.play.room_view import RoomView
from game.ui.dungeon.play.status import paint_boss_bar, paint_player_status
from game.ui.dungeon.play.titles import room_name
from game.ui.platform import key
from game.ui.platform.tick_timer import TickTimer
from game.ui.render.rect import Rect
from game.ui.widgets.menu import MenuScreen
from game.ui.widgets.panels import paint_notice
from game.ui.widgets.screen import Action, Hotspot
from game.ui.widgets.styles import PICTURE, SMALL

_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_SKIP = seconds(2)
_BAR = Rect(120, 0, PICTURE.width - 120, 20)
"""The controls go beside the hearts and the purse, where they hide none of the room."""
_TRACK = Rect(162, 14, 154, 3)
_TITLE = Rect(_TRACK.x, 3, _TRACK.width - 56, 6)
_KEYS = mark("Space: pause      Left, Right: skip      Up, Down: speed      Esc: leave")


class ReplayScreen(MenuScreen):
    def __init__(
        self, replay: Replay, title: str, leave: Action, close: Action | None = None
    ) -> None:
        super().__init__()
        self._replay, self._leave, self._close = replay, leave, close
        self.window_title = tr("{title} - Replay", title=title)
        # Under unknown rules the inputs would play out differently, so only the trail is shown.
        self.replay_player = ReplayPlayer(replay) if replay.playable else None
        self._view = RoomView(self.canvas, replay.manifest)
        self._timer = TickTimer()
        # A replay that ends by taking an exit stops a tick early: the next room is no part of it.
        rooms = {mark.room for mark in replay.trail[-2:]}
        stepped_out = len(rooms) > 1 and replay.trail[-1].tick == replay.outcome.ticks
        left_room = stepped_out or replay.outcome.result == "left"
        self.length = max(0, replay.outcome.ticks - left_room)
        self.tick, self.speed, self.paused = 0, 1.0, False

    def seek(self, tick: int) -> None:
        tick = min(max(tick, 0), self.length)
        onward = tick == self.tick + 1
        self.tick = tick
        if not onward:
            self._view.clear_effects()
        if self.replay_player:
            happened = self.replay_player.seek(tick)
            self._view.advance(self.replay_player.world.room_state, happened if onward else [])
        else:
            self._view.clock += 1
        self.refresh()

    def on_show_view(self) -> None:
        super().on_show_view()
        self._view.obey(self.window.settings)

    def on_update(self, delta_time: float) -> None:
        scrubbing = self.pressed and self.pressed.drag
        for _ in range(self._timer.ticks_due(delta_time, self.speed)):
            if not (self.paused or scrubbing or self.tick == self.length):
                self.seek(self.tick + 1)

    def paint(self) -> None:
        if self.replay_player is None:
            self._paint_trail()
            return
        world = self.replay_player.world
        self._view.paint(world.room_state)
        paint_player_status(self.canvas, world.room_state)
        boss = world.room_state.boss
        self._paint_bar("" if boss else hud.room_title(world))
        if boss:
            paint_boss_bar(self.canvas, boss, _TITLE)
        if self.tick == self.length:
            paint_notice(self.canvas, str(self._replay.outcome), world.room_state.plan.exits)
        elif self.paused or self.tick < _SKIP:
            paint_notice(self.canvas, tr(_KEYS), world.room_state.plan.exits)

    def _paint_trail(self) -> None:
        replay = self._replay
        so_far = replay.trail[: max(1, bisect(replay.trail, self.tick, key=lambda mark: mark.tick))]
        number = so_far[-1].room
        room = replay.rooms[number].room
        self._view.paint_room(room, opened=False, number=number)
        painter = self._view.painter
        faint = colours.faded(colours.WHITE, 0.4)
        for cell in room.enemies:
            painter.put(icon(room[cell], room.content), centre(cell), tint=faint)
        for a, b in pairwise(so_far[-300:]):
            if a.room == b.room == number:
                self.canvas.line(painter.place(a[2:]), painter.place(b[2:]), colours.GOLD, 0.75)
        for hurt in replay.hurts:
            if hurt.room == number and hurt.tick <= self.tick:
                painter.put("hud/heart_half", hurt[2:])
        painter.put(room.content.player_sheet / "down", so_far[-1][2:])
        self._paint_bar(room_name(replay.manifest, number))
        reason = tr(
            "Made under later rules ({rules}), so this is its recorded trail.", rules=replay.rules
        )
        paint_notice(self.canvas, f"{reason} {replay.outcome}")

    def _paint_bar(self, title: str) -> None:
        canvas, x = self.canvas, _BAR.x + 2
        canvas.box(_BAR, colours.NIGHT)
        stopped = self.paused or self.tick == self.length
        label = trc("replay", "Play") if stopped else trc("replay", "Pause")
        self.paint_button(Rect(x, 1, 36, 8.5), label, self._toggle)
        self.paint_button(Rect(x, 10.5, 8, 8.5), "-", partial(self._change_speed, -1))
        self.paint_button(Rect(x + 28, 10.5, 8, 8.5), "+", partial(self._change_speed, 1))
        canvas.text(figure(self.speed, "g") + "x", (x + 18, 15), SMALL, align="centre")
        self.hotspots.append(Hotspot(_TRACK.inset(-2, -4), self._scrub, drag=self._scrub))
        span = _TRACK.width / max(1, self.length)
        canvas.box(_TRACK, colours.RAISED)
        canvas.box(_TRACK._replace(width=span * self.tick), colours.MUTED)
        for x in dict.fromkeys(round(span * min(h.tick, self.length)) for h in self._replay.hurts):
            canvas.box(Rect(_TRACK.x + x, _TRACK.y, 1, _TRACK.height), colours.RED)
        canvas.box(Rect(_TRACK.x + span * self.tick - 1, _TRACK.y - 2, 2, 7), colours.GOLD)
        times = (figure(ticks / TICKS_PER_SECOND, ".1f") for ticks in (self.tick, self.length))
        canvas.growing_text(" / ".join(times), (_TRACK.right, 6), SMALL, colours.MUTED, "right", 52)
        canvas.growing_text(title, (_TITLE.x, _TITLE.centre[1]), SMALL, max_width=_TITLE.width)

    def _toggle(self) -> None:
        self.paused = not self.paused and self.tick < self.length
        if self.tick == self.length:
            self.seek(0)

    def _change_speed(self, step: int) -> None:
        self.speed = _SPEEDS[min(max(_SPEEDS.index(self.speed) + step, 0), len(_SPEEDS) - 1)]

    def _scrub(self) -> None:
        if self.pointer:
            self.seek(round((self.pointer[0] - _TRACK.x) / _TRACK.width * self.length))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        skip = 1 if modifiers & key.MOD_SHIFT else _SKIP
        actions: dict[int, Action] = {
            key.SPACE: self._toggle,
            key.LEFT: partial(self.seek, self.tick - skip),
            key.RIGHT: partial(self.seek, self.tick + skip),
            key.HOME: partial(self.seek, 0),
            key.END: partial(self.seek, self.length),
            key.UP: partial(self._change_speed, 1),
            key.DOWN: partial(self._change_speed, -1),
            key.ESCAPE: self._leave,
        }
        self.refresh()
        if symbol in actions:
            actions[symbol]()

    def on_close(self) -> bool:
        """Go back first: the editor that opened the replay may have unsaved work to ask about."""
        self._leave()
        if self._close:
            self._close()
        return True
