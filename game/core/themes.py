"""The names of the rooms' themes, which the level format and the pictures share."""

THEME_NAMES = ("keep", "cistern", "crypt", "library", "vault", "forge", "throne")
LEVELS_TO_A_THEME = 4


def theme_by_number(number: int) -> str:
    """The theme of a room that has been given none."""
    return THEME_NAMES[number // LEVELS_TO_A_THEME % len(THEME_NAMES)]
