"""The page from which a campaign is started."""

from pathlib import Path

from game.art.rooms.scenery import backdrop_of
from game.content.tiles import Tile
from game.core import colours
from game.core.words import mark, tr
from game.dungeon.analysis.wording import the
from game.dungeon.progress.campaign_progress import CampaignProgress, open_book, save_of
from game.dungeon.progress.earlier_records import campaign_records
from game.dungeon.progress.gems import Gems
from game.dungeon.progress.identity import progress_key
from game.dungeon.progress.part_two import start_of_part_two
from game.dungeon.progress.resuming import follow_edits
from game.dungeon.progress.stores.bests import best_time
from game.dungeon.progress.stores.saves import Save
from game.dungeon.rules.versions import DIFFICULTIES
from game.level.campaign.campaign import Campaign
from game.level.campaign.loading import load_campaign
from game.level.room import Room, find_tiles
from game.storage.preferences.settings import difficulty_name
from game.ui.dungeon.play import hud, medals
from game.ui.dungeon.play.titles import campaign_title, credit_lines, room_name
from game.ui.dungeon.screens.earlier_records import earlier_choices
from game.ui.dungeon.screens.room_chooser import RoomChooser
from game.ui.dungeon.screens.runs import CampaignRun, new_run
from game.ui.settings.screen import difficulty_choice
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.panels import paint_figures
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import MEDIUM, ROW

ROOMS_NOTE = mark("Play any room that you have reached, for medals.")
PART_TWO_NOTE = mark("You have won part one. The dungeon now goes on beyond its last room.")
_BY_LINE = 12


def describe_save(save: Save, campaign: Campaign) -> str:
    number = follow_edits(save, campaign).checkpoint.number
    return tr(
        "{room}, after {time} on {difficulty}",
        room=room_name(campaign.manifest, number),
        time=hud.clock_time(save.ticks),
        difficulty=difficulty_name(save.difficulty),
    )


def describe_goal(campaign: Campaign) -> str:
    """It calls the button what the campaign does, in the first room that has one."""
    rooms = (level.room for level in campaign.levels.values())
    buttons = (room.tile_at(cell) for room in rooms for cell in find_tiles(room, _is_button))
    button = next(buttons, campaign.content.first_tile(_is_button))
    return tr("In each room, find {tile} and get out alive.", tile=the(button))


def _is_button(tile: Tile) -> bool:
    return tile.opens_exits


class CampaignLobby(PageScreen):
    def __init__(self, folder: Path, leave: Action, home: Action, anew: bool = False) -> None:
        super().__init__(leave)
        self._folder, self._home = folder, home
        # Read afresh each time, since the editor may be open on the same folder.
        self._campaign = load_campaign(folder)
        self._save = save_of(folder, self._campaign, self.window.notify)
        self.chosen = 1 if anew and self._save else 0
        self._where = describe_save(self._save, self._campaign) if self._save else ""
        key = progress_key(folder, self._campaign, self.window.notify)
        self._bests = {d: best_time(key, d, self.window.notify) for d in DIFFICULTIES}
        self._eased = {d: best_time(key, d, self.window.notify, eased=True) for d in DIFFICULTIES}
        self._book = open_book(folder, self._campaign, self.window.notify)
        self._earlier = campaign_records(key, self._book, self.window.notify)
        self._gems = Gems(self._campaign).total
        self._has_part_two = self._part_two() is not None
        self._goal, manifest = describe_goal(self._campaign), self._campaign.manifest
        self.hall = backdrop_of(Room.empty().with_content(manifest.content), manifest.theme_of(0))

    def choices(self) -> Choices:
        warning = tr("This replaces your saved progress, once you leave the first room.")
        starts = [Choice(tr("Begin"), self._begin)]
        if self._save:
            starts = [
                Choice(tr("Continue"), self._continue, note=self._where),
                Choice(tr("Start again"), self._begin, note=warning),
            ]
        if self._has_part_two:
            note = warning if self._save else tr(PART_TWO_NOTE)
            starts.append(Choice(tr("Begin at part two"), self._begin_part_two, note=note))
        rooms = Choice(tr("Rooms and medals"), self._choose_a_room, note=tr(ROOMS_NOTE))
        earlier = earlier_choices(self._earlier, self._campaign.manifest, self.show)
        return [*starts, rooms, *earlier, difficulty_choice(self.window)]

    def paint(self) -> None:
        campaign, figures = self._campaign, self._figures()
        credits = credit_lines(campaign.manifest)
        height = 50 + ROW * max(len(self.choices()), len(figures)) + _BY_LINE * len(credits)
        body = self.paint_page(campaign_title(campaign, self._folder), 280, height)
        self.canvas.large.lines += credits
        for credit in credits:
            line, body = body.cut_top(_BY_LINE)
            self.canvas.text(credit, line.centre, MEDIUM, align="centre", max_width=line.width)
        about, rest = body.cut_top(22)
        if invalid := sum(not level.valid for level in campaign.levels.values()):
            warning = tr(
                "Invalid rooms: {count}. Generated ones stand in; infame check says why.",
                count=invalid,
            )
            self.paint_lines(warning, about, colours.RED, most=2)
        else:
            self.paint_lines(self._goal, about.inset(0, 4))
        left, right = rest.cut_left(126)
        right = right.cut_left(8)[1]
        paint_figures(self.canvas, left.cut_top(1)[1], figures)
        self.paint_menu(right.y, right.width, right.centre[0])

    def _figures(self) -> list[tuple[str, str]]:
        book, difficulty = self._book, self.window.settings.difficulty
        best, won = self._bests[difficulty], sum(map(sum, book.medals(difficulty).values()))
        figures = [
            (tr("Rooms"), str(len(self._campaign.levels))),
            (tr("Medals"), medals.out_of(won, len(medals.NAMES) * len(book.rooms))),
        ]
        if self._gems:
            most = min(book.most_gems, self._gems)
            figures.append((tr("Most treasure"), medals.out_of(most, self._gems)))
        figures.append((tr("Best time"), "-" if best.now is None else hud.clock_time(best.now)))
        if (eased := self._eased[difficulty].now) is not None:
            figures.append((tr("Best, eased"), hud.clock_time(eased)))
        return figures

    def _choose_a_room(self) -> None:
        RoomChooser(self._book, campaign_title(self._campaign, self._folder), self.show).show()

    def _part_two(self) -> Save | None:
        difficulty = self.window.settings.difficulty
        return start_of_part_two(self._folder, self._campaign, difficulty, self.window.notify)

    def _begin_part_two(self) -> None:
        if start := self._part_two():
            self._resume(start, is_stored=False)

    def _begin(self) -> None:
        new_run(self.window, self._folder, self._campaign, self._home).show()

    def _continue(self) -> None:
        # Another window may have played on since this page was opened.
        if save := save_of(self._folder, self._campaign, self.window.notify) or self._save:
            self._resume(save, is_stored=True)

    def _resume(self, save: Save, is_stored: bool) -> None:
        progress = CampaignProgress.resumed(save, self._campaign, self.window.notify, is_stored)
        CampaignRun(progress, self._home).show()
