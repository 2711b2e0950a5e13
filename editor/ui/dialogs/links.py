"""The question that comes before any write to a link."""

from editor.files.links import replace_link
from editor.model.errors import LinkedFileError
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Question
from editor.ui.widgets.dialog import Dialogs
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
            workspace.followed[link] = target
            asking_about_links(workspace, dialogs, change)

        text = f"{error}\nReplacing the link puts an ordinary file here, and changes nothing there."
        answers: list[tuple[str, Action | None]] = [("Replace the link", replace)]
        if error.can_follow:
            answers.append(("Overwrite that file", follow))
        dialogs.open(Question("This file is a link", text, *answers, ("Cancel", None)))
