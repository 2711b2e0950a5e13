"""Adding, removing and watching the runs that players have sent."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from editor.analysis.player_runs import PlayerRuns
from editor.analysis.present_looks import with_present_looks
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from editor.model.runs_folder import MOST_FILES, SUFFIXES
from editor.ui.actions.base import Actions
from editor.ui.actions.files import FileActions
from editor.ui.dialogs.basic import Question, list_files
from editor.ui.dialogs.browser import Browser
from editor.ui.dialogs.run_files import RunFiles
from editor.ui.widgets.screen import PanelScreen
from editor.ui.widgets.toolkit import Command
from game.core.words import mark, tr, trc
from game.dungeon.replay.replay import Replay
from game.dungeon.runs.figures import Played
from game.dungeon.runs.playing import replay_of
from game.storage.paths import downloads

_MOST_GHOSTS = 300


class RunsActions(Actions):
    def __init__(
        self,
        session: EditSession,
        screen: PanelScreen,
        runs: PlayerRuns,
        files: FileActions,
        watch: Callable[[Replay], object],
    ) -> None:
        super().__init__(session, screen)
        self._runs, self._files, self._watch = runs, files, watch

    def toggle_command(self) -> Command:
        label, runs = mark("Show players' runs"), self._runs
        return Command(label, self._toggle, "Shift+P", "people", lambda: runs.shown)

    def ghosts_command(self) -> Command:
        label = mark("Watch the tries as ghosts")
        return Command(label, self._watch_ghosts, "Shift+G", enabled=self._tries)

    def add(self, paths: Iterable[Path]) -> None:
        self._say()
        self._runs.add(paths)

    def watch(self, played: Played) -> None:
        self._watch(self._replay(played, played.player.label))

    def _toggle(self) -> None:
        if self._runs.summary.journeys:
            self._runs.is_wanted = not self._runs.is_wanted
        else:
            self.list_files()

    def list_files(self) -> None:
        self._runs.look_in_folder()
        self._show(RunFiles(self._runs, self._browse, self._ask_to_remove))

    def _browse(self) -> None:
        def accept(path: Path) -> None:
            paths = [path]
            if path.is_dir():
                paths = sorted(p for p in path.glob("[!.]*") if p.suffix.lower() in SUFFIXES)
            if not paths:
                raise EditorError(tr("{path} holds no runs and no replays.", path=path))
            self.add(paths[:MOST_FILES])
            self.list_files()

        start = downloads() if downloads().is_dir() else self._workspace.folder
        title = tr("Add a file of runs, or all in a folder")
        self._show(Browser(title, trc("files of runs", "Add"), start, accept, SUFFIXES))

    def _ask_to_remove(self, *paths: Path) -> None:
        def remove() -> None:
            self._runs.remove(*paths)
            self.list_files()

        text = tr(
            "This deletes {files} from the campaign. What you were sent stays where it is.",
            files=list_files([path.name for path in paths]),
        )
        answers = (tr("Remove"), remove), (tr("Cancel"), self.list_files)
        self._show(Question(tr("Remove these runs?"), text, *answers))

    def _tries(self) -> list[Played]:
        """At the room on screen, or else at the last version of it that anyone played."""
        room = self._runs.summary.room(self._workspace.number)
        older = (
            each for each in room.outdated if each.attempt.shape == room.outdated[-1].attempt.shape
        )
        return room.tries or [*older]

    def _watch_ghosts(self) -> None:
        from editor.ui.ghosts import GhostsScreen  # The game's screens would slow the launch.

        if not (tries := self._tries()[:_MOST_GHOSTS]):
            raise EditorError(tr("Nobody has sent a try at this room."))
        longest = max(tries, key=lambda each: each.result.ticks)
        self._files.update_recovery()
        replay, title = self._replay(longest), self._window.title
        GhostsScreen(tries, replay, title, self._screen.show, self._files.close).show()

    def _replay(self, played: Played, caption: str = "") -> Replay:
        """It looks as the room on screen does, whatever number it had."""
        replay, ours = replay_of(played.attempt, played.result), self._workspace.campaign.manifest
        number, room = self._workspace.number, played.attempt.visit.room
        replay = replay.with_content(with_present_looks(room, self._session.room, ours.title or ""))
        name = caption or ours.names.get(number) or tr("Level {level}", level=number)
        names, themes = {replay.number: name}, {replay.number: ours.theme_of(number)}
        return replace(replay, manifest=replace(replay.manifest, names=names, themes=themes))
