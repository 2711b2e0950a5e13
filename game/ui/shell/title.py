"""The title screen."""

import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from game.content.content import BUILT_IN
from game.content.enemies import EnemyType
from game.core import colours
from game.core.ticks import TICKS_PER_SECOND
from game.core.words import mark, tr
from game.dungeon.progress.campaign_progress import CampaignProgress, latest_run, open_book
from game.dungeon.progress.part_two import LAST_OF_PART_ONE, has_won_part_one, start_of_part_two
from game.dungeon.progress.stores.saves import Save
from game.level import Room
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import load_campaign
from game.level.manifest import Manifest
from game.storage.paths import bundled, real
from game.ui.dungeon.play.room_view import RoomView
from game.ui.dungeon.play.titles import campaign_title
from game.ui.dungeon.screens.campaign_picker import CampaignOpener, CampaignPicker
from game.ui.dungeon.screens.endless import EndlessLobby
from game.ui.dungeon.screens.lobbies import PART_TWO_NOTE, ROOMS_NOTE, CampaignLobby, describe_save
from game.ui.dungeon.screens.room_chooser import RoomChooser
from game.ui.dungeon.screens.runs import CampaignRun
from game.ui.labyrinth.setup import SetupScreen
from game.ui.platform.device import Device
from game.ui.platform.keyboard import FULL_SCREEN, handiest
from game.ui.render.rect import Rect
from game.ui.settings.screen import SettingsScreen
from game.ui.trivia.lobby import LobbyScreen
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.panels import paint_panel
from game.ui.widgets.screen import Action, Screen
from game.ui.widgets.styles import PICTURE, ROW, SMALL

_FLAME = next(code for code, tile in BUILT_IN.tiles.items() if tile.ignites)
_HALL = Room.empty().put((2, 5), _FLAME).put((10, 5), _FLAME)
_LOGO = (104, 48)
_LEAST_MENU = 9 * ROW  # A shorter card would cut the heads off the runners behind it.
_GOAL_NOTE = mark("Find the button. Open the exits. Get out.")
_QUIZ_NOTE = mark("A ladder of questions, in English or Italian.")
_ENDLESS_NOTE = mark("Generated rooms and one life. How deep can you go?")
_MAZE_NOTE = mark("A race through a maze, for time and coins.")
_EDITOR_NOTE = mark("Design, playtest and prove rooms.")


