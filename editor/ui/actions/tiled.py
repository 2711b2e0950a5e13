"""Importing a Tiled map and exporting a room as one, with their dialogs."""

from functools import partial
from pathlib import Path

from editor.model import map_edits
from editor.model.errors import EditorError, writing
from editor.ui.actions.base import Actions
from editor.ui.dialogs.basic import Question
from editor.ui.dialogs.browser import Browser
from game.core.cells import Cell
from game.core.words import mark, tr
from game.tiled.errors import TiledError, border_warning
from game.tiled.writer import write_map

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")


class TiledActions(Actions):
    def ask_import(self) -> None:
        folder = self._workspace.folder
        self._show(
            Browser(tr("Import a Tiled map"), tr("Import"), folder, self.import_map, _MAP_SUFFIXES)
        )

    def import_map(self, path: Path) -> None:
        """A map named after a level goes back into it, undoably. Any other is a new room."""
        from game.tiled.reader import read_map  # Slow to import, and seldom needed.

        workspace = self._workspace
        walled: list[Cell] = []
        try:
            room = read_map(path, on_walled=walled.append, content=workspace.content)
        except TiledError as error:
            self._show(Question(tr("Not imported"), str(error)))
            return
        same = [d for d in workspace.documents.values() if d.path.stem.lower() == path.stem.lower()]
        if not same:
            map_edits.add(workspace, room)
            done = mark("Imported {file} as level {level}. It is not saved yet.")
        else:
            done = mark("{file} replaced level {level}. It is not saved yet, and can be undone.")
            if room == same[0].room:
                done = mark("{file} is the same as level {level}, so nothing changed.")
            same[0].commit(room, mark("the import"))
            workspace.go_to(same[0].number)
        self._say(tr(done, file=path.name, level=workspace.number))
        if walled:
            text = f"{path.name}: {border_warning(walled)}"
            self._show(Question(tr("Imported with changes"), text))

    def ask_export(self) -> None:
        name = self._workspace.current.path.with_suffix(".tmx").name
        folder = self._workspace.folder
        self._show(Browser(tr("Export to Tiled"), tr("Export"), folder, self._export, ".tmx", name))

    def _export(self, path: Path, force: bool = False) -> None:
        if path.suffix.lower() != ".tmx":
            raise EditorError(tr("{file} must end in .tmx.", file=path.name))
        with writing(path):
            try:
                write_map(self._session.room, path, force=force)
            except FileExistsError as error:
                text = tr("{path} already exists.", path=error.filename or path)
                replace = (tr("Replace"), partial(self._write, self._export, path, True))
                self._show(Question(tr("Replace the file?"), text, replace, (tr("Cancel"), None)))
                return
        self._say(tr("Exported {path}, with its tileset beside it.", path=path))
