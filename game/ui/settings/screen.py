"""The page of settings."""

from game.dungeon.progress.hints import stored_hints
from game.dungeon.rules import DIFFICULTIES
from game.storage.settings import LOUDEST
from game.ui.platform.keyboard import FULL_SCREEN, shown
from game.ui.platform.window import Window
from game.ui.settings.keys import KeysScreen
from game.ui.widgets.menu import Choice, Choices, turned
from game.ui.widgets.page import PageScreen

_TIMERS = {"never": "Off", "alone": "For medals", "always": "Always"}


def difficulty_choice(window: Window) -> Choice:
    now = window.settings.difficulty

    def turn(step: int) -> None:
        window.change_settings(difficulty=turned(list(DIFFICULTIES), now, step))

    row = DIFFICULTIES[now]
    lighter = " and lighter blows" if row.most_damage == 1 else ""
    note = f"{row.full_health // 2} hearts{lighter}, in every run that begins from now on."
    return Choice("Difficulty", value=now.title(), turn=turn, note=note)


class SettingsScreen(PageScreen):
    def choices(self) -> Choices:
        return [
            difficulty_choice(self.window),
            self._volume("Effects", "effects"),
            self._volume("Music", "music"),
            self._switch("Full screen", "full_screen", f"{shown(FULL_SCREEN)} does this anywhere."),
            self._switch("Screen shake", "shake", "The room jolts when you are hurt."),
            self._switch("Flashes", "flashes", "Hit flashes, blinking and flickering light."),
            self._switch("Hints", "hints", "Switch them off and on to see them all again."),
            self._timer(),
            self._switch("Ghost", "ghost", "Your best run races you in a room played alone."),
            Choice("Keys", KeysScreen(self.show).show, "Change..."),
        ]

    def paint(self) -> None:
        body = self.paint_page("Settings", 200, 148)
        self.paint_menu(body.y, body.width, row=12)

    def _timer(self) -> Choice:
        now = self.window.settings.timer

        def turn(step: int) -> None:
            self.window.change_settings(timer=turned(list(_TIMERS), now, step))

        note = "A clock in the top bar: in a room played alone for medals, or in every run."
        return Choice("Timer", value=_TIMERS[now], turn=turn, note=note)

    def _volume(self, name: str, setting: str) -> Choice:
        level = getattr(self.window.settings, setting)

        def turn(step: int) -> None:
            self.window.change_settings(**{setting: min(max(level + step, 0), LOUDEST)})

        return Choice(name, value=f"{100 * level // LOUDEST}%" if level else "Off", turn=turn)

    def _switch(self, name: str, setting: str, note: str) -> Choice:
        on = getattr(self.window.settings, setting)

        def turn(_: int) -> None:
            self.held.release_all()  # Or a held key would flick it back and forth.
            self.window.change_settings(**{setting: not on})
            if setting == "hints" and not on:
                stored_hints(self.window.notify).change(lambda _: None)

        return Choice(name, value="On" if on else "Off", turn=turn, note=note)
