"""Resumes a save, in a campaign that may have been edited since."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.content.tiles import Pickup
from game.core.cells import Cell
from game.dungeon.progress.renumbering import numbers_now
from game.dungeon.progress.stores.saves import Save
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.tuning import MOST_VESSELS
from game.dungeon.rules.versions import DIFFICULTIES
from game.dungeon.rules.world import Checkpoint
from game.level.campaign.campaign import Campaign
from game.level.campaign.routes import Routes
from game.level.fingerprints import outline, shape
from game.level.generate.generator import generate_room
from game.level.reachability import start_cell_in
from game.level.room import CELLS, NEIGHBOURS, Room, find_tiles
from game.level.zones import lock_sets


class Resumption(NamedTuple):
    checkpoint: Checkpoint
    displaced: bool
    """Whether an edit has changed the saved room, or sent the run to another."""


def resume(save: Save, campaign: Campaign) -> Resumption:
    """The checkpoint to play on from, with any boots that an edit has put on every way there."""
    here, displaced = follow_edits(save, campaign)
    lacks_boots = campaign.content.has_boots and not here.inventory[Pickup.BOOTS]
    # The search is slow. Skip it if no visited room has changed, as then no boots were missed.
    may_be_due = lacks_boots and _shapes(here) != _shapes(save.checkpoint)
    if may_be_due and Routes.of(campaign).always_brings_boots(here.number, here.previous):
        here = replace(here, inventory=here.inventory.plus(Pickup.BOOTS))
    return Resumption(here, displaced)


def _shapes(checkpoint: Checkpoint) -> list[object]:
    return [(shape(visit.room), visit.room.exits) for visit in checkpoint.visits.values()]


def follow_edits(save: Save, campaign: Campaign) -> Resumption:
    """Where the run now stands. Edited rooms are reset, and renumbered ones followed.

    If the saved room is gone, cut off or past the end, the run steps back to one that is not.
    """
    old = save.checkpoint
    moved = numbers_now(old.visits, campaign)
    visits = {
        moved[number]: _visit(campaign, moved[number], save.seed, visit)
        for number, visit in old.visits.items()
        if number in moved
    }
    graph = campaign.before_winning
    candidates = [moved[n] for n in (old.number, old.previous, *reversed(old.visits)) if n in moved]
    number = next((n for n in candidates if n in graph.passages and n in graph.exits.stops), 0)
    visit = visits.setdefault(number, _visit(campaign, number, save.seed, None))
    here = _with_inventory_settled(replace(old, number=number, visits=visits), save, moved)
    if number == moved.get(old.number) and shape(visit.room) == shape(old.visits[old.number].room):
        return Resumption(replace(here, previous=_behind(old, visit.room, moved)), False)
    first = graph.first_arrival(number)
    start_cell = start_cell_in(visit.room, first)
    return Resumption(replace(here, start_cell=start_cell, burn=0, previous=first.came_from), True)


def _visit(campaign: Campaign, number: int, seed: int, before: Visit | None) -> Visit:
    level = campaign.graph.exits.designed(number)
    if level is None:
        if before and before.generated:
            return replace(before, room=before.room.with_content(campaign.content))
        return Visit(generate_room(number, seed, content=campaign.content), generated=True)
    if before and shape(level.room) == shape(before.room):
        return replace(before, room=level.room, generated=False)
    return Visit(level.room, gone=_still_gone(before, level.room) if before else frozenset())


def _still_gone(before: Visit, room: Room) -> frozenset[Cell]:
    """What was taken or unlocked, if it is where it was. A key must not be had or spent twice."""
    taken = before.gone.intersection(find_tiles(room, lambda tile: tile.pickup))
    unlocked = (group for group in lock_sets(room) if before.gone.issuperset(group))
    was, now = (dict(zip(CELLS, outline(each), strict=True)) for each in (before.room, room))
    return frozenset(cell for cell in taken.union(*unlocked) if now[cell] == was[cell])


def _with_inventory_settled(here: Checkpoint, save: Save, moved: dict[int, int]) -> Checkpoint:
    """Count only the gems and vessels still gone. Give back the keys and gems spent on the rest."""
    old = save.checkpoint
    held = here.inventory.plus(Pickup.KEY, max(0, _keys_spent(old) - _keys_spent(here)))
    held = held.paying(-min(held.spent, sum(_refunds(here, old, moved))))
    found = Counter(v.room.tile_at(cell).pickup for v in here.visits.values() for cell in v.gone)
    held = held.plus(Pickup.GEM, found[Pickup.GEM] - held[Pickup.GEM])
    held = held.plus(Pickup.VESSEL, min(found[Pickup.VESSEL], MOST_VESSELS) - held[Pickup.VESSEL])
    here = replace(here, inventory=held)
    full_health = DIFFICULTIES[save.difficulty].full_health + here.bonus_health
    return replace(here, health=min(here.health, full_health))


def _refunds(here: Checkpoint, old: Checkpoint, moved: dict[int, int]) -> Iterator[int]:
    """The price of each thing that was taken, and that an edit has moved or removed."""
    for number, visit in old.visits.items():
        still_gone = here.visits[moved[number]].gone if number in moved else frozenset()
        yield from (visit.room.tile_at(cell).price for cell in visit.gone - still_gone)


def _keys_spent(checkpoint: Checkpoint) -> int:
    visits = checkpoint.visits.values()
    return sum(v.gone.issuperset(group) for v in visits if v.gone for group in lock_sets(v.room))


def _behind(old: Checkpoint, room: Room, moved: dict[int, int]) -> int | None:
    """The level that the door at the player's back now leads to."""
    exits = old.visits[old.number].room.exits
    for door in NEIGHBOURS[old.start_cell]:
        if door in exits and exits[door] == old.previous:
            return room.exits[door]
    return None if old.previous is None else moved.get(old.previous, old.previous)
