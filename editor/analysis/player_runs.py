"""The runs that players have sent for the open campaign, read and played in the background."""

import gc
from collections import deque
from collections.abc import Callable, Generator, Iterable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from editor.analysis.stored_results import read_results, write_results
from editor.model import runs_folder
from editor.model.drawing.session import EditSession
from editor.model.errors import EditorError
from game.core.ticks import seconds
from game.core.words import tr, trn
from game.dungeon.runs.figures import Summary, sum_up
from game.dungeon.runs.files import MOST_BYTES, format_runs, parse_runs, read_runs
from game.dungeon.runs.matching import require_same_campaign
from game.dungeon.runs.players import Player, players_in
from game.dungeon.runs.playing import Results, batches, play
from game.dungeon.runs.tries import Runs
from game.level.campaign.campaign import Campaign
from game.storage.reading import MEBIBYTE
from game.storage.text import UnreadableError
from game.workers import Job, WorkerLostError, WorkerPool

_NICENESS = 10
_BATCH = seconds(300)
_FRAME_BUDGET = 0.003  # Seconds of each frame for summing up.
_Task = Generator[Callable[[], Any], Any, None]
"""The work on one file. It yields each call for the worker, and is sent what that returned."""


class PlayerRuns:
    def __init__(self, session: EditSession) -> None:
        self._session = session
        self.worker = WorkerPool(_NICENESS, preload=__name__)
        self._open()

    def _open(self) -> None:
        self._folder = self._session.workspace.folder
        self.is_wanted = True
        """Whether the designer has left them switched on."""
        self.kept: dict[Path, Runs | str | None] = {}
        """Each file of the campaign's: its runs, why it was refused, or None until it is read."""
        self.refusals: list[str] = []
        """Of the files that were last added."""
        self.summary = Summary()
        self._results: Results = {}
        self._tasks: deque[_Task] = deque()
        self._job: Job | None = None
        self._done, self._share = 0, 0.0
        """The tasks finished since it was last idle, and how much of the next."""
        self._added: int | None = None
        """The files taken in since it was last idle. None if none were offered."""
        self._played: dict[Path, Runs] = {}
        self._players: list[Player] = []
        self._files_joined: dict[str, Runs] = {}
        self._summing: Generator[None] | None = None
        self._summed: Campaign | None = None
        self.look_in_folder()

    @property
    def shown(self) -> bool:
        return self.is_wanted and bool(self.summary.journeys)

    @property
    def progress(self) -> float | None:
        """From 0 to 1, while files are being read."""
        left = len(self._tasks) + bool(self._job)
        return (self._done + self._share) / (self._done + left) if left else None

    @property
    def busy(self) -> bool:
        return self.progress is not None or bool(self._summing) or self._is_outdated

    def add(self, paths: Iterable[Path]) -> None:
        """They go before any other work, so that they are soon safe in the campaign's folder."""
        if self._added is None:
            self._added, self.refusals = 0, []
        self.is_wanted = True
        self._tasks.extendleft(map(self._take_in, reversed([*paths])))

    def remove(self, *paths: Path) -> None:
        try:
            for path in paths:
                runs_folder.remove_file(path)
        finally:
            self.look_in_folder()

    def look_in_folder(self) -> None:
        paths = runs_folder.kept_files(self._folder)
        self._tasks.extend(self._read(path) for path in paths if path not in self.kept)
        self._played = {path: self._played[path] for path in paths if path in self._played}
        self._summed = None
        self.kept = {path: self.kept.get(path) for path in paths}

    def advance(self) -> bool:
        """Do a frame's share of the work. Says whether there is more to show."""
        if self._folder != self._session.workspace.folder:
            self.worker.close()
            had_any = bool(self.kept)
            self._open()
            if had_any:  # The last campaign was hidden along with its runs, and is now garbage.
                gc.unfreeze()
                _hide_from_the_collector()
            return True
        if (before := self.progress) is not None:
            self._poll()
        return self._sum_up() or self.progress != before

    def _poll(self) -> None:
        def wanted() -> Generator[Job | None]:
            while self._tasks and not self._job:
                self._resume(self._tasks.popleft(), None)
            yield self._job

        try:
            self.worker.poll(wanted())
        except WorkerLostError as error:
            assert self._job, "only a job starts a process"
            self._job.keep(UnreadableError(error))
        if self.progress is None:
            self.worker.close()
            self._done = 0
            self._report()

    def _resume(self, task: _Task, answer: object) -> None:
        try:
            call = task.throw(answer) if isinstance(answer, Exception) else task.send(answer)
        except StopIteration:
            self._job, self._done, self._share = None, self._done + 1, 0
            _hide_from_the_collector()
        else:
            self._job = Job(call, partial(_or_refusal, call), partial(self._resume, task))

    def _take_in(self, path: Path) -> _Task:
        workspace = self._session.workspace
        try:
            runs, results, data = yield partial(_read_to_keep, path)
            require_same_campaign(path, runs, workspace.campaign)
            workspace.files.require_writable()
            if runs not in self.kept.values():
                kept = runs_folder.keep_file(self._folder, path.stem, data)
                self.kept[kept] = runs
                self._results |= results
                self._tasks.append(self._play(kept, runs))
        except (UnreadableError, EditorError) as error:
            self.refusals.append(_naming(path, error))
        else:
            self._added = (self._added or 0) + 1

    def _read(self, path: Path) -> _Task:
        try:
            runs, stored = yield partial(_read_with_results, path)
        except UnreadableError as error:
            self._refuse(path, error)
            return
        self._results |= stored
        if path in self.kept:
            self.kept[path] = runs
            yield from self._play(path, runs, is_stored=bool(stored))

    def _play(self, path: Path, runs: Runs, is_stored: bool = False) -> _Task:
        due = [*batches((each for each in runs.tries if each.key not in self._results), _BATCH)]
        try:
            for done, batch in enumerate(due):
                if self.kept.get(path) is not runs:
                    return
                self._share = done / len(due)
                self._results |= yield partial(play, batch)
            if not is_stored:
                keys = [each.key for each in runs.tries]
                yield partial(write_results, {key: self._results[key] for key in keys})
        except UnreadableError as error:
            self._refuse(path, error)
        else:
            if self.kept.get(path) is runs:
                self._played[path], self._summed = runs, None

    def _refuse(self, path: Path, error: Exception) -> None:
        if path in self.kept:
            self.kept[path] = refusal = _naming(path, error)
            self.refusals.append(refusal)

    def _report(self) -> None:
        said = []
        if self._added:
            said.append(
                trn("Read {count} file of runs.", "Read {count} files of runs.", self._added)
            )
        if self.refusals:
            count = len(self.refusals)
            said += [trn("{count} was left out.", "{count} were left out.", count)] * (count > 1)
            said.append(self.refusals[0])
        if said:
            self._session.say(" ".join(said), refused=bool(self.refusals))
        self._added = None

    @property
    def _is_outdated(self) -> bool:
        has_any = self.is_wanted and bool(self._played or self._players)
        return has_any and self._summed is not self._session.workspace.campaign

    def _sum_up(self) -> bool:
        """Says whether there is a new summary."""
        workspace = self._session.workspace
        if self._session.stroke or not workspace.documents.surveyor.is_settled:
            return False
        if self._is_outdated and not self._summing:
            self._summed = workspace.campaign
            self._summing = self._new_summary(workspace.campaign)
        deadline = perf_counter() + _FRAME_BUDGET
        for _ in self._summing or ():
            if perf_counter() > deadline:
                return False
        was_summing, self._summing = bool(self._summing), None
        return was_summing

    def _new_summary(self, campaign: Campaign) -> Generator[None]:
        files = {path.name: self._played[path] for path in self.kept if path in self._played}
        if files != self._files_joined:
            self._players, self._files_joined = (yield from players_in(files)), files
        self.summary = yield from sum_up(self._players, self._results, campaign)


def _hide_from_the_collector() -> None:
    """A full collection would scan every try that is loaded, and hold up a frame."""
    gc.collect()
    gc.freeze()


def _or_refusal(call: Callable[[], object]) -> object:
    try:
        return call()
    except UnreadableError as error:
        return error


def _read_to_keep(path: Path) -> tuple[Runs, Results, bytes]:
    """A replay is converted to a file of runs, which can be read without playing it."""
    runs, results = read_runs(path)
    if len(data := format_runs(runs)) > MOST_BYTES:
        raise UnreadableError(tr("It is over {size:.3g} MiB", size=MOST_BYTES / MEBIBYTE) + ".")
    return parse_runs(data), results, data


def _read_with_results(path: Path) -> tuple[Runs, Results]:
    runs, results = read_runs(path)
    return runs, results or read_results(each.key for each in runs.tries)


def _naming(path: Path, error: Exception) -> str:
    """The message with the file's name, and not its long path."""
    text = str(error).replace(str(path), path.name)
    return text if text.startswith(path.name) else f"{path.name}: {text}"
