"""Labirint Legends: mazes, runs and their ranking. Nothing here knows of a window or a clock."""
