"""The tick that enters a room, and those after it in which the route graphs are built."""

from statistics import median

from game.content.tiles import FLOOR
from game.dungeon.controls import Controls
from game.dungeon.tuning import GRACE
from game.dungeon.world import World
from game.level import generate_room
from game.level.campaign import load_campaign
from game.storage.paths import bundled
from tests.benchmarks.arenas import arena
from tests.benchmarks.figures import Figure, ms, scaled
from tests.benchmarks.ticks import MIXED, start_afresh, timed
from tests.support.rooms import campaign, scattered


def entering(effort):
    seeds = range(scaled(30, effort))
    groups = {
        "the campaign": [level.room for level in load_campaign(bundled("levels")).levels.values()],
        "generated rooms": [generate_room(30 + seed, seed) for seed in seeds],
        "noise, 10% sludge": [arena(seed, MIXED) for seed in seeds],
        "noise, 40% sludge": [scattered(seed, MIXED, W=0.05, M=0.4, F=0.05) for seed in seeds],
    }
    figures = []
    for name, rooms in groups.items():
        entries, waits = zip(*map(_enter, rooms), strict=True)
        measured = f"median {ms(median(entries))}, most {ms(max(entries))}"
        figures.append(Figure(name, f"{measured}; then at most {ms(max(waits))} a tick"))
    return figures


def _enter(room):
    world = World(campaign({0: room}), 0, playtest_at=room.find(FLOOR)[0])
    start_afresh()
    entry = timed(world.enter, world.checkpoint)
    return entry, max(timed(world.step, Controls()) for _ in range(GRACE))
