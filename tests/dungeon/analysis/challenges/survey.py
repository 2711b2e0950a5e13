"""Whether replays win every medal of the bundled campaign, and how often the rated players do.

Run it with `uv run python -m tests.dungeon.analysis.challenges.survey [DIFFICULTY]`.
"""

import math
import sys
from statistics import fmean

from game.core.dice import Dice
from game.dungeon.analysis.challenges.attempt import Attempt, Medals, Score, medals_for
from game.dungeon.analysis.challenges.challenge import Challenges
from game.dungeon.analysis.challenges.par import ParSearch
from game.dungeon.analysis.playing import play_out
from game.dungeon.bot.bot import Bot
from game.dungeon.bot.players import PLAYERS
from game.dungeon.bot.style import PlayStyle
from game.dungeon.replay.replay import record
from game.dungeon.rules.controls import each_tick
from game.level.campaign.loading import load_campaign
from game.storage.paths import bundled

TRIES = 6


def medals_by_replay(challenge, search, difficulty):
    """Those that the replays of the quickest and the cleanest clear win, when played afresh."""
    best = None
    for run in (run for run in search.runs if run is search.quickest or run is search.cleanest):
        replay = record(Attempt(challenge, search.seed, difficulty), run.inputs)
        attempt = Attempt(challenge, replay.seed, difficulty)
        for controls in each_tick(replay.steps):
            attempt.step(controls)
        best = attempt.result.best_of(best)
    return medals_for(best, search.par)


def medals_of(skill, challenge, search, difficulty, number):
    attempt, dice = Attempt(challenge, search.seed, difficulty), Dice.seeded("survey", number)
    style = PlayStyle.drawn(dice)._replace(dawdle=0, greed=challenge.greed)
    play_out(attempt, Bot(search.quickest.target, style, dice, skill))
    return medals_for(attempt.result if isinstance(attempt.result, Score) else None, search.par)


def main(difficulty="normal"):
    campaign = load_campaign(bundled("levels"))
    challenges, rooms = Challenges(campaign), {name: [] for name in PLAYERS}
    for number in campaign.levels:
        search = ParSearch(challenges[number], difficulty)
        search.work(math.inf)
        if not all(won := medals_by_replay(challenges[number], search, difficulty)):
            sys.exit(f"level {number}: the replays win only {won}")
        if blows := search.par.harm.blows:
            print(f"level {number}: blows excused: {blows}")
        for name, skill in PLAYERS.items():
            way = (skill, challenges[number], search, difficulty)
            rooms[name].append([medals_of(*way, n) for n in range(TRIES)])
    print(f"replays win every medal in {len(campaign.levels)} rooms")
    for name, tries in rooms.items():
        for place, medal in enumerate(Medals._fields):
            share = fmean(each[place] for room in tries for each in room)
            ever = sum(any(each[place] for each in room) for room in tries)
            print(f"{name} {medal}: {share:.0%} of tries, and in {ever} of {len(tries)} rooms")


if __name__ == "__main__":
    main(*sys.argv[1:])
