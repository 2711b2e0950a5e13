"""Every action of the editor. Buttons, keys, tooltips and help all come from this one table."""

from functools import partial
from typing import TYPE_CHECKING

from editor.model.area import WHOLE_ROOM
from editor.model.errors import EditorError
from editor.model.tools import Tool
from editor.ui.dialogs.basic import Menu
from editor.ui.dialogs.help import Help
from editor.ui.widgets.toolkit import Command
from game.level.tokens import LAST_LEVEL

if TYPE_CHECKING:
    from editor.ui.screen import EditorScreen

_TOOLS = (
    (Tool.BRUSH, "Brush", "B", "brush"),
    (Tool.ERASER, "Eraser", "E", "eraser"),
    (Tool.FILL, "Fill", "F", "fill"),
    (Tool.RECTANGLE, "Filled rectangle", "R", "rectangle_filled"),
    (Tool.OUTLINE, "Rectangle outline", "Shift+R", "rectangle"),
    (Tool.LINE, "Line", "L", "line"),
    (Tool.PICKER, "Picker", "I", "picker"),
    (Tool.SELECT, "Select and move", "S", "select"),
)
_CAMPAIGN_MENU = ("new campaign", "settings", "restore", "import", "export", "quit")


def grid_commands(screen: "EditorScreen") -> dict[str, Command]:
    """Those that act on the grid, and so bring it back if the map is showing."""
    session = screen.session

    def using(tool: Tool) -> bool:
        return session.tool is tool

    def selected() -> bool:
        return session.selection is not None

    def copy() -> None:
        screen.window.set_clipboard_text(session.require_selection().text)
        session.say("Copied. It pastes into any room, or into a spreadsheet.")

    def cut() -> None:
        copy()
        session.clear_selection()

    def flip(across: bool) -> None:
        session.change_selection(lambda selection: selection.flipped(across))

    def mirror(axis: str) -> None:
        session.mirror = session.mirror._replace(**{axis: not getattr(session.mirror, axis)})

    def step_exit(step: int) -> None:
        session.choose_brush(str(min(max(session.exit_number + step, 0), LAST_LEVEL)))

    return {
        **{
            tool.name.lower(): Command(
                label, partial(session.choose_tool, tool), (keys,), icon, partial(using, tool)
            )
            for tool, label, keys, icon in _TOOLS
        },
        "type": Command("Type a value into the cursor's cell", screen.ask_value, ("Enter",)),
        "follow": Command(
            "Go through the exit at the cursor",
            screen.rooms.follow,
            ("G",),
            enabled=lambda: session.cursor in session.room.exits,
        ),
        "exit number": Command("Type the exit's number", screen.rooms.ask_exit_number, ("X",)),
        "lower exit": Command("Lower exit number", partial(step_exit, -1), ("Ctrl+Left",), "minus"),
        "higher exit": Command(
            "Higher exit number", partial(step_exit, 1), ("Ctrl+Right",), "plus"
        ),
        "undo": Command(
            "Undo",
            screen.rooms.undo,
            ("Ctrl+Z",),
            "undo",
            enabled=screen.rooms.can_undo,
        ),
        "redo": Command(
            "Redo",
            session.redo,
            ("Ctrl+Y", "Ctrl+Shift+Z"),
            "redo",
            enabled=lambda: bool(session.workspace.current.history.future),
        ),
        "cut": Command("Cut", cut, ("Ctrl+X",), "cut", enabled=selected),
        "copy": Command("Copy", copy, ("Ctrl+C",), "copy", enabled=selected),
        "paste": Command(
            "Paste", lambda: session.paste(screen.window.get_clipboard_text()), ("Ctrl+V",), "paste"
        ),
        "clear": Command(
            "Erase the selection",
            session.clear_selection,
            ("Delete", "Backspace"),
            "eraser",
            enabled=selected,
        ),
        "all": Command("Select all", partial(session.select, WHOLE_ROOM), ("Ctrl+A",)),
        "flip across": Command(
            "Flip the selection left to right",
            partial(flip, True),
            ("H",),
            "flip_x",
            enabled=selected,
        ),
        "flip down": Command(
            "Flip the selection top to bottom",
            partial(flip, False),
            ("V",),
            "flip_y",
            enabled=selected,
        ),
        "mirror across": Command(
            "Mirror painting left to right",
            partial(mirror, "across"),
            ("Shift+H",),
            "mirror_x",
            lambda: session.mirror.across,
        ),
        "mirror down": Command(
            "Mirror painting top to bottom",
            partial(mirror, "down"),
            ("Shift+V",),
            "mirror_y",
            lambda: session.mirror.down,
        ),
    }


