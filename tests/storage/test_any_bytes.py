"""Whatever bytes a file holds, its reader gives a value that can be used, or names a problem."""

import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from editor.files import steps, trash
from editor.files.recovery import find_unsaved
from editor.model.drawing.selection import Paste, placed
from editor.model.errors import EditorError
from editor.model.workspace import Workspace
from editor.ui.dialogs.basic import format_time
from game.dungeon.replay.files import ReplayError, read_replay
from game.dungeon.replay.player import ReplayPlayer
from game.labyrinth.result_log import ResultLog
from game.level import Cell
from game.level.campaign.checks import check_campaign
from game.level.campaign.loading import load_campaign
from game.level.formats.csv_text import format_room
from game.level.formats.manifest_file import format_manifest, read_manifest
from game.level.formats.packs import format_pack, read_pack
from game.level.manifest import RoomSettings
from game.level.problems import errors
from game.storage.journal import JOURNAL
from game.storage.text import read_text
from game.tiled.errors import TiledError
from game.tiled.reader import read_map
from game.trivia.files import TriviaError
from game.trivia.questions import read_questions
from game.trivia.scores import add_points, read_scores
from tests.support.rooms import grid
from tests.support.sampling import sampled
from tests.support.stores import SAMPLES, STORES, signed
from tests.tiled import maps

SIGNS = [*"[]{}\"'=,.:;#<>&\\\n\t -", "\x1b", "\ufeff", "²", "é"]
WORDS = ["", "-1", "0", "00", "1e999", "Infinity", "NaN", "null", "true", "9" * 400, "9" * 5000]
WORDS += [
    "[]",
    "{}",
    '""',
    "[" * 2000,
    r"\u0000",
    r"\ud800",
    "../",
    "x" * 300,
    "names",
    "1979-05-27",
]
PIECES = st.sampled_from([piece.encode() for piece in SIGNS + WORDS]) | st.binary(max_size=3)
SETTINGS_AND_SAVE = [store for store in STORES if store[0] in ("settings-1.json", "save-1.json")]
# No two examples read each other's files, as each writes the same ones afresh.
fuzz = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@st.composite
def like(draw, sample):
    """Any bytes, or far more often `sample` with a few of its words or signs replaced."""
    if draw(st.integers(0, 9)) == 9:
        return draw(st.binary(max_size=200))
    data = sample if isinstance(sample, bytes) else (SAMPLES / sample).read_bytes()
    parts = re.split(rb"(\w+)", data)
    # A grid would take nearly every change, so each different word has the same chance.
    places = list({part: place for place, part in enumerate(parts)}.values())
    for place in draw(st.lists(st.sampled_from(places), min_size=1, max_size=3)):
        parts[place] = draw(PIECES) + parts[place] * draw(st.booleans())
    return b"".join(parts)


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


@fuzz
@given(
    like("campaign.toml")
    | like(b'names.0 = "a"\nnames.01 = "b"\n[x]\ny = {z = [1, 2.5]}\n')
    | like(b'intro = "a"\ntexts = {7 = "b", 07 = "c"}\n[themes]\n0 = "forge"\n[author]\n')
)
def test_a_manifest(tmp_path, data):
    manifest, problems = read_manifest(path := put(tmp_path / "campaign.toml", data))
    assert all(len(each.message) < 400 for each in problems)
    if not errors(problems):
        changed = manifest.moved({7: 0}).with_room(7, RoomSettings("Cave", "vault", "Cold"))
        changed = replace(changed, title="New", final=3, author="Me", intro='"A\x1b\n\n\\')
        put(path, format_manifest(changed, read_text(path)).encode())
        assert read_manifest(path)[0] == changed


@fuzz
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_pack(tmp_path, changes):
    own = {name: (SAMPLES / name).read_bytes() for name in ("level_0.csv", "campaign.toml")}
    data = bytearray(format_pack(own, None))
    for place, value in changes:
        data[place % len(data)] = value
    campaign = load_campaign(path := put(tmp_path / "a.infame", bytes(data)))
    if campaign.levels:
        assert set(read_pack(path).files.values()) <= set(own.values())
    else:
        assert [note.code for note in campaign.notes] == ["unreadable"]


