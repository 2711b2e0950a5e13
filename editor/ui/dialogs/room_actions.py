"""Adding, naming, renumbering, deleting, importing and exporting rooms, with their dialogs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.files import steps, trash
from editor.files.recovery import Recovery
from editor.model import map_edits
from editor.model.errors import EditorError, writing
from editor.model.history import Step
from editor.model.session import EditSession
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import Form, Menu, Question, format_time
from editor.ui.dialogs.browser import Browser
from editor.ui.dialogs.links import asking_about_links
from editor.ui.dialogs.settings import CampaignForm, RoomForm
from editor.ui.widgets.dialog import Dialogs
from editor.ui.widgets.toolkit import Command
from game.content.tiles import FLOOR, PLAYER
from game.core.dice import fresh_seed
from game.level import Room, generate_room
from game.level.manifest import Manifest, RoomSettings
from game.level.tokens import LAST_LEVEL, is_exit, normalise, quote
from game.tiled.errors import TiledError
from game.tiled.writer import write_map


class RoomActions:
    def __init__(self, session: EditSession, dialogs: Dialogs, recovery: Recovery) -> None:
        self._session, self._dialogs, self._recovery = session, dialogs, recovery
        self._say, self._show = session.say, dialogs.open

    @property
    def _workspace(self) -> Workspace:
        return self._session.workspace

    def _on_disk(self, change: Callable[..., object]) -> Callable[..., None]:
        """`change`, made to ask first about any link that it would write to."""

        def asking(*given: object) -> None:
            asking_about_links(self._workspace, self._dialogs, partial(change, *given))

        return asking

    def add(self) -> None:
        added = map_edits.add(self._workspace, Room.empty())
        self._say(f"{added} The dice fill it with a generated room.")

    def duplicate(self) -> None:
        self._on_disk(self._duplicate)()

    def _duplicate(self) -> None:
        source, room = self._workspace.number, self._session.room
        for cell in room.find(PLAYER):
            room = room.put(cell, FLOOR)
        number, old = self._workspace.free_number(), self._workspace.campaign.manifest
        label, settings = f"copying level {source}", (old, old.copied(source, number))
        step = Step(label, number, {number: room}, settings=settings)
        steps.perform(self._workspace, map_edits.keeping_the_ending(self._workspace, step))
        self._say(f"Copied level {source} as level {number}.")

    def generate(self) -> None:
        number, documents = self._workspace.number, self._workspace.documents
        leading_here = (n for n in sorted(documents) if number in documents[n].room.exits.values())
        room = generate_room(number, fresh_seed(), next(leading_here, None))
        documents[number].commit(room, "the generated room")
        self._say("Generated. Roll again for another, or undo.")

    def follow(self) -> None:
        session, door = self._session, self._session.cursor
        if door not in session.room.exits:
            raise EditorError(f"{door.name} is not an exit. Put the cursor on one first.")
        self.visit(session.room.exits[door])

    def visit(self, number: int) -> None:
        session, workspace = self._session, self._workspace
        if made := map_edits.visit(workspace, number):
            self._say(made)
            # The brush's old number would now make this room lead to itself.
            session.exit_number = workspace.free_number(min(workspace.number + 1, LAST_LEVEL))
            if is_exit(session.brush):
                session.brush = str(session.exit_number)

    def make_final(self) -> None:
        def choose() -> None:
            steps.choose_final(self._workspace, self._workspace.number)
            self._say(f"Level {self._workspace.number} is the final room: leaving it wins.")

        self._on_disk(choose)()

    def ask_exit_number(self) -> None:
        session = self._session
        fields = {"Leads to level": str(session.exit_number)}
        text = "On the border an exit is a door. Further in it is a staircase."
        self._show(Form("Exit", text, fields, lambda n: session.choose_brush(str(_number(n)))))

    def ask_room_settings(self) -> None:
        def accept(new: RoomSettings, for_all: bool) -> None:
            def change(manifest: Manifest) -> Manifest:
                if for_all:
                    themes = dict.fromkeys(workspace.numbers, new.theme) if new.theme else {}
                    manifest = replace(manifest, themes=themes)
                return manifest.with_room(number, new)

            named = new._replace(name=old.name) == old
            label = f"naming level {number}" if named else f"the settings of level {number}"
            steps.edit_manifest(workspace, change, "the theme of every room" if for_all else label)

        workspace, number = self._workspace, self._workspace.number
        old = workspace.stored.manifest.room(number)
        self._show(RoomForm(self._session.room, number, old, self._on_disk(accept)))

    def ask_number(self) -> None:
        def accept(text: str) -> None:
            old = self._workspace.number
            steps.renumber(self._workspace, _number(text), self._recovery)
            self._say(f"Level {old} is now level {self._workspace.number}.")

        text = (
            "The file is renamed and every exit that leads here is rewritten, at once. "
            "If the number is taken, the two rooms swap."
        )
        fields = {"New number": str(self._workspace.number)}
        title = f"Renumber level {self._workspace.number}"
        self._show(Form(title, text, fields, self._on_disk(accept)))

    def ask_settings(self) -> None:
        def accept(*texts: str | None) -> None:
            title, final, author, intro, ending = texts
            number = _number(final) if final else None
            change = partial(
                replace, title=title, final=number, author=author, intro=intro, ending=ending
            )
            steps.edit_manifest(self._workspace, change, "the campaign's settings")

        campaign = self._workspace.campaign
        self._show(CampaignForm(campaign.manifest, campaign.final, self._on_disk(accept)))

    def delete(self) -> None:
        self._on_disk(self._delete)()

    def _delete(self) -> None:
        number = self._workspace.number
        steps.delete(self._workspace)
        self._say(f"Deleted level {number}. Undo brings it back, or later the Campaign menu.")

    def travel(self, back: bool, number: int | None) -> None:
        """Undo or redo in room `number`, or anywhere for None."""

        def travel() -> None:
            if step := steps.travel(self._workspace, back, number, self._recovery):
                self._say(f"{'Undid' if back else 'Redid'} {step.label}.")
            elif back and self._workspace.history.past:
                self._say("Nothing to undo in this room. On the map, undo reaches every room.")
            else:
                self._say(f"Nothing to {'undo' if back else 'redo'}.")

        self._on_disk(travel)()

    def _restore(self, entry: trash.Deleted) -> None:
        def restore() -> None:
            steps.restore(self._workspace, entry)
            self._say(f"Restored as level {self._workspace.number}.")

        self._on_disk(restore)()

    def ask_restore(self) -> None:
        entries = trash.deleted(self._workspace)
        if not entries:
            raise EditorError("No room of this campaign has been deleted.")
        commands = [Command(_describe(entry), partial(self._restore, entry)) for entry in entries]
        self._show(Menu("Restore a deleted room", commands))

    def ask_import(self) -> None:
        folder = self._workspace.folder
        self._show(Browser("Import a Tiled map", "Import", folder, self.import_map, ".tmx"))

    def import_map(self, path: Path) -> None:
        """A map named after a level goes back into it, undoably. Any other is a new room."""
        from game.tiled.reader import read_map  # Slow to import, and seldom needed.

        try:
            room = read_map(path)
        except TiledError as error:
            self._show(Question("Not imported", str(error)))
            return
        workspace = self._workspace
        same = [d for d in workspace.documents.values() if d.path.stem.lower() == path.stem.lower()]
        if not same:
            map_edits.add(workspace, room)
        document = same[0] if same else workspace.current
        document.commit(room, "the import")
        workspace.number = document.number
        self._say(f"Imported {path.name} as level {document.number}. It is not saved yet.")

    def ask_export(self) -> None:
        name = self._workspace.current.path.with_suffix(".tmx").name
        folder = self._workspace.folder
        self._show(Browser("Export to Tiled", "Export", folder, self._export, ".tmx", name))

    def _export(self, path: Path, force: bool = False) -> None:
        if path.suffix.lower() != ".tmx":
            raise EditorError(f"{path.name} must end in .tmx.")
        with writing(path):
            try:
                write_map(self._session.room, path, force=force)
            except FileExistsError as error:
                again = ("Replace", partial(self._on_disk(self._export), path, True))
                text = f"{error.filename or path} already exists."
                self._show(Question("Replace the file?", text, again, ("Cancel", None)))
                return
        self._say(f"Exported {path}, with its tileset beside it.")


def _number(text: str) -> int:
    if not is_exit(normalise(text)):
        raise EditorError(f"{quote(text)} is not a level number. Type one from 0 to {LAST_LEVEL}.")
    return int(normalise(text))


def _describe(entry: trash.Deleted) -> str:
    parts = (f"Level {entry.number}", entry.name, f"(deleted on {format_time(entry.when)})")
    return "   ".join(filter(None, parts))
