import pytest

from game.level import write_room
from game.level.campaign.checks import check_campaign
from game.level.campaign.loading import load_campaign
from tests.support.rooms import save, valid


def load(folder, rooms, toml=None):
    save(folder, rooms)
    if toml is not None:
        (folder / "campaign.toml").write_text(toml, encoding="utf-8")
    return load_campaign(folder)


def found(campaign):
    return [(problem.code, problem.severity) for problem in check_campaign(campaign)]


def chain(count):
    return {number: valid(number) for number in range(count)}


def test_the_final_rooms_exits_are_not_missing_levels(tmp_path):
    campaign = load(tmp_path, chain(3))
    assert campaign.final == 2 and found(campaign) == []


def test_no_level_0(tmp_path):
    assert found(load(tmp_path, {1: valid(1)})) == [("no-level-0", "error")]


def test_duplicate_number(tmp_path):
    write_room(valid(1, C3="F"), tmp_path / "Level_01.csv")
    campaign = load(tmp_path, chain(2))
    assert found(campaign) == [("duplicate-number", "error")]
    assert campaign.levels[1].path.name == "level_1.csv"


def test_misnamed_file_gives_the_right_name(tmp_path):
    write_room(valid(3), tmp_path / "3.csv")
    (tmp_path / "._level_0.csv").write_bytes(b"\x00")
    campaign = load(tmp_path, chain(1))
    assert found(campaign) == [("misnamed-file", "warning")]
    assert "level_3.csv" in check_campaign(campaign)[0].message
    assert "Rename it level_4.csv" in check_campaign(load(tmp_path, chain(4)))[0].message


def test_a_room_left_in_another_format_is_pointed_out_unless_it_has_its_csv(tmp_path):
    for name in ("level_0.tmx", "Level_1.XLSX", "budget.xlsx"):
        (tmp_path / name).write_bytes(b"")
    [problem] = check_campaign(load(tmp_path, chain(1)))
    assert problem.code == "misnamed-file" and "as CSV in level_1.csv" in problem.message


def test_a_missing_room_is_warned_of_and_leads_on(tmp_path):
    campaign = load(tmp_path, {0: valid(0), 3: valid(3)})
    assert found(campaign) == [("missing-level", "warning")] and campaign.final == 3


def test_in_play_an_invalid_room_leads_to_the_next_but_the_checks_go_by_its_exits(tmp_path):
    campaign = load(tmp_path, chain(3) | {1: valid(1, T5=0, J5=".")})
    assert campaign.final == 2 and campaign.mended.final == 1
    assert found(campaign) == found(load(tmp_path, chain(3) | {1: valid(1, T5=0)}))


def test_an_orphan_is_not_the_final_room(tmp_path):
    campaign = load(tmp_path, {0: valid(0), 1: valid(1, T5=0), 7: valid(7, A5=0, T5=0)})
    assert found(campaign) == [("orphan-level", "warning")] and campaign.final == 1


def test_final_unreachable_follows_the_entrances_really_used(tmp_path):
    split = {f"M{row}": "W" for row in range(2, 10)} | {"P5": "B"}
    rooms = chain(3) | {1: valid(1, **split)}
    assert ("final-unreachable", "error") in found(load(tmp_path, rooms, "final = 2"))
    rooms[1] = valid(1, T2=0, **split)
    rooms[0] = valid(0, A5="W", T3=1)
    assert ("final-unreachable", "error") in found(load(tmp_path, rooms))
    rooms[0] = valid(0)  # Its left door comes out on the right of the wall.
    assert found(load(tmp_path, rooms)) == []


def test_the_manifest_gives_title_final_and_names(tmp_path):
    text = '\ufefftitle = "Città"\r\nfinal = 1\r\n[names]\r\n01 = "Cave"\r\n'
    campaign = load(tmp_path, chain(3), text)
    assert (campaign.manifest.title, campaign.final, campaign.name_of(1)) == ("Città", 1, "Cave")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("title = My dungeon", "Line 1"),
        ("title = 3", "title must be text"),
        ('final = "2"', "final must be a level number"),
        ("final = true", "final must be a level number"),
        ("final = 10000", "final must be a level number"),
        pytest.param(f'title = "{"a" * 1001}"', "over 1,000 characters", id="long"),
        ("Final = 1", "lower case"),
        ("names = 3", "must be a table"),
        ('[names]\n0 = "Gate"\nfinal = 1', "above [names]"),
    ],
)
def test_a_bad_manifest_is_an_error_that_names_the_cause(tmp_path, text, words):
    campaign = load(tmp_path, chain(3), text)
    [problem] = check_campaign(campaign)
    assert problem.code == "bad-campaign" and problem.severity == "error"
    assert "campaign.toml" in problem.message and words in problem.message
    assert campaign.final == 2
