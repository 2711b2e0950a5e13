"""The question that comes before any write to a link."""

from editor.files.links import replace_link
from editor.model.errors import LinkedFileError
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Question
from editor.ui.widgets.dialog import Dialogs
from game.core.words import tr
from game.ui.widgets.screen import Action


def asking_about_links(workspace: Workspace, dialogs: Dialogs, change: Action) -> None:
    """Make a change. If it meets a link, ask what to do, and then make it again."""
    try:
        change()
    except LinkedFileError as error:
        link, target = error.link, error.target

        def replace() -> None:
            replace_link(workspace, link)
            asking_about_links(workspace, dialogs, change)

        def follow() -> None:
            workspace.files.followed[link] = target
            asking_about_links(workspace, dialogs, change)

        effect = tr("Replacing the link puts an ordinary file here, and changes nothing there.")
        answers: list[tuple[str, Action | None]] = [(tr("Replace the link"), replace)]
        if error.can_follow:
            answers.append((tr("Overwrite that file"), follow))
        answers.append((tr("Cancel"), None))
        dialogs.open(Question(tr("This file is a link"), f"{error}\n{effect}", *answers))
