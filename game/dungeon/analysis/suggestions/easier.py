"""Changes that are likely to make a room easier. Each function gives the ideas of one kind."""

from collections.abc import Iterator
from itertools import product

from game.content.tiles import FLOOR, WALL
from game.core.cells import Cell
from game.core.words import tr, trn
from game.dungeon.analysis.suggestions.room_facts import (
    MOST_CELLS,
    Idea,
    RoomFacts,
    distance,
    noun,
    outranks,
)
from game.dungeon.analysis.suggestions.shapes import AXES, line
from game.dungeon.analysis.wording import area, some, the
from game.level.reachability import flood, regions
from game.level.room import NEIGHBOURS, find_tiles


def enemies(facts: RoomFacts) -> Iterator[Idea]:
    worst = _worst_enemies(facts)
    for count in sorted({min(len(worst), most) for most in (1, 2, 3, 4, 6, MOST_CELLS)} - {0}):
        summary = tr("Remove {enemies}.", enemies=_who(facts, worst[:count]))
        yield Idea(summary, dict.fromkeys(worst[:count], FLOOR))


def strength(facts: RoomFacts) -> Iterator[Idea]:
    worst = [cell for cell in _worst_enemies(facts) if facts.enemies[cell].hunts]
    weaker = {
        strong: [e for e in facts.recruits() if outranks(strong, e) and e.flies == strong.flies]
        for strong in (facts.enemies[cell] for cell in worst)
    }
    worst = [cell for cell in worst if weaker[facts.enemies[cell]]]
    for strong in list(weaker)[:2]:
        found = [cell for cell in worst if facts.enemies[cell] is strong]
        for weak in weaker[strong][:2]:
            for count in sorted({min(len(found), most) for most in (2, 3, MOST_CELLS)}):
                summary = tr(
                    "Turn {old} into {new}.", old=some(count, strong), new=some(count, weak)
                )
                yield Idea(summary, dict.fromkeys(found[:count], weak.code))
    if sum(map(bool, weaker.values())) > 1:
        for count in sorted({min(len(worst), most) for most in (4, MOST_CELLS)}):
            cells = {cell: weaker[facts.enemies[cell]][0].code for cell in worst[:count]}
            summary = tr("Turn {enemies} into weaker ones.", enemies=_who(facts, list(cells)))
            yield Idea(summary, cells)


def traps(facts: RoomFacts) -> Iterator[Idea]:
    laid = [c for c in find_tiles(facts.room, lambda t: t.harm or t.pace < 1) if c in facts.free]
    trodden = [cell for cell in facts.route if cell in laid]
    trodden.sort(key=lambda cell: not facts.room.tile_at(cell).harm)
    summary = tr("Clear a path through the traps.")
    yield Idea(summary, dict.fromkeys(trodden[:MOST_CELLS], FLOOR))
    patches = regions(laid)
    for middle in [cell for cell, _ in facts.harm_at.most_common() if cell in patches][:3]:
        trap = facts.room[middle]
        cells = [cell for cell in flood([middle], patches) if facts.room[cell] == trap][:MOST_CELLS]
        summary = tr(
            "Clear {trap} at {area}.", trap=the(facts.room.tile_at(middle)), area=area(cells)
        )
        yield Idea(summary, dict.fromkeys(cells, FLOOR))
    worst, ring = _worst_enemies(facts), list[Cell]()
    for count, enemy in enumerate(worst, 1):
        ring += [cell for cell in NEIGHBOURS[enemy] if cell in facts.bare]
        who = _who(facts, worst[:count])
        for tile in facts.slow_ground:
            summary = tr("Hem in {enemies} with {trap}.", enemies=who, trap=noun(tile))
            yield Idea(summary, dict.fromkeys(ring, tile.code))
    for cells, tile in product(_screens(facts), facts.fires):
        summary = tr(
            "Lay {trap} at {area}, in the enemies' way.", trap=noun(tile), area=area(cells)
        )
        yield Idea(summary, dict.fromkeys(cells, tile.code))


def walls(facts: RoomFacts) -> Iterator[Idea]:
    for cells in _screens(facts):
        summary = tr("Hold enemies back with a wall at {area}.", area=area(cells))
        yield Idea(summary, dict.fromkeys(cells, WALL))


def placing(facts: RoomFacts) -> Iterator[Idea]:
    worst, nooks = _worst_enemies(facts), facts.nooks()
    for count in range(1, min(len(worst), len(nooks), MOST_CELLS // 2) + 1):
        moved = dict.fromkeys(worst[:count], FLOOR)
        moved |= {nook: facts.room[cell] for cell, nook in zip(worst[:count], nooks, strict=False)}
        summary = tr(
            "Move {enemies} far from the player's path.", enemies=_who(facts, worst[:count])
        )
        yield Idea(summary, moved)


def button(facts: RoomFacts) -> Iterator[Idea]:
    if not facts.loose_button:
        return
    inward, onward = flood([facts.start], facts.ground), flood(facts.route[-1:], facts.ground)
    places = {c for c in facts.bare & inward.keys() if distance(c, facts.loose_button) > 2}
    for cell in sorted(places, key=lambda c: (inward[c] + onward.get(c, 0), c))[:3]:
        moved = {facts.loose_button: FLOOR, cell: facts.room[facts.loose_button]}
        yield Idea(tr("Move the button to {cell}, on the way out.", cell=cell.name), moved)


def _worst_enemies(facts: RoomFacts) -> list[Cell]:
    """By the harm that each of its kind does, and then the nearest to the route."""

    def rank(cell: Cell) -> tuple[float, int]:
        enemy = facts.room[cell]
        return -facts.harm_by[enemy] / len(facts.room.find(enemy)), facts.to_route(cell)

    # An enemy that keeps the exits shut is the point of its room, so it is left alone.
    return sorted((c for c, enemy in facts.enemies.items() if not enemy.boss), key=rank)


def _who(facts: RoomFacts, cells: list[Cell]) -> str:
    kind, *others = {facts.enemies[cell] for cell in cells}
    if others:
        return trn("the most harmful enemy", "the {count} most harmful enemies", len(cells))
    return some(len(cells), kind)


def _screens(facts: RoomFacts) -> Iterator[list[Cell]]:
    """Straight lines between the worst enemies and the start, off the players' own way."""
    clear = facts.bare.difference(facts.route)
    for enemy in _worst_enemies(facts)[:3]:
        for cell in NEIGHBOURS[enemy]:
            if distance(cell, facts.start) < distance(enemy, facts.start):
                cells = line(cell, AXES[cell.y == enemy.y], clear, reach=3)
                if len(cells) > 1:
                    yield cells


KINDS = (enemies, strength, traps, placing, button, walls)
