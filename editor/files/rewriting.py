"""What renumbering and recoding share: a plan to change a value in every room that holds it."""

from collections.abc import Iterable
from typing import NamedTuple

from editor.model.document import Document
from editor.model.errors import EditorError
from editor.model.history import Rewrite
from editor.model.workspace import Workspace
from game.core.words import tr
from game.level import Room


class Rewriting(NamedTuple):
    changes: dict[str, bytes | None]
    rewrites: dict[str, Rewrite]
    """What would put the files back as they were."""
    documents: list[tuple[Document, Document]]
    """Each room that it touches, before and after."""
    kept_rooms: dict[int, Room]
    """Rooms that undo puts back whole, such as one with an exit to a number that was free."""

    def apply(self, workspace: Workspace) -> None:
        """Put the new rooms in the workspace. Call this once the files are written."""
        needed = workspace.wins.needed
        needed.update([after.room for before, after in self.documents if before.room in needed])
        for before, after in self.documents:
            if before.number != after.number:
                workspace.close(before.number)
        workspace.documents.update({after.number: after for _, after in self.documents})


def require_no_outside_changes(documents: Iterable[Document]) -> None:
    for document in documents:
        if document.outside:
            raise EditorError(
                tr("{file} was changed outside. Settle that first.", file=document.path.name)
            )
