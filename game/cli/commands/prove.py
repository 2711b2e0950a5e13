import json
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from game.cli.shared import (
    PATH,
    difficulty_option,
    json_option,
    names_a_file,
    open_campaign,
    writing,
)
from game.cli.terminal import echo_line, progress_stream
from game.core.words import mark, tr
from game.dungeon.analysis.campaign_proof import prove_campaign
from game.dungeon.analysis.clear_files import read_clears
from game.dungeon.analysis.course import Course, courses
from game.dungeon.analysis.proof import Proof, prove_room, verdict_from_errors
from game.dungeon.analysis.rating import Rating, rate
from game.dungeon.analysis.solution import Step, describe_solution, solution
from game.dungeon.analysis.trials import STUCK
from game.dungeon.replay.files import write_replay
from game.dungeon.replay.replay import Replay
from game.level.campaign.single_room import load_as_named
from game.level.manifest import Manifest
from game.storage.file_kinds import kind_at
from game.workers import WorkerLostError, WorkerPool

_Job = tuple[str, int]
_Jobs = dict[_Job, Callable[[], Proof | Rating | tuple[Proof, tuple[Step, ...]]]]
_CAMPAIGN: _Job = ("campaign", 0)
_VERDICTS = {
    "proved": (mark("proved"), "green"),
    "impossible": (mark("impossible"), "red"),
    "unproved": (mark("unproved"), "yellow"),
}


@click.command()
@click.argument("path", type=PATH)
@json_option
@click.option("-o", "--output", type=PATH, metavar="FOLDER", help="Write the proofs here.")
@click.option("--seed", type=int, default=0, show_default=True, metavar="S", help="The runs' seed.")
@difficulty_option
@click.option("--no-rating", is_flag=True, help="Skip the estimate of difficulty.")
def prove(
    path: Path, as_json: bool, output: Path | None, seed: int, difficulty: str, no_rating: bool
) -> None:
    """Have the bot beat a room, or every room of a folder and then the whole campaign."""
    jobs: _Jobs = {}
    keep = output is not None
    one_room = names_a_file(path)
    if one_room:
        if (kind := kind_at(path)) and not as_json:  # It is no room, and so has no verdict.
            raise click.ClickException(f"{path}: {kind}")
        campaign, level = load_as_named(path)
        levels, clears = [level], read_clears(path.parent, campaign.content)
        planned = courses(campaign, difficulty, levels)
    else:
        campaign, _ = open_campaign(path, None)
        levels, planned = list(campaign.levels.values()), courses(campaign, difficulty)
        clears = read_clears(path, campaign.content)
        wins = clears.of(*(level.room for level in levels))
        jobs[_CAMPAIGN] = partial(
            _prove, keep, partial(prove_campaign, campaign, seed, difficulty, clears=wins)
        )
    for warning in clears.warnings:
        click.echo(tr("warning: {message}", message=warning), err=True)
    for number, each in planned.items():
        search = partial(prove_room, each, seed, clears=clears.of(each.room))
        jobs["proof", number] = partial(_prove_room, keep, each, search)
        if each.crossings and not no_rating:
            jobs["rating", number] = partial(rate, each)
    done: dict[_Job, dict[str, Any]] = {}
    steps: dict[int, tuple[Step, ...]] = {}
    with closing(_results(jobs)) as results:
        for job, result in results:  # Each proof is written as it comes, so that none is held.
            stem = "campaign" if job == _CAMPAIGN else f"level_{job[1]}"
            if job[0] == "proof":
                result, steps[job[1]] = result
            if isinstance(result, Proof):
                done[job] = _row(result, output, stem, campaign.manifest)
            else:
                done[job] = _figures(result)

    rows = []
    for level in levels:
        refusal = verdict_from_errors(level.problems)
        row = _row(refusal, None, "", campaign.manifest) if refusal else done["proof", level.number]
        figures = done.get(("rating", level.number), _figures(None))
        figures["steps"] = [
            {"cell": step.cell.name, "token": step.tile.code, "text": str(step)}
            for step in steps.get(level.number, ())
        ]
        rows.append({"number": level.number, "file": level.path.name, **row, **figures})
    whole = done.get(_CAMPAIGN)
    if as_json:
        click.echo(json.dumps({"campaign": whole, "levels": rows}, indent=2))
    else:
        for row in rows:
            _print_row(row["file"], row)
        if whole:
            _print_row(tr("campaign"), whole)
    proved = all(row["verdict"] == "proved" for row in [*rows, *filter(None, [whole])])
    raise SystemExit(0 if proved else 1)


