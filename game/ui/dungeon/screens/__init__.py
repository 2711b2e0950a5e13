"""The dungeon's pages, and each kind of run."""
