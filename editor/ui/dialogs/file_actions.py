"""Saving, opening, closing, recovering and outside changes, with the questions that they ask."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from editor.files import folders
from editor.files.recovery import Recovery, UnsavedWork, find_unsaved
from editor.model.errors import EditorError, WriteError
from editor.model.session import EditSession
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Question, moment
from editor.ui.dialogs.browser import Browser
from editor.ui.widgets.dialog import Dialogs
from game.storage.paths import bundled, real, working_folder
from game.storage.recent import remember
from game.ui.platform.window import Window
from game.ui.widgets.screen import Action

_UPDATE_INTERVAL = 0.5


class FileActions:
    def __init__(self, session: EditSession, dialogs: Dialogs, window: Window) -> None:
        self._session, self._dialogs, self._window = session, dialogs, window
        self.recovery = Recovery()
        self._wait = _UPDATE_INTERVAL
        self._postponed: list[object] = []
        remember(session.workspace.folder, self._window.notify)

    @property
    def _workspace(self) -> Workspace:
        return self._session.workspace

    def update_background(self, delta_time: float) -> None:
        """Keep the recovery file fresh, and watch the folder."""
        self._wait -= delta_time
        if self._wait > 0:
            return
        self._wait = _UPDATE_INTERVAL
        self.update_recovery()
        if self._dialogs.current or self._session.stroke:
            return  # Nothing changes under the designer's hand.
        stored = self._workspace.stored
        if reloaded := self._workspace.poll():
            self._session.say(
                f"Reloaded {_listed([d.path.name for d in reloaded])}: changed outside."
            )
        if self._workspace.stored is not stored:
            self._window.stale = True
            documents = self._workspace.documents
            if gone := [
                v.path.name
                for n, v in stored.levels.items()
                if n in documents and not documents[n].saved
            ]:
                self._session.say(
                    f"Gone from the folder, and kept here unsaved: {_listed(gone)}.", True
                )
        for document in self._workspace.conflicts:
            # A file with no grid may be half written. It is asked about only on saving.
            if (
                document.outside
                and not document.outside.fault
                and document.outside not in self._postponed
            ):
                self._postponed = [d.outside for d in self._workspace.conflicts]
                self._ask_conflicts(None)

    def update_recovery(self) -> bool:
        """Whether the recovery file is up to date."""
        try:
            self.recovery.keep(self._workspace)
        except OSError as error:
            cause = f"No recovery file can be kept ({error.strerror}). Save often."
            self._session.say(cause, refused=True)
            self._window.stale = True
            return False
        return True

    def save(self, then: Action | None = None) -> None:
        self._session.release()
        try:
            backups = self._workspace.save()
        except WriteError as error:
            self._dialogs.open(
                Question(
                    "Not saved",
                    f"{error}\nThe old file is whole, and your edits are still here.",
                    ("Save in another folder...", partial(self._save_elsewhere, then)),
                    ("Try again", partial(self.save, then)),
                    ("Cancel", None),
                )
            )
            return
        self.update_recovery()
        if self._workspace.conflicts:
            self._ask_conflicts(partial(self.save, then))
            return
        remember(self._workspace.folder, self._window.notify)
        kept = f" The old file is kept as {_listed([b.name for b in backups])}." if backups else ""
        invalid = "" if self._workspace.current.level.valid else " This room is marked invalid."
        self._session.say(f"Saved.{invalid}{kept}")
        if then:
            then()

    def close(self) -> None:
        def leave() -> None:
            self.recovery.forget()
            self._window.close()

        self._after_asking(leave)

    def browse(self) -> None:
        def accept(path: Path) -> None:
            if not path.exists():
                raise EditorError(f"{path} does not exist. To start one there, use New campaign.")
            self.open(path)

        self._dialogs.open(
            Browser("Open a campaign or a level", "Open", self._workspace.folder, accept, ".csv")
        )

    def open(self, path: Path) -> None:
        for document in self._workspace.documents.values():
            if document.path == real(path.parent) / path.name:
                self._workspace.number = document.number
                return
        Workspace(path)  # Refuse a bad path before asking about unsaved work.
        self._after_asking(lambda: self._switch(Workspace(path), offer=True))

    def new_campaign(self) -> None:
        def choose(start: Callable[[Path], Workspace]) -> None:
            self._choose_folder(
                "Folder for the new campaign", "Create", lambda p: self._switch(start(p))
            )

        question = Question(
            "New campaign",
            "Start with one empty room, or with a copy of the rooms that come with the game?",
            ("Empty", partial(choose, folders.start_campaign)),
            (
                "A copy",
                lambda: choose(partial(folders.copy_campaign, Workspace(bundled("levels")))),
            ),
            ("Cancel", None),
        )
        self._after_asking(partial(self._dialogs.open, question))

    def offer_recovery(self, any_folder: bool) -> None:
        found, damaged = find_unsaved()
        if damaged:
            self._session.say(damaged[0], refused=True)
        folder = self._workspace.folder
        if found and any_folder and all(unsaved_work.folder != folder for unsaved_work in found):
            folder = found[-1].folder
        self._offer([unsaved_work for unsaved_work in found if unsaved_work.folder == folder])

    def _offer(self, found: Sequence[UnsavedWork]) -> None:
        if not found:
            return
        unsaved_work = found[0]

        def restore() -> None:
            if self._workspace.folder != unsaved_work.folder or not self._workspace.unsaved:
                self._switch(Workspace(unsaved_work.opening))
            unsaved_work.restore(self._workspace)
            try:
                self.recovery.keep(self._workspace)
            except OSError:
                return  # The old file is still the only copy.
            unsaved_work.discard()
            self._session.say("Your edits are back. They are not saved yet.")
            self._offer(found[1:])

        def discard() -> None:
            unsaved_work.discard()
            self._offer(found[1:])

        text = (
            f"The editor stopped on {moment(unsaved_work.when)} with unsaved edits to "
            f"{_listed([edit.file for edit in unsaved_work.edits])} in {unsaved_work.folder}. "
            "Restoring them changes no file until you save."
        )
        answers = (("Restore", restore), ("Discard", discard), ("Ask next time", None))
        self._dialogs.open(Question("Restore unsaved work?", text, *answers))

    def _after_asking(self, proceed: Action) -> None:
        self._session.release()
        if not (unsaved := self._workspace.unsaved):
            proceed()
            return
        text = f"There are unsaved changes to {_listed([d.path.name for d in unsaved])}."
        answers = (("Save", partial(self.save, proceed)), ("Discard", proceed), ("Cancel", None))
        self._dialogs.open(Question("Save your work?", text, *answers))

    def _ask_conflicts(self, then: Action | None) -> None:
        if not self._workspace.conflicts:
            if then:
                then()
            return
        document = self._workspace.conflicts[0]

        def settle(keep_mine: bool) -> None:
            document.settle(keep_mine)
            self._ask_conflicts(then)

        fault = document.outside and document.outside.fault
        text = "Another program changed this file while you had unsaved edits to it. "
        answers: list[tuple[str, Action | None]] = [("Keep mine", partial(settle, True))]
        if fault:
            text += f"It may still be writing, as the file holds no proper grid. {fault}"
        else:
            text += "Whichever you keep, Undo brings back the other."
            answers.append(("Load theirs", partial(settle, False)))
        self._dialogs.open(
            Question(f"{document.path.name} has changed", text, *answers, ("Later", None))
        )

    def _save_elsewhere(self, then: Action | None) -> None:
        def accept(folder: Path) -> None:
            self._switch(folders.copy_campaign(self._workspace, folder))
            self._session.say(f"Saved the whole campaign in {folder}.")
            if then:
                then()

        self._choose_folder("Save the campaign in another folder", "Save", accept)

    def _choose_folder(self, title: str, verb: str, accept: Callable[[Path], object]) -> None:
        self._dialogs.open(Browser(title, verb, working_folder(), accept, name="my-campaign"))

    def _switch(self, workspace: Workspace, offer: bool = False) -> None:
        self._session.select(None)
        self._session.workspace = workspace
        self._session.say(f"Opened {workspace.folder}.")
        remember(workspace.folder, self._window.notify)
        self.update_recovery()
        if offer:
            self.offer_recovery(any_folder=False)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if names[4:] else "")
