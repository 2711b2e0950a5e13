"""Asking for harder or easier variations of the open room, and applying one."""

from functools import partial

from editor.analysis.play_analysis import PlayAnalysis
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from editor.ui.dialogs.suggestions import Variations
from editor.ui.widgets.dialog import Dialogs
from editor.ui.widgets.toolkit import Command, Commands
from game.core.words import mark, tr
from game.dungeon.analysis.suggestions.search import Request, Suggestion


class Suggester:
    """The two commands. A search is cancelled as soon as its dialog is closed or replaced."""

    def __init__(self, session: EditSession, analysis: PlayAnalysis, dialogs: Dialogs) -> None:
        self._session, self._analysis, self._dialogs = session, analysis, dialogs
        self._dialog: Variations | None = None
        self._seen: object = None

    def commands(self) -> Commands:
        return {
            "easier": Command(
                mark("Suggest easier variations"), partial(self._ask, False), "Shift+E"
            ),
            "harder": Command(
                mark("Suggest harder variations"), partial(self._ask, True), "Shift+D"
            ),
        }

    def advance(self) -> bool:
        """Says whether there is more to show."""
        if self._dialog and self._dialogs.current is not self._dialog:
            self._dialog.search.cancel()
            self._dialog = None
        search = self._dialog and self._dialog.search
        seen, self._seen = self._seen, search and (search.running, search.progress)
        return seen != self._seen

    def _ask(self, harder: bool) -> None:
        session, workspace = self._session, self._session.workspace
        course = self._analysis.course(workspace.number)
        if not (course and course.crossings):
            raise EditorError(tr("The bot cannot play this room yet. Mend its problems first."))
        kept = session.selection.cells if session.selection else ()
        request = Request(course, harder, 0, kept, self._analysis.bot_result(course.number).rating)
        theme = workspace.campaign.manifest.theme_of(course.number)
        self._dialog = Variations(request, theme, self._apply)
        self._dialogs.open(self._dialog)

    def _apply(self, chosen: Suggestion) -> None:
        self._session.workspace.current.commit(chosen.room, mark("the suggestion"))
        self._session.say(tr("Applied: {change}", change=chosen.idea.summary))
