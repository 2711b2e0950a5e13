import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli.main import main
from game.dungeon.analysis.course import course
from game.dungeon.analysis.rating import rate
from game.dungeon.analysis.suggestions import search
from game.dungeon.analysis.suggestions.room_facts import Idea
from game.dungeon.analysis.suggestions.searcher import Progress, Suggestion
from game.level import read_room, write_room
from game.level.formats.level_file import read_level
from tests.support.programs import link
from tests.support.rooms import cell, small, valid


def infame(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_room(small(H5="L", I2="G"), "cave.csv")
    return Path("cave.csv")


@pytest.mark.slow
def test_harder_rooms_are_written_and_reported(file):
    room, result = read_room(file), infame("suggest", file, "--harder", "-o", "out", "--json")
    report = json.loads(result.stdout)
    kinds = {row["kind"] for row in report["suggestions"]}
    assert (result.exit_code, report["direction"]) == (0, "harder")
    assert len(report["suggestions"]) == len(kinds) >= 2 and bool(report["note"]) == (
        len(kinds) < 3
    )
    for number, row in enumerate(report["suggestions"], 1):
        level = read_level(Path("out", str(number), "cave.csv"))
        assert level.valid and Path(row["file"]) == level.path
        changes = {(c.name, room[c], value) for c, value in level.room if value != room[c]}
        assert changes == {(each["cell"], each["from"], each["to"]) for each in row["changes"]}
        assert row["difficulty"] > report["difficulty"] + row["difficulty_error"]


def test_each_variation_is_written_and_listed_with_its_changes(file, monkeypatch):
    rating = rate(course(read_level(file), "normal"), range(1))
    idea, room = Idea("Add one.", {cell("H3"): "K2"}), read_room(file).put(cell("H3"), "K2")
    progress = Progress(1, rating, (Suggestion("enemies", idea, room, rating),))
    monkeypatch.setattr(search, "suggest", lambda *_: [progress])
    result = infame("suggest", file, "--harder", "-o", "out", "--json")
    [row] = json.loads(result.stdout)["suggestions"]
    assert (row["summary"], read_room(row["file"])) == ("Add one.", room)
    assert row["changes"] == [{"cell": "H3", "from": "", "to": "K2"}]


def test_nothing_is_replaced_unasked_and_a_shortfall_is_said(file):
    write_room(small(), file)
    (old := Path("out", "2", "cave.csv")).parent.mkdir(parents=True)
    old.write_text("mine")
    refused = infame("suggest", file, "--easier", "-o", "out")
    assert refused.exit_code == 1 and "--force" in refused.stderr and old.read_text() == "mine"
    forced = infame("suggest", file, "--easier", "-o", "out", "--force")
    assert forced.exit_code == 0 and "No variation was clearly easier." in forced.stdout
    assert not old.exists()


@pytest.mark.parametrize("linked", ["out/3", "out/3/cave.csv"])
def test_it_never_writes_through_a_link(file, linked):
    Path("campaign").mkdir()
    (theirs := Path("campaign", "cave.csv").resolve()).write_text("mine")
    Path(linked).parent.mkdir(parents=True)
    link(Path(linked), theirs if linked.endswith(".csv") else theirs.parent)
    result = infame("suggest", file, "--harder", "-o", "out", "--force")
    assert result.exit_code == 1 and "is a link" in result.stderr and theirs.read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("cave.csv -o out", 2, "--harder and --easier"),
        ("cave.csv --harder --easier -o out", 2, "--harder and --easier"),
        ("missing.csv --harder -o out", 1, "missing.csv"),
        ("1 --harder -o out", 1, "not one room"),
        ("broken.csv --harder -o out", 1, "button"),
        ("1/cave.csv --harder -o . --force", 1, "the room itself"),
        ("cave.csv --harder -o broken.csv", 1, "cannot be written"),
    ],
)
def test_bad_input_is_refused_before_the_search(file, arguments, status, words):
    Path("1").mkdir()
    write_room(small(), "1/cave.csv")
    write_room(valid(J5="."), "broken.csv")
    result = infame("suggest", *arguments.split())
    assert result.exit_code == status and words in result.stderr and not Path("out").exists()


def test_to_writes_the_nearest_first_although_it_was_found_last(file, monkeypatch):
    rating = rate(course(read_level(file), "normal"), range(1))
    far, near = (
        Suggestion(
            "enemies", Idea(at, {cell(at): "K2"}), read_room(file).put(cell(at), "K2"), rating
        )
        for at in ("H3", "H4")
    )
    asked, reports = [], [Progress(0.5, rating, (far,)), Progress(1, rating, (near, far))]
    monkeypatch.setattr(search, "suggest", lambda request, _: asked.append(request) or reports)
    report = json.loads(infame("suggest", file, "--to", "9.5", "-o", "out", "--json").stdout)
    assert (asked[0].target, report["to"], report["direction"]) == (9.5, 9.5, "harder")
    assert [read_room(row["file"]) for row in report["suggestions"]] == [near.room, far.room]
    assert report["note"].startswith("No variation came near 9.5.")


@pytest.mark.parametrize("flags", ["--to 11", "--to -1", "--to nan", "--to x", "--to 0 --harder"])
def test_a_figure_that_cannot_be_aimed_for_is_refused(file, flags):
    result = infame("suggest", file, *flags.split(), "-o", "out")
    assert result.exit_code == 2 and "--to" in result.stderr and not Path("out").exists()
