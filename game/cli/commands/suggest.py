import json
import os
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from game.cli.shared import PATH, difficulty_option, json_option, writing
from game.cli.terminal import echo_line, progress_stream
from game.core.words import mark, tr, trn
from game.dungeon.analysis.course import Course, courses
from game.dungeon.analysis.proof import prove_room
from game.dungeon.analysis.rating import HARDEST, Rating
from game.dungeon.analysis.suggestions import search
from game.dungeon.analysis.suggestions.searcher import WANTED, Progress, Request, Suggestion
from game.level.campaign.packing import in_the_way, write_files
from game.level.campaign.single_room import load_as_named
from game.level.formats.csv_text import format_room
from game.level.formats.level_file import Level
from game.level.formats.manifest_file import format_manifest
from game.level.formats.picture_files import png_files
from game.level.manifest import MANIFEST, Manifest
from game.level.problems import errors
from game.level.room import Room
from game.storage.atomic import LinkError, remove, write_atomically
from game.storage.backups import back_up
from game.storage.file_kinds import ZIP, kind_at
from game.workers import WorkerLostError, WorkerPool

_REMEDY = mark("Choose another folder with -o.")


@click.command()
@click.argument("file", type=PATH)
@click.option("--harder", is_flag=True, help="Look for harder variations.")
@click.option("--easier", is_flag=True, help="Look for easier variations.")
@click.option(
    "--to",
    "target",
    type=float,
    metavar="FIGURE",
    help="Look for variations near this difficulty, from 0 to 10.",
)
@click.option(
    "-o", "--output", type=PATH, required=True, metavar="FOLDER", help="Write the variations here."
)
@click.option("--seed", type=int, default=0, metavar="S", help="Another seed gives other ideas.")
@difficulty_option
@json_option
@click.option("--force", is_flag=True, help="Replace variations that are already there.")
def suggest(
    file: Path,
    harder: bool,
    easier: bool,
    target: float | None,
    output: Path,
    seed: int,
    difficulty: str,
    as_json: bool,
    force: bool,
) -> None:
    """Write up to three variations of a room, as FOLDER/1/NAME, FOLDER/2/NAME and so on."""
    if harder + easier + (target is not None) != 1:
        raise click.UsageError(tr("Give one of --harder, --easier and --to."))
    if target is not None and not 0 <= target <= HARDEST:
        raise click.UsageError(tr("Give --to a difficulty from 0 to {most}.", most=HARDEST))
    level, planned = _read(file, difficulty)
    files = [output / str(number) / file.name for number in range(1, WANTED + 1)]
    extras = _own_content(level.room)
    with writing(output, tr(_REMEDY)):
        beside = [each.parent / name for each in files for name in in_the_way(each.parent, extras)]
    _check_targets(file, [*files, *beside], force)
    with writing(output, tr(_REMEDY)):
        output.mkdir(parents=True, exist_ok=True)
        backup = back_up(
            output, {str(path.relative_to(output)): None for path in (*files, *beside)}
        )
    if backup:
        click.echo(tr("What was replaced is kept in {folder}.", folder=backup), err=True)
    rows: list[dict[str, Any]] = []
    request, stream = Request(planned, harder, seed, target=target), progress_stream()
    progress, written = Progress(), Progress().found
    bar = click.progressbar(
        length=100, label=tr("Playing"), hidden=not stream, show_eta=False, file=stream
    )
    try:
        with closing(WorkerPool()) as pool, bar:
            for progress in search.suggest(request, pool.run_in_order):
                bar.update(round(100 * progress.done) - bar.pos)
                if progress.found != written:  # At once, so that Ctrl+C loses none.
                    written = progress.found
                    rows = [
                        _write(level, extras, *each) for each in zip(written, files, strict=False)
                    ]
    except WorkerLostError as error:
        raise click.ClickException(str(error)) from error
    for path in files[len(rows) :] if force else ():
        with writing(path, tr(_REMEDY)):
            remove(path)  # Left from another search, it would pass for a result of this one.
    if target is not None and progress.before:
        harder = target > progress.before.difficulty
    report = {
        "file": str(file),
        "direction": "harder" if harder else "easier",
        "to": target,
        "seed": seed,
        **(_figure(progress.before) if progress.before else {}),
        "suggestions": rows,
        "note": search.note_on(request, progress),
    }
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        _print(report)


def _read(file: Path, difficulty: str) -> tuple[Level, Course]:
    if os.path.isdir(file) or kind_at(file) is ZIP:
        message = tr("{path} is not one room. Name a file such as level_1.csv.", path=file)
        raise click.ClickException(message)
    campaign, level = load_as_named(file)
    if problems := errors(level.problems):
        message = f"{file}: {problems[0]}"
        if problems[1:]:
            message += " " + trn(
                "`infame check` lists {count} error.",
                "`infame check` lists all {count} errors.",
                len(problems),
            )
        raise click.ClickException(message)
    planned = courses(campaign, difficulty, [level])[level.number]
    if not planned.crossings:
        remedy = tr("Open a way first.")
        raise click.ClickException(f"{file}: {prove_room(planned).reason} {remedy}")
    return level, planned


def _check_targets(file: Path, targets: list[Path], force: bool) -> None:
    """Refuse before the search, which takes a while."""
    for target in targets:
        with writing(target, tr(_REMEDY)):
            if link := next(filter(Path.is_symlink, (target.parent, target)), None):
                raise LinkError(link)  # It may lead to a real campaign's room of the same name.
            if target.parent.is_file():
                cause = tr("{path} is a file, not a folder.", path=target.parent)
                raise click.ClickException(f"{cause} {tr(_REMEDY)}")
            if target.exists() and target.samefile(file):
                cause = tr("{path} is the room itself.", path=target)
                raise click.ClickException(f"{cause} {tr(_REMEDY)}")
            if target.exists() and not force:
                message = tr(
                    "{path} already exists, so nothing was written. "
                    "Choose another folder, or pass --force.",
                    path=target,
                )
                raise click.ClickException(message)


def _own_content(room: Room) -> dict[str, bytes]:
    """The files that a variation needs beside it, to be checked, drawn or played where it is."""
    if not (own := room.content.own):
        return {}
    return {MANIFEST: format_manifest(Manifest().with_own(own), "").encode(), **png_files(own)}


def _write(
    level: Level, extras: dict[str, bytes], found: Suggestion, target: Path
) -> dict[str, Any]:
    with writing(target, tr(_REMEDY)):
        write_files(target.parent, extras)
        write_atomically(target, format_room(found.room).encode())
    changes = [
        {"cell": cell.name, "from": level.room[cell], "to": value}
        for cell, value in sorted(found.idea.cells.items())
    ]
    row = {"file": str(target), "kind": found.kind, "summary": found.idea.summary}
    return row | _figure(found.rating) | {"changes": changes}


def _figure(rating: Rating) -> dict[str, Any]:
    return {"difficulty": round(rating.difficulty, 2), "difficulty_error": round(rating.error, 2)}


def _print(report: dict[str, Any]) -> None:
    for row in (report, *report["suggestions"]):
        line = tr("{file}: difficulty {difficulty:.1f} +/- {difficulty_error:.1f}.", **row)
        echo_line(line, f" {row['summary']}" if "summary" in row else "")
    if report["note"]:
        echo_line((report["note"], "yellow"), " ", tr("Another --seed tries other ideas."))
