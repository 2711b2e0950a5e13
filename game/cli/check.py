import json
from pathlib import Path

import click

from game.cli.shared import PATH, counted, names_a_file
from game.cli.terminal import echo_line
from game.level.campaign import Campaign, load_campaign
from game.level.campaign_checks import check_campaign
from game.level.files import Level, read_level
from game.level.problems import Problem, errors


@click.command()
@click.argument("path", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def check(path: Path, as_json: bool) -> None:
    """Check a level file, a campaign folder or a pack. Exits with 1 if there is an error."""
    campaign = None if names_a_file(path) else load_campaign(path)
    if campaign is None:
        levels, problems = [read_level(path)], []
    else:
        levels = sorted([*campaign.levels.values(), *campaign.duplicates], key=lambda lv: lv.number)
        problems = check_campaign(campaign)
    valid = not errors(problems) and all(level.valid for level in levels)
    if as_json:
        report = {
            "valid": valid,
            "final": campaign.final if campaign else None,
            "problems": [_problem_json(problem) for problem in problems],
            "levels": [_level_json(level) for level in levels],
        }
        click.echo(json.dumps(report, indent=2))
    else:
        _print_report(path, problems, levels, campaign)
    raise SystemExit(0 if valid else 1)


def _problem_json(problem: Problem) -> dict[str, object]:
    return {
        "code": problem.code,
        "severity": problem.severity,
        "cell": problem.cell.name if problem.cell else None,
        "message": problem.message,
    }


def _level_json(level: Level) -> dict[str, object]:
    return {
        "file": level.path.name,
        "number": level.number,
        "valid": level.valid,
        "problems": [_problem_json(problem) for problem in level.problems],
    }


def _print_report(
    path: Path, problems: list[Problem], levels: list[Level], campaign: Campaign | None
) -> None:
    found = [(level.path, problem) for level in levels for problem in level.problems]
    found += [(path, problem) for problem in problems]
    for source, problem in found:
        place = f"{source}:{problem.cell.name}" if problem.cell else str(source)
        severity = (problem.severity, "red" if errors([problem]) else "yellow")
        echo_line(f"{place}: ", severity, f": {problem.message} [{problem.code}]")
    wrong = len(errors(problem for _, problem in found))
    counts = {"room": len(levels), "error": wrong, "warning": len(found) - wrong}
    tally = ", ".join(counted(n, noun) for noun, n in counts.items())
    final = f" The final room is level {campaign.final}." if campaign and campaign.levels else ""
    click.echo(f"{'Invalid' if wrong else 'Valid'}: {tally}.{final}")
