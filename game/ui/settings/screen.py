"""The page of settings."""

from game.core.words import tr, trc, trn
from game.dungeon.progress.hints import stored_hints
from game.dungeon.rules.versions import DIFFICULTIES
from game.storage.preferences.settings import FULL_SPEED, LOUDEST, SLOWEST, difficulty_name
from game.ui.platform.device import Device
from game.ui.platform.keyboard import FULL_SCREEN, shown
from game.ui.platform.window import Window
from game.ui.settings.keys import ButtonsScreen, KeysScreen
from game.ui.widgets.language_row import language_choice
from game.ui.widgets.menu import Choice, Choices, turned
from game.ui.widgets.page import PageScreen

_SPEED_STEP = 10
_LARGER_ROWS = 10


def _option(window: Window, label: str, setting: str, names: dict[str, str], note: str) -> Choice:
    """A row that turns a setting through the keys of `names`, and shows the present one's name."""
    now = getattr(window.settings, setting)

    def turn(step: int) -> None:
        window.change_settings(**{setting: turned(list(names), now, step)})

    return Choice(label, value=names[now], turn=turn, note=note)


def difficulty_choice(window: Window) -> Choice:
    row = DIFFICULTIES[window.settings.difficulty]
    hearts = row.full_health // 2
    note = trn(
        "{count} heart, in every run that begins from now on.",
        "{count} hearts, in every run that begins from now on.",
        hearts,
    )
    if row.most_damage == 1:
        note = trn(
            "{count} heart and lighter blows, in every run that begins from now on.",
            "{count} hearts and lighter blows, in every run that begins from now on.",
            hearts,
        )
    names = {each: difficulty_name(each).capitalize() for each in DIFFICULTIES}
    return _option(window, tr("Difficulty"), "difficulty", names, note)


def speed_choice(window: Window) -> Choice:
    speed = window.settings.speed

    def turn(step: int) -> None:
        window.change_settings(speed=min(max(speed + _SPEED_STEP * step, SLOWEST), FULL_SPEED))

    note = tr("Slows the dungeon, and its clock with it. Best times are kept apart.")
    return Choice(tr("Game speed"), value=f"{speed}%", turn=turn, note=note)


class SettingsScreen(PageScreen):
    def choices(self) -> Choices:
        page = ButtonsScreen if self.window.device is Device.GAMEPAD else KeysScreen
        keys = Choice(tr(page.heading), page(self.show).show, tr("Change..."))
        larger = tr("For menus, the top bar, hints, stories and notes such as this.")
        flashes = tr("Hit flashes, blinking and flickering light.")
        ghost = tr("Your best run races you in a room played alone.")
        return [
            difficulty_choice(self.window),
            self._volume(tr("Effects"), "effects"),
            self._volume(tr("Music"), "music"),
            *([self._full_screen()] if self.window.host.can_fill_screen else []),
            self._switch(tr("Screen shake"), "shake", tr("The room jolts when you are hurt.")),
            self._switch(tr("Flashes"), "flashes", flashes),
            self._switch(tr("Hints"), "hints", tr("Switch them off and on to see them all again.")),
            self._switch(tr("Larger text"), "larger_text", larger),
            speed_choice(self.window),
            self._timer(),
            self._switch(trc("best run", "Ghost"), "ghost", ghost),
            *([] if self.window.device is Device.TOUCH else [keys]),
            language_choice(self.window),
        ]

    def paint(self) -> None:
        body = self.paint_page(tr("Settings"), 200, 152)
        rows = _LARGER_ROWS if self.canvas.larger_text else len(self.choices())
        self.paint_menu(body.y - 1, body.width, row=129 / rows, most=rows)

    def _full_screen(self) -> Choice:
        window, note = self.window, tr("{key} does this anywhere.", key=shown(FULL_SCREEN))
        return Choice(
            tr("Full screen"),
            value=tr("On") if window.host.fullscreen else tr("Off"),
            turn=lambda _: window.toggle_full_screen(),
            note="" if window.device is Device.TOUCH else note,
        )

    def _timer(self) -> Choice:
        names = {"never": tr("Off"), "alone": tr("For medals"), "always": tr("Always")}
        note = tr("A clock in the top bar: in a room played alone for medals, or in every run.")
        return _option(self.window, tr("Timer"), "timer", names, note)

    def _volume(self, name: str, setting: str) -> Choice:
        level = getattr(self.window.settings, setting)

        def turn(step: int) -> None:
            self.window.change_settings(**{setting: min(max(level + step, 0), LOUDEST)})

        return Choice(name, value=f"{100 * level // LOUDEST}%" if level else tr("Off"), turn=turn)

    def _switch(self, name: str, setting: str, note: str) -> Choice:
        on = getattr(self.window.settings, setting)

        def turn(_: int) -> None:
            self.held.release_all()  # Or a held key would toggle it repeatedly.
            self.window.change_settings(**{setting: not on})
            if setting == "hints" and not on:
                stored_hints(self.window.notify).change(lambda _: None)

        return Choice(name, value=tr("On") if on else tr("Off"), turn=turn, note=note)
