"""Reloading what another program has changed, and asking where that conflicts with edits."""

from collections.abc import Sequence
from functools import partial

from editor.ui.actions.base import Actions
from editor.ui.dialogs.basic import Question, list_files
from game.content.declarations import Declarations
from game.core.words import tr
from game.level.manifest import MANIFEST
from game.ui.widgets.screen import Action


class OutsideChanges(Actions):
    _postponed: Sequence[object] = ()

    def poll(self) -> None:
        if self._screen.dialog or self._session.stroke:
            return  # Never reload a room in the middle of an action.
        workspace, stored = self._workspace, self._workspace.stored
        reloaded = [document.path.name for document in workspace.poll()]
        if reloaded := reloaded + _changed_content(stored.content.own, workspace.content.own):
            self._say(tr("Reloaded {files}: changed outside.", files=list_files(reloaded)))
        if workspace.stored is not stored:
            self._screen.refresh()
            fileless = {n for n, document in workspace.documents.items() if not document.saved}
            if gone := [level.path.name for n, level in stored.levels.items() if n in fileless]:
                files = list_files(gone)
                text = tr("Gone from the folder, and kept here unsaved: {files}.", files=files)
                self._say(text, refused=True)
        theirs = [document.outside for document in workspace.conflicts if document.outside]
        # A file with no grid may be half written. It is asked about only on saving.
        if any(not level.fault and level not in self._postponed for level in theirs):
            self._postponed = theirs
            self.ask_about_conflicts()

    def ask_about_conflicts(self, then: Action = lambda: None) -> None:
        if not self._workspace.conflicts:
            then()
            return
        document = self._workspace.conflicts[0]

        def resolve(keep_mine: bool) -> None:
            document.resolve_conflict(keep_mine)
            self.ask_about_conflicts(then)

        fault = document.outside and document.outside.fault
        said = [tr("Another program changed this file while you had unsaved edits to it.")]
        answers: list[tuple[str, Action | None]] = [(tr("Keep mine"), partial(resolve, True))]
        if fault:
            said += [tr("It may still be writing, as the file holds no proper grid."), str(fault)]
        else:
            said.append(tr("Whichever you keep, Undo brings back the other."))
            answers.append((tr("Load theirs"), partial(resolve, False)))
        title = tr("{file} has changed", file=document.path.name)
        self._show(Question(title, " ".join(said), *answers, (tr("Later"), None)))


def _changed_content(old: Declarations, new: Declarations) -> list[str]:
    if old.entries != new.entries:
        return [MANIFEST]
    return [path for path, _ in new.pictures if old.files.get(path) != new.files.get(path)]
