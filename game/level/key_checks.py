"""The checks that follow keys through a whole campaign, and how they tell an order of play."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from game.level.campaign import Campaign
from game.level.key_graph import Work, build_graph
from game.level.key_search import KeySearch, Move, State
from game.level.problems import LevelProblem, Problem

MAX_STEPS = 1_000_000
_MOST_LEFT_NAMED = 3


def check_keys(campaign: Campaign) -> Iterator[Problem | None]:
    """None after each short stretch of work, and last of all the problem, if there is one."""
    played = (campaign.levels.get(number) for number in campaign.reached)
    has_locks = any(level and level.valid and level.locks for level in played)
    if not has_locks or campaign.final not in campaign.reached:
        return
    work, steps = _search(campaign), 0
    try:
        while (steps := steps + next(work)) <= MAX_STEPS:
            yield None
    except StopIteration as finished:
        yield finished.value
    else:
        yield Problem(
            "keys-not-checked",
            f"Keys and locks were not checked: their orders of play take over {MAX_STEPS:,} steps "
            "to search. Have fewer locks within reach at once, or play them through yourself.",
        )


def _search(campaign: Campaign) -> Work[Problem | None]:
    search = KeySearch((yield from build_graph(campaign)), campaign.final)
    if not (yield from search.can_be_won()):
        lock = search.stopper
        if lock is None or lock.zone.lock is None:
            return None
        message = (
            f"No order of play has the keys to win: they run out at the lock at "
            f"{lock.zone.lock.name} in level {lock.level}. Add a key before it, or remove a lock."
        )
        return LevelProblem("too-few-keys", message, level=lock.level, door=lock.zone.lock)
    order = yield from search.losing_order()
    return _soft_lock(search, order) if order else None


def _soft_lock(search: KeySearch, order: list[tuple[Move, State]]) -> Problem:
    (source, edge, _), end = order[-1]
    area = search.area(end.node, end.done)
    onward = {move.to.level for move in area.moves}
    if len(area.levels | onward) == 1:
        outcome = f"The player can be shut in level {end.node.level}"
    else:
        outcome = "The player can be left unable to win"
    deeds, before = list[tuple[int, str]](), search.start
    for move, after in order:
        left = _keys_left(search, before, source.level) if after is end else ""
        deeds += _deeds(move, before, left)
        before = after
    told = "; ".join(
        f"in level {level}, {_listed([what for _, what in group])}"
        for level, group in groupby(deeds, itemgetter(0))
    )
    lock = edge.to.zone.lock
    remedy = "Add a key, or remove that lock." if lock else "Add a way back, or bar that way."
    message = f"{outcome}, by this order of play: {told}. {remedy}"
    return LevelProblem("soft-lock", message, level=source.level, door=lock or edge.door)


def _deeds(move: Move, before: State, left: str) -> Iterator[tuple[int, str]]:
    """What one move does, in words, with the level where it does it."""
    source, (to, door, _, _), key = move
    if key:
        yield source.level, f"take the key at {key.name}"
    if move.changes_room:
        way = f"take the exit at {door.name}" if door else "go on"
        yield source.level, f"{way} to level {to.level}{left}"
    is_new = to.bit & ~before.done
    if is_new and to.zone.lock:
        yield to.level, f"open the lock at {to.zone.lock.name}"
    elif is_new and to.zone.key:
        yield to.level, f"take the key at {to.zone.key.name}"


def _keys_left(search: KeySearch, state: State, here: int) -> str:
    area = search.area(state.node, state.done)
    within_reach = sum(area.loose) & ~state.done
    keys = [(node.level, key) for bit, (node, key) in search.loose.items() if bit & within_reach]
    nodes = (move.to for move in area.moves)
    keys += [(to.level, to.zone.key) for to in nodes if to.zone.key and to.bit & ~state.done]
    elsewhere = any(level != here for level, _ in keys)
    places = [key.name + f" in level {level}" * elsewhere for level, key in sorted(keys)]
    if places[_MOST_LEFT_NAMED:]:
        return f", leaving {len(places)} keys behind"
    return f" without the key{'s' * (len(places) > 1)} at {_listed(places)}" if places else ""


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
