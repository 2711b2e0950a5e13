import json
from pathlib import Path

import click

from game.cli.shared import PATH, json_option, names_a_file
from game.cli.terminal import echo_line
from game.core.words import tr, trn
from game.level.campaign.campaign import Campaign
from game.level.campaign.checks import check_campaign
from game.level.campaign.loading import load_campaign
from game.level.campaign.single_room import read_in_folder
from game.level.checks import check_portable
from game.level.formats.level_file import Level
from game.level.problems import Problem, errors, errors_first


@click.command()
@click.argument("path", type=PATH)
@json_option
@click.option(
    "--portable", is_flag=True, help="Also refuse word tokens, which other programs do not know."
)
def check(path: Path, as_json: bool, portable: bool) -> None:
    """Check a level file, a campaign folder or a pack. Exits with 1 if there is an error."""
    campaign = None if names_a_file(path) else load_campaign(path)
    if campaign is None:
        levels, problems = [read_in_folder(path)], []
    else:
        levels = sorted([*campaign.levels.values(), *campaign.duplicates], key=lambda lv: lv.number)
        problems = check_campaign(campaign)
    rooms = [(level, _problems_of(level, portable)) for level in levels]
    valid = not errors(problems) and not any(errors(found) for _, found in rooms)
    if as_json:
        report = {
            "valid": valid,
            "final": campaign.mended.final if campaign else None,
            "problems": [_problem_json(problem) for problem in problems],
            "levels": [_level_json(level, found) for level, found in rooms],
        }
        click.echo(json.dumps(report, indent=2))
    else:
        _print_report(path, problems, rooms, campaign)
    raise SystemExit(0 if valid else 1)


def _problems_of(level: Level, portable: bool) -> list[Problem]:
    words = check_portable(level.room) if portable and not level.fault else ()
    return errors_first([*level.problems, *words])


def _problem_json(problem: Problem) -> dict[str, object]:
    return {
        "code": problem.code,
        "severity": problem.severity,
        "cell": problem.cell.name if problem.cell else None,
        "message": problem.message,
    }


def _level_json(level: Level, problems: list[Problem]) -> dict[str, object]:
    return {
        "file": level.path.name,
        "number": level.number,
        "valid": not errors(problems),
        "problems": [_problem_json(problem) for problem in problems],
    }


def _print_report(
    path: Path,
    problems: list[Problem],
    rooms: list[tuple[Level, list[Problem]]],
    campaign: Campaign | None,
) -> None:
    found = [(level.path, problem) for level, own in rooms for problem in own]
    found += [(path, problem) for problem in problems]
    for source, problem in found:
        place = f"{source}:{problem.cell.name}" if problem.cell else str(source)
        severity = (tr("error"), "red") if errors([problem]) else (tr("warning"), "yellow")
        echo_line(f"{place}: ", severity, f": {problem.message} [{problem.code}]")
    wrong = len(errors(problem for _, problem in found))
    is_no_room = campaign is None and any(problem.code == "unreadable" for _, problem in found)
    counts = ", ".join(
        [
            trn("{count} room", "{count} rooms", 0 if is_no_room else len(rooms)),
            trn("{count} error", "{count} errors", wrong),
            trn("{count} warning", "{count} warnings", len(found) - wrong),
        ]
    )
    summary = [
        tr("Invalid: {counts}.", counts=counts) if wrong else tr("Valid: {counts}.", counts=counts)
    ]
    if campaign and campaign.levels:
        summary.append(tr("The final room is level {number}.", number=campaign.mended.final))
    click.echo(" ".join(summary))
