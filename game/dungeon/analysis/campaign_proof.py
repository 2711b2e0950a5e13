"""Whether a whole campaign can be won on one life."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count, groupby

from game.content.tiles import Opener, Pickup
from game.core.cells import Cell
from game.core.words import tr
from game.dungeon.analysis.clears import follow
from game.dungeon.analysis.itinerary import Itinerary
from game.dungeon.analysis.proof import ROOM_BUDGET, Proof, verdict_from_errors
from game.dungeon.analysis.search import Budget, Search
from game.dungeon.bot.errands import Greed, lacks_keys
from game.dungeon.replay.replay import Replay, record
from game.dungeon.rules.controls import Controls, Steps, each_tick
from game.dungeon.rules.world import Checkpoint, World
from game.level.campaign.campaign import Campaign
from game.level.campaign.checks import check_campaign
from game.level.reachability import exits_from
from game.level.room import find_tiles

_CAMPAIGN_BUDGET_A_ROOM = 20_000
_DOOR_BUDGET = 60_000
_EXTRA_TRIES = 8
_FATAL = ("no-level-0", "final-unreachable", "too-few-keys")


def prove_campaign(
    campaign: Campaign,
    seed: int,
    difficulty: str,
    ticks: int = ROOM_BUDGET,
    clears: Sequence[Replay] = (),
) -> Proof:
    """Search for a win from level 0 on one life: best first, by `Itinerary`, then by health."""
    if refusal := verdict_from_errors(p for p in check_campaign(campaign) if p.code in _FATAL):
        return refusal
    left = ticks + _CAMPAIGN_BUDGET_A_ROOM * len(campaign.levels)
    itinerary, order = Itinerary(campaign), count()
    greed = Greed.UNLOCKED if campaign.graph.has_locks else Greed.NONE
    doors: list[tuple[Greed, tuple[float, ...], float, int, _Leg, int]] = []
    healthiest: dict[object, float] = {}
    start = world = World(campaign, seed, difficulty)
    leg = furthest = _Leg.ending_in(world, None, [])
    while not world.won:
        place = (world.number, world.checkpoint.start_cell, world.checkpoint.previous, leg.solved)
        if world.player.health > healthiest.get(place, 0):
            healthiest[place] = world.player.health
            furthest = min(furthest, leg, key=lambda each: itinerary.to_go(each.checkpoint.number))
            targets = set(exits_from(world.room_state.room, place[1]).values())
            for target in targets:
                if lacks_keys(world.room_state, target):
                    itinerary.note_locked(world.number, target, world.player.inventory[Pickup.KEY])
            # The way on is chosen as though this room's keys were taken, and its locks open.
            things = world.room_state.things
            found = {(world.number, key) for key in things.left(Pickup.KEY)}
            spare = 0 if things.left(Opener.KEY) else len(found)
            hoped = (leg.solved | found, world.player.inventory[Pickup.KEY] + spare)
            for target in sorted(t for t in targets if not itinerary.is_shortcut(world.number, t)):
                rank = () if world.wins_by(target) else itinerary.rank(target, *hoped)
                door = (rank, -world.player.health, next(order), leg, target)
                heappush(doors, (greed, *door))
                # Spending a key to reach other keys may leave too few, so it is tried last.
                if found and not spare:
                    heappush(doors, (Greed.ALL, *door))
        if not doors or left <= 0:
            reason = tr(
                "The bot got as far as level {level} on one life.", level=furthest.checkpoint.number
            )
            return Proof("unproved", reason, attempt=furthest.replay(start))
        wanted, *_, chosen, target = heappop(doors)
        if chosen is not leg:
            leg, world = chosen, chosen.world(start)
        budget = Budget(allowed := min(left, _DOOR_BUDGET))
        if run := Search(world, target, budget, wanted).find(_EXTRA_TRIES) or follow(
            world, clears, target
        ):
            leg, world = _Leg.ending_in(run.world, leg, run.inputs), run.world
        left -= allowed - budget.ticks
    return Proof("proved", replays=(leg.replay(start),), by="bot")


@dataclass(frozen=True, eq=False)
class _Leg:
    """One room of a run, up to entering the next. It holds only what it adds to the leg before."""

    before: "_Leg | None"
    steps: Steps
    ticks: int
    checkpoint: Checkpoint
    """Its `visits` are just the room left and the room entered."""
    solved: frozenset[tuple[int, Cell]]
    """Each key taken and each way opened so far, with its level."""

    @classmethod
    def ending_in(cls, world: World, before: "_Leg | None", inputs: list[Controls]) -> "_Leg":
        whole = world.checkpoint
        visits = {n: whole.visits[n] for n in (whole.previous, whole.number) if n is not None}
        steps = [(controls, len(list(held))) for controls, held in groupby(inputs)]
        solved = before.solved if before else frozenset()
        for number, visit in visits.items():
            ways = find_tiles(visit.room, lambda tile: tile.opened_by or tile.pickup is Pickup.KEY)
            if new := {(number, cell) for cell in visit.gone.intersection(ways)} - solved:
                solved |= new
        return cls(before, steps, world.ticks, replace(whole, visits=visits), solved)

    def from_the_start(self) -> list["_Leg"]:
        legs = [self]
        while before := legs[-1].before:
            legs.append(before)
        return legs[::-1]

    def replay(self, start: World) -> Replay:
        steps = (step for leg in self.from_the_start() for step in leg.steps)
        return record(start.copy(), each_tick(steps))

    def world(self, start: World) -> World:
        """The world at the end of this leg, in a run that began as `start`."""
        legs, world = self.from_the_start(), start.copy()
        visits = {n: visit for leg in legs for n, visit in leg.checkpoint.visits.items()}
        world.ticks = self.ticks
        world.enter(replace(self.checkpoint, visits=visits))
        return world
