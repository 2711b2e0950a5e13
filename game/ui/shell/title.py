"""The title screen."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.content.content import BUILT_IN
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
from game.ui.dungeon.play.story import campaign_title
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
_ENDLESS_NOTE = mark("Generated rooms and one life. How deep can you go?")
_MAZE_NOTE = mark("A race through a maze, for time and coins.")
_EDITOR_NOTE = mark("Design, playtest and prove rooms.")


class TitleScreen(CampaignOpener):
    animated = True
    window_title = "Infame"

    def __init__(self, folder: Path) -> None:
        super().__init__(self._point_at_quit, home=self.show)
        self._folder = real(folder)
        self._view = RoomView(self.canvas, Manifest())
        self._continue: Choices = []

    def choices(self) -> Choices:
        folder, home = self._folder, self.show

        def page(label: str, make: Callable[[Action], Screen], note: str = "") -> Choice:
            return Choice(label, lambda: make(home).show(), note=note)

        new_campaign = partial(CampaignLobby, folder, home=home, anew=True)
        picker = partial(CampaignPicker, folder)
        return [
            *self._continue,
            page(tr("New campaign"), new_campaign, tr("Find the button. Open the exits. Get out.")),
            page(tr("Open a campaign"), picker, tr("Play a friend's pack or folder.")),
            page(tr("Rooms and medals"), self._chooser, tr(ROOMS_NOTE)),
            page(tr("Endless"), EndlessLobby, tr(_ENDLESS_NOTE)),
            page(tr("Labirint Legends"), SetupScreen, tr(_MAZE_NOTE)),
            page(tr("Trivia"), LobbyScreen, tr("A ladder of questions, in English or Italian.")),
            Choice(tr("Room editor"), self._start_editor, note=tr(_EDITOR_NOTE)),
            page(tr("Settings"), SettingsScreen),
            Choice(tr("Quit"), self.window.close),
        ]

    def on_show_view(self) -> None:
        super().on_show_view()
        offered, self._continue = self._continue, []
        if latest := latest_run(self.window.notify):
            save, campaign = latest
            note = f"{campaign_title(campaign, save.folder)}: {describe_save(save, campaign)}"
            self._continue = [Choice(tr("Continue"), self._resume, note=note)]
        elif self._part_two():
            self._continue = [Choice(tr("Continue"), self._resume, note=tr(PART_TWO_NOTE))]
        if [choice.note for choice in offered] != [choice.note for choice in self._continue]:
            self.chosen = 0

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self._view.clock = int(self.time * TICKS_PER_SECOND)
        self._view.flashes = self.window.settings.flashes

    def paint(self) -> None:
        canvas = self.canvas
        self._view.paint_room(_HALL, opened=False, shift=(0, -20))
        self._paint_chase()
        canvas.sprite("hud/logo", _LOGO)
        card = Rect(192, 0, 108, 160).centred(108, ROW * len(self.choices()) + 12)
        paint_panel(canvas, card)
        self.paint_menu(card.y + 6, card.width - 12, card.centre[0])
        middle = PICTURE.centre[0]
        canvas.text(self.choice.note, (middle, 166), SMALL, align="centre", max_width=310)
        canvas.text(self.keys_line(), (middle, 174), SMALL, colours.MUTED, "centre")

    def keys_line(self) -> str:
        key = handiest(FULL_SCREEN)
        if self.window.device is Device.GAMEPAD:
            return tr("Stick: choose      A: confirm      {key}: full screen", key=key)
        return tr("Arrows: choose      Enter: confirm      {key}: full screen", key=key)

    def _paint_chase(self) -> None:
        """The player and every enemy, running along the bottom of the hall and back."""
        lap, along = divmod(self.time * 2.2 + 10, 29)
        sheets = [BUILT_IN.player_sheet, *(enemy.sheet for enemy in BUILT_IN.enemies.values())]
        for place, sheet in enumerate(sheets):
            x = 1.5 + along - 1.2 * place - (0.8 if place else 0)
            fade = colours.faded(colours.WHITE, 2 * min(x - 1.5, 18.5 - x))
            name = sheet / ("left" if lap % 2 else "right")
            at = (20 - x if lap % 2 else x, 7.9)
            self._view.painter.put(name, at, self._view.clock // 7 + place, tint=fade)

    def _point_at_quit(self) -> None:
        self.chosen = len(self.choices()) - 1

    def _resume(self) -> None:
        # Read afresh, since the editor or another game may have changed things.
        if latest := latest_run(self.window.notify) or self._part_two():
            CampaignRun(CampaignProgress.resumed(*latest, self.window.notify), self.show).show()

    def _part_two(self) -> tuple[Save, Campaign] | None:
        """A start in part two, if the player has won part one and never been beyond it."""
        folder, report = bundled("levels"), self.window.notify
        if not has_won_part_one(folder, report):
            return None
        campaign = load_campaign(folder)
        start = start_of_part_two(folder, campaign, self.window.settings.difficulty, report)
        is_new = max(open_book(folder, campaign, report).reached()) <= LAST_OF_PART_ONE
        return (start, campaign) if start and is_new else None

    def _chooser(self, leave: Action) -> Screen:
        """The rooms of the campaign played last, or else of the one that New campaign begins."""
        latest = latest_run(self.window.notify)
        folder = latest[0].folder if latest else self._folder
        campaign = latest[1] if latest else load_campaign(folder)
        book = open_book(folder, campaign, self.window.notify)
        return RoomChooser(book, campaign_title(campaign, folder), leave)

    def _start_editor(self) -> None:
        folder = [str(self._folder)]
        if self._folder == real(bundled("levels")):
            # In a clone the editor's own default, ./levels, would be the game's campaign.
            folder = ["my-campaign"] if real(Path("levels")) == self._folder else []
        subprocess.Popen([*_editor_command(), *folder])


def _editor_command() -> list[str]:
    if getattr(sys, "frozen", False):  # A built folder has no Python to run a module with.
        return [str(Path(sys.executable).with_stem("infame-editor"))]
    # -P keeps a folder called "editor" in the working directory from shadowing ours.
    return [sys.executable, "-P", "-m", "editor"]
