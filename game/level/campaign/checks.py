"""The checks on a folder as a whole."""

from collections.abc import Iterator
from itertools import chain, islice

from game.core.words import tr
from game.level.campaign.campaign import Campaign
from game.level.campaign.routes import Routes
from game.level.formats.level_file import file_name
from game.level.manifest import MANIFEST
from game.level.problems import LevelProblem, Problem, errors_first


def check_campaign(campaign: Campaign) -> list[Problem]:
    """The folder's own problems, errors first. Each level has its own besides."""
    return errors_first([*check_links(campaign), *Routes.of(campaign).problems])


def check_links(campaign: Campaign, most: int | None = None) -> list[Problem]:
    """Up to `most` of the problems that need no search over orders of play."""
    if refusals := [note for note in campaign.notes if note.code == "unreadable"]:
        return refusals  # Its rooms were not read, so none can be called missing.
    warnings = islice(chain(_gaps(campaign), _orphans(campaign.mended)), most)
    return errors_first(
        [*campaign.notes, *campaign.manifest.problems, *_ends(campaign.mended), *warnings]
    )[:most]


def _ends(campaign: Campaign) -> Iterator[Problem]:
    if 0 not in campaign.levels:
        message = tr("Play starts in {name}, which is missing. Create it.", name=file_name(0))
        yield Problem("no-level-0", message)
    if campaign.final is not None and campaign.final not in campaign.reached:
        message = tr(
            "The final room, level {level}, cannot be reached from level 0. "
            "Add an exit to it that can be walked to, or change final in {manifest}.",
            level=campaign.final,
            manifest=MANIFEST,
        )
        yield LevelProblem("final-unreachable", message, level=campaign.final)


def _gaps(campaign: Campaign) -> Iterator[Problem]:
    for level in campaign.levels.values():
        for target, cell in () if level.fault else campaign.mended.drawn_exits(level):
            if target not in campaign.levels:
                cause = tr(
                    "{name} has an exit at {cell} to level {level}, which will be generated.",
                    name=level.path.name,
                    cell=cell.name,
                    level=target,
                )
                remedy = tr("Create {missing} to design it yourself.", missing=file_name(target))
                yield LevelProblem(
                    "missing-level", f"{cause} {remedy}", level=level.number, door=cell, cause=cause
                )


def _orphans(campaign: Campaign) -> Iterator[Problem]:
    for number, level in campaign.levels.items():
        if number not in campaign.reached:
            message = tr(
                "Nothing leads from level 0 to {name}. Add an exit {level} that can be walked to, "
                "in a room that is reached.",
                name=level.path.name,
                level=number,
            )
            yield LevelProblem("orphan-level", message, level=number)
