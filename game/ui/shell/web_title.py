"""The title screen of a web page, which plays one campaign and has no files or editor."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core import colours
from game.core.words import tr
from game.dungeon.progress.campaign_progress import save_of
from game.dungeon.progress.stores.saves import Save
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import load_campaign
from game.level.formats.manifest_file import read_manifest
from game.level.manifest import MANIFEST
from game.storage.paths import bundled, bundled_campaigns
from game.ui.dungeon.play.titles import campaign_title, credit_lines, title_of
from game.ui.dungeon.screens.campaign_picker import BUNDLED_NOTE
from game.ui.dungeon.screens.lobbies import describe_goal
from game.ui.dungeon.screens.runs import new_run
from game.ui.render.rect import Rect
from game.ui.shell.title import TitleScreen
from game.ui.widgets.long_text import one_face
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import HEADING, LARGE, MEDIUM, ROW

_NAME = Rect(20, 20, 164, 48)
_TITLE_LINES = 3
_MOST_CHASERS = 6  # Each may be a sheet to decode before the first frame.


class PageActions(NamedTuple):
    save_progress: Action
    load_progress: Action
    show_licences: Action


class WebTitleScreen(TitleScreen):
    escape_label = ""

    def __init__(self, pack: Path | None, actions: PageActions) -> None:
        super().__init__(pack or bundled("levels"))
        self._is_bundled, self._actions = pack is None, actions
        self._campaign = load_campaign(self.folder)
        others = [] if pack else bundled_campaigns()[1:]
        self._others = {folder: read_manifest(folder / MANIFEST)[0] for folder in others}
        if pack:
            self.window_title = campaign_title(self._campaign, pack)
        if self._campaign.content.own:
            rooms = (level.room for level in self._campaign.levels.values())
            met = {enemy.sheet: enemy for room in rooms for enemy in room.enemies.values()}
            self.show_off(self._campaign.manifest, [*met.values()][:_MOST_CHASERS])

    def choices(self) -> Choices:
        begin = Choice(tr("Begin"), self._begin, note=describe_goal(self._campaign))
        return [
            *([*self.continuing, self.new_campaign()] if self.continuing else [begin]),
            *(
                Choice(title_of(other), partial(self.open_campaign, folder), note=tr(BUNDLED_NOTE))
                for folder, other in self._others.items()
            ),
            *self.dungeon_modes(),
            *(self.other_games() if self._is_bundled else []),
            self.settings(),
            self.page(tr("Your progress"), partial(ProgressScreen, self._actions)),
            Choice(tr("Licences"), self._actions.show_licences),
        ]

    def on_escape(self) -> None:
        pass

    def latest(self) -> tuple[Save, Campaign] | None:
        save = save_of(self.folder, self._campaign, self.window.notify)
        return (save, self._campaign) if save else None

    def part_two(self) -> tuple[Save, Campaign] | None:
        return super().part_two() if self._is_bundled else None

    def played_last(self) -> tuple[Path, Campaign]:
        return self.folder, self._campaign

    def paint_name(self) -> None:
        canvas, title = self.canvas, self.window_title
        canvas.large.heading = title
        if self._is_bundled:
            super().paint_name()
            return
        style = one_face(title, LARGE)
        if canvas.measure(title, style) > _NAME.width:
            style = one_face(title, HEADING)
        lines = [*canvas.wrap(title, style, _NAME.width)]
        if len(lines) > _TITLE_LINES:
            lines[_TITLE_LINES - 1 :] = [f"{lines[_TITLE_LINES - 1]}..."]
        x, y = _NAME.centre[0], _NAME.centre[1] - 6 * (len(lines) - 1)
        by_lines = credit_lines(self._campaign.manifest)
        if self._campaign.content.own:  # Its own floor may be as light as the letters.
            veil = _NAME._replace(height=_NAME.height + 10 * len(by_lines)).inset(-2, 0)
            canvas.box(veil, colours.faded(colours.NIGHT, 0.75))
        canvas.lines(lines, (x, y), 12, style, colours.GOLD, "centre")
        for row, credit in enumerate(by_lines):
            at = (x, _NAME.bottom + 2 + 10 * row)
            canvas.text(credit, at, MEDIUM, align="centre", max_width=_NAME.width - 40)
            canvas.large.lines.append(credit)

    def _begin(self) -> None:
        new_run(self.window, self.folder, self._campaign, self.show).show()


class ProgressScreen(PageScreen):
    def __init__(self, actions: PageActions, leave: Action) -> None:
        super().__init__(leave)
        self._actions = actions

    def choices(self) -> Choices:
        return [
            Choice(tr("Save progress to a file"), self._actions.save_progress),
            Choice(tr("Load progress from a file"), self._actions.load_progress),
        ]

    def paint(self) -> None:
        body = self.paint_page(tr("Your progress"), 220, 90)
        about = tr(
            "This browser keeps your saves, medals and best results by itself. "
            "A file keeps them safe, and takes them to another browser."
        )
        self.paint_lines(about, body.inset(0, 4))
        self.paint_menu(body.bottom - ROW * len(self.choices()), body.width - 20)
