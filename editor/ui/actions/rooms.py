"""Adding, naming, renumbering and deleting rooms, with their dialogs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from editor.files import steps, trash
from editor.files.recovery import Recovery
from editor.model import map_edits
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from editor.model.history import Step
from editor.ui.actions.base import Actions
from editor.ui.dialogs.basic import Form, Menu, format_time
from editor.ui.dialogs.settings import CampaignForm, RoomForm, SignForm
from editor.ui.widgets.screen import PanelScreen
from editor.ui.widgets.toolkit import Command
from game.core.dice import fresh_seed
from game.core.words import mark, tr, trc
from game.level.manifest import LONGEST_ROOM_TEXT, Manifest, RoomSettings
from game.level.tokens import LAST_LEVEL, exit_number, is_exit, quote


class RoomActions(Actions):
    def __init__(self, session: EditSession, screen: PanelScreen, recovery: Recovery) -> None:
        super().__init__(session, screen)
        self._recovery = recovery

    def _perform(self, change: Callable[..., str], *given: object) -> None:
        """Make one of the changes in `steps`, and say what it did."""
        self._write(lambda: self._say(change(self._workspace, *given, self._recovery)))

    def add(self) -> None:
        added = map_edits.add(self._workspace, self._workspace.blank_room)
        self._say(f"{added} " + tr("The dice fill it with a generated room."))

    def duplicate(self) -> None:
        self._say(map_edits.duplicate(self._workspace))

    def generate(self) -> None:
        room = map_edits.generated(self._workspace, fresh_seed())
        self._workspace.current.commit(room, mark("the generated room"))
        self._say(tr("Generated. Roll again for another, or undo."))

    def follow(self) -> None:
        session, door = self._session, self._session.cursor
        if door not in session.room.exits:
            text = mark("{cell} is not an exit or a sign. Put the cursor on one first.")
            raise EditorError(tr(text, cell=door.name))
        self.visit(session.room.exits[door])

    def ask_room_text(self) -> None:
        def accept(text: str | None) -> None:
            def change(manifest: Manifest) -> Manifest:
                return manifest.with_room(number, manifest.room(number)._replace(text=text))

            label = partial(tr, mark("the sign's text in level {level}"), level=number)
            steps.edit_manifest(workspace, change, label, self._recovery)

        workspace, number = self._workspace, self._workspace.number
        title, about = tr("What the sign says"), tr("Every plain sign in this room says it")
        old = workspace.campaign.manifest.texts.get(number)
        self._show(SignForm(title, about, old, LONGEST_ROOM_TEXT, partial(self._write, accept)))

    def visit(self, number: int) -> None:
        session, workspace = self._session, self._workspace
        if made := map_edits.visit(workspace, number):
            self._say(made)
            # The brush's old number would now make this room lead to itself.
            session.exit_number = workspace.free_number(min(workspace.number + 1, LAST_LEVEL))
            if is_exit(session.brush):
                session.brush = str(session.exit_number)

    def make_final(self) -> None:
        self._perform(steps.choose_final, self._workspace.number)

    def ask_exit_number(self) -> None:
        def accept(text: str) -> None:
            self._session.choose_brush(str(_number(text)))

        fields = {tr("Leads to level"): str(self._session.exit_number)}
        text = tr("On the border an exit is a door. Further in it is a staircase.")
        self._show(Form(trc("of a room", "Exit"), text, fields, accept))

    def ask_room_settings(self) -> None:
        def accept(new: RoomSettings, for_all: bool) -> None:
            def change(manifest: Manifest) -> Manifest:
                if for_all:
                    themes = dict.fromkeys(workspace.numbers, new.theme) if new.theme else {}
                    manifest = replace(manifest, themes=themes)
                return manifest.with_room(number, new)

            if for_all:
                label = mark("the theme of every room")
            elif new._replace(name=old.name) == old:
                label = mark("naming level {level}")
            else:
                label = mark("the settings of level {level}")
            steps.edit_manifest(workspace, change, partial(tr, label, level=number), self._recovery)

        workspace, number = self._workspace, self._workspace.number
        old = workspace.campaign.manifest.room(number)
        self._show(RoomForm(self._session.room, number, old, partial(self._write, accept)))

    def ask_number(self) -> None:
        text = tr(
            "The file is renamed and every exit that leads here is rewritten, at once. "
            "If the number is taken, the two rooms swap."
        )
        fields = {tr("New number"): str(self._workspace.number)}
        title = tr("Renumber level {level}", level=self._workspace.number)
        self._show(
            Form(title, text, fields, lambda new: self._perform(steps.renumber, _number(new)))
        )

    def ask_settings(self) -> None:
        def accept(*texts: str | None) -> None:
            title, final, author, intro, ending = texts
            number = _number(final) if final else None
            change = partial(
                replace, title=title, final=number, author=author, intro=intro, ending=ending
            )
            label = partial(tr, mark("the campaign's settings"))
            steps.edit_manifest(self._workspace, change, label, self._recovery)

        campaign = self._workspace.campaign
        self._show(CampaignForm(campaign.manifest, campaign.final, partial(self._write, accept)))

    def delete(self) -> None:
        self._perform(steps.delete)

    def undo(self) -> None:
        if self._session.floating:
            self._session.floating = None
            self._say(tr("Undid the paste, which was not yet placed."))
            return
        self._write(self._take_step, steps.undo, mark("Undid {edit}."), mark("Nothing to undo."))

    def redo(self) -> None:
        self._write(self._take_step, steps.redo, mark("Redid {edit}."), mark("Nothing to redo."))

    def _take_step(self, take: Callable[..., Step | None], done: str, nothing: str) -> None:
        step = take(self._workspace, self._recovery)
        self._session.land_selection()
        self._say(tr(done, edit=step.label()) if step else tr(nothing))

    def ask_restore(self) -> None:
        entries = trash.deleted(self._workspace)
        if not entries:
            raise EditorError(tr("No room of this campaign has been deleted."))
        restore = partial(self._perform, steps.restore)
        commands = [Command(_describe(entry), partial(restore, entry)) for entry in entries]
        self._show(Menu(tr("Restore a deleted room"), commands))


def _number(text: str) -> int:
    if (number := exit_number(text)) is None:
        raise EditorError(
            tr(
                "{text} is not a level number. Type one from 0 to {last}.",
                text=quote(text),
                last=LAST_LEVEL,
            )
        )
    return number


def _describe(entry: trash.Deleted) -> str:
    when = tr("(deleted on {date})", date=format_time(entry.when))
    parts = (tr("Level {level}", level=entry.number), entry.name, when)
    return "   ".join(filter(None, parts))
