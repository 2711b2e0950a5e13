"""The title screen, which opens each of the games."""
