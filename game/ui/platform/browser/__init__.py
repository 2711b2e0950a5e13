"""The host in a browser. Its JavaScript half is in game/web/page."""
