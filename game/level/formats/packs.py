"""A campaign as one file: a `.infame` pack, or an ordinary ZIP of its folder."""

import io
import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.content.declarations import picture_path
from game.core.words import and_list, tr
from game.level.formats.campaign_id import ID_FILE, CampaignId, Source, parse_id
from game.level.formats.level_file import level_number
from game.level.formats.manifest_file import find_manifest, read_manifest
from game.level.formats.misnamed import looks_like_a_room
from game.level.formats.picture_files import folded
from game.level.manifest import MANIFEST
from game.storage.file_kinds import ZIP, kind_at
from game.storage.reading import MEBIBYTE
from game.storage.schema import encode
from game.storage.text import UnreadableError, one_plain_line, read_limited

SUFFIX = ".infame"
SUFFIXES = (SUFFIX, ".zip")
CLEARS = "clears"
_MAX_ENTRIES = 50_000
_MAX_OWN_FILES = 20_000
_MAX_MEBIBYTES = 32
_MAX_OTHERS, _LONGEST_NAME = 100, 255
_ENTRY_MARK = b"PK\x01\x02"
_ID_MARK = b"infame-id:"
_ORIGIN_MARK = b"infame:"  # Release 0.2 wrote this in a pack with no title.
_ENCRYPTED, _NAMED_IN_UTF_8 = 1, 0x800
# With any other method, zipfile unpacks a whole entry at once, ignoring our size limit.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# A clear's file name that is valid on every system. Windows reserves names such as CON.
_CLEAR = re.compile(
    rf"{CLEARS}/(?!\.|(con|prn|aux|nul|com\d|lpt\d) *\.)"
    r'[^\\/:*?"<>|\x00-\x1f\x7f-\x9f\ud800-\udfff]{1,110}\.replay',
    re.IGNORECASE,
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)


class Pack(NamedTuple):
    files: Mapping[str, bytes]
    """The campaign's own files, by their paths from its folder. A picture has its declared one."""
    source: Source
    others: tuple[str, ...]
    """The names of the first few files beside the rooms that were not read."""


def is_pack(path: Path) -> bool:
    """Any ZIP but an office file. The suffix alone also counts, as a pack may be damaged."""
    if path.suffix.lower() in SUFFIXES:
        return not os.path.isdir(path)
    return kind_at(path) is ZIP


def is_own_file(name: str) -> bool:
    """Whether its name alone makes it part of a campaign. A picture must also be declared."""
    return _is_room(name) or name.lower() == MANIFEST or is_clear(name)


def is_clear(name: str) -> bool:
    return bool(_CLEAR.fullmatch(name))


def is_picture(name: str) -> bool:
    return picture_path(name) == name


