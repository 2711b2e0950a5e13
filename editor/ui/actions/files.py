"""Saving, opening, closing and recovering a campaign, with the questions that they ask."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from editor.files import folders, places, saving, trash
from editor.files.recovery import Recovery, UnsavedWork, find_unsaved, work_to_offer
from editor.model import runs_folder
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError, WriteError
from editor.model.workspace import Workspace
from editor.ui.actions.base import Actions
from editor.ui.actions.outside_changes import OutsideChanges
from editor.ui.dialogs.basic import Question, format_time, list_files
from editor.ui.dialogs.browser import Browser
from editor.ui.dialogs.remix import remix_form
from editor.ui.widgets.screen import PanelScreen
from game.core.words import tr, trc, trn
from game.level.formats.packs import SUFFIXES, is_pack
from game.level.manifest import MANIFEST
from game.storage.paths import bundled_campaigns, real, working_folder
from game.storage.preferences.recent import remember
from game.storage.reasons import reason
from game.ui.dungeon.play.titles import title_at
from game.ui.widgets.screen import Action

_POLL_INTERVAL = 0.5


class FileActions(Actions):
    def __init__(
        self, session: EditSession, screen: PanelScreen, add_runs: Callable[[Path], object]
    ) -> None:
        super().__init__(session, screen)
        self._add_runs = add_runs
        self.recovery = Recovery()
        self._wait = _POLL_INTERVAL
        self._outside = OutsideChanges(session, screen)
        remember(session.workspace.folder, self._window.notify)
        places.return_to_room(session.workspace, self._window.notify)

    def poll(self, delta_time: float) -> None:
        """Keep the recovery file fresh, and watch the folder."""
        self._wait -= delta_time
        if self._wait > 0:
            return
        self._wait = _POLL_INTERVAL
        self.update_recovery()
        self._outside.poll()

    def update_recovery(self) -> bool:
        """Write the recovery file. Says whether that worked."""
        try:
            self.recovery.keep(self._workspace)
        except OSError as error:
            text = tr("No recovery file can be kept ({reason}). Save often.", reason=reason(error))
            self._say(text, refused=True)
            self._screen.refresh()
            return False
        return True

    def save(self, then: Action = lambda: None) -> None:
        self._session.release()
        self._write(self._save, then)

    def _save(self, then: Action) -> None:
        self.update_recovery()  # A save that is cut short is taken back.
        try:
            backups = saving.save(self._workspace)
        except WriteError as error:
            text = f"{error}\n" + tr("The old file is whole, and your edits are still here.")
            elsewhere = (tr("Save in another folder..."), partial(self._save_elsewhere, then))
            again = (tr("Try again"), partial(self.save, then))
            self._show(Question(tr("Not saved"), text, elsewhere, again, (tr("Cancel"), None)))
            return
        self.update_recovery()
        if self._workspace.conflicts:
            self._outside.ask_about_conflicts(partial(self.save, then))
            return
        remember(self._workspace.folder, self._window.notify)
        said = [tr("Saved.")]
        if not self._workspace.current.level.valid:
            said.append(tr("This room is marked invalid."))
        if kept := [backup.name for backup in backups]:
            said.append(
                trn(
                    "The old file is kept as {files}.",
                    "The old files are kept as {files}.",
                    len(kept),
                    files=list_files(kept),
                )
            )
        self._say(" ".join(said))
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
                raise EditorError(
                    tr("{path} does not exist. To start one there, use New campaign.", path=path)
                )
            self.open(path)

        title, folder = tr("Open a campaign or a level"), self._workspace.folder
        self._show(
            Browser(title, tr("Open"), folder, accept, (".csv", *SUFFIXES, *runs_folder.SUFFIXES))
        )

    def open(self, path: Path) -> None:
        if runs_folder.holds_runs(path):
            self._add_runs(path)
            return
        if is_pack(path):
            form = remix_form(path, self._workspace.base_content, self._switch)
            self._confirm_leaving(partial(self._show, form))
            return
        for document in self._workspace.documents.values():
            if document.path == real(path.parent) / path.name:
                self._workspace.go_to(document.number)
                return
        self._load(path)  # Refuse a bad path before asking about unsaved work.
        self._confirm_leaving(lambda: self._switch(self._load(path), offer=True))

    def _load(self, path: Path) -> Workspace:
        return Workspace(path, self._workspace.base_content)

    def new_campaign(self) -> None:
        def choose(start: Callable[[Path], Workspace]) -> None:
            title = tr("Folder for the new campaign")
            self._choose_folder(title, tr("Create"), lambda folder: self._switch(start(folder)))

        def copy(source: Path) -> None:
            choose(partial(folders.copy_campaign, self._load(source)))

        text = tr("Start with one empty room, or with your own copy of one of these campaigns?")
        empty = partial(
            choose, partial(folders.start_campaign, content=self._workspace.base_content)
        )
        answers = (
            (trc("a new campaign", "Empty"), empty),
            *((title_at(source), partial(copy, source)) for source in bundled_campaigns()),
            (tr("Cancel"), None),
        )
        self._confirm_leaving(partial(self._show, Question(tr("New campaign"), text, *answers)))

    def offer_recovery(self, any_folder: bool) -> None:
        trash.settle(self._workspace)
        found, damaged = find_unsaved()
        if damaged:
            self._say(damaged[0], refused=True)
        self._offer(work_to_offer(found, self._workspace, any_folder))

    def _offer(self, found: Sequence[UnsavedWork]) -> None:
        if not found:
            return
        work = found[0]

        def discard() -> None:
            work.discard()
            self._offer(found[1:])

        def restore() -> None:
            if self._workspace.folder != work.folder or not self._workspace.has_unsaved_work:
                self._switch(self._load(work.path_to_open))
                trash.settle(self._workspace)
            work.restore(self._workspace)
            try:
                self.recovery.keep(self._workspace)
            except OSError:
                return  # The old file is still the only copy.
            self._say(tr("Your edits are back. They are not saved yet."))
            discard()

        if not work.files:  # It stopped just as the last of its work reached the disk.
            discard()
            return
        text = tr(
            "The editor stopped on {date} with unsaved edits to {files} in {folder}. "
            "Restoring them changes no file until you save.",
            date=format_time(work.when),
            files=list_files(work.files),
            folder=work.folder,
        )
        answers = ((tr("Restore"), restore), (tr("Discard"), discard), (tr("Ask next time"), None))
        self._show(Question(tr("Restore unsaved work?"), text, *answers))

    def _confirm_leaving(self, proceed: Action) -> None:
        self._session.release()
        workspace = self._workspace
        names = [document.path.name for document in workspace.unsaved]
        if names or workspace.unsaved_settings:
            text = tr(
                "There are unsaved changes to {files}.", files=list_files(names or [MANIFEST])
            )
        elif wins := workspace.needed_wins:
            won = (
                n for n, each in workspace.documents.items() if each.room in workspace.wins.needed
            )
            number = next(won, next(iter(wins.values())).number)
            text = tr(
                "Your win of level {level} is not saved, and the bot has not proved that room.",
                level=number,
            )
        else:
            proceed()
            return
        answers = (
            (tr("Save"), partial(self.save, proceed)),
            (tr("Discard"), proceed),
            (tr("Cancel"), None),
        )
        self._show(Question(tr("Save your work?"), text, *answers))

    def _save_elsewhere(self, then: Action) -> None:
        def accept(folder: Path) -> None:
            done = tr("Saved the whole campaign in {folder}.", folder=folder)
            self._switch(folders.copy_campaign(self._workspace, folder), done)
            then()

        self._choose_folder(tr("Save the campaign in another folder"), tr("Save"), accept)

    def _choose_folder(self, title: str, verb: str, accept: Callable[[Path], object]) -> None:
        self._show(Browser(title, verb, working_folder(), accept, name="my-campaign"))

    def _switch(self, workspace: Workspace, done: str = "", offer: bool = False) -> None:
        self._session.select(None)
        self._session.floating = None
        places.remember_place(self._workspace, None, self._window.notify)
        places.return_to_room(workspace, self._window.notify)
        self._session.workspace = workspace
        self._say(done or tr("Opened {folder}.", folder=workspace.folder))
        remember(workspace.folder, self._window.notify)
        self.update_recovery()
        if offer:
            self.offer_recovery(any_folder=False)
