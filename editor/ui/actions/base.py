"""What every group of actions has: the session, the screen, and the question about links."""

from collections.abc import Callable

from editor.files.saving import replace_link
from editor.model.drawing.session import EditSession
from editor.model.errors import LinkedFileError
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Question
from editor.ui.widgets.screen import PanelScreen
from game.core.words import tr
from game.ui.widgets.screen import Action


class Actions:
    def __init__(self, session: EditSession, screen: PanelScreen) -> None:
        self._session, self._screen, self._window = session, screen, screen.window
        self._say, self._show = session.say, screen.open_dialog

    @property
    def _workspace(self) -> Workspace:
        return self._session.workspace

    def _write(self, change: Callable[..., object], *given: object) -> None:
        """Make a change on disk. If it meets a link, ask what to do, and then make it again."""
        try:
            change(*given)
        except LinkedFileError as error:
            link, target = error.link, error.target

            def replace() -> None:
                replace_link(self._workspace, link)
                self._write(change, *given)

            def follow() -> None:
                self._workspace.files.followed[link] = target
                self._write(change, *given)

            effect = tr("Replacing the link puts an ordinary file here, and changes nothing there.")
            answers: list[tuple[str, Action | None]] = [(tr("Replace the link"), replace)]
            if error.can_follow:
                answers.append((tr("Overwrite that file"), follow))
            answers.append((tr("Cancel"), None))
            self._show(Question(tr("This file is a link"), f"{error}\n{effect}", *answers))
