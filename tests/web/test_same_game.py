"""The browser's Python gives the runs and the pictures that the desktop's does."""

import base64
import hashlib
from pathlib import Path

import pytest

from game.art.rooms.room_image import room_image
from game.art.text_images import BOLD, PLAIN, Font, text_image, width
from tests.campaign.ways import CAMPAIGN
from tests.web.pages import PATIENCE_MS, python, started

pytestmark = pytest.mark.slow

RELEASED = sorted((Path(__file__).parents[1] / "fixtures").rglob("*.replay"))
VERIFY = """
import base64, dataclasses, pathlib
from game.dungeon.replay.files import read_replay
(path := pathlib.Path("/tmp/released.replay")).write_bytes(base64.b64decode({data!r}))
replay = read_replay(path)
run = replay.rerun()
[run.agrees_with(replay), run.agrees_with(dataclasses.replace(replay, trail=replay.trail[1:]))]
"""
ROOMS = """
import hashlib
from game.art.rooms.room_image import room_image
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
campaign = load_campaign(bundled("levels"))
pictures = (room_image(campaign.levels[n].room, campaign.manifest.theme_of(n)) for n in {numbers})
[hashlib.sha256(picture.data).hexdigest() for picture in pictures]
"""
TEXT = "from game.art.text_images import *; from game.art.fonts import can_draw\n"


@pytest.fixture(scope="module")
def page(browser, site):
    with browser.new_page() as page:
        page.goto(site.url, timeout=PATIENCE_MS)
        started(page).evaluate("requestAnimationFrame = () => 0")  # Drawing would take a core.
        yield page


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_replay_verifies_and_an_altered_one_does_not(page, path):
    assert python(page, VERIFY.format(data=base64.b64encode(path.read_bytes()))) == [True, False]


def test_rooms_have_the_same_pixels(page):
    numbers = list(CAMPAIGN.levels)[::4]
    rooms = ((CAMPAIGN.levels[n].room, CAMPAIGN.manifest.theme_of(n)) for n in numbers)
    digests = [hashlib.sha256(room_image(*room).data).hexdigest() for room in rooms]
    assert python(page, ROOMS.format(numbers=numbers)) == digests


@pytest.mark.parametrize("font", [Font(PLAIN, 38), Font(BOLD, 24)])
def test_plain_text_has_about_the_desktops_size_and_place(page, font):
    line = "Which quiz is hard?"
    found = python(page, f"{TEXT}[width({line!r}, {font}), *text_image({line!r}, {font}).bounds()]")
    left, top, right, bottom = text_image(line, font).bounds()
    assert found[::3] == pytest.approx([width(line, font), right], rel=0.15)
    assert (found[1], found[2], found[4]) == pytest.approx((left, top, bottom), abs=3)


def test_other_scripts_are_drawn_and_their_letters_join(page):
    python(page, f"{TEXT}font = Font(PLAIN, 30)")
    assert python(page, "len({text_image(c, font) for c in 'ЖΩשŁب\\U0010ffff'})") == 6
    assert python(page, "width('ببب', font) < 2.5 * width('ب', font)")
    assert python(page, "can_draw('Жук Ω')")
