"""A campaign as the fragment of a link: its rooms, settings and id, deflated as a whole."""

import base64
import re
import zlib
from urllib.parse import urlsplit

import msgspec

from game.core.words import mark, tr
from game.level.formats.campaign_id import parse_id
from game.level.formats.packs import Pack, format_pack, is_own_file
from game.storage.reading import MEBIBYTE
from game.storage.schema import encode
from game.storage.text import UnreadableError

LONGEST_FRAGMENT = 500_000  # Firefox opens no address of over a million characters.
_VERSION = "1"
_FRAGMENT = re.compile(r"play(\d*)=?([\w-]*)", re.ASCII)
_MOST_UNPACKED = 8 * MEBIBYTE
_CUT_SHORT = mark(
    "This link was cut short, so part of the campaign is missing. "
    "Copy all of it, or ask for the campaign as a file."
)
_DAMAGED = mark("This link is damaged. Copy it again, or ask for the campaign as a file.")
_TOO_LARGE = mark("The campaign is too large for a link. Send it as a file or a web page.")


def player_address(text: str) -> str:
    """The address of a page, without any fragment. Raises `ValueError`."""
    address = text.strip().partition("#")[0]
    parts = urlsplit(address)
    is_page = parts.hostname if parts.scheme in ("http", "https") else parts.scheme == "file"
    if not is_page or not address.isprintable() or "@" in parts.netloc:  # A password is private.
        raise ValueError(text)
    return address.replace(" ", "%20")


def format_fragment(pack: Pack) -> str:
    """Clears are left out, being many times the size of their rooms. Raises `UnreadableError`."""
    files = {name: data for name, data in pack.files.items() if "/" not in name}
    own_id = pack.source.id if pack.source.checked else None
    plain = msgspec.msgpack.encode((encode(own_id) if own_id else b"", files))
    data = zlib.compress(plain, 9)
    data += bytes(3 - len(data) % 3)  # It then ends in a letter, which no chat takes for markup.
    fragment = f"play{_VERSION}={base64.urlsafe_b64encode(data).decode()}"
    if len(plain) > _MOST_UNPACKED or len(fragment) > LONGEST_FRAGMENT:
        raise UnreadableError(tr(_TOO_LARGE))
    return fragment


def parse_fragment(fragment: str) -> bytes | None:
    """The pack in it, or None if it is some other kind of fragment. Raises `UnreadableError`."""
    if not (match := _FRAGMENT.match(fragment)) or (match[2] and not match[1]):
        return None
    version, text = match.groups()
    if version not in (_VERSION, ""):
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
        own_id, files = msgspec.msgpack.decode(plain, type=tuple[bytes, dict[str, bytes]])
    except (zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise UnreadableError(tr(_DAMAGED)) from error
    own = {name: file for name, file in files.items() if len(name) < 256 and is_own_file(name)}
    return format_pack(own, parse_id(own_id))
