"""Lets someone who won the bundled campaign when it had only part one go on to part two.

That win removed their save. All that it left is a best time under the first rules.
"""

from pathlib import Path

from game.content.tiles import Pickup
from game.core.dice import fresh_seed
from game.dungeon.progress.stores.bests import best_time
from game.dungeon.progress.stores.saves import BUNDLED, Save, is_bundled
from game.dungeon.rules.inventory import NOTHING
from game.dungeon.rules.room_state import Visit
from game.dungeon.rules.versions import DIFFICULTIES
from game.dungeon.rules.world import Checkpoint
from game.level.campaign.campaign import Campaign
from game.level.reachability import Arrival, Passage, find_boots, start_cell_in
from game.storage.json_store import Report

LAST_OF_PART_ONE = 27
RULES_OF_PART_ONE = 1


def _part_one_time(folder: Path, difficulty: str, report: Report) -> int | None:
    if not is_bundled(folder):
        return None
    return best_time(BUNDLED, difficulty, report).under(RULES_OF_PART_ONE)


def has_won_part_one(folder: Path, report: Report) -> bool:
    return any(_part_one_time(folder, each, report) is not None for each in DIFFICULTIES)


def rooms_won(folder: Path, campaign: Campaign, report: Report) -> dict[int, Visit]:
    """All of part one, with its exits open, if the player has won it. Else nothing."""
    if not has_won_part_one(folder, report):
        return {}
    levels = (level for n, level in campaign.levels.items() if n <= LAST_OF_PART_ONE)
    return {level.number: Visit(level.room, opened=True) for level in levels if level.valid}


def start_of_part_two(
    folder: Path, campaign: Campaign, difficulty: str, report: Report
) -> Save | None:
    """A save at the entrance of part two, with part one's boots. Its run is never timed."""
    won = rooms_won(folder, campaign, report)
    if LAST_OF_PART_ONE not in won or campaign.final == LAST_OF_PART_ONE:
        return None
    for door, number in won[LAST_OF_PART_ONE].room.exits.items():
        if number not in won and (level := campaign.levels.get(number)) and level.valid:
            here = Checkpoint(
                number,
                start_cell_in(level.room, Arrival(number, Passage(LAST_OF_PART_ONE, door))),
                DIFFICULTIES[difficulty].full_health,
                previous=LAST_OF_PART_ONE,
                visits=won | {number: Visit(level.room)},
                rooms_entered=len(won) + 1,
                inventory=NOTHING.plus(Pickup.BOOTS, any(find_boots(v.room) for v in won.values())),
            )
            ticks = _part_one_time(folder, difficulty, report) or 0
            return Save(folder, fresh_seed(), difficulty, ticks, 0, here, RULES_OF_PART_ONE)
    return None
