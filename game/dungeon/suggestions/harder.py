"""Changes that are likely to make a room harder. Each function gives the ideas of one kind."""

from collections.abc import Iterator

from game.content.tiles import FIRE, FLOOR, SLUDGE, TILES
from game.core.cells import Cell
from game.core.words import mark, tr
from game.dungeon.suggestions.shapes import block, crossings, formations, line
from game.dungeon.suggestions.site import MOST_CELLS, Change, Site, hunts, outranks
from game.dungeon.wording import area, some
from game.level.reachability import find_buttons
from game.level.tokens import describe

_LEAST_THREAT, _MOST_THREAT = 4, 8  # In half hearts, if each of a squad touches the player once.


def enemies(site: Site) -> Iterator[Change]:
    buttons = find_buttons(site.room)
    for post in dict.fromkeys([*buttons, *site.route]):
        for who, squad in _squads(site, post):
            if post in buttons:
                yield Change(tr("Add {enemies} to guard the button.", enemies=who), squad)
            else:
                yield Change(tr("Add {enemies} near {cell}.", enemies=who, cell=post.name), squad)


def strength(site: Site) -> Iterator[Change]:
    nearest = sorted(site.remote.intersection(site.enemies), key=lambda c: (site.to_route(c), c))
    for weak in dict.fromkeys(site.enemies[cell] for cell in nearest):
        found = [cell for cell in nearest if site.enemies[cell] is weak]
        for strong in site.recruits():
            counts = (1,) if strong.boss else (2, 4, MOST_CELLS)
            if outranks(strong, weak) and (strong.flies or site.ground.issuperset(found)):
                for count in sorted({min(len(found), most) for most in counts}):
                    old, new = some(count, weak.code), some(count, strong.code)
                    summary = tr("Turn {old} into {new}.", old=old, new=new)
                    yield Change(summary, dict.fromkeys(found[:count], strong.code))


def traps(site: Site) -> Iterator[Change]:
    """A trap alone is easily walked round, so each is also tried with a pair of guards."""
    for middle, trap, cells in _trap_layouts(site):
        name, place, laid = describe(trap).lower(), area(cells), dict.fromkeys(cells, trap)
        if any(map(hunts, site.enemies.values())):
            yield Change(tr("Lay {trap} at {area}.", trap=name, area=place), laid)
        for who, squad in _squads(site, middle):
            if len(squad) == 2 and squad.keys().isdisjoint(cells):
                summary = mark("Lay {trap} at {area}, guarded by {enemies}.")
                yield Change(tr(summary, trap=name, area=place, enemies=who), laid | squad)


def button(site: Site) -> Iterator[Change]:
    if not site.loose_button:
        return
    nooks = site.nooks()
    for nook in nooks[: len(nooks) // 2]:
        moved = {site.loose_button: FLOOR, nook: site.room[site.loose_button]}
        yield Change(tr("Move the button out of the way, to {cell}.", cell=nook.name), moved)
        for who, squad in _squads(site, nook):
            if nook not in squad:
                summary = mark("Move the button to {cell}, guarded by {enemies}.")
                yield Change(tr(summary, cell=nook.name, enemies=who), moved | squad)


def _squads(site: Site, post: Cell) -> Iterator[tuple[str, dict[Cell, str]]]:
    hunters = [enemy for enemy in site.recruits() if hunts(enemy) and not enemy.boss]
    for cells in filter(site.posts.issuperset, formations(post)):
        for enemy in hunters:
            if _LEAST_THREAT <= len(cells) * enemy.touch_damage <= _MOST_THREAT:
                yield some(len(cells), enemy.code), dict.fromkeys(cells, enemy.code)


def _trap_layouts(site: Site) -> Iterator[tuple[Cell, str, list[Cell]]]:
    """Strips across the way, and pools where the fighting is. Each with the cell to guard."""
    spikes = [t.code for t in TILES.values() if t.spiked and not t.lag and site.allows(t.code)]
    for cell, (dx, dy) in crossings(site.route):
        strip = line(cell, (dx, dy), site.bare, reach=3)[: MOST_CELLS - 2]
        if len(strip) > 3:
            beyond = Cell(cell.x + dy, cell.y + dx)
            yield beyond, FIRE, [each for each in strip if each != cell]
            yield from ((beyond, trap, strip) for trap in spikes)
    for middle in [*find_buttons(site.room), *site.route]:
        for size in ((3, 2), (2, 3)):
            pool = [cell for cell in block(middle, *size) if cell in site.bare]
            if len(pool) > 4:
                yield middle, SLUDGE, pool


KINDS = (enemies, strength, traps, button)