class TitleScreen(CampaignOpener):
    animated = True
    window_title = "Infame"

    def __init__(self, folder: Path) -> None:
        super().__init__(self._point_at_quit, home=self.show)
        self.folder = real(folder)
        self.show_off(Manifest(), BUILT_IN.enemies.values())
        self.continuing: Choices = []

    def show_off(self, manifest: Manifest, enemies: Iterable[EnemyType]) -> None:
        """Behind the menu, `enemies` chase that campaign's player through its first theme."""
        self._view = RoomView(self.canvas, manifest)
        self._room = _HALL.with_content(manifest.content)
        self._runners = [manifest.content.player_sheet, *(enemy.sheet for enemy in enemies)]

    def choices(self) -> Choices:
        picker = partial(CampaignPicker, self.folder)
        return [
            *self.continuing,
            self.new_campaign(),
            self.page(tr("Open a campaign"), picker, tr("Play a friend's pack or folder.")),
            *self.dungeon_modes(),
            *self.other_games(),
            Choice(tr("Room editor"), self._start_editor, note=tr(_EDITOR_NOTE)),
            self.settings(),
            Choice(tr("Quit"), self.window.close),
        ]

    def page(self, label: str, make: Callable[[Action], Screen], note: str = "") -> Choice:
        return Choice(label, lambda: make(self.show).show(), note=note)

    def new_campaign(self) -> Choice:
        lobby = partial(CampaignLobby, self.folder, home=self.show, anew=True)
        return self.page(tr("New campaign"), lobby, tr(_GOAL_NOTE))

    def dungeon_modes(self) -> Choices:
        return [
            self.page(tr("Rooms and medals"), self._chooser, tr(ROOMS_NOTE)),
            self.page(tr("Endless"), EndlessLobby, tr(_ENDLESS_NOTE)),
        ]

    def other_games(self) -> Choices:
        return [
            self.page(tr("Labirint Legends"), SetupScreen, tr(_MAZE_NOTE)),
            self.page(tr("Trivia"), LobbyScreen, tr(_QUIZ_NOTE)),
        ]

    def settings(self) -> Choice:
        return self.page(tr("Settings"), SettingsScreen)

    def latest(self) -> tuple[Save, Campaign] | None:
        """The run that Continue goes on with."""
        return latest_run(self.window.notify)

    def played_last(self) -> tuple[Path, Campaign]:
        """The campaign played last, or else the one that New campaign begins."""
        latest = self.latest()
        return (
            (latest[0].folder, latest[1]) if latest else (self.folder, load_campaign(self.folder))
        )

    def on_show_view(self) -> None:
        super().on_show_view()
        offered, self.continuing = self.continuing, []
        if latest := self.latest():
            save, campaign = latest
            note = f"{campaign_title(campaign, save.folder)}: {describe_save(save, campaign)}"
            self.continuing = [Choice(tr("Continue"), self._resume, note=note)]
        elif self.part_two():
            self.continuing = [Choice(tr("Continue"), self._resume, note=tr(PART_TWO_NOTE))]
        if [choice.note for choice in offered] != [choice.note for choice in self.continuing]:
            self.chosen = 0

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self._view.clock = int(self.time * TICKS_PER_SECOND)
        self._view.flashes = self.window.settings.flashes

    def paint(self) -> None:
        canvas = self.canvas
        self._view.paint_room(self._room, opened=False, shift=(0, -20))
        self._paint_chase()
        self.paint_name()
        rows = len(self.choices())
        row = max(ROW, _LEAST_MENU / rows)
        width = 124 if canvas.larger_text else 108
        card = Rect(192, 0, width, 160).centred(width, row * rows + 12)
        paint_panel(canvas, card)
        self.paint_menu(card.y + 6, card.width - 12, card.centre[0], row)
        middle = PICTURE.centre[0]
        canvas.growing_text(self.choice.note, (middle, 166), SMALL, align="centre", max_width=310)
        canvas.growing_text(self.keys_line(), (middle, 174), SMALL, colours.MUTED, "centre", 310)

    def paint_name(self) -> None:
        self.canvas.sprite("hud/logo", _LOGO)

    def keys_line(self) -> str:
        if self.window.device is Device.TOUCH:
            return super().keys_line()
        key = handiest(FULL_SCREEN)
        if self.window.device is Device.GAMEPAD:
            return tr("Stick: choose      A: confirm      {key}: full screen", key=key)
        return tr("Arrows: choose      Enter: confirm      {key}: full screen", key=key)

    def _paint_chase(self) -> None:
        """The player and the enemies, running along the bottom of the hall and back."""
        lap, along = divmod(self.time * 2.2 + 10, 29)
        for place, sheet in enumerate(self._runners):
            x = 1.5 + along - 1.2 * place - (0.8 if place else 0)
            fade = colours.faded(colours.WHITE, 2 * min(x - 1.5, 18.5 - x))
            name = sheet / ("left" if lap % 2 else "right")
            at = (20 - x if lap % 2 else x, 7.9)
            self._view.painter.put(name, at, self._view.clock // 7 + place, tint=fade)

    def _point_at_quit(self) -> None:
        self.chosen = len(self.choices()) - 1

    def _resume(self) -> None:
        # Read afresh, since the editor or another game may have changed things.
        if latest := self.latest() or self.part_two():
            CampaignRun(CampaignProgress.resumed(*latest, self.window.notify), self.show).show()

    def part_two(self) -> tuple[Save, Campaign] | None:
        """A start in part two, if the player has won part one and never been beyond it."""
        folder, report = bundled("levels"), self.window.notify
        if not has_won_part_one(folder, report):
            return None
        campaign = load_campaign(folder)
        start = start_of_part_two(folder, campaign, self.window.settings.difficulty, report)
        is_new = max(open_book(folder, campaign, report).reached()) <= LAST_OF_PART_ONE
        return (start, campaign) if start and is_new else None

    def _chooser(self, leave: Action) -> Screen:
        folder, campaign = self.played_last()
        book = open_book(folder, campaign, self.window.notify)
        return RoomChooser(book, campaign_title(campaign, folder), leave)

    def _start_editor(self) -> None:
        folder = [str(self.folder)]
        if self.folder == real(bundled("levels")):
            # In a clone the editor's own default, ./levels, would be the game's campaign.
            folder = ["my-campaign"] if real(Path("levels")) == self.folder else []
        subprocess.Popen([*_editor_command(), *folder])


def _editor_command() -> list[str]:
    if getattr(sys, "frozen", False):  # A built folder has no Python to run a module with.
        return [str(Path(sys.executable).with_stem("infame-editor"))]
    # -P keeps a folder called "editor" in the working directory from shadowing ours.
    return [sys.executable, "-P", "-m", "editor"]
