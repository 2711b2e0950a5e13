"""Going on from a save, in a campaign that may have been edited since."""

from collections.abc import Mapping
from dataclasses import replace

from game.dungeon.world import Threshold, Visit, World, arrival
from game.level._campaign import Campaign
from game.level._room import Room
from game.level._tokens import is_exit
from game.level._walks import Passage
from game.progress.saves import Save


def resume(save: Save, campaign: Campaign) -> World:
    """Edited rooms are met afresh, and renumbered ones are followed.

    If the saved room is gone or cut off, the run steps back to the last one that is not.
    """
    world, old = World(campaign, save.seed, save.difficulty), save.threshold
    moved = _whereabouts(old.visits, campaign)
    visits = {new: _kept(old.visits[number], new, world) for number, new in moved.items()}
    number = moved.get(old.number)
    previous = None if old.previous is None else moved.get(old.previous, old.previous)
    if number is not None and _shape(visits[number].room) == _shape(old.visits[old.number].room):
        world.enter(replace(old, number=number, previous=previous, visits=visits))
    else:
        world.enter(_stepped_back(old, [number, previous, *reversed(visits)], visits, world))
    return world


def _whereabouts(visits: Mapping[int, Visit], campaign: Campaign) -> dict[int, int]:
    """The number that each visited room has now. Those that play no part are left out."""
    shapes = {number: _shape(level.room) for number, level in campaign.levels.items()}
    moved = {}
    for number, visit in visits.items():
        shape = _shape(visit.room)
        alike = [other for other in shapes if shapes[other] == shape]
        moved[number] = alike[0] if len(alike) == 1 else number
    return {number: new for number, new in moved.items() if _on_the_way(new, campaign)}


def _on_the_way(number: int, campaign: Campaign) -> bool:
    if number in campaign.levels:
        return number in campaign.reached
    # Generated rooms lead to ever higher numbers, so past the last file they lead nowhere.
    return campaign.final is None or number <= max(campaign.final, *campaign.levels, 0)


def _kept(visit: Visit, number: int, world: World) -> Visit:
    level = world.campaign.levels.get(number)
    if level is None or not level.valid:
        return visit if visit.generated else world.first_visit(number, None)
    if _shape(level.room) == _shape(visit.room):
        return replace(visit, room=level.room, generated=False)
    return Visit(level.room)


def _stepped_back(
    old: Threshold, candidates: list[int | None], visits: dict[int, Visit], world: World
) -> Threshold:
    """At the entrance that the campaign now gives to the first of `candidates` that it reaches."""
    ways: dict[int | None, Passage | None] = dict(reversed(world.campaign.arrivals))
    number = next((number for number in candidates if number in ways), None) or 0
    passage = ways[number]
    visit = visits.get(number) or world.first_visit(number, None)
    return replace(
        old,
        number=number,
        stand=arrival(visit.room, number, passage),
        burn=0,
        previous=passage.level if passage else None,
        visits={**visits, number: visit},
    )


def _shape(room: Room) -> tuple[str, ...]:
    """All that renumbering leaves alone."""
    return tuple("0" if is_exit(value) else value for _, value in room)
