"""Changes that are likely to make a room harder. Each function gives the ideas of one kind."""

from collections.abc import Iterator

from game.content.tiles import FLOOR, Tile
from game.core.cells import Cell
from game.core.words import mark, tr
from game.dungeon.analysis.suggestions.room_facts import MOST_CELLS, Idea, RoomFacts, noun, outranks
from game.dungeon.analysis.suggestions.shapes import block, crossings, formations, line
from game.dungeon.analysis.wording import area, some
from game.level.reachability import find_buttons

_LEAST_THREAT, _MOST_THREAT = 4, 8  # In half hearts, if each of a squad touches the player once.


def enemies(facts: RoomFacts) -> Iterator[Idea]:
    buttons = find_buttons(facts.room)
    for post in dict.fromkeys([*buttons, *facts.route]):
        for who, squad in _squads(facts, post):
            if post in buttons:
                yield Idea(tr("Add {enemies} to guard the button.", enemies=who), squad)
            else:
                yield Idea(tr("Add {enemies} near {cell}.", enemies=who, cell=post.name), squad)


def lone_enemies(facts: RoomFacts) -> Iterator[Idea]:
    """Too small a step to be offered alone, but it helps to come near a figure."""
    for cell in filter(facts.posts.__contains__, facts.route):
        for enemy in (each for each in facts.recruits() if each.hunts):
            summary = tr("Add {enemies} near {cell}.", enemies=some(1, enemy), cell=cell.name)
            yield Idea(summary, {cell: enemy.code})


def strength(facts: RoomFacts) -> Iterator[Idea]:
    nearest = sorted(facts.remote.intersection(facts.enemies), key=lambda c: (facts.to_route(c), c))
    for weak in dict.fromkeys(facts.enemies[cell] for cell in nearest):
        found = [cell for cell in nearest if facts.enemies[cell] is weak]
        for strong in facts.recruits():
            counts = (1,) if strong.elite else (2, 4, MOST_CELLS)
            if outranks(strong, weak) and (strong.flies or facts.ground.issuperset(found)):
                for count in sorted({min(len(found), most) for most in counts}):
                    old, new = some(count, weak), some(count, strong)
                    summary = tr("Turn {old} into {new}.", old=old, new=new)
                    yield Idea(summary, dict.fromkeys(found[:count], strong.code))


def traps(facts: RoomFacts) -> Iterator[Idea]:
    """A trap alone is easily walked round, so each is also tried with a pair of guards."""
    for middle, trap, cells in _trap_layouts(facts):
        name, place, laid = noun(trap), area(cells), dict.fromkeys(cells, trap.code)
        if any(enemy.hunts for enemy in facts.enemies.values()):
            yield Idea(tr("Lay {trap} at {area}.", trap=name, area=place), laid)
        for who, squad in _squads(facts, middle):
            if len(squad) == 2 and squad.keys().isdisjoint(cells):
                summary = mark("Lay {trap} at {area}, guarded by {enemies}.")
                yield Idea(tr(summary, trap=name, area=place, enemies=who), laid | squad)


def button(facts: RoomFacts) -> Iterator[Idea]:
    if not facts.loose_button:
        return
    nooks = facts.nooks()
    for nook in nooks[: len(nooks) // 2]:
        moved = {facts.loose_button: FLOOR, nook: facts.room[facts.loose_button]}
        yield Idea(tr("Move the button out of the way, to {cell}.", cell=nook.name), moved)
        for who, squad in _squads(facts, nook):
            if nook not in squad:
                summary = mark("Move the button to {cell}, guarded by {enemies}.")
                yield Idea(tr(summary, cell=nook.name, enemies=who), moved | squad)


def _squads(facts: RoomFacts, post: Cell) -> Iterator[tuple[str, dict[Cell, str]]]:
    hunters = [enemy for enemy in facts.recruits() if enemy.hunts and not enemy.elite]
    for cells in filter(facts.posts.issuperset, formations(post)):
        for enemy in hunters:
            if _LEAST_THREAT <= len(cells) * enemy.touch_damage <= _MOST_THREAT:
                yield some(len(cells), enemy), dict.fromkeys(cells, enemy.code)


def _trap_layouts(facts: RoomFacts) -> Iterator[tuple[Cell, Tile, list[Cell]]]:
    """Strips across the way, and pools where the fighting is. Each with the cell to guard."""
    for cell, (dx, dy) in crossings(facts.route):
        strip = line(cell, (dx, dy), facts.bare, reach=3)[: MOST_CELLS - 2]
        if len(strip) > 3:
            beyond = Cell(cell.x + dy, cell.y + dx)
            with_a_gap = [each for each in strip if each != cell]
            yield from ((beyond, trap, with_a_gap) for trap in facts.fires)
            yield from ((beyond, trap, strip) for trap in facts.spikes)
    for middle in [*find_buttons(facts.room), *facts.route]:
        for size in ((3, 2), (2, 3)):
            pool = [cell for cell in block(middle, *size) if cell in facts.bare]
            if len(pool) > 4:
                yield from ((middle, trap, pool) for trap in facts.slow_ground)


KINDS = (enemies, strength, traps, button)
