"""Send my runs: it says what the file will hold, and then writes it for the player to pass on."""

from functools import partial

from msgspec.structs import replace

from game.core import colours
from game.core.words import mark, tr, trn
from game.dungeon.runs.files import LONGEST_NOTE, SUFFIX
from game.dungeon.runs.log import TryLog
from game.storage.paths import file_stem
from game.storage.preferences.nickname import LONGEST
from game.storage.reasons import reason
from game.ui.dungeon.play.hud import clock_time
from game.ui.widgets.menu import Choice, Choices
from game.ui.widgets.page import PageScreen
from game.ui.widgets.prompt import PromptScreen
from game.ui.widgets.screen import Action
from game.ui.widgets.styles import LINE, ROW

_PROMISE = mark(
    "It holds nothing else about you, your device or other campaigns. "
    "Nothing is sent for you: give the file to the designer yourself."
)


def send_choices(log: TryLog | None, back: Action) -> Choices:
    return [Choice(tr("Send my runs"), lambda: SendRunsScreen(log, back).show())] if log else []


class SendRunsScreen(PageScreen):
    def __init__(self, log: TryLog, leave: Action) -> None:
        super().__init__(leave)
        self._log, self._tries, self._sender = log, log.tries(), log.sender()
        self._length = clock_time(sum(each.ticks for each in self._tries))
        self._outcome = ("", colours.GREEN)

    def choices(self) -> Choices:
        if not self._tries:
            return [Choice(tr("Close"), self.leave)]
        name = partial(self._ask, "name", tr("Your name"), LONGEST)
        note = partial(self._ask, "note", tr("A note"), LONGEST_NOTE)
        return [
            Choice(tr("Save the file"), self._save),
            Choice(tr("Your name"), name, self._sender.name or "-"),
            Choice(tr("A note"), note, self._sender.note or "-"),
        ]

    def paint(self) -> None:
        body = self.paint_page(tr("Send my runs"), 240, 152)
        if not self._tries:
            self.paint_lines(tr("You have not played any of this campaign yet."), body.inset(0, 30))
            self.paint_menu(body.centre[1])
            return
        holds = trn(
            "The file holds your {count} try at this campaign ({time} of play): the room, "
            "the moves that you made, and a name and a note if you give them.",
            "The file holds your {count} tries at this campaign ({time} of play): the rooms, "
            "the moves that you made, and a name and a note if you give them.",
            len(self._tries),
            time=self._length,
        )
        rest = self.paint_lines(holds, body, colours.TEXT, most=3).cut_top(3)[1]
        rest = self.paint_lines(tr(_PROMISE), rest, most=3).cut_top(LINE - 2)[1]
        self.paint_menu(rest.y, 190)
        text, colour = self._outcome
        self.paint_lines(text, rest.cut_top(ROW * len(self.choices()) + 5)[1], colour)

    def _ask(self, field: str, heading: str, longest: int) -> None:
        def accept(text: str) -> None:
            self._sender = replace(self._sender, **{field: text.strip()})
            self._outcome = ("", colours.GREEN)
            self.show()

        text, about = getattr(self._sender, field), tr("The designer will see it. It may be empty.")
        PromptScreen(heading, text, accept, self.show, about=about, longest=longest).show()

    def _save(self) -> None:
        words = f"{self._log.campaign.manifest.title or 'Infame'} {self._sender.name}"
        stem = file_stem(words, "Infame")
        data = self._log.file_to_send(self._tries, self._sender)
        try:
            place = self.window.host.download(stem + SUFFIX, data)
        except OSError as error:
            text = mark("It was not saved ({reason}). Check the free space, and try again.")
            self._outcome = tr(text, reason=reason(error)), colours.RED
        else:
            self._outcome = tr("Saved among your downloads: {file}", file=place), colours.GREEN
