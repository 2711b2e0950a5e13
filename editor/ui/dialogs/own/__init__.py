"""The dialogs for a campaign's own enemies, tiles, themes and hero."""
