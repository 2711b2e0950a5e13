"""Keeps a player's tries at one campaign as they happen, in the data folder.

The log is a folder of small files of runs. A window adds only to files that it began, so there
is no lock, and a write costs the same however much has been played.
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from game.core.ticks import seconds
from game.core.words import tr
from game.dungeon.progress.medal_book import MedalBook
from game.dungeon.replay.replay import add_tick
from game.dungeon.rules.controls import Controls, Steps, format_steps
from game.dungeon.rules.world import World
from game.dungeon.runs.files import SUFFIX, format_runs, latest_that_fit, parse_runs
from game.dungeon.runs.tries import Runs, Try, edition_of
from game.storage.atomic import clear_drafts, remove, write_atomically
from game.storage.json_store import JsonStore, Report, not_saved
from game.storage.paths import home
from game.storage.reading import MEBIBYTE
from game.storage.schema import Record
from game.storage.text import UnreadableError, read_limited

MOST_KEPT = 4 * MEBIBYTE
_WRITE_GAP = seconds(5)
_PART_BYTES = 8000
PARTS = f"{'[0-9]' * 8}-*{SUFFIX}"


class Sender(Record, frozen=True):
    """The player's id, name and note. They are stored on sending, to be used again."""

    id: str
    name: str = ""
    note: str = ""


class TryLog:
    def __init__(self, book: MedalBook, report: Report, alone: bool = False) -> None:
        """`alone` is for rooms that are played by themselves."""
        self.campaign, self._report, self._alone = book.campaign, report, alone
        self._folder = home() / "tries" / book.name
        self._part: Path | None = None
        self._ended: list[Try] = []
        """Those of the part that is being written."""
        self._begun: Try | None = None
        self._steps: Steps = []
        self._unsaved = self._written = 0
        """The ticks since the last write, and its bytes."""

    def note(self, world: World, controls: Controls) -> None:
        """Call this just before each step of the rules."""
        if world.room_state.tick == 0:
            self._begin(world)
        if self._begun is None:
            return
        add_tick(self._steps, controls)
        self._unsaved += 1
        # A very long try takes longer to write, so it is written less often.
        if self._unsaved > max(_WRITE_GAP, len(self._steps)):
            self.save(in_play=True)

    def save(self, in_play: bool = False) -> None:
        """`in_play` does not wait for the disk, which could hold up a frame."""
        if not self._unsaved:
            return
        self._unsaved, data = 0, format_runs(Runs((*self._ended, *self._current())))
        self._written = len(data)
        try:
            self._part = self._part or self._new_part()
            write_atomically(self._part, data, wait=not in_play)
        except OSError as error:
            self._report(not_saved(self._folder, error))

    def tries(self) -> tuple[Try, ...]:
        """Of every sitting, in order. A damaged part is reported and left out."""
        self.save()
        found: list[Try] = []
        for path in sorted(self._folder.glob(PARTS)):
            try:
                found += parse_runs(read_limited(path)).tries if path != self._part else ()
            except UnreadableError:
                self._report(tr("{path} cannot be read, so its tries are left out.", path=path))
        # These come from memory, so that they can be sent even if they could not be stored.
        return latest_that_fit([*found, *self._ended, *self._current()])

    def sender(self) -> Sender:
        return self._stored_sender.read() or Sender(secrets.token_hex(8))

    def file_to_send(self, tries: tuple[Try, ...], sender: Sender) -> bytes:
        self._stored_sender.change(lambda _: sender)
        title, own = self.campaign.manifest.title or "", self.campaign.source.id
        about = title, own.id if own else "", sender.id, sender.name, sender.note
        return format_runs(Runs(tries, *about))

    @property
    def _stored_sender(self) -> JsonStore[Sender]:
        path = self._folder / "sender.json"
        return JsonStore(path, Sender, lambda same: same, lambda same: same, self._report)

    @cached_property
    def _edition(self) -> str:
        return edition_of({number: level.room for number, level in self.campaign.levels.items()})

    def _current(self) -> list[Try]:
        return [replace(self._begun, inputs=format_steps(self._steps))] if self._begun else []

    def _begin(self, world: World) -> None:
        if self._written > _PART_BYTES and self._part:
            self.save(in_play=True)
            self._part, self._ended, self._written = None, [], 0
        else:
            self._ended += self._current()
        self._begun = None if world.won else Try.beginning(world, self._edition, self._alone)
        self._steps = []

    def _new_part(self) -> Path:
        """A name that sorts after all the others. The oldest parts make room for it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        clear_drafts(self._folder.glob(".*"))
        parts, size = sorted(self._folder.glob(PARTS), reverse=True), 0
        for part in parts:
            with suppress(OSError):
                if (size := size + part.stat().st_size) > MOST_KEPT:
                    remove(part)
        number = int(parts[0].name[:8]) + 1 if parts else 0
        return self._folder / f"{number:08}-{secrets.token_hex(4)}{SUFFIX}"
