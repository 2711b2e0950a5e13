"""Making, changing and deleting a campaign's own enemies, tiles, themes and hero."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from editor.files import steps
from editor.files.recovery import Recovery
from editor.model import own_content
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from editor.model.own_content import name_of, row_name
from editor.ui.actions.base import Actions
from editor.ui.dialogs.basic import Question
from editor.ui.dialogs.own.chooser import OwnChooser
from editor.ui.dialogs.own.form import OwnForm
from editor.ui.dialogs.settings import SignForm
from editor.ui.widgets.screen import PanelScreen
from game.content.declarations import Declaration, Kind
from game.content.own.declaring import parents
from game.content.own.settings import SETTINGS
from game.core.words import mark, tr, trn
from game.ui.widgets.screen import Action

_NEXT_STEPS = {
    Kind.ENEMY: mark("{name} is ready to paint with."),
    Kind.TILE: mark("{name} is ready to paint with."),
    Kind.THEME: mark("{name} is now among the themes in each room's settings."),
    Kind.PLAYER: mark("The hero has a new look."),
}
_USED_HERE = mark("{name} is now this room's theme.")


class OwnContentActions(Actions):
    def __init__(self, session: EditSession, screen: PanelScreen, recovery: Recovery) -> None:
        super().__init__(session, screen)
        self._recovery = recovery

    def ask_what(self, picture: Path | None = None) -> None:
        """`picture` is a file that was dropped on the window."""
        title = tr("What is {file} a picture of?", file=picture.name) if picture else None
        content, choose = self._workspace.content, partial(self.edit, picture=picture)
        title = title or tr("Make something of your own")
        self._show(OwnChooser(title, content, self._session.brush, choose))

    def edit(self, entry: Declaration, picture: Path | None = None) -> None:
        """Open the form of one of the campaign's declarations, or of the start of one."""
        old = entry if entry in self._workspace.content.own.entries else None

        def accept(new: Declaration, pictures: Mapping[str, bytes], use_here: bool = False) -> None:
            self._write(self._declare, old, new, pictures, use_here)

        self._show(form := OwnForm(self._workspace, entry, accept, partial(self.ask_delete, entry)))
        if picture:
            form.drop(picture)

    def ask_text(self, entry: Declaration) -> None:
        """What a character says."""

        def accept(text: str | None) -> None:
            self._write(self._declare, entry, entry.put("text", text), {})

        name, text = name_of(entry, self._workspace.content), entry.get("text")
        longest = next(int(each.most) for each in SETTINGS[Kind.TILE] if each.key == "text")
        title, about = tr("What {name} says", name=name), tr("In every room that has it")
        self._show(SignForm(title, about, text if isinstance(text, str) else None, longest, accept))

    def ask_delete(self, entry: Declaration) -> None:
        workspace, delete = self._workspace, partial(self._write, self._delete, entry)
        if not (rooms := own_content.users(workspace, entry)):
            delete("")
            return
        like, answers = entry.like or "", list[tuple[str, Action | None]]()
        content = workspace.base_content if like == entry.code else workspace.content
        if parent := parents(entry.kind, content).get(like):
            label = tr("Replace with {name}", name=row_name(parent)[:20])
            answers.append((label, partial(delete, like)))
        bare = tr("By its number") if entry.kind is Kind.THEME else tr("Erase")
        answers += [(bare, partial(delete, "")), (tr("Cancel"), None)]
        text = trn(
            "One room has it: level {levels}. Undo brings it back, and its picture's file stays.",
            "{count} rooms have it: levels {levels}. Undo brings it back, "
            "and its picture's file stays.",
            len(rooms),
            levels=", ".join(map(str, rooms[:12])) + "..." * (len(rooms) > 12),
        )
        title = tr("Delete {name}?", name=name_of(entry, workspace.content))
        self._show(Question(title, text, *answers))

    def _declare(
        self,
        old: Declaration | None,
        new: Declaration,
        pictures: Mapping[str, bytes],
        use_here: bool = False,
    ) -> None:
        workspace = self._workspace
        # Made before `sync`, the step holds only the form's changes, and keeps outside ones.
        if (step := own_content.declaring(workspace, old, new, pictures, use_here)) is None:
            return
        workspace.sync()
        if not (old and old.code == new.code) and workspace.content.own.find(new.kind, new.key):
            raise EditorError(tr("{code} is taken. Choose another.", code=new.code))
        becomes_the_brush = not old or self._session.brush == old.code != new.code
        steps.perform(workspace, step, self._recovery)
        if new.kind in (Kind.ENEMY, Kind.TILE) and becomes_the_brush:
            self._session.choose_brush(new.code)
        news = _USED_HERE if use_here else "" if old else _NEXT_STEPS[new.kind]
        said = [tr(news, name=name_of(new, workspace.content))] if news else []
        said += [tr("Its picture is {path}.", path=workspace.folder / path) for path in pictures]
        self._say(" ".join(said))

    def _delete(self, entry: Declaration, replacement: str) -> None:
        workspace, name = self._workspace, name_of(entry, self._workspace.content)
        step = own_content.deleting(workspace, entry, replacement)
        workspace.sync()
        steps.perform(workspace, step, self._recovery)
        self._say(tr("Deleted {name}. Undo brings it back.", name=name))
