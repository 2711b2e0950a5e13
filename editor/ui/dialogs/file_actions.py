"""Saving, opening, closing, recovering and outside changes, with the questions that they ask."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from editor.files import folders, places
from editor.files.recovery import Recovery, UnsavedWork, find_unsaved
from editor.model.errors import EditorError, WriteError
from editor.model.session import EditSession
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Question, format_time
from editor.ui.dialogs.browser import Browser
from editor.ui.dialogs.links import asking_about_links
from editor.ui.widgets.dialog import Dialogs
from game.level.packs import SUFFIXES, is_pack
from game.storage.paths import bundled, real, working_folder
from game.storage.recent import remember
from game.ui.platform.window import Window
from game.ui.widgets.screen import Action

_POLL_INTERVAL = 0.5


class FileActions:
    def __init__(self, session: EditSession, dialogs: Dialogs, window: Window) -> None:
        self._session, self._dialogs, self._window = session, dialogs, window
        self._say, self._show = session.say, dialogs.open
        self.recovery = Recovery()
        self._wait = _POLL_INTERVAL
        self._postponed: Sequence[object] = []
        remember(session.workspace.folder, window.notify)
        places.return_to_room(session.workspace, window.notify)

    @property
    def _workspace(self) -> Workspace:
        return self._session.workspace

    def poll(self, delta_time: float) -> None:
        """Keep the recovery file fresh, and watch the folder."""
        self._wait -= delta_time
        if self._wait > 0:
            return
        self._wait = _POLL_INTERVAL
        self.update_recovery()
        if self._dialogs.current or self._session.stroke:
            return  # Never reload a room in the middle of an action.
        workspace, stored = self._workspace, self._workspace.stored
        if reloaded := workspace.poll():
            self._say(f"Reloaded {_listed([d.path.name for d in reloaded])}: changed outside.")
        if workspace.stored is not stored:
            self._window.stale = True
            fileless = {n for n, document in workspace.documents.items() if not document.saved}
            if gone := [level.path.name for n, level in stored.levels.items() if n in fileless]:
                self._say(f"Gone from the folder, and kept here unsaved: {_listed(gone)}.", True)
        theirs = [document.outside for document in workspace.conflicts if document.outside]
        # A file with no grid may be half written. It is asked about only on saving.
        if any(not level.fault and level not in self._postponed for level in theirs):
            self._postponed = theirs
            self._ask_conflicts()

    def update_recovery(self) -> bool:
        """Write the recovery file. Says whether that worked."""
        try:
            self.recovery.keep(self._workspace)
        except OSError as error:
            self._say(f"No recovery file can be kept ({error.strerror}). Save often.", refused=True)
            self._window.stale = True
            return False
        return True

    def save(self, then: Action = lambda: None) -> None:
        self._session.release()
        asking_about_links(self._workspace, self._dialogs, partial(self._save, then))

    def _save(self, then: Action) -> None:
        try:
            backups = self._workspace.save()
        except WriteError as error:
            text = f"{error}\nThe old file is whole, and your edits are still here."
            elsewhere = ("Save in another folder...", partial(self._save_elsewhere, then))
            again = ("Try again", partial(self.save, then))
            self._show(Question("Not saved", text, elsewhere, again, ("Cancel", None)))
            return
        self.update_recovery()
        if self._workspace.conflicts:
            self._ask_conflicts(partial(self.save, then))
            return
        remember(self._workspace.folder, self._window.notify)
        kept = f" The old file is kept as {_listed([b.name for b in backups])}." if backups else ""
        invalid = "" if self._workspace.current.level.valid else " This room is marked invalid."
        self._say(f"Saved.{invalid}{kept}")
        then()

    def close(self) -> None:
        def leave() -> None:
            self.recovery.forget()
            places.remember_place(self._workspace, self._window.plain_size, self._window.notify)
            self._window.close()

        self._confirm_leaving(leave)

    def browse(self) -> None:
        def accept(path: Path) -> None:
            if not path.exists():
                raise EditorError(f"{path} does not exist. To start one there, use New campaign.")
            self.open(path)

        folder = self._workspace.folder
        self._show(
            Browser("Open a campaign or a level", "Open", folder, accept, (".csv", *SUFFIXES))
        )

    def open(self, path: Path) -> None:
        if is_pack(path):
            self._remix(path)
            return
        for document in self._workspace.documents.values():
            if document.path == real(path.parent) / path.name:
                self._workspace.number = document.number
                return
        Workspace(path)  # Refuse a bad path before asking about unsaved work.
        self._confirm_leaving(lambda: self._switch(Workspace(path), offer=True))

    def _remix(self, path: Path) -> None:
        def accept(folder: Path) -> None:
            self._switch(folders.remix(pack, folder))
            self._say(f"This is a copy of {path.name}, in {folder}. The pack stays as it is.")

        pack, offered = folders.open_pack(path), folders.folder_for(path)
        title = f"Folder for your copy of {path.name}"
        ask = Browser(title, "Copy", offered.parent, accept, name=offered.name)
        self._confirm_leaving(partial(self._show, ask))

    def new_campaign(self) -> None:
        def choose(start: Callable[[Path], Workspace]) -> None:
            title = "Folder for the new campaign"
            self._choose_folder(title, "Create", lambda folder: self._switch(start(folder)))

        def copy() -> None:
            choose(partial(folders.copy_campaign, Workspace(bundled("levels"))))

        text = "Start with one empty room, or with a copy of the rooms that come with the game?"
        empty = partial(choose, folders.start_campaign)
        answers = (("Empty", empty), ("A copy", copy), ("Cancel", None))
        self._confirm_leaving(partial(self._show, Question("New campaign", text, *answers)))

    def offer_recovery(self, any_folder: bool) -> None:
        found, damaged = find_unsaved()
        if damaged:
            self._say(damaged[0], refused=True)
        folder = self._workspace.folder
        if found and any_folder and all(work.folder != folder for work in found):
            folder = found[-1].folder
        self._offer([work for work in found if work.folder == folder])

    def _offer(self, found: Sequence[UnsavedWork]) -> None:
        if not found:
            return
        work = found[0]

        def restore() -> None:
            if self._workspace.folder != work.folder or not self._workspace.unsaved:
                self._switch(Workspace(work.path_to_open))
            work.restore(self._workspace)
            try:
                self.recovery.keep(self._workspace)
            except OSError:
                return  # The old file is still the only copy.
            work.discard()
            self._say("Your edits are back. They are not saved yet.")
            self._offer(found[1:])

        def discard() -> None:
            work.discard()
            self._offer(found[1:])

        text = (
            f"The editor stopped on {format_time(work.when)} with unsaved edits to "
            f"{_listed([edit.file for edit in work.edits])} in {work.folder}. "
            "Restoring them changes no file until you save."
        )
        answers = (("Restore", restore), ("Discard", discard), ("Ask next time", None))
        self._show(Question("Restore unsaved work?", text, *answers))

    def _confirm_leaving(self, proceed: Action) -> None:
        self._session.release()
        workspace = self._workspace
        won = (n for n, each in workspace.documents.items() if each.room in workspace.wins.needed)
        if unsaved := workspace.unsaved:
            text = f"There are unsaved changes to {_listed([d.path.name for d in unsaved])}."
        elif (number := next(won, None)) is not None:
            text = f"Your win of level {number} is not saved, and the bot has not proved that room."
        else:
            proceed()
            return
        answers = (("Save", partial(self.save, proceed)), ("Discard", proceed), ("Cancel", None))
        self._show(Question("Save your work?", text, *answers))

    def _ask_conflicts(self, then: Action = lambda: None) -> None:
        if not self._workspace.conflicts:
            then()
            return
        document = self._workspace.conflicts[0]

        def resolve(keep_mine: bool) -> None:
            document.resolve_conflict(keep_mine)
            self._ask_conflicts(then)

        fault = document.outside and document.outside.fault
        text = "Another program changed this file while you had unsaved edits to it. "
        answers: list[tuple[str, Action | None]] = [("Keep mine", partial(resolve, True))]
        if fault:
            text += f"It may still be writing, as the file holds no proper grid. {fault}"
        else:
            text += "Whichever you keep, Undo brings back the other."
            answers.append(("Load theirs", partial(resolve, False)))
        self._show(Question(f"{document.path.name} has changed", text, *answers, ("Later", None)))

    def _save_elsewhere(self, then: Action) -> None:
        def accept(folder: Path) -> None:
            self._switch(folders.copy_campaign(self._workspace, folder))
            self._say(f"Saved the whole campaign in {folder}.")
            then()

        self._choose_folder("Save the campaign in another folder", "Save", accept)

    def _choose_folder(self, title: str, verb: str, accept: Callable[[Path], object]) -> None:
        self._show(Browser(title, verb, working_folder(), accept, name="my-campaign"))

    def _switch(self, workspace: Workspace, offer: bool = False) -> None:
        self._session.select(None)
        self._session.floating = None
        places.remember_place(self._workspace, None, self._window.notify)
        places.return_to_room(workspace, self._window.notify)
        self._session.workspace = workspace
        self._say(f"Opened {workspace.folder}.")
        remember(workspace.folder, self._window.notify)
        self.update_recovery()
        if offer:
            self.offer_recovery(any_folder=False)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if names[4:] else "")
