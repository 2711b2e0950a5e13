"""What a player may be called: anything that cannot break the layout of a file."""

import unicodedata

LONGEST = 32


def clean_nickname(typed: str) -> str:
    """Without its outer spaces, and with accents composed. Raises `ValueError` with the remedy."""
    nickname = unicodedata.normalize("NFC", typed.strip())
    if not 1 <= len(nickname) <= LONGEST:
        raise ValueError(f"A nickname has 1 to {LONGEST} characters.")
    if not nickname.isprintable():
        raise ValueError(
            "A nickname cannot hold tabs, line breaks or other unprintable characters."
        )
    return nickname
