from itertools import combinations

import pytest

from game.art.sheets import TILE, animations, frames
from game.core.cells import SIDE_NAMES
from game.core.sheets import Sheet
from tests.support.content import ENEMIES

ACTORS = ["player", *(enemy.sheet.name for enemy in ENEMIES.values())]


@pytest.mark.parametrize("actor", ACTORS)
def test_an_actor_moves_and_looks_different_each_way(actor):
    walks = [frames(f"{actor}/{way}") for way in SIDE_NAMES.values()]
    assert len({walk[0].data for walk in walks}) == 4
    for walk in walks:
        assert len({frame.data for frame in walk}) > 1
        size = TILE if "icon" not in animations(Sheet(actor)) else 40
        assert {(*frame.size, len(frame.data)) for frame in walk} == {(size, size, 4 * size**2)}


@pytest.mark.parametrize("way", SIDE_NAMES.values())
def test_silhouettes_tell_actors_apart(way):
    small = [actor for actor in ACTORS if "icon" not in animations(Sheet(actor))]
    masks = {actor: frames(f"{actor}/{way}")[0].alpha for actor in small}
    for one, other in combinations(small, 2):
        unlike = sum(a != b for a, b in zip(masks[one], masks[other], strict=True))
        assert unlike >= 24, (one, other)


@pytest.mark.parametrize(("side", "way"), SIDE_NAMES.items())
def test_a_slash_reaches_21_pixels_the_way_it_is_named(side, way):
    reaches = []
    for frame in frames(f"effects/slash_{way}"):
        left, top, right, bottom = (edge - 24 for edge in frame.bounds())
        reaches += [x * side[0] + y * side[1] for x, y in ((left, top), (right, bottom))]
    assert min(reaches) > 0
    assert max(reaches) == 21


def test_every_editor_icon_is_drawn_and_unlike_the_rest():
    icons = [frames(f"icons/{name}")[0] for name in animations(Sheet("icons"))]
    assert {icon.size for icon in icons} == {(12, 12)}
    assert all(icon.bounds() for icon in icons)
    assert len({icon.data for icon in icons}) == len(icons)


@pytest.mark.parametrize("actor", ACTORS)
def test_an_actor_attacks_flinches_and_dies_in_several_frames(actor):
    hurts = [f"hurt_{way}" for way in SIDE_NAMES.values()] if actor == "player" else ["hurt"]
    for name in ["death", *hurts, *(f"attack_{way}" for way in SIDE_NAMES.values())]:
        assert len({frame.data for frame in frames(f"{actor}/{name}")}) > 1, name
