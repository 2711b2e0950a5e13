"""Runs in the page. All of a player's progress as one file, which can only add to another's."""

import tempfile
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.core.words import mark, tr, trn
from game.dungeon.progress import merging
from game.labyrinth.ranking_format import read_lines
from game.labyrinth.result_log import ResultLog
from game.storage import schema
from game.storage.atomic import write_atomically
from game.storage.json_store import Report
from game.storage.paths import home
from game.storage.preferences.nickname import LONGEST
from game.storage.reading import LONGEST_FILE
from game.storage.text import UnreadableError, decode, one_plain_line, read_limited
from game.trivia.files import TriviaError
from game.trivia.scores import add_points, place_of, read_scores
from game.web import progress_tries

_FORMAT = "infame-progress"
_MAZE, _QUIZ = "labyrinth.jsonl", "punti.txt"
_MOST_FILES, _MOST_NICKNAMES = 20_000, 200
_FILES = Meta(max_length=_MOST_FILES, description=mark("an object of up to 20,000 texts"))
_FAULTS = (schema.InvalidDataError, schema.LaterReleaseError, UnreadableError, TriviaError)


class _Progress(schema.Record, frozen=True):
    format: str
    files: Annotated[dict[str, str], _FILES]
    """The text of each, by its path from the data folder."""


def format_progress() -> str:
    paths = [path for kind in (*merging.FILES, _MAZE, _QUIZ) for path in sorted(home().glob(kind))]
    files = {
        path.relative_to(home()).as_posix(): read_limited(path).decode(errors="replace")
        for path in (*paths, *progress_tries.files_of_tries())
    }
    return schema.encode(_Progress(_FORMAT, files)).decode()


def load_progress(name: str, data: bytes) -> tuple[bool, str]:
    """Whether the file was one of progress, and what to tell the player."""
    try:
        files = _files_in(data)
    except _FAULTS as error:
        message = tr(
            "{name} cannot be loaded ({cause}), so nothing was changed. "
            "Choose a file that Save progress to a file wrote.",
            name=one_plain_line(name),
            cause=str(error).rstrip("."),
        )
        return False, message
    faults: list[str] = []
    merger = merging.Merger(faults.append)
    for path in sorted(files, key=lambda path: path != merging.FILES[0]):
        try:
            if path == _MAZE:
                _add_maze_runs(files[path], faults.append)
            elif path == _QUIZ:
                _add_quiz_points(files[path])
            elif path.startswith(f"{progress_tries.FOLDER}/"):
                progress_tries.add_tries(path, files[path], merger.names, faults.append)
            else:
                merger.add(path, files[path])
        except _FAULTS as error:
            faults.append(f"{one_plain_line(path[:80])}: {error}")
    if not faults:
        return True, tr("Progress loaded. Where you had got further here, that is kept.")
    return True, trn(
        "Progress loaded, but {count} part was left out. {first}",
        "Progress loaded, but {count} parts were left out. {first}",
        len(faults),
        first=faults[0],
    )


def _files_in(data: bytes) -> dict[str, str]:
    if len(data) > LONGEST_FILE:
        raise UnreadableError(tr("It is over {size:.3g} MiB", size=LONGEST_FILE >> 20))
    schema.check_version(value := schema.parse(decode(data)), _Progress.VERSION, _FORMAT)
    return schema.validate(value, _Progress).files


def _add_maze_runs(text: str, report: Report) -> None:
    theirs, log = read_lines(text), ResultLog()
    log.sync()
    own = set(log.results)
    log.waiting = [result for result in dict.fromkeys(theirs) if result not in own]
    log.sync()
    if log.error_text:
        report(log.error_text)


def _add_quiz_points(text: str) -> None:
    """Each nickname gets the greater of its two totals, so loading twice adds nothing."""
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(Path(folder, _QUIZ), text.encode(errors="replace"))
        try:
            theirs = read_scores(Path(folder, _QUIZ))
        except TriviaError as error:  # Its message names the temporary file.
            raise UnreadableError(str(error).partition(": ")[2]) from error
    if len(theirs) > _MOST_NICKNAMES:
        raise UnreadableError(tr("It has over {most} nicknames.", most=_MOST_NICKNAMES))
    if any(len(nickname) > LONGEST for nickname, _ in theirs):
        raise UnreadableError(tr("A nickname has 1 to {most} characters.", most=LONGEST))
    table = read_scores(home() / _QUIZ)
    for nickname, points in theirs:
        place = place_of(nickname, table)
        own = 0 if place is None else table[place].points
        if place is None or points > own:
            table = add_points(home() / _QUIZ, nickname, points - own)
