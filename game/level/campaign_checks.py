"""The checks on a folder as a whole."""

from collections.abc import Iterator
from itertools import chain, islice

from game.level.campaign import Campaign
from game.level.files import file_name
from game.level.key_checks import check_keys
from game.level.manifest import MANIFEST
from game.level.problems import LevelProblem, Problem, errors_first


def check_campaign(campaign: Campaign) -> list[Problem]:
    """The folder's own problems, errors first. Each level has its own besides."""
    return errors_first([*check_links(campaign), *filter(None, check_keys(campaign))])


def check_links(campaign: Campaign, most: int | None = None) -> list[Problem]:
    """Up to `most` of those that need no search over keys."""
    warnings = islice(chain(_gaps(campaign), _orphans(campaign)), most)
    return errors_first([*campaign.notes, *_ends(campaign), *warnings])[:most]


def _ends(campaign: Campaign) -> Iterator[Problem]:
    if 0 not in campaign.levels:
        yield Problem("no-level-0", f"Play starts in {file_name(0)}, which is missing. Create it.")
    if campaign.final is not None and campaign.final not in campaign.reached:
        yield LevelProblem(
            "final-unreachable",
            f"The final room, level {campaign.final}, cannot be reached from level 0. "
            f"Add an exit to it that can be walked to, or change final in {MANIFEST}.",
            level=campaign.final,
        )


def _gaps(campaign: Campaign) -> Iterator[Problem]:
    final = campaign.final
    for level in campaign.levels.values():
        if level.number == final or level.fault:
            continue
        for target, cell in level.first_exits:
            if target not in campaign.levels:
                yield LevelProblem(
                    "missing-level",
                    f"{level.path.name} has an exit at {cell.name} to level {target}, which will "
                    f"be generated. Create {file_name(target)} to design it yourself.",
                    level=level.number,
                    door=cell,
                )


def _orphans(campaign: Campaign) -> Iterator[Problem]:
    for number, level in campaign.levels.items():
        if number not in campaign.reached:
            yield LevelProblem(
                "orphan-level",
                f"Nothing leads from level 0 to {level.path.name}. "
                f"Add an exit {number} that can be walked to, in a room that is reached.",
                level=number,
            )