def campaign_commands(screen: "EditorScreen") -> dict[str, Command]:
    session, files, rooms, playtest_options = (
        screen.session,
        screen.files,
        screen.rooms,
        screen.playtest_options,
    )

    def menu() -> None:
        screen.open(Menu("Campaign", [screen.commands[name] for name in _CAMPAIGN_MENU]))

    return {
        "save": Command("Save every changed room", files.save, ("Ctrl+S",), "save"),
        "open": Command("Open a campaign or a level", files.browse, ("Ctrl+O",), "open"),
        "new": Command("New room", rooms.add, ("Ctrl+N",), "new"),
        "duplicate": Command("Duplicate this room", rooms.duplicate, ("Ctrl+D",), "copy"),
        "roll": Command("Generate this room afresh", rooms.roll, ("Ctrl+G",), "dice"),
        "name": Command("Name this room", rooms.ask_name, ("F2",), "rename"),
        "renumber": Command("Renumber this room", rooms.ask_number, ("Shift+F2",), "renumber"),
        "delete room": Command("Delete this room", rooms.delete, ("Ctrl+Delete",), "trash"),
        "previous": Command(
            "Previous room", lambda: session.workspace.turn(-1), ("PageUp",), "left"
        ),
        "next": Command("Next room", lambda: session.workspace.turn(1), ("PageDown",), "right"),
        "map": Command(
            "Campaign map", screen.toggle_map, ("Tab",), "map", lambda: screen.map is not None
        ),
        "playtest": Command("Playtest", screen.playtest, ("F5",), "play"),
        "from cursor": Command(
            "Playtest from the cursor", partial(screen.playtest, True), ("Shift+F5",)
        ),
        "entrance": Command(
            "Change the playtest's entrance", playtest_options.next_entrance, ("F6",)
        ),
        "difficulty": Command(
            "Change the playtest's difficulty", playtest_options.next_difficulty, ("F7",)
        ),
        "campaign": Command("Campaign menu", menu, ("F10",), "settings"),
        "new campaign": Command("New campaign", files.new_campaign, ("Ctrl+Shift+N",), "folder"),
        "settings": Command("Title and final room", rooms.ask_settings, ("Ctrl+T",), "flag"),
        "restore": Command("Restore a deleted room", rooms.ask_restore, ("Ctrl+R",), "undo"),
        "import": Command("Import a Tiled map", rooms.ask_import, ("Ctrl+I",), "open"),
        "export": Command("Export this room to Tiled", rooms.ask_export, ("Ctrl+E",), "save"),
        "quit": Command("Quit", files.close, ("Ctrl+Q",), "left"),
        "help": Command("Help", lambda: screen.open(Help(screen.commands)), ("F1",), "help"),
    }


def analysis_commands(screen: "EditorScreen") -> dict[str, Command]:
    analysis, session = screen.analysis, screen.session

    def switch(name: str, label: str, keys: str) -> Command:
        def turn() -> None:
            setattr(analysis, name, not getattr(analysis, name))
            session.say(f"{label}: {'on' if getattr(analysis, name) else 'off'}.")

        return Command(label, turn, (keys,), active=lambda: getattr(analysis, name))

    def watch_playtest() -> None:
        if analysis.playtest is None:
            raise EditorError("There has been no playtest yet. Press F5.")
        screen.watch(analysis.playtest)

    return {
        "watch": Command(
            "Watch the bot beat this room",
            lambda: screen.watch(analysis.next_proof()),
            ("F8",),
            enabled=lambda: analysis.badge(session.workspace.number).verdict == "proved",
        ),
        "replay": Command(
            "Watch the last playtest",
            watch_playtest,
            ("F9",),
            enabled=lambda: bool(analysis.playtest),
        ),
        "routes": switch("show_routes", "Enemy routes to the pointer", "N"),
        "heat": switch("show_heat", "Where the bot gets hurt", "M"),
        "trail": switch("show_trail", "The last playtest's trail", "T"),
    }
