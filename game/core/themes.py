"""The names of the rooms' themes, which the level format and the pictures share."""

CELLAR_THEMES = ("keep", "cistern", "crypt", "library", "vault", "forge", "throne")
UNDERCITY_THEMES = ("garden", "mine", "palace")
"""These have their own music, and are only ever chosen by name."""
THEME_NAMES = (*CELLAR_THEMES, *UNDERCITY_THEMES)
LEVELS_TO_A_THEME = 4


def theme_by_number(number: int) -> str:
    """The theme of a room that has been given none."""
    return CELLAR_THEMES[number // LEVELS_TO_A_THEME % len(CELLAR_THEMES)]
