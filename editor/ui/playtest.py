"""Playtesting a room with the game's own rules and view. Only its replay is ever stored."""

from collections.abc import Callable

from editor.ui.playtest_options import PLAYTEST_KEYS
from game.core.ticks import seconds
from game.core.words import mark, tr
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.world import World
from game.ui.dungeon.play.screen import PlayScreen
from game.ui.dungeon.play.strip import Remark
from game.ui.platform import key
from game.ui.platform.keyboard import chord, handiest
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.screen import Action

_KEYS = mark("{move}: move      {attack}: sword      {restart}: restart      Esc: edit")
_HINT_TICKS = seconds(6)


class PlaytestScreen(PlayScreen):
    music = None
    leave_label = mark("Back to the editor")
    replay_kind = "playtest"
    can_quit = offers_help = False

    def __init__(
        self,
        worlds: Callable[[], World],
        title: str,
        finished: Callable[[Replay], object],
        leave: Action,
        close: Action,
        renewed: Callable[[float], Callable[[], World] | None],
    ) -> None:
        """`finished` is given each run, on a restart and on leaving.

        `renewed` is given the time that passes. It returns new `worlds` if the content has changed.
        """

        def finish_and_leave() -> None:
            finished(self.run.recording.replay())
            leave()

        super().__init__(worlds(), finish_and_leave)
        self._worlds, self._title, self._finished, self._close = worlds, title, finished, close
        self._renewed = renewed

    def on_update(self, delta_time: float) -> None:
        if worlds := self._renewed(delta_time):
            self._worlds, was_paused = worlds, self.paused
            self._restart()
            self.set_paused(was_paused)
        super().on_update(delta_time)

    def caption(self) -> str:
        return tr("{title} - Playtest: {room}", title=self._title, room=self.room_title())

    def hints(self) -> list[Remark]:
        if self.world.ticks >= _HINT_TICKS:
            return []
        return [Remark(self.in_own_keys(tr(_KEYS).replace("{restart}", handiest(PLAYTEST_KEYS))))]

    def continue_choices(self) -> Choices:
        return [super().continue_choices()[0], Choice(tr("Restart"), self._restart)]

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F5 or (chord(symbol, modifiers) == "Ctrl+P" and not self.is_bound(symbol)):
            self._restart()
        elif symbol == key.ESCAPE:
            self._leave()
        else:
            super().on_key_press(symbol, modifiers)

    def on_close(self) -> bool:
        self._leave()
        self._close()
        return True

    def _restart(self) -> None:
        self.keep()
        self._finished(self.run.recording.replay())
        self.start(self._worlds())
