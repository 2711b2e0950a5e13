"""Errors in importing a Tiled map."""


class TiledError(Exception):
    """The message gives the place and the remedy. `read_rows` puts the file's name first."""


class UnknownTilesError(TiledError):
    """Some tiles stand for no token. `counts` has the number of cells that show each gid."""

    counts: dict[int, int]
