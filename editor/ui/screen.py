"""The editor's window: which panel goes where, and who gets each key and click."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from editor.analysis.findings import Finding, Findings
from editor.analysis.play_analysis import PlayAnalysis
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError, WriteError
from editor.model.runs_folder import holds_runs
from editor.model.workspace import Workspace
from editor.ui import commands
from editor.ui.actions.bot import replay_commands, suggestion_commands
from editor.ui.actions.files import FileActions
from editor.ui.actions.own_content import OwnContentActions
from editor.ui.actions.rooms import RoomActions
from editor.ui.actions.runs import RunsActions
from editor.ui.actions.sharing import PackWriter
from editor.ui.actions.tiled import TiledActions
from editor.ui.dialogs.basic import CellEntry, Menu, Question
from editor.ui.dialogs.help import HELP_KEYS, Help
from editor.ui.dialogs.language import language_menu, language_note
from editor.ui.dialogs.share import Share
from editor.ui.dialogs.suggestions import Variations
from editor.ui.grid_input import GridInput
from editor.ui.map_editor import MapEditor
from editor.ui.panels import sidebar
from editor.ui.panels.bars import Bars
from editor.ui.panels.curve import Curve
from editor.ui.panels.grid import Grid
from editor.ui.panels.palette import Palette
from editor.ui.panels.players import PlayersPanel
from editor.ui.panels.rating import RatingPanel
from editor.ui.panels.room_area import RoomArea
from editor.ui.panels.room_runs import RoomRunsPanel
from editor.ui.panels.thumbnails import ThumbnailQueue
from editor.ui.playtest_options import PlaytestOptions
from editor.ui.widgets.screen import PanelScreen
from editor.ui.widgets.toolkit import Command, Commands
from game.content.declarations import Kind
from game.core.words import mark, tr
from game.dungeon.replay.replay import Replay
from game.dungeon.rules.world import World
from game.storage.file_kinds import TILED_MAP, ZIP, kind_at
from game.ui.platform import key, mouse
from game.ui.platform.keyboard import ARROWS, handiest
from game.ui.widgets.screen import Action

if TYPE_CHECKING:
    from editor.ui.actions.web import WebSharing

_LEAVE_A_PASTE_FLOATING = {"paste", "undo", "previous", "next", "help"}
_LEAVE_A_PASTE_FLOATING |= {"flip_across", "flip_down", "turn", "turn_back"}
_ROOM_MENU = ("name", "final", "duplicate", "renumber", "playtest", "delete_room")
_LONGEST_PUT_OFF = 0.06  # Seconds, so that a held key does not stop the background work.


class EditorScreen(PanelScreen):
    slows_when_idle = True

    def __init__(self, workspace: Workspace, recover_any_folder: bool = False) -> None:
        super().__init__()
        self.session = session = EditSession(workspace)
        self.files = FileActions(session, self, lambda path: self._runs.add([path]))
        self.rooms = RoomActions(session, self, self.files.recovery)
        self.own = OwnContentActions(session, self, self.files.recovery)
        self._tiled = TiledActions(session, self)
        self.analysis = PlayAnalysis(session)
        self.options = PlaytestOptions(session, self.analysis)
        self._runs = RunsActions(session, self, self.analysis.runs, self.files, self.watch)
        self.grid = Grid(self.ui, session)
        self.map: MapEditor | None = None
        self.commands = self._gather_commands()
        self._thumbnails = ThumbnailQueue(session)
        shared = (self.ui, session, self.commands, self.analysis)
        self._sidebar = sidebar.Sidebar(*shared, Palette(*shared, self.own.edit), self._thumbnails)
        self._bars, self._curve = Bars(*shared), Curve(*shared)
        self._players = PlayersPanel(*shared)
        panels = RatingPanel(*shared), RoomRunsPanel(*shared, self._runs.watch)
        self.room_area = RoomArea(*shared, self.grid, *panels, self.options, self._go_to)
        self._grid_input = GridInput(session, self._follow)
        self._unpainted = True
        """Whether there has been an action, or the launch, that no frame has shown yet."""
        self._since_background = 0.0
        self.files.offer_recovery(recover_any_folder)

    def _gather_commands(self) -> Commands:
        """In the order of the help. Those that act on the grid first close the map."""
        session, files, rooms = self.session, self.files, self.rooms
        on_grid = commands.painting_commands(session, rooms, self.ask_value, self._follow)
        on_grid |= commands.selection_commands(session, self.window.host, self.grid)
        on_grid |= commands.analysis_commands(session, self.analysis, self.watch)
        on_grid |= suggestion_commands(session, self.analysis, self.open_dialog)
        on_grid["ghosts"] = self._runs.ghosts_command()
        menu = commands.campaign_commands(
            files, rooms, self._tiled, self.share, self._runs.list_files, self._ask_language
        )

        def show_menu() -> None:
            self.open_dialog(Menu(tr("Campaign"), list(menu.values())))

        def show_help() -> None:
            hidden = on_grid if self.map else ["fit"]
            shown = {name: each for name, each in self.commands.items() if name not in hidden}
            self.open_dialog(Help(shown, on_map=bool(self.map)))

        return {
            **{name: c._replace(run=partial(self._on_grid, c.run)) for name, c in on_grid.items()},
            **replay_commands(session, self.analysis, self.watch),
            "runs": self._runs.toggle_command(),
            **commands.room_commands(session, files, rooms),
            "own": Command(mark("Your own things"), self.own.ask_what, "Shift+N"),
            "map": Command(
                mark("Campaign map"), self.toggle_map, "Tab", "map", lambda: bool(self.map)
            ),
            "fit": Command(mark("Fit the map to the window"), self._fit_map, "Home"),
            **commands.playtest_commands(self.options, self.playtest),
            "campaign": Command(mark("Campaign menu"), show_menu, "F10 or Ctrl+U", "settings"),
            **menu,
            "help": Command(mark("Help"), show_help, HELP_KEYS, "help"),
        }

    @property
    def caption(self) -> str:
        workspace = self.session.workspace
        star = " *" if workspace.unsaved or workspace.unsaved_settings else ""
        return f"{workspace.current.path.name}{star} - {tr('Infame Editor')}"

    def paint_panels(self) -> None:
        self.window.set_title(self.caption)
        self._unpainted = False
        # A drag cannot change the outer panels, which are half of a frame's work.
        if not (self.session.stroke or (self.map and self.map.grabbed)):
            self.ui.clear_cache()
        toolbar, rest = self.ui.area.cut_top(44)
        rest, status = rest.cut_top(-28)
        status = self._bars.paint_progress(status)
        side, main = rest.cut_left(sidebar.WIDTH)
        shown = self.session.preview(self.session.stroke)
        if self.map:
            space, curve = main.cut_top(-Curve.HEIGHT)
            panel = self._players if self.analysis.runs.shown else self._curve
            self.map.paint(space, panel.mark_map)
            self.ui.cached(curve, panel.paint)
        else:
            self.room_area.paint(main, shown)
            if self.room_area.is_behind:
                self.refresh()
        self.ui.cached(side, self._sidebar.paint)
        self.ui.cached(toolbar, self._bars.paint_toolbar)
        if self.map:
            self._bars.paint_map_status(status, self.map.hint)
        else:
            cell = self.grid.hovered or self.session.cursor
            self._bars.paint_status(status, cell, self._hint(), shown.refusal)

    def _hint(self) -> str:
        if isinstance(self.dialog, CellEntry):
            return tr("Type a token such as W or 3, or - for floor, then Enter.")
        if self.session.floating:
            return tr("Click or Enter places it. H and V flip, Z turns, and Esc cancels.")
        if self._grid_input.awaits_space:
            return tr("Move the cursor, then press Space again. Esc cancels.")
        if self.analysis.fire_reach.shown:
            return tr("The orange line is as far as a player can carry the fire.")
        if self.session.room.tile_at(self.grid.hovered or self.session.cursor).says:
            return tr("Double-click it to write what it says.")
        keys = handiest(HELP_KEYS)
        return tr("Left drag paints, right drag erases. {keys} shows every key.", keys=keys)

    def attempt(self, action: Action) -> None:
        if self.session.stroke or self.map or self._unpainted:  # Not for the start of a stroke.
            self.ui.clear_cache()
        self._unpainted = True
        try:
            action()
        except WriteError as error:
            self.open_dialog(Question(tr("Nothing was changed"), str(error)))
        except EditorError as error:
            self.session.say(str(error), refused=True)
        if self.map and self.map.view.workspace is not self.session.workspace:
            self.map = self._new_map()
        self.refresh()

    def toggle_map(self) -> None:
        self.map = None if self.map else self._new_map()

    def _new_map(self) -> MapEditor:
        def open_menu() -> None:
            title = tr("Level {level}", level=self.session.workspace.number)
            self.open_dialog(Menu(title, [self.commands[name] for name in _ROOM_MENU]))

        return MapEditor(self.ui, self.session, partial(self._on_grid, self.rooms.visit), open_menu)

    def _fit_map(self) -> None:
        if self.map:
            self.map.view.camera.fitted = True

    def _follow(self) -> None:
        """What a double click does."""
        room = self.session.room
        if not (tile := room.tile_at(self.session.cursor)).says:
            self.rooms.follow()
        elif character := room.content.own.find(Kind.TILE, tile.code):
            self.own.ask_text(character)
        else:
            self.rooms.ask_room_text()

    def ask_value(self) -> None:
        entry = CellEntry(lambda: self.grid.box(self.session.cursor), self.session.type_value)
        self.open_dialog(entry)

    def playtest(self, from_cursor: bool = False) -> None:
        from editor.ui.playtest import PlaytestScreen  # The game's screens would slow the launch.

        def renewed(delta_time: float) -> Callable[[], World] | None:
            content = self.session.workspace.content
            self.files.poll(delta_time)
            with suppress(EditorError):  # With nowhere to stand, the old playtest goes on.
                if self.session.workspace.content is not content:
                    return self.options.worlds(from_cursor)
            return None

        worlds = self.options.worlds(from_cursor)
        self.files.update_recovery()
        finished = self.options.take_result
        PlaytestScreen(worlds, self.caption, finished, self.show, self.files.close, renewed).show()

    @cached_property
    def _web(self) -> "WebSharing":
        from editor.ui.actions.web import WebSharing  # Its libraries would slow the launch.

        return WebSharing(self.session, self)

    def share(self) -> None:
        workspace, story = self.session.workspace, self.rooms.ask_settings
        ways = {
            "file": PackWriter(self.session, self).ask_where,
            "page": self._web.ask_where,
            "link": self._web.ask_for_player,
            "preview": self._web.preview,
        }

        def proceed(form: str) -> None:
            self.files.save(ways[form])

        self.open_dialog(Share(workspace, self.analysis, proceed, self._go_to, story))

    def _ask_language(self) -> None:
        self.open_dialog(language_menu(self.window.settings.language, self._change_language))

    def _change_language(self, setting: str) -> None:
        self.window.change_language(setting)
        self.session.workspace.reword()
        self.analysis.reword()
        self.room_area.findings = Findings()
        self.session.say(language_note())

    def watch(self, replay: Replay) -> None:
        from game.ui.dungeon.screens.replay import ReplayScreen

        self.files.update_recovery()
        ReplayScreen(replay, self.caption, self.show, self.files.close).show()

    def press(self, keys: str) -> None:
        session = self.session
        held, _, last = keys.rpartition("+")
        if self.map and self.map.press(keys):
            return
        name = next((name for name, c in self.commands.items() if keys in c.chords), None)
        if session.floating and keys in ("Enter", "Space"):
            session.place()
        elif name:
            if self.map:
                self.map.cancel()
            session.release()
            session.say()
            if name not in _LEAVE_A_PASTE_FLOATING:
                session.place()
            self.commands[name].run()
        elif keys == "Esc":
            self._cancel()
        elif self.map:
            return
        elif keys == "Space":
            self._grid_input.space_down()
        elif last in ARROWS:
            self._grid_input.arrow(held, *ARROWS[last])
        else:
            self._grid_input.number_key(keys)

    def _cancel(self) -> None:
        if self.map and self.map.cancel():
            return
        if not (self.session.stroke or self.session.floating):
            self.session.select(None)
        self.session.stroke = self.session.floating = self.map = None
        self.session.say()

    def _on_grid(self, action: Callable[..., object], *given: object) -> None:
        self.map = None
        action(*given)

    def _go_to(self, finding: Finding) -> None:
        self.map = None
        if finding.level is not None and finding.level in self.session.workspace.documents:
            self.session.workspace.go_to(finding.level)
        self.session.cursor = finding.cell or self.session.cursor
        self.session.say(finding.message)
        if finding.declaration:
            self.own.edit(finding.declaration)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.map and self.map.view.camera.moving:
            self.map.view.camera.advance(delta_time)
            self.refresh()
        self._since_background += delta_time
        # Background work skips the first frame and any that shows an action, to keep them quick.
        if not self._unpainted or (self.hotspots and self._since_background > _LONGEST_PUT_OFF):
            self._work_in_the_background(self._since_background)
            self._since_background = 0.0

    def _work_in_the_background(self, delta_time: float) -> None:
        self.files.poll(delta_time)
        if self.analysis.advance(delta_time, bool(self.map) or isinstance(self.dialog, Share)):
            self.refresh()
        if self.dialog and self.dialog.waits:
            self.attempt(self.dialog.poll)
        if isinstance(self.dialog, Variations) and self.dialog.has_news:
            self.refresh()
        if not self.session.stroke and self._thumbnails.advance(idle=not self.window.stale):
            self.refresh()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        super().on_key_release(symbol, modifiers)
        if symbol == key.SPACE:
            self.attempt(self._grid_input.space_up)

    @property
    def layout_key(self) -> object:
        # A room made by a drag on the map must not block a click where the drag ended.
        rooms = 0 if self.map else len(self.session.workspace.documents)
        return (super().layout_key, self.map, rooms)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.point_at(x, y)
        if self.is_stray_click():
            return
        if button == mouse.RIGHT and self.session.stroke:  # One begun with Space.
            self.on_mouse_cancel()
            return
        self.session.release()
        if self._unpainted:
            self.lay_out()
        if self.dialog or self.hotspot():
            paste, place = self.session.floating, (self.session.workspace.number, self.dialog)
            super().on_mouse_press(x, y, button, modifiers)
            # A button that has no use for a floating paste drops it.
            if paste is self.session.floating and place == (self.session.workspace.number, None):
                self.session.floating = None
        elif self.map and self.pointer:
            self.map.grab(self.pointer, button)
        elif cell := self.grid.hovered:
            self.attempt(partial(self._grid_input.click, cell, button, modifiers))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        super().on_mouse_motion(x, y, dx, dy)
        self._grid_input.hover(self.grid.hovered)

    def on_mouse_drag(
        self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int
    ) -> None:
        super().on_mouse_drag(x, y, dx, dy, _buttons, _modifiers)
        if self.pointer and self.map:
            self.map.drag(self.pointer)
        elif self.pointer and self.session.stroke:
            self.session.move_to(self.grid.nearest(self.pointer))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_drag(x, y, 0, 0, button, modifiers)
        self.attempt(self.map.release if self.map else self.session.release)
        super().on_mouse_release(x, y, button, modifiers)

    def on_mouse_cancel(self) -> None:
        self.attempt(self.map.cancel if self.map else self._grid_input.cancel)

    def release_all(self) -> None:
        super().release_all()
        self.attempt(self._grid_input.cancel)  # Only a shape with one end is still open by now.

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        path = Path(paths[0])
        if any(map(holds_runs, map(Path, paths))):
            self.attempt(partial(self._runs.add, map(Path, paths)))
        elif self.dialog:
            self.attempt(partial(self.dialog.drop, path))
        elif path.suffix.lower() == ".png":
            self.session.release()
            self.attempt(partial(self.own.ask_what, path))
        else:
            kind = kind_at(path)
            # The name counts too, so that the importer can say what is wrong with a damaged map.
            named_as_a_map = kind is not ZIP and path.suffix.lower() in (".tmx", ".tmj")
            is_map = kind is TILED_MAP or named_as_a_map
            self.session.release()
            self.attempt(partial(self._tiled.import_map if is_map else self.files.open, path))

    def on_close(self) -> bool:
        self.files.close()
        return True
