"""Show me: the bot's way through a room, played in a copy of it at the player's game speed."""

from game.core.ticks import seconds
from game.core.words import tr
from game.dungeon.analysis.playing import play_room
from game.dungeon.analysis.walkthrough import Walkthrough
from game.storage.preferences.settings import FULL_SPEED
from game.ui.dungeon.play import hud
from game.ui.dungeon.play.room_view import RoomView
from game.ui.dungeon.play.smoothing import LastPlaces
from game.ui.dungeon.play.sounds import sounds_of
from game.ui.dungeon.play.strip import Remark, paint_remarks
from game.ui.platform.tick_timer import TickTimer
from game.ui.widgets.menu import MenuScreen
from game.ui.widgets.screen import Hotspot
from game.ui.widgets.styles import PLAY_AREA

_LEAD_IN = seconds(1)


class ShowMeScreen(MenuScreen):
    def __init__(self, play: MenuScreen, walkthrough: Walkthrough) -> None:
        super().__init__()
        self._leave, self.music = play.show, play.music
        self._timer, settings = TickTimer(), self.window.settings
        self._world = walkthrough.start.copy()
        self._state, self._places = self._world.room_state, LastPlaces(self._world.room_state)
        # The last input is left out, as the next room is no part of it.
        self._ticks = play_room(self._world, walkthrough.inputs[:-1])
        self._speed = settings.speed / FULL_SPEED
        self._view = RoomView(self.canvas, self._world.campaign.manifest)
        self._view.obey(settings)

    def on_update(self, delta_time: float) -> None:
        self.refresh()
        for _ in range(self._timer.ticks_due(delta_time, self._speed)):
            self._places = LastPlaces(self._state)
            played = next(self._ticks, None) if self._view.clock >= _LEAD_IN else (None, [])
            if played is None:
                self._leave()
                return
            self._view.advance(self._state, played[1])
            for sound in sounds_of(played[1], self._state):
                self.window.speaker.play(sound)

    def paint(self) -> None:
        with self._places.rewound(1 - self._timer.share_of_next):
            self._view.paint(self._state)
        hud.paint_hud(self.canvas, self._world, tr("The bot plays"))
        self.hotspots.append(Hotspot(PLAY_AREA, self._leave))
        if self._view.clock < 3 * _LEAD_IN:
            remark = Remark(tr("This is the bot's way. Your own room is waiting for you."))
            avoid = (*self._state.plan.exits, self._world.checkpoint.start_cell)
            paint_remarks(self.canvas, self._state.room.content, [remark], avoid)

    def on_control(self, control: str) -> None:
        if control in ("back", "pause", "confirm", "attack"):
            self._leave()
