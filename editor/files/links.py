"""Turning a link in a campaign's folder into an ordinary file."""

from pathlib import Path

from editor.model.errors import writing
from editor.model.workspace import Workspace
from game.level.campaign.loading import content_to_copy
from game.storage.atomic import drafted, remove


def replace_link(workspace: Workspace, link: Path) -> None:
    """Put a copy of the room or the settings in the link's place. Its target is left alone."""
    with writing(link):
        if (content := content_to_copy(link)) is None:
            remove(link)
        else:
            with drafted(link, content) as put_in_place:
                put_in_place()
    workspace.sync()
