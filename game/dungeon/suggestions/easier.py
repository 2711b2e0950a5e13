"""Changes that are likely to make a room easier. Each function gives the ideas of one kind."""

from collections.abc import Iterator

from game.content.tiles import FIRE, FLOOR, SLUDGE, WALL, tile_of
from game.core.cells import Cell
from game.core.words import tr, trn
from game.dungeon.suggestions.shapes import AXES, line
from game.dungeon.suggestions.site import MOST_CELLS, Change, Site, distance, hunts, outranks
from game.dungeon.wording import area, some, the
from game.level.reachability import flood, regions
from game.level.room import NEIGHBOURS, find_tiles


def enemies(site: Site) -> Iterator[Change]:
    worst = _worst_enemies(site)
    for count in sorted({min(len(worst), most) for most in (1, 2, 3, 4, 6, MOST_CELLS)} - {0}):
        summary = tr("Remove {enemies}.", enemies=_who(site, worst[:count]))
        yield Change(summary, dict.fromkeys(worst[:count], FLOOR))


def strength(site: Site) -> Iterator[Change]:
    worst = [cell for cell in _worst_enemies(site) if hunts(site.enemies[cell])]
    weaker = {
        strong: [e.code for e in site.recruits() if outranks(strong, e) and e.flies == strong.flies]
        for strong in (site.enemies[cell] for cell in worst)
    }
    for strong in list(weaker)[:2]:
        found = [cell for cell in worst if site.enemies[cell] is strong]
        for weak in weaker[strong][:2]:
            for count in sorted({min(len(found), most) for most in (2, 3, MOST_CELLS)}):
                summary = tr(
                    "Turn {old} into {new}.", old=some(count, strong.code), new=some(count, weak)
                )
                yield Change(summary, dict.fromkeys(found[:count], weak))
    if len(weaker) > 1:
        for count in sorted({min(len(worst), most) for most in (4, MOST_CELLS)}):
            cells = {cell: weaker[site.enemies[cell]][0] for cell in worst[:count]}
            summary = tr("Turn {enemies} into weaker ones.", enemies=_who(site, list(cells)))
            yield Change(summary, cells)


def traps(site: Site) -> Iterator[Change]:
    laid = [c for c in find_tiles(site.room, lambda t: t.harm or t.pace < 1) if c in site.free]
    trodden = [cell for cell in site.route if cell in laid]
    trodden.sort(key=lambda cell: not tile_of(site.room[cell]).harm)
    summary = tr("Clear a path through the traps.")
    yield Change(summary, dict.fromkeys(trodden[:MOST_CELLS], FLOOR))
    patches = regions(laid)
    for middle in [cell for cell, _ in site.harm_at.most_common() if cell in patches][:3]:
        trap = site.room[middle]
        cells = [cell for cell in flood([middle], patches) if site.room[cell] == trap][:MOST_CELLS]
        summary = tr("Clear {trap} at {area}.", trap=the(trap), area=area(cells))
        yield Change(summary, dict.fromkeys(cells, FLOOR))
    ring: dict[Cell, str] = {}
    for count, enemy in enumerate(worst := _worst_enemies(site), 1):
        ring = ring | {cell: SLUDGE for cell in NEIGHBOURS[enemy] if cell in site.bare}
        yield Change(tr("Hem in {enemies} with sludge.", enemies=_who(site, worst[:count])), ring)
    for cells in _screens(site):
        summary = tr("Lay fire at {area}, in the enemies' way.", area=area(cells))
        yield Change(summary, dict.fromkeys(cells, FIRE))


def walls(site: Site) -> Iterator[Change]:
    for cells in _screens(site):
        summary = tr("Hold enemies back with a wall at {area}.", area=area(cells))
        yield Change(summary, dict.fromkeys(cells, WALL))


def placing(site: Site) -> Iterator[Change]:
    worst, nooks = _worst_enemies(site), site.nooks()
    for count in range(1, min(len(worst), len(nooks), MOST_CELLS // 2) + 1):
        moved = dict.fromkeys(worst[:count], FLOOR)
        moved |= {nook: site.room[cell] for cell, nook in zip(worst[:count], nooks, strict=False)}
        summary = tr(
            "Move {enemies} far from the player's path.", enemies=_who(site, worst[:count])
        )
        yield Change(summary, moved)


def button(site: Site) -> Iterator[Change]:
    if not site.loose_button:
        return
    inward, onward = flood([site.start], site.ground), flood(site.route[-1:], site.ground)
    places = {c for c in site.bare & inward.keys() if distance(c, site.loose_button) > 2}
    for cell in sorted(places, key=lambda c: (inward[c] + onward.get(c, 0), c))[:3]:
        moved = {site.loose_button: FLOOR, cell: site.room[site.loose_button]}
        yield Change(tr("Move the button to {cell}, on the way out.", cell=cell.name), moved)


def _worst_enemies(site: Site) -> list[Cell]:
    """By the harm that each of its kind does, and then the nearest to the route."""

    def rank(cell: Cell) -> tuple[float, int]:
        enemy = site.room[cell]
        return -site.harm_by[enemy] / len(site.room.find(enemy)), site.to_route(cell)

    # A room is built round the enemy that keeps its exits shut.
    return sorted((c for c, enemy in site.enemies.items() if not enemy.seals_exits), key=rank)


def _who(site: Site, cells: list[Cell]) -> str:
    kind, *others = {site.room[cell] for cell in cells}
    if others:
        return trn("the most harmful enemy", "the {count} most harmful enemies", len(cells))
    return some(len(cells), kind)


def _screens(site: Site) -> Iterator[list[Cell]]:
    """Straight lines between the worst enemies and the start, off the players' own way."""
    clear = site.bare.difference(site.route)
    for enemy in _worst_enemies(site)[:3]:
        for cell in NEIGHBOURS[enemy]:
            if distance(cell, site.start) < distance(enemy, site.start):
                cells = line(cell, AXES[cell.y == enemy.y], clear, reach=3)
                if len(cells) > 1:
                    yield cells


KINDS = (enemies, strength, traps, placing, button, walls)
