"""How many generated rooms the bot proves, and how fast, on one core.

Run with `uv run python -m tests.benchmarks.bot [ROOMS]`.
"""

import sys
import time
from pathlib import Path
from statistics import mean, median

from game.bot.legs import course
from game.bot.proof import prove_room
from game.bot.rating import rate
from game.level import generate_room
from game.level._files import Level

RATE_EVERY = 11


def timed(job, *arguments):
    start = time.perf_counter()
    return job(*arguments), time.perf_counter() - start


def summary(seconds):
    return f"median {median(seconds):.2f} s, most {max(seconds):.2f} s"


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 500
    levels = [Level(Path(), n % 50, generate_room(n % 50, seed=n // 50)) for n in range(count)]
    for difficulty in ("normal", "classic"):
        courses = [course(level, difficulty) for level in levels]
        proofs, times = zip(*(timed(prove_room, each) for each in courses), strict=True)
        proved = sum(proof.verdict == "proved" for proof in proofs)
        print(f"{difficulty}: {proved} of {count} proved, {summary(times)}")
        ratings, times = zip(*(timed(rate, each) for each in courses[::RATE_EVERY]), strict=True)
        clear = mean(rating.clear_rate for rating in ratings)
        print(f"{difficulty}: {len(ratings)} rated, {summary(times)}, mean clear rate {clear:.2f}")
