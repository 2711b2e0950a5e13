"""The rule for nicknames: short and printable, so that none can break a file's layout."""

import unicodedata

from game.core.words import tr
from game.storage.schema import InvalidDataError

LONGEST = 32


def clean_nickname(typed: str) -> str:
    """Strip outer spaces and compose accents. Raises `InvalidDataError`, a `ValueError`."""
    nickname = unicodedata.normalize("NFC", typed.strip())
    if not 1 <= len(nickname) <= LONGEST:
        raise InvalidDataError(tr("A nickname has 1 to {most} characters.", most=LONGEST))
    if not nickname.isprintable():
        message = tr("A nickname cannot hold tabs, line breaks or other unprintable characters.")
        raise InvalidDataError(message)
    return nickname
