"""The checks that follow keys through a whole campaign, and put an order of play into words."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from game.core.cells import Cell
from game.core.words import and_list, mark, mark_plural, tr, trn
from game.level.campaign.campaign import Campaign
from game.level.campaign.key_graph import KeyGraph, Work
from game.level.campaign.key_search import KeySearch, Move, State
from game.level.problems import LevelProblem, Problem

MAX_STEPS = 1_000_000
_MOST_LEFT_NAMED = 3


def check_keys(campaign: Campaign) -> Iterator[Problem | None]:
    """None after each short stretch of work, and last of all the problem, if there is one."""
    if not campaign.graph.has_locks or campaign.final not in campaign.reached:
        return
    work, steps = _search(campaign), 0
    try:
        while (steps := steps + next(work)) <= MAX_STEPS:
            yield None
    except StopIteration as finished:
        yield finished.value
    else:
        message = tr(
            "Keys and locks were not checked: their orders of play take over {most:,} steps to "
            "search. Have fewer locks within reach at once, or play them through yourself.",
            most=MAX_STEPS,
        )
        yield Problem("keys-not-checked", message)


def _search(campaign: Campaign) -> Work[Problem | None]:
    search = KeySearch((yield from KeyGraph(campaign).build()), campaign.final)
    if not (yield from search.can_win(search.start)):
        lock = search.stopper
        if lock is None or lock.zone.lock is None:
            return None
        message = tr(
            "No order of play has the keys to win: they run out at the lock at {cell} in level "
            "{level}. Add a key before it, or remove a lock.",
            cell=lock.zone.lock.name,
            level=lock.level,
        )
        return LevelProblem("too-few-keys", message, level=lock.level, door=lock.zone.lock)
    order = yield from search.losing_order()
    return _soft_lock(search, order) if order else None


def _soft_lock(search: KeySearch, order: list[tuple[Move, State]]) -> Problem:
    (source, edge, _), end = order[-1]
    area = search.area(end.node, end.done)
    onward = {move.to.level for move in area.moves}
    if len(area.levels | onward) == 1:
        outcome = mark("The player can be shut in level {level}, by this order of play: {steps}.")
    else:
        outcome = mark("The player can be left unable to win, by this order of play: {steps}.")
    actions, before = list[tuple[int, str]](), search.start
    for move, after in order:
        left = _keys_left(search, before, source.level) if after is end else []
        actions += _actions(move, before, left)
        before = after
    told = "; ".join(
        tr("in level {level}, {steps}", level=level, steps=and_list(what for _, what in group))
        for level, group in groupby(actions, itemgetter(0))
    )
    if lock := edge.to.zone.lock:
        remedy = tr("Add a key, or remove that lock.")
    else:
        remedy = tr("Add a way back, or bar that way.")
    message = f"{tr(outcome, level=end.node.level, steps=told)} {remedy}"
    return LevelProblem("soft-lock", message, level=source.level, door=lock or edge.door)


def _actions(move: Move, before: State, left: list[str]) -> Iterator[tuple[int, str]]:
    """What one move does, in words, with the level where it does it."""
    source, (to, door, _, _), key = move
    if key:
        yield source.level, tr("take the key at {cell}", cell=key.name)
    if move.changes_room:
        yield source.level, _leaving(door, to.level, left)
    is_new = to.bit & ~before.done
    if is_new and to.zone.lock:
        yield to.level, tr("open the lock at {cell}", cell=to.zone.lock.name)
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


def _keys_left(search: KeySearch, state: State, here: int) -> list[str]:
    """The place of each key that is within reach and not taken."""
    area = search.area(state.node, state.done)
    within_reach = sum(area.loose) & ~state.done
    keys = [(node.level, key) for bit, (node, key) in search.loose.items() if bit & within_reach]
    nodes = (move.to for move in area.moves)
    keys += [(to.level, to.zone.key) for to in nodes if to.zone.key and to.bit & ~state.done]
    if all(level == here for level, _ in keys):
        return [key.name for _, key in sorted(keys)]
    return [tr("{cell} in level {level}", cell=key.name, level=n) for n, key in sorted(keys)]