@fuzz
@given(like("journal-1.json"), like("level_0.csv"))
def test_a_journal_and_a_level(tmp_path, journal, level):
    put(tmp_path / "level_0.csv", level)
    path = put(tmp_path / JOURNAL, journal)
    codes = [problem.code for problem in check_campaign(load_campaign(tmp_path))]
    assert ("unfinished-change" in codes) == path.exists()


@fuzz
@given(like("recovery-1.json"))
def test_a_recovery_file(tmp_path, home, data):
    put(home / "recovery" / "odd.json", data)
    found, damaged = find_unsaved()
    assert len(found) + len(damaged) == 1
    for work in found:
        work.restore(workspace := Workspace(tmp_path))
        assert all(edit.number in workspace.documents for edit in work.edits)
        assert all(format_room(document.room).encode() for document in workspace.unsaved)


@fuzz
@given(like("deleted-1.json"))
@example(re.sub(rb'(?<="name": ")', rb"\\ud800", (SAMPLES / "deleted-1.json").read_bytes()))
def test_a_deleted_room(tmp_path_factory, data):
    workspace = Workspace(tmp_path_factory.mktemp("campaign"))
    path = put(trash._trash_folder(workspace) / "odd.json", data)
    for entry in trash.deleted(workspace):
        assert format_time(entry.when)
        steps.restore(workspace, entry)
        assert workspace.number == entry.number and not path.exists()


@pytest.mark.parametrize(("sample", "name", "read"), sampled(STORES, quick=SETTINGS_AND_SAVE))
@fuzz
@given(data=st.data())
def test_a_file_in_the_data_folder(home, sample, name, read, data):
    path, told = put(home / name, data.draw(like(sample))), []
    read(told.append)
    assert all(str(path) in message for message in told) and (told or path.exists())
    path.with_name(f"{path.name}.damaged").unlink(missing_ok=True)


@fuzz
@given(like("proof-1.replay").map(signed))
def test_a_replay(tmp_path, data):
    try:
        replay = read_replay(put(tmp_path / "odd.replay", data))
    except ReplayError as error:
        assert "odd.replay" in str(error)
        return
    assert " after " in str(replay.outcome)
    if replay.playable:
        ReplayPlayer(replay).seek(5)


@fuzz
@given(like("labyrinth-1.jsonl"))
def test_a_ranking(home, data):
    (log := ResultLog(put(home / "labyrinth.jsonl", data))).sync()
    assert log.error_text is None or ("labyrinth.jsonl" in log.error_text and not log.results)


@fuzz
@given(like("punti.txt"))
def test_a_table_of_scores(tmp_path, data):
    path = put(tmp_path / "punti.txt", data)
    try:
        assert add_points(path, "Ada", 1) == read_scores(path)
    except TriviaError as error:
        assert "punti.txt" in str(error) and path.read_bytes() == data


@fuzz
@given(like(b"Who?\n0\nA\nB\nC\nD\n\nWhen?\n1\n1984\n1985\n1986\n1987\n"))
def test_questions(tmp_path, data):
    try:
        levels = read_questions(put(tmp_path / "domande.txt", data))
        assert all(level and all(len(each.wrong) == 3 for each in level) for level in levels)
    except TriviaError as error:
        assert "domande.txt" in str(error)


OBJECT = '<objectgroup><object template="door.tx" x="32" y="64"/></objectgroup>'
TILED = {
    "map.tmx": maps.tmx(maps.layer(), OBJECT, tilesets='<tileset firstgid="1" source="set.tsx"/>'),
    "set.tsx": maps.tileset(),
    "door.tx": '<template><tileset firstgid="1" source="set.tsx"/><object gid="4"/></template>',
}


@pytest.mark.parametrize("damaged", sampled(TILED, quick=["map.tmx"]))
@fuzz
@given(data=st.data())
def test_a_map_a_tileset_and_a_template(tmp_path, damaged, data):
    for name, text in TILED.items():
        put(tmp_path / name, data.draw(like(text.encode())) if name == damaged else text.encode())
    try:
        assert len(read_map(tmp_path / "map.tmx").rows) == 10
    except TiledError as error:
        assert "map.tmx: " in str(error)


@given(like(b'W\t\tK2\n12\t"\'=1"\tP\r\n'))
def test_the_clipboard(data):
    try:
        selection, painted = placed(Paste.of(data.decode(errors="replace"), Cell(3, 3)), grid(), 0)
        assert selection.room == painted.room
    except EditorError as error:
        assert "clipboard" in str(error)
