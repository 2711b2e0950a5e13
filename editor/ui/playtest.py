"""Trying a room with the game's own rules and view. Only its replay is ever stored."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from arcade import key

from editor.desk import Desk
from editor.errors import EditorError
from editor.insight import Insight
from game.dungeon.tuning import FULL_HEALTH, seconds
from game.dungeon.world import World
from game.level import Cell
from game.level._dice import fresh_seed
from game.level._tokens import PLAYER
from game.level._walks import Entrance, choose_entrance, open_cells, ways_in
from game.ui import hud
from game.ui.menu import Choice, Choices, turned
from game.ui.play import PlayScreen
from game.ui.screen import Action

_KEYS = "{move}: move      {attack}: sword      F5: restart      Esc: edit"
_HINT_TICKS = seconds(6)


class Trial:
    """The entrance and the difficulty that the next playtest will use."""

    def __init__(self, desk: Desk, insight: Insight) -> None:
        self._desk, self._insight = desk, insight
        self._chosen: dict[int, Cell | None] = {}

    @property
    def difficulty(self) -> str:
        return self._insight.difficulty

    @property
    def entrance(self) -> Entrance | None:
        """Unless another was chosen, the one by which a player first comes in."""
        workspace = self._desk.workspace
        number = workspace.number
        if number in self._chosen:
            return min(self._ways, key=lambda way: way.exit != self._chosen[number], default=None)
        passage = next((way for to, way in workspace.campaign.arrivals if to == number), None)
        return choose_entrance(self._desk.room, number, passage)

    @property
    def entrance_name(self) -> str:
        way, room = self.entrance, self._desk.room
        if way is None:
            return "nowhere to stand"
        if way.exit:
            return f"{way.exit.name}, from level {room[way.exit]}"
        return f"{way.stand.name}, the start" if room[way.stand] == PLAYER else way.stand.name

    def next_entrance(self) -> None:
        if way := self.entrance:
            following = self._ways[(self._ways.index(way) + 1) % len(self._ways)]
            self._chosen[self._desk.workspace.number] = following.exit

    def next_difficulty(self) -> None:
        self._insight.difficulty = turned(list(FULL_HEALTH), self.difficulty, 1)

    def worlds(self, from_cursor: bool) -> Callable[[], World]:
        """A maker of fresh runs, all alike, through the campaign as it stands."""
        desk, way = self._desk, self.entrance
        if way is None:
            raise EditorError("There is nowhere to stand. Erase some wall first.")
        if from_cursor and desk.cursor not in open_cells(desk.room):
            raise EditorError(f"Nobody can stand on {desk.cursor.name}. Move the cursor to floor.")
        level = replace(desk.workspace.current.level, fault=None)
        campaign, seed = desk.workspace.campaign.with_level(level), fresh_seed()
        stand = desk.cursor if from_cursor else way.stand
        return lambda: World(campaign, seed, self.difficulty, level.number, trial_at=stand)

    @property
    def _ways(self) -> Sequence[Entrance]:
        return ways_in(self._desk.room, self._desk.workspace.number)


class PlaytestScreen(PlayScreen):
    music = None
    leave_label = "Back to the editor"
    replay_kind = "playtest"

    def __init__(
        self, worlds: Callable[[], World], title: str, leave: Action, close: Action
    ) -> None:
        super().__init__(worlds(), leave)
        self._worlds, self._title, self._close = worlds, title, close

    def caption(self) -> str:
        return f"{self._title} - Playtest: {self.room_title()}"

    def paint_hint(self) -> None:
        if self.world.ticks < _HINT_TICKS:
            hud.paint_hint(self.canvas, self.world, self.in_own_keys(_KEYS))

    def ways_on(self) -> Choices:
        return [super().ways_on()[0], Choice("Restart", self._restart)]

    def ways_out(self) -> Choices:
        return []

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F5:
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
        self.start(self._worlds())
