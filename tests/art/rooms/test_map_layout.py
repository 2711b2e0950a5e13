from itertools import pairwise

import pytest
from click.testing import CliRunner
from PIL import Image

from game.art.rooms.map_drawing import marks
from game.art.rooms.map_layout import map_layout
from game.art.rooms.png_export import map_picture
from game.cli.main import main
from game.level import generate_room
from tests.support.rooms import campaign, grid, save, valid, zigzag


def test_rooms_lie_on_the_side_of_their_door():
    spots = map_layout(campaign({0: valid(0, A5=2, F1=3, F10=4)}, final=1)).spots
    x, y = spots[0]
    assert [(spots[n][0] - x, spots[n][1] - y) for n in (1, 2, 3, 4)] == [
        (1, 0),
        (-1, 0),
        (0, -1),
        (0, 1),
    ]


def test_marks_missing_invalid_orphan_and_final():
    plan = map_layout(campaign({0: valid(0), 2: valid(2, T5=0), 8: grid()}))
    found = {number: [word for word, _ in marks(plan, number)] for number in plan.spots}
    assert found == {0: [], 1: ["missing"], 2: ["final"], 8: ["invalid", "orphan"]}


def test_a_hundred_rooms_fold_into_a_block_and_never_share_a_spot():
    chained = {number: valid(number) for number in range(100)}
    generated = {number: generate_room(number, 2) for number in range(100)}
    for rooms in (chained, generated, dict.fromkeys(range(100), grid())):
        plan = map_layout(campaign(rooms))
        assert len(set(plan.spots.values())) == 100 and max(plan.size) <= 25


@pytest.mark.parametrize("size", [300, pytest.param(1000, marks=pytest.mark.slow)])
def test_doors_that_go_aslant_or_fan_out_still_give_a_compact_map(size):
    fan = {n: grid(" ".join(str(10 * n + k) for k in range(1, 11))) for n in range(size // 10)}
    for rooms in (zigzag(size), fan):
        plan = map_layout(campaign(rooms))
        columns, rows = plan.size
        assert len(plan.rooms) == len(plan.links) > 0.9 * size and columns * rows < 2.4 * size
    spots = list(map_layout(campaign(zigzag(100))).spots.values())
    assert all(abs(ax - bx) + abs(ay - by) == 1 for (ax, ay), (bx, by) in pairwise(spots))


def test_a_map_too_large_for_its_picture_is_drawn_smaller(monkeypatch):
    monkeypatch.setattr("game.art.rooms.png_export._MAX_PIXELS", 20_000)
    picture = map_picture(campaign({0: valid(0), 1: valid(1)}))
    assert picture.size == (216, 80) and len(picture.getcolors(20_000)) > 20


def test_render_draws_a_room_or_a_map(tmp_path):
    save(tmp_path, {0: valid(0), 1: valid(1, C3="F")})
    pictures = []
    for source in (tmp_path / "level_0.csv", tmp_path / "level_1.csv", tmp_path):
        result = CliRunner().invoke(main, ["render", str(source), "-o", str(tmp_path / "out.png")])
        assert result.exit_code == 0
        with Image.open(tmp_path / "out.png") as image:
            pictures.append(image.convert("RGB"))
    assert [picture.size for picture in pictures] == [(1280, 640), (1280, 640), (864, 320)]
    fire = (2 * 64 + 32, 2 * 64 + 40)
    assert pictures[0].getpixel(fire)[0] < 100 < pictures[1].getpixel(fire)[0]


def test_render_names_what_is_wrong_and_writes_nothing(tmp_path):
    (tmp_path / "bad.csv").write_text("W,W")
    for source, target, status in (("bad.csv", "a.png", 1), (".", "a.png", 1), (".", "a.jpg", 2)):
        result = CliRunner().invoke(
            main, ["render", str(tmp_path / source), "-o", str(tmp_path / target)]
        )
        assert result.exit_code == status and str(tmp_path) in result.stderr
    assert len(list(tmp_path.iterdir())) == 1


def test_an_invalid_hub_changes_no_link():
    def links(**hub):
        rooms = {0: valid(0), 1: valid(1, F1=4, **hub), 2: valid(2), 4: valid(4, A5=1)}
        return map_layout(campaign(rooms)).links

    assert links(J9=".") == links() and 3 in links()[2] and 5 not in links()