def _prove(keep_replays: bool, search: Callable[[], Proof]) -> Proof:
    proof = search()
    return proof if keep_replays else proof._replace(replays=(), attempt=None)


def _prove_room(
    keep_replays: bool, planned: Course, search: Callable[[], Proof]
) -> tuple[Proof, tuple[Step, ...]]:
    proof = search()
    return _prove(keep_replays, lambda: proof), solution(planned, proof)


def _results(jobs: _Jobs) -> Generator[tuple[_Job, Any]]:
    if len(jobs) <= 1:
        yield from ((name, job()) for name, job in jobs.items())
        return
    stream = progress_stream()
    try:
        with closing(WorkerPool()) as pool:
            results = pool.run(jobs.items())
            with click.progressbar(
                results, len(jobs), tr("Playing"), not stream, file=stream
            ) as bar:
                yield from bar
    except WorkerLostError as error:
        raise click.ClickException(str(error)) from error


def _figures(rating: Rating | None) -> dict[str, Any]:
    if rating is None:
        keys = ("difficulty", "difficulty_error", "unavoidable", "players")
        return dict.fromkeys(keys)
    players = {
        name: {
            "clear_rate": each.clear_rate,
            "hearts_lost": each.hearts_lost,
            "error": round(each.error, 2),
            "seconds": round(each.seconds, 1),
            "hurt_by": each.hurt_by,
            "danger": each.danger,
        }
        for name, each in rating.players.items()
    }
    return {
        "difficulty": round(rating.difficulty, 2),
        "difficulty_error": round(rating.error, 2),
        "unavoidable": rating.unavoidable,
        "players": players,
    }


def _row(proof: Proof, folder: Path | None, stem: str, manifest: Manifest) -> dict[str, Any]:
    def written(replay: Replay | None, suffix: str) -> str | None:
        if not (folder and replay):
            return None
        path = folder / f"{stem}{suffix}.replay"
        with writing(path, tr("Choose another folder with -o.")):
            write_replay(replay.in_campaign(manifest), path)
        return str(path)

    paths = [written(r, f"-{n}" if n > 1 else "") for n, r in enumerate(proof.replays, 1) if folder]
    row: dict[str, Any] = {
        "verdict": proof.verdict,
        "reason": proof.reason,
        "replay": next(iter(paths), None),
    }
    row |= {"replays": paths, "attempt": written(proof.attempt, "-attempt")}
    if stem == "campaign":
        return row | {"route": proof.route}
    return row | {
        "by": proof.by,
        "skippable": bool(proof.skip),
        "skip": written(proof.skip, "-skip"),
    }


def _print_row(name: str, row: Mapping[str, Any]) -> None:
    verdict, colour = _VERDICTS[row["verdict"]]
    verdict = tr("proved by the designer") if row.get("by") == "designer" else tr(verdict)
    parts = [".", row["reason"]]
    if row.get("players"):
        regular = row["players"]["regular"]
        parts.append(tr("Cleared {clear_rate:.0%}, hearts lost {hearts_lost:.2f}.", **regular))
        parts.append(tr("Difficulty {difficulty:.1f} +/- {difficulty_error:.1f}.", **row))
        if hearts := sum(row["unavoidable"].values()):
            parts.append(tr("Unavoidable harm: {hearts:.1f} hearts.", hearts=hearts))
        if regular["hurt_by"].get(STUCK, 0) > regular["hearts_lost"] / 4:
            parts.append(tr("The bot gets stuck here, so the figure is too high."))
    if row.get("steps"):
        steps = describe_solution([step["text"] for step in row["steps"]])
        parts.append(tr("Puzzle: {steps}", steps=steps))
    if row.get("skippable"):
        parts.append(tr("Its puzzle can be skipped."))
    parts.append(row["replay"] or row["attempt"])
    echo_line(f"{name}: ", (verdict, colour), " ".join(filter(None, parts)))
