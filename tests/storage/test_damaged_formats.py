"""Every stored sample, with one part removed or replaced, is either read or refused in words."""

import json
import random
from pathlib import Path

import pytest

from editor.files import trash
from editor.files.recovery import find_unsaved
from editor.model.workspace import Workspace
from game.dungeon.replay.files import ReplayError, _checksum, read_replay
from game.labyrinth.ranking_format import HEADING
from game.labyrinth.result_log import ResultLog
from game.storage.journal import JOURNAL, finish_changes
from tests.support.stores import STORES

SAMPLES = Path(__file__).parents[1] / "fixtures" / "stored"
NESTED = "stands for deep nesting"
WRONG = [None, True, -1, 1.5, 10**400, float("nan"), "", "a\0\n", "\ud800", [], [[]], {}, NESTED]


def mutations(value):
    """Copies with one key or item removed or replaced. Of a list, only the first four items."""
    yield from WRONG
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: changed} for changed in mutations(inner))
    elif isinstance(value, list):
        for place, inner in enumerate(value[:4]):
            before, after = value[:place], value[place + 1 :]
            yield before + after
            yield from ([*before, changed, *after] for changed in mutations(inner))


def text_of(value):
    return json.dumps(value).replace(f'"{NESTED}"', "[" * 5000 + "]" * 5000)


def some_mutations(sample):
    every = list(mutations(json.loads((SAMPLES / sample).read_text().splitlines()[-1])))
    return random.Random(1).sample(every, min(len(every), 150))


def put(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text := text_of(value))
    return text


@pytest.mark.parametrize(("sample", "name", "read"), STORES)
def test_a_store_keeps_the_file_and_says_so_if_it_sets_it_aside(home, sample, name, read):
    path, aside = home / name, home / f"{name}.damaged"
    for value in some_mutations(sample):
        text, told = put(path, value), []
        read(told.append)
        assert (aside if told else path).read_text() == text
        aside.unlink(missing_ok=True)


@pytest.mark.parametrize("sample", ["proof-1.replay", "run-2.replay"])
def test_a_replay_is_read_or_called_damaged(tmp_path, sample):
    for value in some_mutations(sample):
        if isinstance(value, dict):
            rest = {key: inner for key, inner in value.items() if key != "checksum"}
            value = rest | {"checksum": _checksum(rest)}
        put(tmp_path / "odd.replay", value)
        try:
            assert read_replay(tmp_path / "odd.replay").trail
        except ReplayError as error:
            assert "odd.replay is damaged" in str(error)


def test_a_ranking_line_is_read_or_named(home):
    for value in some_mutations("labyrinth-1.jsonl"):
        (home / "labyrinth.jsonl").write_text(f"{HEADING}\n{text_of(value)}\n")
        (log := ResultLog()).sync()
        assert len(log.results) == 1 or "Line 2: " in log.error_text


def test_a_journal_is_finished_or_reported_and_kept(tmp_path):
    odd_names = [{"version": 1, "files": {f"{name}.csv": [None, ""]}} for name in "\0\ud800"]
    for value in some_mutations("journal-1.json") + odd_names:
        put(tmp_path / JOURNAL, value)
        assert bool(finish_changes(tmp_path)) == (tmp_path / JOURNAL).exists()


def test_a_recovery_file_is_offered_or_reported(home):
    for value in some_mutations("recovery-1.json"):
        put(home / "recovery" / "odd.json", value)
        found, damaged = find_unsaved()
        assert len(found) + len(damaged) == 1
        assert all(edit.rows for work in found for edit in work.edits)


def test_a_deleted_room_is_listed_or_passed_over_and_kept(tmp_path):
    workspace = Workspace(tmp_path)
    path = trash._trash_folder(workspace) / "odd.json"
    for value in some_mutations("deleted-1.json"):
        put(path, value)
        listed = [entry.path for entry in trash.deleted(workspace)]
        assert listed in ([], [path]) and path.exists()
