"""Infame. Only the names that `game.level` exports are public."""
