"""The editor's commands, by name. Buttons, keys, tooltips and help all come from these tables."""

from collections.abc import Callable
from functools import partial

from editor.analysis.play_analysis import PlayAnalysis
from editor.analysis.rating_summary import harm_shares
from editor.model.drawing.cell_rect import WHOLE_ROOM
from editor.model.drawing.session import EditSession
from editor.model.drawing.tools import TOOLS, Tool
from editor.model.errors import EditorError
from editor.ui.actions.files import FileActions
from editor.ui.actions.rooms import RoomActions
from editor.ui.actions.tiled import TiledActions
from editor.ui.panels.grid import Grid
from editor.ui.playtest_options import PLAYTEST_KEYS, PlaytestOptions
from editor.ui.widgets.toolkit import Command, Commands
from game.core.words import mark, tr
from game.dungeon.analysis.trials import STUCK
from game.dungeon.replay.replay import Replay
from game.level.tokens import LAST_LEVEL
from game.ui.platform.keyboard import handiest
from game.ui.widgets.menu import turned
from game.ui.widgets.screen import Action
from game.ui.widgets.text_field import Clipboard


def painting_commands(
    session: EditSession, rooms: RoomActions, ask_value: Action, follow: Action
) -> Commands:
    def choose(tool: Tool) -> Command:
        run = partial(session.choose_tool, tool)
        return Command(tool.label, run, tool.key, tool.icon, lambda: session.tool is tool)

    def step_exit(step: int) -> None:
        session.choose_brush(str(min(max(session.exit_number + step, 0), LAST_LEVEL)))

    def can_follow() -> bool:
        return session.cursor in session.room.exits or session.room.tile_at(session.cursor).says

    return {name: choose(tool) for name, tool in TOOLS.items()} | {
        "type": Command(mark("Type a value into the cursor's cell"), ask_value, "Enter"),
        "follow": Command(
            mark("Go through an exit, or write a sign"), follow, "G", enabled=can_follow
        ),
        "exit_number": Command(mark("Type the exit's number"), rooms.ask_exit_number, "X"),
        "lower_exit": Command(
            mark("Lower exit number"), partial(step_exit, -1), "Ctrl+Left", "minus"
        ),
        "higher_exit": Command(
            mark("Higher exit number"), partial(step_exit, 1), "Ctrl+Right", "plus"
        ),
    }


def selection_commands(session: EditSession, clipboard: Clipboard, grid: Grid) -> Commands:
    command = partial(Command, enabled=lambda: session.selection or session.floating)

    def copy() -> None:
        clipboard.set_clipboard_text(session.require_selection().text)
        session.say(tr("Copied. It pastes into any room, or into a spreadsheet."))

    def cut() -> None:
        copy()
        session.clear_selection()

    def paste() -> None:
        session.paste(clipboard.get_clipboard_text(), grid.hovered)

    def flip(across: bool, label: str, keys: str, icon: str) -> Command:
        return command(label, partial(session.flip_selection, across), keys, icon)

    def turn(clockwise: bool, label: str, keys: str, icon: str) -> Command:
        return command(label, partial(session.turn_selection, clockwise), keys, icon)

    def mirror(axis: str, label: str, keys: str, icon: str) -> Command:
        def toggle() -> None:
            session.mirror = session.mirror._replace(**{axis: not getattr(session.mirror, axis)})

        return Command(label, toggle, keys, icon, lambda: getattr(session.mirror, axis))

    clear = session.clear_selection
    return {
        "cut": command(mark("Cut"), cut, "Ctrl+X", "cut"),
        "copy": command(mark("Copy"), copy, "Ctrl+C", "copy"),
        "paste": Command(mark("Paste"), paste, "Ctrl+V", "paste"),
        "clear": command(mark("Erase the selection"), clear, "Delete or Backspace", "eraser"),
        "all": Command(mark("Select all"), partial(session.select, WHOLE_ROOM), "Ctrl+A"),
        "flip_across": flip(True, mark("Flip the selection left to right"), "H", "flip_x"),
        "flip_down": flip(False, mark("Flip the selection top to bottom"), "V", "flip_y"),
        "turn": turn(True, mark("Turn the selection clockwise"), "Z", "turn_right"),
        "turn_back": turn(False, mark("Turn the selection anticlockwise"), "Shift+Z", "turn_left"),
        "mirror_across": mirror(
            "across", mark("Mirror painting left to right"), "Shift+H", "mirror_x"
        ),
        "mirror_down": mirror("down", mark("Mirror painting top to bottom"), "Shift+V", "mirror_y"),
    }


