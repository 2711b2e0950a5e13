"""Rooms to and from Tiled maps. Private."""
