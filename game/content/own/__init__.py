"""A campaign's own enemies, tiles, themes and player: the rows made of what it declares."""
