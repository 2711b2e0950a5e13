"""Puts into words what the search over orders of play has found."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from game.content.tiles import Opener
from game.core.cells import Cell
from game.core.searches import reach
from game.core.words import and_list, mark, mark_plural, tr, trn
from game.level.campaign.campaign import Campaign
from game.level.campaign.order_search import Move, OrderSearch, State
from game.level.campaign.zone_graph import BOOTS_BIT, WON, Node, Work
from game.level.problems import LevelProblem, Problem

_MOST_LEFT_NAMED = 3


def not_checked(most: int) -> Problem:
    message = tr(
        "Keys and locks were not checked: their orders of play take over {most:,} steps to "
        "search. Have fewer locks within reach at once, or play them through yourself.",
        most=most,
    )
    return Problem("keys-not-checked", message)


def too_few_keys(lock: Node) -> Problem:
    message = tr(
        "No order of play has the keys to win: they run out at the lock at {cell} in level "
        "{level}. Add a key before it, or remove a lock.",
        cell=lock.zone.shut[0].name,
        level=lock.level,
    )
    return LevelProblem("too-few-keys", message, level=lock.level, door=lock.zone.lock)


def barred_way(campaign: Campaign, barrier: Node) -> Problem:
    cell = barrier.zone.shut[0]
    tile = campaign.levels[barrier.level].room.tile_at(cell)
    cause = tr(
        "Every way to win meets {barrier} at {cell} in level {level} from the side that cannot "
        "open it.",
        barrier=tr(tile.the or tile.name),
        cell=cell.name,
        level=barrier.level,
    )
    if tile.opened_by in (Opener.FIRE, Opener.BRAZIERS):
        remedy = tr("Move what opens it to this side, unless fire is to be carried in.")
    else:
        remedy = tr("Move what opens it to this side.")
    return LevelProblem("barred-way", f"{cause} {remedy}", level=barrier.level, door=cell)


def blocked_way(node: Node) -> Problem:
    assert node.zone.blocked_at
    message = tr(
        "Every way to win is shut by blocks, as at {cell} in level {level}, whatever is done with "
        "the switches. Add a switch that can be reached from this side, or move the blocks.",
        cell=node.zone.blocked_at.name,
        level=node.level,
    )
    return LevelProblem("barred-way", message, level=node.level, door=node.zone.blocked_at)


def boots_too_late(search: OrderSearch, code: str) -> Iterator[Problem]:
    """One pit for each room where a lack of boots cuts off an exit, a key, a boss or the button.

    The search must be finished.
    """
    reached = sorted(search.reached, key=lambda node: node.order)
    pressed = {node.level for node in reached if node.zone.has_button}
    had = {(node.level, cell) for node in reached for cell in _worth_reaching(node)}
    told = {arrival.number for arrival, ways in search.booted.items() if True in ways}
    told |= {node.level for node in reached if node.zone.boots}

    def onward(node: Node) -> Iterator[Node]:
        return (e.to for e in node.edges if not e.arrival and e.to not in search.reached)

    def is_wanted(node: Node) -> bool:
        is_new = any((node.level, cell) not in had for cell in _worth_reaching(node))
        return is_new or (node.zone.has_button and node.level not in pressed)

    for number, edge in ((node.level, edge) for node in reached for edge in node.edges):
        if edge.pit and number not in told and any(map(is_wanted, reach(edge.to, onward))):
            told.add(number)
            message = tr(
                "Only a dash crosses the pit at {cell} in level {level}, and no order of play has "
                "the boots by then. Put boots before it, or open a way round.",
                cell=edge.pit.name,
                level=number,
            )
            yield LevelProblem(code, message, level=number, door=edge.pit)


def boots_out_of_order() -> Problem:
    message = tr(
        "Winning takes a dash, and no order of play both has the boots and wins. "
        "Put boots on the way to the end."
    )
    return Problem("no-boots", message)


def _worth_reaching(node: Node) -> Iterator[Cell]:
    zone = node.zone
    return filter(None, (*zone.exits, *zone.loose_keys, *zone.bosses, zone.key, zone.boots))


def locked_out(campaign: Campaign, search: OrderSearch) -> Iterator[Problem]:
    """The rooms behind a lock that no order of play opens. The search must be finished."""
    told = {node.level for node in search.reached}
    met = {e.to for node in search.reached for e in node.edges if e.to not in search.reached}

    def onward(node: Node) -> Iterator[Node]:
        return (e.to for e in node.edges if e.to not in search.reached and e.to is not WON)

    for lock in sorted((node for node in met if node.zone.lock), key=lambda node: node.order):
        for number in sorted({node.level for node in reach(lock, onward)} - told):
            told.add(number)
            if number in campaign.levels:
                message = tr(
                    "{name} is behind the lock at {cell} in level {level}, and no order of play "
                    "has a key for that. Add a key that can be had first, or remove the lock.",
                    name=campaign.levels[number].path.name,
                    cell=lock.zone.shut[0].name,
                    level=lock.level,
                )
                yield LevelProblem("orphan-level", message, level=lock.level, door=lock.zone.lock)


def keys_would_help(search: OrderSearch) -> Work[bool]:
    """Whether the losing order could win after all, with the keys that its last move leaves."""
    *earlier, (move, end) = search.losing_order
    left = _keys_left(search, earlier[-1][1] if earlier else search.start, move.source.level)
    return (yield from search.can_win(end._replace(keys=end.keys + len(left))))


def soft_lock(search: OrderSearch, blames_keys: bool) -> Problem:
    order = search.losing_order
    (source, edge, _), end = order[-1]
    area = search.area(end.node, end.done)
    onward = {move.to.level for move in area.moves}
    if len({node.level for node in area.nodes} | onward) == 1:
        outcome = mark("The player can be shut in level {level}, by this order of play: {steps}.")
    else:
        outcome = mark("The player can be left unable to win, by this order of play: {steps}.")
    actions, before = list[tuple[int, str]](), search.start
    for move, after in order:
        left = _keys_left(search, before, source.level) if after is end and blames_keys else []
        actions += _actions(move, before, left)
        before = after
    told = "; ".join(
        tr("in level {level}, {steps}", level=level, steps=and_list(what for _, what in group))
        for level, group in groupby(actions, itemgetter(0))
    )
    pits = any(edge.pit for node in area.nodes for edge in node.edges)
    blocks = [node.zone.blocked_at for node in area.nodes if node.zone.blocked_at]
    if lock := edge.to.zone.lock:
        remedy = tr("Add a key, or remove that lock.")
    elif pits and not end.done & BOOTS_BIT and not left:
        remedy = tr("Put the boots where they cannot be passed, or add a way round the pit.")
    elif blocks:
        remedy = tr(
            "Blocks are back as painted on every visit. Add a switch on this side of {cell}.",
            cell=blocks[0].name,
        )
    elif area.barred and not area.moves:
        remedy = tr("Let {cell} be opened from this side.", cell=area.barred[0].zone.shut[0].name)
    elif left:
        remedy = tr("Add a way back, or put a key where it cannot be passed, even diagonally.")
    else:
        remedy = tr("Add a way back, or bar that way.")
    message = f"{tr(outcome, level=end.node.level, steps=told)} {remedy}"
    return LevelProblem("soft-lock", message, level=source.level, door=lock or edge.door)


def _actions(move: Move, before: State, left: list[str]) -> Iterator[tuple[int, str]]:
    """What one move does, in words, with the level where it does it."""
    source, to, door, key = move.source, move.to, move.edge.door, move.key
    if key:
        yield source.level, tr("take the key at {cell}", cell=key.name)
    if move.changes_room:
        yield source.level, _leaving(door, to.level, left)
    is_new = to.bit & ~before.done
    if is_new and to.zone.lock:
        yield to.level, tr("open the lock at {cell}", cell=to.zone.lock.name)
    elif is_new and to.zone.shut:
        yield to.level, tr("open the way at {cell}", cell=to.zone.shut[0].name)
    elif is_new and to.zone.boots:
        yield to.level, tr("take the boots at {cell}", cell=to.zone.boots.name)
    elif is_new and to.zone.key:
        yield to.level, tr("take the key at {cell}", cell=to.zone.key.name)


def _leaving(door: Cell | None, level: int, left: list[str]) -> str:
    """A generated room's exit has no known cell. `left` are the places of the keys not taken."""
    go = tr("go on to level {level}", level=level)
    if door:
        go = tr("take the exit at {cell} to level {level}", cell=door.name, level=level)
    if len(left) > _MOST_LEFT_NAMED:
        return tr("{go}, leaving {count} keys behind", go=go, count=len(left))
    one, many = mark_plural("{go} without the key at {places}", "{go} without the keys at {places}")
    return trn(one, many, len(left), go=go, places=and_list(left)) if left else go


def _keys_left(search: OrderSearch, state: State, here: int) -> list[str]:
    """The place of each key that is within reach and not taken."""
    area = search.area(state.node, state.done)
    within_reach = area.all_loose & ~state.done
    keys = [(node.level, key) for bit, (node, key) in search.loose.items() if bit & within_reach]
    nodes = (move.to for move in area.moves)
    keys += [(to.level, to.zone.key) for to in nodes if to.zone.key and to.bit & ~state.done]
    if all(level == here for level, _ in keys):
        return [key.name for _, key in sorted(keys)]
    return [tr("{cell} in level {level}", cell=key.name, level=n) for n, key in sorted(keys)]
