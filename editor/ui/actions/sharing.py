"""Writing a campaign as one file to send, with the questions that this asks."""

import os
from functools import partial
from pathlib import Path

from editor.files.folders import is_pack_of, pack_path, write_pack
from editor.model.errors import EditorError
from editor.ui.actions.base import Actions
from editor.ui.dialogs.basic import Question
from editor.ui.dialogs.browser import Browser
from game.core.words import tr
from game.level.formats.packs import SUFFIX, SUFFIXES


class PackWriter(Actions):
    def ask_where(self) -> None:
        path, heading = pack_path(self._workspace), tr("The file to send")
        self._show(Browser(heading, tr("Write"), path.parent, self._pack, SUFFIX, path.name))

    def _pack(self, path: Path, force: bool = False) -> None:
        if os.path.isdir(path):
            raise EditorError(tr("{path} is a folder. Add a name for the file.", path=path))
        if path.suffix.lower() not in SUFFIXES:
            path = path.with_name(path.name + SUFFIX)
        if os.path.lexists(path) and not force:
            self._ask_to_replace(path)
            return
        warnings = write_pack(self._workspace, path)
        text = tr(
            "Wrote {path}\n\nYour friend drops it on the game's title screen, or finds it under "
            "Open a campaign. If you send a corrected one later, they keep their progress.",
            path=path,
        )
        self._show(Question(tr("Ready to send"), "\n\n".join([text, *warnings[:1]])))

    def _ask_to_replace(self, path: Path) -> None:
        replace = (tr("Replace"), partial(self._pack, path, True))
        rename = (tr("Choose another name"), self.ask_where)
        if is_pack_of(self._workspace, path):
            text = tr("{path} is this campaign, as you last sent it.", path=path)
            self._show(Question(tr("Replace the file?"), text, replace, rename))
        else:
            text = tr("{path} already exists, and is not a pack of this campaign.", path=path)
            answers = (rename, replace, (tr("Cancel"), self.ask_where))
            self._show(Question(tr("Replace the file?"), text, *answers))
