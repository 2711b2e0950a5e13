"""What the commands that send a campaign have in common."""

import os
from pathlib import Path

import click

from game.cli.shared import open_campaign, reading, warn
from game.core.words import tr, trn
from game.dungeon.sharing import make_pack
from game.level.campaign.campaign import Campaign
from game.level.campaign.checks import check_campaign
from game.level.formats.packs import is_pack
from game.level.problems import errors
from game.storage.json_store import Report


def packed(source: Path, report: Report) -> tuple[Campaign, bytes]:
    """The campaign in a folder or a pack, and the pack to send."""
    if os.path.isfile(source) and not is_pack(source):
        message = tr("{path} is one file. Name the campaign's folder.", path=source)
        raise click.ClickException(message)
    campaign, _ = open_campaign(source, None)
    with reading(source):
        return campaign, make_pack(source, campaign, report)


def warn_of_errors(path: Path, campaign: Campaign) -> None:
    in_rooms = (problem for level in campaign.levels.values() for problem in level.problems)
    if wrong := len(errors([*check_campaign(campaign), *in_rooms])):
        warning = trn(
            "it has {count} error, which infame check lists.",
            "it has {count} errors, which infame check lists.",
            wrong,
        )
        warn(path, warning)