def read_pack(path: Path) -> Pack:
    """Read it into memory, never using an entry's name as a path. Raises `UnreadableError`."""
    if (kind := kind_at(path)) not in (ZIP, None):
        raise UnreadableError(str(kind))
    data = read_limited(path, _MAX_MEBIBYTES * MEBIBYTE)
    if data.count(_ENTRY_MARK) > _MAX_ENTRIES:  # Before zipfile lists them all.
        raise UnreadableError(
            tr("It holds over {most:,} files. Zip the campaign alone.", most=_MAX_ENTRIES)
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            top, entries = _campaign_in(archive.infolist())
            own = [(name, entry) for name, entry in entries if is_own_file(name) or name == ID_FILE]
            _require_within_limits([(name, entry.file_size) for name, entry in own])
            files = {name: _read_entry(archive, name, entry) for name, entry in own}
            pictures = _declared_pictures(files, entries)
            _require_within_limits([(name, entry.file_size) for name, entry in (*own, *pictures)])
            files |= {name: _read_entry(archive, name, entry) for name, entry in pictures}
            comment = archive.comment
    except _DAMAGE as error:
        if data.startswith(b"PK"):
            message = tr("It is damaged, or was cut short. Ask for a fresh copy.")
        else:
            message = tr("It is not a ZIP file. Ask for a fresh copy.")
        raise UnreadableError(message) from error
    source = _source(comment, files.pop(ID_FILE, b""), top or path.stem)
    others = tuple(name for name, _ in entries if name not in files and "/" not in name)
    return Pack(files, source, others[:_MAX_OTHERS])


def _declared_pictures(
    files: Mapping[str, bytes], entries: list[tuple[str, zipfile.ZipInfo]]
) -> list[tuple[str, zipfile.ZipInfo]]:
    """Any other picture, such as a screenshot, is not read and counts toward no limit."""
    present = {
        folded(_as_meant(name, entry)): entry
        for name, entry in entries
        if name.lower().endswith(".png")
    }
    if not present or not (manifest := find_manifest(map(Path, files))):
        return []
    paths = read_manifest(manifest, files[manifest.name])[0].own.picture_paths
    return [(path, entry) for path in paths if (entry := present.pop(folded(path), None))]


def _as_meant(name: str, entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then takes them for CP437."""
    if not entry.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _source(comment: bytes, id_file: bytes, name: str) -> Source:
    """A pack has its id in the ZIP's comment. A folder that was zipped by hand has it in a file."""
    if comment.startswith(_ID_MARK) and (packed := parse_id(comment.removeprefix(_ID_MARK))):
        return Source(packed, is_pack=True, checked=True)
    if comment.startswith(_ORIGIN_MARK):
        name = comment.removeprefix(_ORIGIN_MARK).decode(errors="replace") or name
    return Source(parse_id(id_file), is_pack=True, origin=name)


def format_pack(files: Mapping[str, bytes], campaign_id: CampaignId | None) -> bytes:
    """The same files and id give the same bytes. Raises `UnreadableError` past a limit."""
    _require_within_limits([(name, len(file)) for name, file in files.items()])
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = _ID_MARK + encode(campaign_id) if campaign_id else b""
        for name, file in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # A plain Unix file.
            archive.writestr(entry, file, zipfile.ZIP_DEFLATED)
    if data.tell() > _MAX_MEBIBYTES * MEBIBYTE:
        raise UnreadableError(
            tr("It packs to over {most} MiB. Take some files out.", most=_MAX_MEBIBYTES)
        )
    return data.getvalue()


def _is_room(name: str) -> bool:
    return name.isascii() and Path(name).name == name and level_number(Path(name)) is not None


def _campaign_in(
    entries: Iterable[zipfile.ZipInfo],
) -> tuple[str, list[tuple[str, zipfile.ZipInfo]]]:
    """The topmost folder that holds rooms, and each file under it with its path from there."""
    files, ranks = [], defaultdict(set)
    for entry in entries:
        *folders, name = _parts(entry.filename)
        if 0 < len(name) <= _LONGEST_NAME:
            folder = "".join(f"{part}/" for part in folders)
            files.append((folder + name, entry))
            if _is_room(name):
                # Rooms in a hidden folder, or under "/" or "..", count only if there are no others.
                aside = any(part in ("", "__MACOSX") or part[0] == "." for part in folders)
                ranks[aside, len(folders)].add(folder)
    if not ranks:
        raise UnreadableError(_why_no_rooms([name for name, _ in files]))
    top, *rivals = sorted(ranks[min(ranks)])
    if rivals:
        both = and_list(map(_quoted, (top, rivals[0])))
        raise UnreadableError(
            tr("It holds more than one campaign: {names}. Zip each by itself.", names=both)
        )
    return top, [(name.removeprefix(top), entry) for name, entry in files if name.startswith(top)]


def _parts(path: str) -> list[str]:
    """An entry's folders and name. A leading or trailing "/" gives an empty part.

    Windows PowerShell writes backslashes. In Shift JIS, Big5 and GBK, one may also be the second
    half of a letter, and so stand right before a separator.
    """
    return [part for part in re.split(r"[/\\]+|(?<=^[A-Za-z]:)(?=\w)", path) if part != "."] or [""]


def _why_no_rooms(paths: list[str]) -> str:
    if inner := next((path for path in paths if path.lower().endswith(SUFFIXES)), None):
        return tr("It holds no level_N.csv. Take {name} out of it first.", name=_quoted(inner))
    if near := next((path for path in paths if looks_like_a_room(_parts(path)[-1])), None):
        return tr(
            "It holds {name}, but no level_N.csv. Unzip it, and run infame check on the folder.",
            name=_quoted(near),
        )
    return tr("It holds no level_N.csv. Check that it is a campaign.")


def _require_within_limits(sizes: list[tuple[str, int]]) -> None:
    if len(sizes) > _MAX_OWN_FILES:
        raise UnreadableError(
            tr("It has over {most:,} rooms and clears. Take some out.", most=_MAX_OWN_FILES)
        )
    seen = set()
    for name, size in sizes:
        if size > MEBIBYTE:
            raise UnreadableError(
                tr("{name} is over 1 MiB. Check that it is the right file.", name=_quoted(name))
            )
        if name.lower() in seen:
            raise UnreadableError(
                tr("It holds {name} twice. Keep one, and pack it again.", name=_quoted(name))
            )
        seen.add(name.lower())
    if sum(size for _, size in sizes) > _MAX_MEBIBYTES * MEBIBYTE:
        raise UnreadableError(
            tr("Its files come to over {most} MiB. Take some out.", most=_MAX_MEBIBYTES)
        )


def _read_entry(archive: zipfile.ZipFile, name: str, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableError(tr("It has a password. Unzip it yourself, and open the folder."))
    if entry.compress_type not in _METHODS:
        message = tr(
            "{name} is not compressed in the usual way (Deflate). "
            "Unzip it yourself, and open the folder.",
            name=_quoted(name),
        )
        raise UnreadableError(message)
    with archive.open(entry) as file:
        # The size limits how much is inflated. The extra byte makes zipfile verify the checksum.
        return file.read(entry.file_size + 1)


def _quoted(name: str) -> str:
    return f'"{one_plain_line(name)}"' if len(name) <= 60 else _quoted(f"...{name[-57:]}")