def analysis_commands(
    session: EditSession, analysis: PlayAnalysis, watch: Callable[[Replay], object]
) -> Commands:
    def switch(name: str, label: str, keys: str) -> Command:
        def toggle() -> None:
            setattr(analysis, name, not getattr(analysis, name))
            state = mark("{overlay}: on.") if getattr(analysis, name) else mark("{overlay}: off.")
            session.say(tr(state, overlay=tr(label)))

        return Command(label, toggle, keys, active=lambda: getattr(analysis, name))

    def next_cause() -> None:
        rating = analysis.bot_result(session.workspace.number).rating
        harmful = harm_shares(rating) if rating else {}
        causes = [None, *(cause for cause in harmful if cause != STUCK)]
        shown = analysis.heat_cause if analysis.show_heat else None
        analysis.heat_cause = turned(causes, shown if shown in causes else None, 1)
        analysis.show_heat = True

    def watch_playtest() -> None:
        if analysis.playtest is None:
            keys = handiest(PLAYTEST_KEYS)
            raise EditorError(tr("There has been no playtest yet. Press {keys}.", keys=keys))
        watch(analysis.playtest)

    return {
        "replay": Command(
            mark("Watch the last playtest"),
            watch_playtest,
            "F9 or Ctrl+Shift+R",
            enabled=lambda: analysis.playtest,
        ),
        "routes": switch("show_routes", mark("Enemy routes to the pointer"), "N"),
        "heat": switch("show_heat", mark("Where the players get hurt"), "M"),
        "heat_cause": Command(mark("Show the heat of the next cause"), next_cause, "Shift+M"),
        "trail": switch("show_trail", mark("The last playtest's trail"), "T"),
    }


def room_commands(session: EditSession, files: FileActions, rooms: RoomActions) -> Commands:
    def can_undo() -> object:
        return session.floating or session.workspace.history.past

    def can_redo() -> object:
        return session.workspace.history.future

    return {
        "undo": Command(mark("Undo"), rooms.undo, "Ctrl+Z", "undo", enabled=can_undo),
        "redo": Command(
            mark("Redo"), rooms.redo, "Ctrl+Y or Ctrl+Shift+Z", "redo", enabled=can_redo
        ),
        "save": Command(mark("Save every changed room"), files.save, "Ctrl+S", "save"),
        "open": Command(mark("Open a campaign or a level"), files.browse, "Ctrl+O", "open"),
        "new": Command(mark("New room"), rooms.add, "Ctrl+N", "new"),
        "duplicate": Command(mark("Duplicate this room"), rooms.duplicate, "Ctrl+D", "copy"),
        "roll": Command(mark("Generate this room afresh"), rooms.generate, "Ctrl+G", "dice"),
        "name": Command(
            mark("Room name, text and theme"), rooms.ask_room_settings, "F2 or Ctrl+L", "rename"
        ),
        "renumber": Command(
            mark("Renumber this room"), rooms.ask_number, "Shift+F2 or Ctrl+Shift+L", "renumber"
        ),
        "final": Command(mark("Make this the final room"), rooms.make_final, "Ctrl+F", "flag"),
        "delete_room": Command(mark("Delete this room"), rooms.delete, "Ctrl+Delete", "trash"),
        "previous": Command(
            mark("Previous room"), lambda: session.workspace.go_by(-1), "PageUp", "left"
        ),
        "next": Command(mark("Next room"), lambda: session.workspace.go_by(1), "PageDown", "right"),
    }


def playtest_commands(options: PlaytestOptions, playtest: Callable[..., object]) -> Commands:
    return {
        "playtest": Command(mark("Playtest"), playtest, PLAYTEST_KEYS, "play", primary=True),
        "from_cursor": Command(
            mark("Playtest from the cursor"), partial(playtest, True), "Shift+F5 or Ctrl+Shift+P"
        ),
        "entrance": Command(
            mark("Change the playtest's entrance"), options.next_entrance, "F6 or Ctrl+Shift+E"
        ),
        "difficulty": Command(
            mark("Change the playtest's difficulty"), options.next_difficulty, "F7 or Ctrl+Shift+D"
        ),
        "boots": Command(
            mark("Playtest with boots"),
            options.toggle_boots,
            "Shift+F7 or Ctrl+Shift+K",
            active=lambda: options.boots,
        ),
    }


def campaign_commands(
    files: FileActions,
    rooms: RoomActions,
    tiled: TiledActions,
    share: Action,
    runs: Action,
    language: Action,
) -> Commands:
    """Those of the Campaign menu."""
    return {
        "new_campaign": Command(mark("New campaign"), files.new_campaign, "Ctrl+Shift+N", "folder"),
        "settings": Command(
            mark("Title, story and final room"), rooms.ask_settings, "Ctrl+T", "flag"
        ),
        "restore": Command(mark("Restore a deleted room"), rooms.ask_restore, "Ctrl+R", "undo"),
        "import": Command(mark("Import a Tiled map"), tiled.ask_import, "Ctrl+I", "open"),
        "export": Command(mark("Export this room to Tiled"), tiled.ask_export, "Ctrl+E", "save"),
        "share": Command(mark("Share the campaign"), share, "Ctrl+Shift+S", "share"),
        "run_files": Command(mark("Players' runs and notes"), runs, "Ctrl+Shift+U", "people"),
        "language": Command(mark("Language"), language, "Ctrl+Shift+G", "globe"),
        "quit": Command(mark("Quit"), files.close, "Ctrl+Q", "left"),
    }
