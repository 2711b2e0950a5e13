"""How many generated rooms the bot proves, and how fast, on one core."""

import time
from pathlib import Path
from statistics import mean, median

from game.dungeon.analysis.course import course
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.rating import PlayerRating, Rating, rate
from game.level import generate_room
from game.level.formats.level_file import Level
from tests.benchmarks.figures import Figure, scaled
from tests.campaign.ways import COURSES
from tests.support.puzzles import puzzle
from tests.support.switch_puzzles import dash_puzzle, switch_puzzle

ROOMS = 500
PUZZLES, DASH_PUZZLES = 300, 100
RATE_EVERY = 11


def bot(effort):
    count, figures = scaled(ROOMS, effort), []
    levels = [Level(Path(), n % 50, generate_room(n % 50, seed=n // 50)) for n in range(count)]
    for difficulty in ("normal", "classic"):
        courses = [course(level, difficulty) for level in levels]
        proofs, times = zip(*(_timed(prove_room, each) for each in courses), strict=True)
        proved = sum(proof.verdict == "proved" for proof in proofs)
        measured = f"{proved} of {count} proved, {_summary(times)}"
        met = proved >= 0.99 * count and median(times) <= 1
        figures.append(Figure(difficulty, measured, "99%, at a median of 1 s", met))
        ratings, times = zip(*(_timed(rate, each) for each in courses[::RATE_EVERY]), strict=True)
        clear = f"mean clear rate {mean(rating.regular.clear_rate for rating in ratings):.2f}"
        measured = f"{len(ratings)} rated, {_summary(times)}, {clear}"
        figures.append(Figure(difficulty, measured, "a median of 4 s", median(times) <= 4))
    bundled = [
        _timed(_first_figure, each)[1]
        for each in list(COURSES.values())[: scaled(len(COURSES), effort)]
    ]
    first = Figure(
        "first figure, bundled rooms", _summary(bundled), "under 1 s", max(bundled) < 0.9
    )
    return [*figures, first]


def puzzles(effort):
    return [
        _proving("puzzle rooms", puzzle, scaled(PUZZLES, effort)),
        _proving("switches and cracks", lambda n: switch_puzzle(n).room, scaled(PUZZLES, effort)),
        _proving("dashes", lambda n: dash_puzzle(n).room, scaled(DASH_PUZZLES, effort)),
    ]


def _proving(name, room_of, count):
    """On seeds that the tests do not use. Only the first kind is built to be crossed both ways."""
    courses = [
        course(Level(Path(), 1, room_of(n)), "normal") for n in range(10_000, 10_000 + count)
    ]
    if room_of is not puzzle:
        courses = [each._replace(crossings=each.crossings[:1]) for each in courses]
    proofs, times = zip(*(_timed(prove_room, each) for each in courses), strict=True)
    proved = sum(proof.verdict == "proved" for proof in proofs)
    measured = f"{proved} of {count} proved, {_summary(times)}"
    met = proved >= 0.95 * count and median(times) < 2
    return Figure(name, measured, "95%, at a median under 2 s", met)


def _first_figure(planned):
    """As the editor gets it on one core: a seed at a time."""
    rating = rate(planned, range(1))
    while not rating.is_settled:
        more = rate(planned, range(rating.runs, rating.runs + 1)).players
        players = {n: PlayerRating(p.trials + more[n].trials) for n, p in rating.players.items()}
        rating = Rating(players, rating.hearts)


def _timed(job, *arguments):
    start = time.thread_time()
    return job(*arguments), time.thread_time() - start


def _summary(seconds):
    return f"median {median(seconds):.2f} s, most {max(seconds):.2f} s"
