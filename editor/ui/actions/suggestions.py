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


def suggestion_commands(session: EditSession, analysis: PlayAnalysis, dialogs: Dialogs) -> Commands:
    def ask(harder: bool) -> None:
        course = analysis.course(session.workspace.number)
        if not (course and course.crossings):
            raise EditorError(tr("The bot cannot play this room yet. Mend its problems first."))
        kept = session.selection.cells if session.selection else ()
        request = Request(course, harder, 0, kept, analysis.bot_result(course.number).rating)
        theme = session.workspace.campaign.manifest.theme_of(course.number)
        dialogs.open(Variations(request, theme, apply))

    def apply(chosen: Suggestion) -> None:
        session.workspace.current.commit(chosen.room, mark("the suggestion"))
        session.say(tr("Applied: {change}", change=chosen.idea.summary))

    return {
        "easier": Command(mark("Suggest easier variations"), partial(ask, False), "Shift+E"),
        "harder": Command(mark("Suggest harder variations"), partial(ask, True), "Shift+D"),
    }
