"""Choosing a campaign: a bundled one, a recent one, or any folder or pack."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.core import colours
from game.core.words import mark, tr
from game.level.formats.level_file import level_number
from game.level.formats.packs import SUFFIXES, is_pack, read_pack
from game.storage.file_kinds import kind_at
from game.storage.paths import bundled_campaigns, real, working_folder
from game.storage.preferences.recent import recent_folders
from game.storage.text import UnreadableError
from game.ui.dungeon.play.titles import title_at
from game.ui.dungeon.screens.lobbies import CampaignLobby
from game.ui.widgets.folder_browser import FolderBrowser, name_of
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.prompt import PromptScreen
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import ROW, SMALL

_SHOWN = 8
BUNDLED_NOTE = mark("A campaign that comes with the game.")


def holds_rooms(folder: Path) -> bool:
    with suppress(OSError):
        return any(level_number(path) is not None for path in folder.iterdir())
    return False


def _is_campaign(path: Path) -> bool:
    return is_pack(path) or holds_rooms(path)


class CampaignOpener(PageScreen):
    """A page that opens campaigns, among them any that is dropped on the window."""

    def __init__(self, leave: Action, home: Action) -> None:
        """`home` is where the player goes on quitting a campaign."""
        super().__init__(leave)
        self.home = home

    def open_campaign(self, folder: Path) -> None:
        try:
            if is_pack(folder):
                read_pack(folder)
        except UnreadableError as error:
            self.window.notify(f"{folder.name}: {error}")
        else:
            CampaignLobby(folder, self.show, self.home).show()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """A dropped file that is not a pack stands for its folder."""
        path = Path(paths[0])
        folder = path if os.path.isdir(path) or is_pack(path) else path.parent
        if folder != path and (kind := kind_at(path)):
            self.window.notify(f"{path.name}: {kind}")
        elif _is_campaign(folder):
            self.open_campaign(folder)
        else:
            self.window.notify(
                tr("{folder} has no level_N.csv files. Drop a pack or a folder.", folder=folder)
            )


class CampaignPicker(CampaignOpener):
    def __init__(self, nearby: Path, home: Action) -> None:
        super().__init__(home, home)
        own = [*map(real, bundled_campaigns())]
        recent = recent_folders(self.window.notify)
        folders = filter(_is_campaign, dict.fromkeys([*own, real(nearby), *recent]))
        self._choices: list[Choice] = []
        for folder in folders:
            note = tr(BUNDLED_NOTE) if folder in own else _tail(folder)
            play = partial(self.open_campaign, folder)
            self._choices.append(Choice(title_at(folder), play, note=note))
        note = tr("You can also drop a pack or a folder on the window.")
        label = tr("Another folder or pack...")
        self._choices.append(Choice(label, lambda: FolderScreen(self.show, home).show(), note=note))

    def choices(self) -> Choices:
        return self._choices

    def paint(self) -> None:
        height = 28 + ROW * min(_SHOWN, len(self._choices))
        body = self.paint_page(tr("Open a campaign"), 200, height)
        self.paint_menu(body.y, body.width, most=_SHOWN)


class FolderScreen(CampaignOpener):
    def __init__(self, leave: Action, home: Action) -> None:
        super().__init__(leave, home)
        self._browser = FolderBrowser(working_folder(), SUFFIXES)
        self._list()

    def choices(self) -> Choices:
        return self._choices

    def paint(self) -> None:
        body = self.paint_page(tr("Choose a folder or a pack"), 240)
        path, rest = body.cut_top(12)
        text = self._browser.error or _tail(self._browser.folder)
        colour = colours.RED if self._browser.error else colours.MUTED
        self.canvas.growing_text(text, path.centre, SMALL, colour, "centre", path.width)
        self.paint_menu(rest.y + 2, rest.width, row=12, most=9)

    def _enter(self, folder: Path) -> None:
        self._browser.enter(folder)
        self._list()

    def _list(self) -> None:
        folder, parent = self._browser.folder, self._browser.parent
        self._choices, self.chosen = [Choice(tr("Type a path..."), self._ask)], 0
        if parent:
            self._choices.insert(0, Choice(tr("Up one folder"), partial(self._enter, parent)))
        if holds_rooms(folder):
            play = partial(self.open_campaign, folder)
            self._choices.insert(0, Choice(tr("Play this folder"), play))
        for path in self._browser.files:
            self._choices.append(Choice(path.name, partial(self.open_campaign, path), tr("pack")))
        for path in self._browser.folders:
            kind = tr("campaign") if os.path.isfile(path / "level_0.csv") else tr("folder")
            self._choices.append(Choice(name_of(path), partial(self._enter, path), kind))

    def _ask(self) -> None:
        def accept(text: str) -> None:
            if is_pack(path := self._browser.resolve(text)) and os.path.isfile(path):
                self.show()
                self.open_campaign(path)
            elif self._browser.enter_typed(text):
                self._list()
                self.show()
            elif kind := kind_at(path):
                raise ValueError(str(kind))
            else:
                raise ValueError(tr("There is no such folder or pack. Check the path."))

        letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._"
        about = tr("Ctrl+V pastes.")
        PromptScreen(
            tr("Path"), "", accept, self.show, about=about, letters=letters, longest=999
        ).show()


def _tail(folder: Path) -> str:
    """The path, cut from the start if it is long, since its end says the most."""
    text = str(folder)
    return text if len(text) <= 70 else "..." + text[-67:]
