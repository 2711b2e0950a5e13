"""A campaign as the fragment of a link: its id and all but its clears, deflated as a whole."""

import base64
import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from math import ceil, floor
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import msgspec

from game.content.content import BUILT_IN
from game.core.words import mark, tr
from game.level.formats.campaign_id import parse_id
from game.level.formats.level_file import level_number
from game.level.formats.manifest_file import find_manifest, read_manifest
from game.level.formats.packs import format_pack, is_clear, is_own_file, is_picture
from game.storage.reading import MEBIBYTE
from game.storage.text import UnreadableError, to_text

LONGEST_FRAGMENT = 500_000  # Firefox opens no address of over a million characters.
_FIRST, _SECOND = "1", "2"
"""The versions have one layout. The second makes pages without own content or rules 3 refuse it."""
_LATER_WORDS = frozenset(code for code, row in BUILT_IN.tokens.items() if row.since > 2)
_PAGE = re.compile(r"https?://[^/?@\s]+([/?].*)?|file:///.+", re.IGNORECASE)
_FRAGMENT = re.compile(r"play(\d*)=?([\w-]*)", re.ASCII)
_MOST_UNPACKED = 8 * MEBIBYTE
_Contents = tuple[bytes, Annotated[dict[str, bytes], msgspec.Meta(max_length=20_000)]]
"""The campaign's id, which may be empty, and its files."""
_CUT_SHORT = mark(
    "This link was cut short, so part of the campaign is missing. "
    "Copy all of it, or ask for the campaign as a file."
)
_DAMAGED = mark("This link is damaged. Copy it again, or ask for the campaign as a file.")
_TOO_LARGE = mark("The campaign is too large for a link. Send it as a file or a web page.")
_TOO_MANY_PICTURES = mark(
    "The campaign's pictures make it too large for a link: they take {size} KiB, and there is "
    "room for {room} KiB. Send it as a file or a web page, or use smaller pictures."
)


def player_address(text: str) -> str:
    """The address of a page, without any fragment. Raises `ValueError`, with a message."""
    address = text.strip().partition("#")[0]
    if not (_PAGE.fullmatch(address) and address.isprintable()):
        message = tr(
            "Give the whole address of an exported page, such as https://example.org/game/, "
            "with no password in it."
        )
        raise ValueError(message)
    return address.replace(" ", "%20")


def format_fragment(pack: bytes) -> str:
    """`pack` is one that `format_pack` wrote. Raises `UnreadableError`.

    Clears are left out, being many times the size of their rooms.
    """
    with zipfile.ZipFile(io.BytesIO(pack)) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if not is_clear(name)}
        own_id = archive.comment.partition(b":")[2]
    start = f"play{_version_for(files)}="
    text, most = _encoded(own_id, files), LONGEST_FRAGMENT - len(start)
    if len(text) <= most:
        return start + text
    rest = len(_encoded(own_id, {n: file for n, file in files.items() if not is_picture(n)}))
    if rest >= most:
        raise UnreadableError(tr(_TOO_LARGE))
    size, room = (letters * 3 / 4 / 1024 for letters in (len(text) - rest, most - rest))
    raise UnreadableError(tr(_TOO_MANY_PICTURES, size=ceil(size), room=floor(room)))


def _encoded(own_id: bytes, files: Mapping[str, bytes]) -> str:
    if len(plain := msgspec.msgpack.encode((own_id, files))) > _MOST_UNPACKED:
        raise UnreadableError(tr(_TOO_LARGE))
    data = zlib.compress(plain)  # Level 9 saves 2%, and is thirty times slower on some files.
    data += bytes(3 - len(data) % 3)  # It then ends in a letter, which no chat takes for markup.
    return base64.urlsafe_b64encode(data).decode()


def _version_for(files: Mapping[str, bytes]) -> str:
    """The first if that will do, so that pages that are already online can play it."""
    manifest = find_manifest(map(Path, files))
    if manifest and read_manifest(manifest, files[str(manifest)])[0].own:
        return _SECOND
    rooms = (file for name, file in files.items() if level_number(Path(name)) is not None)
    words = (re.findall(r"\w+", to_text(room)[0].upper()) for room in rooms)
    return _FIRST if all(map(_LATER_WORDS.isdisjoint, words)) else _SECOND


def parse_fragment(fragment: str) -> bytes | None:
    """The pack in it, or None if it is some other kind of fragment. Raises `UnreadableError`."""
    match = _FRAGMENT.match("".join(unquote(fragment).split()))  # Mail may wrap or escape it.
    if not match or (match[2] and not match[1]):
        return None
    version, text = match.groups()
    if version not in (_FIRST, _SECOND, ""):
        message = tr("This link is from a later release than this page. Ask for a newer page.")
        raise UnreadableError(message)
    if len(match[0]) > LONGEST_FRAGMENT:
        raise UnreadableError(tr(_TOO_LARGE))
    inflater = zlib.decompressobj()
    try:
        data = base64.urlsafe_b64decode(text[: len(text) // 4 * 4])
        plain = inflater.decompress(data, _MOST_UNPACKED + 1)
        if len(plain) > _MOST_UNPACKED:
            raise UnreadableError(tr(_TOO_LARGE))
        if not inflater.eof:
            raise UnreadableError(tr(_CUT_SHORT))
        own_id, files = msgspec.msgpack.decode(plain, type=_Contents)
    except (zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise UnreadableError(tr(_DAMAGED)) from error
    own = {
        name: file
        for name, file in files.items()
        if len(name) < 256 and (is_own_file(name) or is_picture(name))
    }
    return format_pack(own, parse_id(own_id))
