"""The tick that enters a room, and those after it in which the route graphs are built.

The same work is done again when a way opens.
"""

from statistics import median

from game.content.tiles import FLOOR
from game.core.ticks import seconds
from game.dungeon.rules.arrows import Arrow
from game.dungeon.rules.controls import Controls
from game.dungeon.rules.geometry import centre
from game.dungeon.rules.tuning import CRATE_BURN, GRACE
from game.dungeon.rules.world import World
from game.level import generate_room
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled
from tests.benchmarks.arenas import arena
from tests.benchmarks.figures import Figure, ms, scaled
from tests.benchmarks.ticks import MIXED, start_afresh, timed
from tests.support.rooms import campaign, run, scattered, world_of

HUNTERS = ["K2", "K3", "K3", "B2", "B2", "L2", "L2", "KNIGHT", "KNIGHT", "ARCHER"]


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


def opening(effort):
    """Each tick counts its least of three runs, as the machine stretches one tick in hundreds."""
    figures = []
    for name, odds in {"noise": {"W": 0.1, "M": 0.1}, "40% sludge": {"W": 0.05, "M": 0.4}}.items():
        rooms = [
            scattered(seed, HUNTERS, F=0.03, CRATE=0.05, **odds)
            for seed in range(scaled(20, effort))
        ]
        runs = ([_open(room) for _ in range(scaled(3, effort))] for room in rooms)
        most = max(min(tick) for same in runs for tick in zip(*same, strict=True))
        figures.append(
            Figure(f"ten hunters, {name}", f"at most {ms(most)} a tick", "4 ms", most <= 0.004)
        )
    return figures


def throwing(effort):
    """As `opening`, for a switch that is thrown four times while enemies stand on the blocks."""
    odds = {"W": 0.08, "M": 0.05, "F": 0.03, "RED": 0.06, "BLUE": 0.06}
    rooms = [scattered(seed, [*HUNTERS, "SWITCH"], **odds) for seed in range(scaled(20, effort))]
    runs = ([_throw(room) for _ in range(scaled(3, effort))] for room in rooms)
    most = max(min(tick) for same in runs for tick in zip(*same, strict=True))
    return [Figure("ten hunters", f"at most {ms(most)} a tick", "4 ms", most <= 0.004)]


def _throw(room):
    start_afresh()
    world, times = world_of(room), []
    run(world, ticks=GRACE + 1)
    state = world.room_state
    state.player.health, state.player.safety = 999, 999
    for _ in range(4):
        # It lands in this tick, so the throw is timed with all that follows from it.
        state.arrows.append(Arrow(centre(room.find("SWITCH")[0]), (1, 0), 0, 0, "ARCHER"))
        times += [timed(world.step, Controls()) for _ in range(seconds(0.75))]
    return times


def _open(room):
    """The time of each tick in the two seconds after a crate burns away."""
    start_afresh()
    world = world_of(room)
    run(world, ticks=GRACE)
    world.player.health, world.player.safety = 999, 999
    list(world.room_state.things.set_alight(room.find("CRATE")[0]))
    run(world, ticks=CRATE_BURN - 1)
    return [timed(world.step, Controls()) for _ in range(seconds(2))]


def _enter(room):
    world = World(campaign({0: room}), 0, playtest_at=room.find(FLOOR)[0])
    start_afresh()
    entry = timed(world.enter, world.checkpoint)
    return entry, max(timed(world.step, Controls()) for _ in range(GRACE))
