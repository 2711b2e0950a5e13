"""Importing a Tiled map and exporting a room as one, with their dialogs."""

from functools import partial
from pathlib import Path

from editor.model import map_edits
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError, writing
from editor.ui.actions.links import asking_about_links
from editor.ui.dialogs.basic import Question, replace_question
from editor.ui.dialogs.browser import Browser
from editor.ui.widgets.dialog import Dialogs
from game.core.cells import Cell
from game.core.words import mark, tr
from game.tiled.errors import TiledError, border_warning
from game.tiled.writer import write_map

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")


class TiledActions:
    def __init__(self, session: EditSession, dialogs: Dialogs) -> None:
        self._session, self._dialogs = session, dialogs

    def ask_import(self) -> None:
        folder = self._session.workspace.folder
        self._dialogs.open(
            Browser(tr("Import a Tiled map"), tr("Import"), folder, self.import_map, _MAP_SUFFIXES)
        )

    def import_map(self, path: Path) -> None:
        """A map named after a level goes back into it, undoably. Any other is a new room."""
        from game.tiled.reader import read_map  # Slow to import, and seldom needed.

        workspace = self._session.workspace
        walled: list[Cell] = []
        try:
            room = read_map(path, on_walled=walled.append, content=workspace.content)
        except TiledError as error:
            self._dialogs.open(Question(tr("Not imported"), str(error)))
            return
        same = [d for d in workspace.documents.values() if d.path.stem.lower() == path.stem.lower()]
        if not same:
            map_edits.add(workspace, room)
        document = same[0] if same else workspace.current
        if room == document.room and same:
            done = mark("{file} is the same as level {level}, so nothing changed.")
        elif same:
            done = mark("{file} replaced level {level}. It is not saved yet, and can be undone.")
        else:
            done = mark("Imported {file} as level {level}. It is not saved yet.")
        document.commit(room, mark("the import"))
        workspace.go_to(document.number)
        self._session.say(tr(done, file=path.name, level=document.number))
        if walled:
            text = f"{path.name}: {border_warning(walled)}"
            self._dialogs.open(Question(tr("Imported with changes"), text))

    def ask_export(self) -> None:
        name = self._session.workspace.current.path.with_suffix(".tmx").name
        folder = self._session.workspace.folder
        self._dialogs.open(
            Browser(tr("Export to Tiled"), tr("Export"), folder, self._export, ".tmx", name)
        )

    def _export(self, path: Path, force: bool = False) -> None:
        if path.suffix.lower() != ".tmx":
            raise EditorError(tr("{file} must end in .tmx.", file=path.name))
        with writing(path):
            try:
                write_map(self._session.room, path, force=force)
            except FileExistsError as error:
                again = partial(
                    asking_about_links,
                    self._session.workspace,
                    self._dialogs,
                    partial(self._export, path, True),
                )
                self._dialogs.open(replace_question(error.filename or path, again))
                return
        self._session.say(tr("Exported {path}, with its tileset beside it.", path=path))
