"""Labirint Legends: mazes, runs and their ranking. Nothing here uses a window or a clock."""
