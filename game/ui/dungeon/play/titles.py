"""What a campaign and its rooms are called, and who is credited, in the player's language."""

from contextlib import suppress
from pathlib import Path

from game.core.words import tr
from game.level.campaign.campaign import Campaign
from game.level.formats.manifest_file import find_manifest, read_manifest
from game.level.formats.packs import is_pack, read_pack
from game.level.manifest import MANIFEST, Manifest
from game.storage.paths import real
from game.storage.text import UnreadableError


def title_of(manifest: Manifest) -> str:
    return manifest.translated(manifest.title) if manifest.title else ""


def room_name(manifest: Manifest, number: int) -> str:
    name = manifest.names.get(number)
    return manifest.translated(name) if name else tr("Level {level}", level=number)


def campaign_title(campaign: Campaign, folder: Path) -> str:
    file_name = folder.stem if campaign.source.is_pack else real(folder).name
    return title_of(campaign.manifest) or file_name or str(folder)


def by_line(manifest: Manifest) -> str:
    author = " ".join((manifest.author or "").split())
    return author and tr("by {author}", author=author)


def credit_lines(manifest: Manifest) -> list[str]:
    """The lines that name a campaign's author and the campaign that it remixes, if any."""
    original = " ".join((manifest.remix_of or "").split())
    remix = original and tr("A remix of {original}", original=original)
    return [line for line in (by_line(manifest), remix) if line]


def title_at(folder: Path) -> str:
    """A campaign's title in the player's language, found without loading its rooms."""
    if is_pack(folder):
        with suppress(UnreadableError):
            files = read_pack(folder).files
            if found := find_manifest(map(Path, files)):
                return title_of(read_manifest(found, files[str(found)])[0]) or folder.stem
        return folder.stem
    return title_of(read_manifest(folder / MANIFEST)[0]) or folder.name
