"""One side of `release.py`. It runs as a script, on whichever `game` package it is given.

It reads lines such as "rate 10" or "easier 24", and answers each with a line of JSON.
"""

import json
import sys
import time
from pathlib import Path

side, levels = sys.argv[1:]
if side == "release":
    from game.dungeon.bot.course import courses
    from game.dungeon.bot.rating import rate
    from game.dungeon.suggestions.search import Request, suggest

    from game.level.campaign import load_campaign
else:
    from game.dungeon.analysis.course import courses
    from game.dungeon.analysis.rating import rate
    from game.dungeon.analysis.suggestions.search import suggest
    from game.dungeon.analysis.suggestions.searcher import Request
    from game.level.campaign.loading import load_campaign


def work(job, course):
    """Returns how much it came to: the ticks that were played, or the variations found."""
    if job == "rate":
        return sum(trial.ticks for each in rate(course).players.values() for trial in each.trials)
    *_, result = suggest(Request(course, job == "harder"), lambda jobs: [run() for run in jobs])
    return len(result.found)


rooms = courses(load_campaign(Path(levels)), "normal")
for line in sys.stdin:
    job, number = line.split()
    start = time.process_time()
    amount = work(job, rooms[int(number)])
    print(json.dumps([time.process_time() - start, amount]), flush=True)
