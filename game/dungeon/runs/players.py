"""Tells which files are one player's, and joins them so that no try counts twice."""

from collections import Counter, defaultdict
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from game.dungeon.runs.tries import Runs, Try


@dataclass(eq=False)
class Player:
    name: str = ""
    note: str = ""
    tries: Sequence[Try] = ()
    files: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.name or PurePath(self.files[0]).stem


def players_in(files: Mapping[str, Runs]) -> Generator[None, None, list[Player]]:
    """`files` are by name. It yields after each."""
    players: list[Player] = []
    by_id: dict[str, Player] = {}
    by_seed: dict[int, dict[Player, None]] = defaultdict(dict)

    def order(name: str) -> tuple[object, ...]:
        runs = files[name]
        return (
            (0, runs.ticks) if runs.player_id else (runs.tries[0].start.rooms_entered, -runs.ticks)
        )

    for name in sorted(files, key=order):
        runs = files[name]
        if runs.player_id:
            player = by_id.get(runs.player_id)
        else:
            alike = by_seed[runs.tries[0].seed]
            player = next((each for each in alike if _is_same_run(each.tries, runs.tries)), None)
        if player is None:
            players.append(player := Player())
            by_id[runs.player_id] = player
        player.name, player.note = runs.name or player.name, runs.note or player.note
        player.tries = _joined(player.tries, runs.tries) if player.tries else runs.tries
        player.files.append(name)
        for each in runs.tries:
            by_seed[each.seed][player] = None
        yield
    return sorted(players, key=lambda player: player.label.casefold())


def _is_same_run(known: Sequence[Try], replay: Sequence[Try]) -> bool:
    """Whether a replay with a known player's seed is theirs. Others may share that seed."""
    if replay[0].start.rooms_entered > 1:  # It went on from a save.
        return True
    begins_alike = any(replay[0].is_start_of(t) or t.is_start_of(replay[0]) for t in known)
    return begins_alike and (_has_end_of(known, replay) or _has_end_of(replay, known))


def _joined(old: Sequence[Try], new: Sequence[Try]) -> list[Try]:
    if not (only_new := _lacking(old, new)):
        return [*old]
    if _has_end_of(old, new) and not _has_end_of(new, old):
        return [*only_new, *old]  # The player's log has dropped these since.
    return [*_lacking(new, old), *new]


def _has_end_of(tries: Sequence[Try], other: Sequence[Try]) -> bool:
    return any(map(other[-1].is_start_of, tries))


def _lacking(tries: Sequence[Try], other: Sequence[Try]) -> list[Try]:
    """Those of `other` that are not among `tries`. A player may well make the same try twice."""
    spare, lacking = Counter(each.key for each in tries), []
    for each in other:
        spare[each.key] -= 1
        if spare[each.key] < 0:
            lacking.append(each)
    # The last may have been sent while it was under way.
    last = other[-1]
    if spare[last.key] < 0 and any(spare[t.key] > 0 and last.is_start_of(t) for t in tries):
        lacking.pop()
    return lacking
