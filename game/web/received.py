"""Runs in the page. Checks a campaign that came in a link or a file, and gives it a path."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from game.core.words import tr
from game.level.formats.packs import format_pack, read_pack
from game.storage.atomic import remove, write_atomically
from game.storage.text import UnreadableError, one_plain_line
from game.web.links import format_fragment, parse_fragment


class Received(TypedDict, total=False):
    """A `refusal`, or else the rest. It is empty for a fragment that is not a campaign's."""

    refusal: str
    path: str
    fragment: str
    """What brings a file's campaign back after a reload. Absent if it is too large."""


def from_link(fragment: str) -> Received:
    try:
        data = parse_fragment(fragment)
    except UnreadableError as error:
        return {"refusal": str(error)}
    return {} if data is None else from_file(tr("This link"), data)


def from_file(name: str, data: bytes) -> Received:
    folder = Path(tempfile.gettempdir(), hashlib.sha256(data).hexdigest()[:16])
    folder.mkdir(exist_ok=True)
    # A campaign with no title is called after its file, and its page is called Infame.
    write_atomically(path := folder / "Infame.infame", data)
    try:
        pack = read_pack(path)
        # As a link would hold it, so that a ZIP is still the same campaign after a reload.
        data = format_pack(pack.files, pack.source.id if pack.source.checked else None)
    except UnreadableError as error:
        remove(path)
        return {"refusal": f"{one_plain_line(name)}: {error}"}
    write_atomically(path, data)
    with suppress(UnreadableError):
        return {"path": str(path), "fragment": format_fragment(data)}
    return {"path": str(path)}


def is_progress(name: str, start: bytes) -> bool:
    """Whether a file is meant as a progress file, and not as a campaign."""
    return not start.startswith(b"PK") and (b"{" in start or name.lower().endswith(".json"))
