import json
import os
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click

from game.cli.shared import PATH, difficulty_option, names_a_file, open_campaign, writing
from game.dungeon.bot.course import course, courses
from game.dungeon.bot.proof import Proof, prove_campaign, prove_room, verdict_from_errors
from game.dungeon.bot.rating import Rating, rate
from game.dungeon.replay.files import write_replay
from game.level.files import read_level

_Job = tuple[str, int]
_CAMPAIGN: _Job = ("campaign", 0)


@click.command()
@click.argument("path", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("-o", "--output", type=PATH, metavar="FOLDER", help="Write the proofs here.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="S", help="The runs' seed.")
@difficulty_option
@click.option("--no-rating", is_flag=True, help="Skip the estimate of difficulty.")
def prove(
    path: Path, as_json: bool, output: Path | None, seed: int, difficulty: str, no_rating: bool
) -> None:
    """Have the bot beat a room, or every room of a folder and then the whole campaign."""
    jobs: dict[_Job, Callable[[], Proof | Rating]] = {}
    if names_a_file(path):
        levels = [read_level(path)]
        planned = {level.number: course(level, difficulty) for level in levels if level.valid}
    else:
        campaign, _ = open_campaign(path, None)
        levels, planned = list(campaign.levels.values()), courses(campaign, difficulty)
        jobs[_CAMPAIGN] = partial(prove_campaign, campaign, seed, difficulty)
    for number, each in planned.items():
        jobs["proof", number] = partial(prove_room, each, seed)
        if each.crossings and not no_rating:
            jobs["rating", number] = partial(rate, each)
    done = _run_jobs(jobs)

    rows = []
    for level in levels:
        proof = verdict_from_errors(level.problems) or done["proof", level.number]
        rating = done.get(("rating", level.number))
        figures = {name: getattr(rating, name, None) for name in ("clear_rate", "hearts_lost")}
        row = _row(proof, output, f"level_{level.number}")
        rows.append({"number": level.number, "file": level.path.name, **row, **figures})
    whole = _row(done[_CAMPAIGN], output, "campaign") if _CAMPAIGN in done else None
    if as_json:
        click.echo(json.dumps({"campaign": whole, "levels": rows}, indent=2))
    else:
        for row in rows:
            click.echo(_line(row["file"], row))
        if whole:
            click.echo(_line("campaign", whole))
    proved = all(row["verdict"] == "proved" for row in [*rows, *filter(None, [whole])])
    raise SystemExit(0 if proved else 1)


def _run_jobs(jobs: Mapping[_Job, Callable[[], Proof | Rating]]) -> dict[_Job, Any]:
    if len(jobs) <= 1:
        return {name: job() for name, job in jobs.items()}
    workers = min(len(jobs), os.cpu_count() or 1, 61)  # Windows allows no more than 61.
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        names = {pool.submit(job): name for name, job in jobs.items()}
        finished = as_completed(names)
        quiet = not sys.stderr.isatty()
        with click.progressbar(finished, len(names), "Playing", quiet, file=sys.stderr) as bar:
            return {names[future]: future.result() for future in bar}
    finally:
        pool.shutdown(cancel_futures=True)


def _row(proof: Proof, folder: Path | None, stem: str) -> dict[str, Any]:
    paths = []
    for index, replay in enumerate(proof.replays if folder else (), 1):
        assert folder is not None
        path = folder / f"{stem}{f'-{index}' if index > 1 else ''}.replay"
        with writing(path, "Choose another folder with -o."):
            write_replay(replay, path)
        paths.append(str(path))
    first = next(iter(paths), None)
    return {"verdict": proof.verdict, "reason": proof.reason, "replay": first, "replays": paths}


def _line(name: str, row: Mapping[str, Any]) -> str:
    colour = {"proved": "green", "impossible": "red"}.get(row["verdict"], "yellow")
    parts = [f"{name}: {click.style(row['verdict'], fg=colour)}.", row["reason"]]
    if row.get("clear_rate") is not None:
        parts.append(f"Cleared {row['clear_rate']:.0%}, hearts lost {row['hearts_lost']:.2f}.")
    return " ".join(filter(None, [*parts, row["replay"]]))
